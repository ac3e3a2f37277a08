package audit

import (
	"math"
	"slices"
	"testing"

	"pedal/behaviour/guide"
	"pedal/behaviour/traffic"
	"pedal/device/action"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/internal/testenv"
	"pedal/internal/testenv/sketch"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/osm"
)

func road(xz ...float64) sketch.Way {
	return sketch.Tagged("highway=residential width=7 sidewalk=both", xz...)
}

var ringRoad = road(-160, -160, 0, -160, 160, -160, 160, 0, 160, 160, 0, 160, -160, 160, -160, 0, -160, -160)

// blocks is a ring road round a crossroads at the origin. Its kerbs are 3.5 m from each road's middle.
func blocks(t *testing.T) *town.Town {
	return sketch.Draw(t, ringRoad, road(-160, 0, 0, 0, 160, 0), road(0, -160, 0, 0, 0, 160)).Town
}

// onFoot stands a walker somewhere, facing north. The test moves them.
func onFoot(t *testing.T, in *town.Town, at geom.Vec, people, cars int, seed uint64) *Scenario {
	t.Helper()
	crowds := ridesim.DefaultCrowds()
	crowds.People, crowds.Cars = people, cars
	scene, err := ridesim.NewTown(ridesim.TownOptions{
		Town: in, Lesson: guide.Lesson{Streets: route.NewStreets(&in.Network, in.Grid)}, Start: at.On(0),
		As: route.Walker, Comfort: therapy.DefaultSettings().ComfortAs(route.Walker), Crowds: &crowds, Seed: seed,
	})
	if err != nil {
		t.Fatal(err)
	}
	return &Scenario{Scene: scene, Audit: New(in)}
}

// until steps with one input, and fails if what is awaited takes over a minute.
func (s *Scenario) until(t *testing.T, in ridesim.Input, awaited string, done func() bool) {
	t.Helper()
	for steps := 0; !done(); steps++ {
		if steps > 60*sim.Rate {
			t.Fatalf("at %.0f s, still waiting for %s", s.Scene.Snapshot().Time, awaited)
		}
		s.Scene.Step(&in)
		s.Watch(s.Scene.Snapshot())
		in.Carry.Now = false
	}
}

// crossAgainAndAgain has a walker step off a kerb whenever they are ready to, and be carried back.
func crossAgainAndAgain(t *testing.T, times int, ready func(now *ridesim.Snapshot, line geom.Segment) bool) Findings {
	kerb, line := geom.V(-70, 4.2), geom.Segment{A: geom.V(-70, 3.5), B: geom.V(-70, -3.5)}
	s := onFoot(t, blocks(t), kerb, 0, 10, 1)
	now, walking := s.Scene.Snapshot(), ridesim.Input{State: action.Rest()}
	walking.Speed = 1.2 / therapy.DefaultSettings().Comfort.Gain
	for i := range times {
		// Away from the road, so that the traffic flows again.
		s.Scene.Step(&ridesim.Input{Carry: ridesim.Carry{Now: true, To: geom.V(-70, 10.5).On(0)}})
		s.wait(14 + float64(i%5))
		s.Scene.Step(&ridesim.Input{Carry: ridesim.Carry{Now: true, To: kerb.On(0)}})
		s.until(t, *still, "the moment to cross", func() bool { return ready(now, line) })
		s.until(t, walking, "the far kerb", func() bool { return now.Player.At.Z < -3.9 })
	}
	return s.Findings()
}

func TestAWalkerWhoWaitsGetsAGapAndNoCarBrakesForThem(t *testing.T) {
	waited := 0
	f := crossAgainAndAgain(t, testenv.Runs(10, 200), func(now *ridesim.Snapshot, line geom.Segment) bool {
		safe := now.Street.Traffic.SafeToCross(line, 0, 1.2)
		if !safe {
			waited++
		}
		return safe
	})
	faultless(t, f)
	if f.BrakedForRider > 0 || waited < 10*sim.Rate {
		t.Errorf("cars braked %d times, and the walker waited %d steps in all", f.BrakedForRider, waited)
	}
}

func TestAWalkerWhoStepsOutIsReportedAndNeverFrightened(t *testing.T) {
	times, tried := testenv.Runs(12, 200), 0
	f := crossAgainAndAgain(t, times, func(now *ridesim.Snapshot, line geom.Segment) bool {
		// From too late for the car to brake, to just in time.
		notice, toCar := 1.2+0.6*float64(tried%6), now.Street.Traffic.TimeToCar(line, 0)
		ready := toCar > notice-0.3 && toCar < notice
		if ready {
			tried++
		}
		return ready
	})
	faultless(t, f)
	if f.BrakedForRider < times*3/4 {
		t.Errorf("of %d crossings, %d were reported", times, f.BrakedForRider)
	}
}

