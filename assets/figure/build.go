package figure

import "pedal/internal/random"

// Height is the stature at which every figure is modelled, in metres. A person
// is that figure scaled.
const Height = 1.70

// Build is what behaviours may know of a person's body.
type Build struct {
	Age     float64 // years, 7 to 88
	Stature float64 // metres; an adult's is 1.55 to 1.90
	Reach   float64 // metres from shoulder to palm
	Female  bool
}

// Child reports whether the person is too young to be out alone.
func (b Build) Child() bool { return b.Age < 18 }

// BuildOf is the body that a seed stands for.
func BuildOf(seed uint32) Build {
	d := random.SplitMix(seed)
	b := Build{Female: d.Chance(0.5)}
	tallness := (d.Float() + d.Float()) / 2
	if b.Female {
		b.Stature = 1.56 + 0.21*tallness
	} else {
		b.Stature = 1.65 + 0.25*tallness
	}
	switch group := d.Float(); {
	case group < 0.07:
		b.Age = d.Between(7, 13)
		b.Stature = 0.80 + 0.055*b.Age + 0.1*tallness
	case group < 0.72:
		b.Age = d.Between(18, 62)
	default:
		b.Age = d.Between(62, 88)
		b.Stature = max(b.Stature-0.0015*(b.Age-62), 1.55)
	}
	b.Reach = 0.35 * b.Stature
	return b
}
