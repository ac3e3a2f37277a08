package assist

import (
	"math"
	"testing"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

const step = 1.0 / 90

// yard is 20 m square about the origin, with a post 2.5 m north of it and a little to the left.
func yard(t testing.TB) *Ground {
	g, err := grid.New(grid.Options{Origin: geom.V(-12, -12), Width: 48, Height: 48})
	if err != nil {
		t.Fatal(err)
	}
	g.PaintPolygon(geom.Polygon{{geom.V(-10, -10), geom.V(10, -10), geom.V(10, 10), geom.V(-10, 10)}}, 0, true)
	return &Ground{Grid: g, Discs: []Disc{{At: geom.V(-0.4, -2.5), Radius: 0.4}}}
}

var towardsThePost = Motion{Speed: 2.5}

func advisers(t testing.TB) map[string]Adviser {
	model, err := Shipped()
	if err != nil {
		t.Fatal(err)
	}
	return map[string]Adviser{"geometric": Geometric{}, "demonstrator": Demonstrator{}, "learned": model.Adviser()}
}

type always Advice

func (a always) Advise(*Situation) Advice { return Advice(a) }

func TestItActsOnlyWhenContactIsNear(t *testing.T) {
	ground := yard(t)
	for name, adviser := range advisers(t) {
		if help := New(adviser, 1).Step(ground, towardsThePost, false, step); help.Bend >= 0 {
			t.Errorf("%s: %+v, want a turn to the right", name, help)
		}
		for why, m := range map[string]Motion{
			"facing away": {Speed: 2.5, Heading: math.Pi}, "crawling": {Speed: 0.5}, "at rest": {}, "steering clear": {Speed: 2.5, Bend: -0.4},
		} {
			if help := New(adviser, 1).Step(ground, m, false, step); help != (Help{}) {
				t.Errorf("%s, %s: %+v", name, why, help)
			}
		}
	}
}

func TestItYieldsAtOnceToFirmSteering(t *testing.T) {
	ground, a := yard(t), New(Geometric{}, 1)
	if a.Step(ground, towardsThePost, false, step) == (Help{}) || a.Step(ground, towardsThePost, true, step) != (Help{}) {
		t.Error("it should help, and stop in the very step that the rider takes over")
	}
}

func TestItMakesTheLeastChangeAtItsStrength(t *testing.T) {
	ground := yard(t)
	full := New(always{Bend: -1}, 1).Step(ground, towardsThePost, false, step)
	half := New(always{Bend: -1}, 0.5).Step(ground, towardsThePost, false, step)
	if full.Bend != -0.25 || half.Bend != -0.125 {
		t.Errorf("advised to turn at -1, it gave %g, and %g at half strength", full.Bend, half.Bend)
	}
}

func TestNonsenseSwitchesItOff(t *testing.T) {
	ground, spoilt := yard(t), blankModel()
	spoilt.nets[pace][2].Row(200)[0] = float32(math.NaN())
	for _, adviser := range []Adviser{always{Bend: math.Inf(1)}, spoilt.Adviser()} {
		a := New(adviser, 1)
		if help := a.Step(ground, towardsThePost, false, step); help != (Help{}) || !a.Failed {
			t.Errorf("%T: %+v, failed %v", adviser, help, a.Failed)
		}
	}
}

func TestAWalkerPassesThePost(t *testing.T) {
	ground := yard(t)
	for name, adviser := range advisers(t) {
		a, at, least := New(adviser, 1), geom.Pos{}, math.Inf(1)
		for range int(6 / step) {
			at.Vec = at.Add(a.Walk(ground, at, geom.V(0, -1.1), false, step).Scale(step))
			least = min(least, ground.Room(at, 1))
		}
		if least < BodyRadius || at.Z > -4 || math.Abs(at.X) > 1 {
			t.Errorf("%s: came within %.2f m, and ended at %v", name, least, at)
		}
	}
}

func TestFeatures(t *testing.T) {
	ground, now := yard(t), Glance{At: geom.V(-0.4, 0).On(0), Goal: geom.V(-0.4, -4)}
	var f Features
	(&Situation{Ground: ground, Glances: [3]Glance{now, {At: geom.V(7, 0).On(0), Goal: geom.V(7, 40)}, now}}).Sense(&f)
	const ahead, right, second = fanRays / 2, 0, glanceFeatures
	for name, c := range map[string]struct{ got, want float32 }{
		"count":                {float32(len(f)), 331},
		"post ahead":           {f[ahead], 1 - 2.1/6},
		"nothing to the right": {f[right], 0},
		"post in the ellipse":  {f[2*fanRays+ahead], 1},
		"goal's distance":      {f[3*fanRays], 0.5},
		"goal out of sight":    {f[len(f)-1], 0},
		"wall to the right":    {f[second+right], 0.5},
		"far goal":             {f[second+3*fanRays], 1},
		"goal behind":          {max(f[second+3*fanRays+1], -f[second+3*fanRays+1]), 1},
	} {
		if math.Abs(float64(c.got-c.want)) > 0.01 {
			t.Errorf("%s: %g, want %g", name, c.got, c.want)
		}
	}
}

func TestGlancesAre20msApart(t *testing.T) {
	var m Memory
	for i := range 10 {
		m.Add(Glance{At: geom.V(float64(i-9)*step, 0).On(0)})
	}
	for i, glance := range m.Glances(step) {
		if math.Abs(glance.At.X+0.020*float64(i)) > 1e-9 {
			t.Errorf("glance %d is from %g s", i, glance.At.X)
		}
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	ground := yard(t)
	for name, adviser := range advisers(t) {
		a := New(adviser, 1)
		if n := testing.AllocsPerRun(10, func() { a.Step(ground, towardsThePost, false, step) }); n != 0 {
			t.Errorf("%s: %g allocations", name, n)
		}
	}
}

// BenchmarkStep is a step in which it acts, in a corner, so that most rays hit.
func BenchmarkStep(b *testing.B) {
	ground, cornered := yard(b), Motion{At: geom.V(-8, -8).On(0), Heading: 0.3, Speed: 2.5}
	for name, adviser := range advisers(b) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for a := New(adviser, 1); b.Loop(); {
				if a.Step(ground, cornered, false, step) == (Help{}) {
					b.Fatal("it did not act")
				}
			}
		})
	}
}