func TestAsManyCarsAMinutePassAWalkerAsWereAskedFor(t *testing.T) {
	const minutes = 5
	for _, cars := range []int{0, 2, 6} {
		s := onFoot(t, blocks(t), geom.V(-70, 10.5), 0, cars, 1)
		s.wait(60 * minutes)
		f := s.Findings()
		t.Logf("%d cars: %.1f a minute", cars, float64(f.CarsMet)/minutes)
		if faultless(t, f); math.Abs(float64(f.CarsMet)/minutes-float64(cars)) > 0.25*float64(cars) {
			t.Errorf("with %d cars, %d passed in %d minutes", cars, f.CarsMet, minutes)
		}
	}
}

func TestAWalkerGetsThroughACrowdedTown(t *testing.T) {
	crowds := ridesim.DefaultCrowds()
	crowds.People, crowds.Cars, crowds.AppearWithin, crowds.LeaveBeyond = 200, 12, 80, 100
	s, err := NewScenario(millbrook(t), route.Walker, crowds, 1)
	if err != nil {
		t.Fatal(err)
	}
	f := s.Run(80)
	if faultless(t, f); f.RiderRode < 100 || f.Began["making way"] == 0 || f.CarsMet == 0 {
		t.Errorf("%+v", f)
	}
	if allocs := testing.AllocsPerRun(1, func() {
		for range 10 * sim.Rate {
			s.Scene.Step(still)
		}
	}); allocs > 0 {
		t.Errorf("%g allocations", allocs)
	}
}

func TestNeitherPeopleNorCarsPassAGate(t *testing.T) {
	locked := osm.Tags{{Key: "barrier", Value: "gate"}, {Key: "locked", Value: "yes"}}
	source := sketch.Map(ringRoad, road(-160, 0, -130, 0, 130, 0, 160, 0))
	source.Nodes[len(source.Nodes)-1].Tags, source.Nodes[len(source.Nodes)-2].Tags = locked, locked
	in := sketch.Import(t, source).Town
	gates := slices.DeleteFunc(slices.Clone(in.Lines), func(line town.Line) bool { return line.Kind != town.Barrier })
	if len(gates) != 2 {
		t.Fatalf("the cross street has %d gates", len(gates))
	}
	s := onFoot(t, in, geom.V(-164.5, 30), 80, 30, 1)
	now, sides := s.Scene.Snapshot(), map[uint32]bool{}
	gateAt := math.Abs(gates[0].Points[0].X)
	check := func(seed uint32, at geom.Vec) {
		inside := math.Abs(at.X) < gateAt && math.Abs(at.Z) < 20
		if was, known := sides[seed]; known && was != inside {
			t.Fatalf("at %.0f s someone passed a gate, at %v", now.Time, at)
		}
		sides[seed] = inside
	}
	for now.Time < 120 {
		s.wait(0.5)
		for _, person := range now.People {
			check(person.Seed, person.At)
		}
		for _, car := range now.Street.Traffic.Cars {
			if car.Present {
				check(car.Seed, car.At.Vec)
			}
		}
	}
}

func TestCarsThatStopForAmberDoNotLockWithThoseBehind(t *testing.T) {
	in := blocks(t)
	in.Props = append(in.Props, town.Prop{Kind: "traffic_signals"})
	s := onFoot(t, in, geom.V(40, 40), 0, 50, 1)
	s.wait(300)
	f := s.Findings()
	if faultless(t, f); f.LightsPassed < 30 {
		t.Errorf("%d cars passed the lights", f.LightsPassed)
	}
}

func TestAWalkerWhoWaitsInTheWayOfCarsStillGetsAGap(t *testing.T) {
	// The road is too narrow for a car to get round them.
	in := sketch.Draw(t, sketch.Tagged("highway=residential oneway=yes width=3 sidewalk=no", -100, -60, 100, -60, 100, 60, -100, 60, -100, -60)).Town
	s := onFoot(t, in, geom.V(0, 60.5), 0, 10, 1)
	now, line := s.Scene.Snapshot(), geom.Segment{A: geom.V(0, 61.5), B: geom.V(0, 58.5)}
	s.until(t, *still, "a car to stop", func() bool {
		return slices.ContainsFunc(now.Street.Traffic.Cars, func(c traffic.Car) bool { return c.Present && c.Reason == traffic.ForRider && c.Speed < 0.1 })
	})
	s.until(t, *still, "a gap", func() bool { return now.Street.Traffic.SafeToCross(line, 0, 1) })
	faultless(t, s.Findings())
}
