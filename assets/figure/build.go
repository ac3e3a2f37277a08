package figure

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

// dice draws numbers from a seed by SplitMix64, so that looks never depend on
// the version of Go.
type dice uint64

// next is uniform in [0, 1).
func (d *dice) next() float64 {
	*d += 0x9e3779b97f4a7c15
	z := uint64(*d)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return float64((z^z>>31)>>11) / (1 << 53)
}

func (d *dice) between(low, high float64) float64 { return low + (high-low)*d.next() }
func (d *dice) chance(p float64) bool             { return d.next() < p }

// BuildOf is the body that a seed stands for.
func BuildOf(seed uint32) Build {
	d := dice(seed)
	b := Build{Female: d.chance(0.5)}
	tallness := (d.next() + d.next()) / 2
	if b.Female {
		b.Stature = 1.56 + 0.21*tallness
	} else {
		b.Stature = 1.65 + 0.25*tallness
	}
	switch group := d.next(); {
	case group < 0.07:
		b.Age = d.between(7, 13)
		b.Stature = 0.80 + 0.055*b.Age + 0.1*tallness
	case group < 0.72:
		b.Age = d.between(18, 62)
	default:
		b.Age = d.between(62, 88)
		b.Stature = max(b.Stature-0.0015*(b.Age-62), 1.55)
	}
	b.Reach = 0.35 * b.Stature
	return b
}
