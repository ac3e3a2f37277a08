package audit

import (
	"math"
	"strings"
	"testing"

	"pedal/behaviour/anim"
	"pedal/behaviour/pedestrian"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/world/town/scenery/furniture"
)

func withCompanions(t testing.TB, count int) *Scenario {
	return start(t, millbrook(t), 0, 0, func(c *ridesim.Crowds) { c.Companions = count })
}

func (s *Scenario) order(o pedestrian.Order) (refusal string) {
	s.Scene.Step(&ridesim.Input{Street: ridesim.StreetOrders{Companions: o}})
	return s.Scene.Snapshot().Street.People.Refusal
}

func gatheredBefore(t *testing.T, group []anim.Actor, at geom.Vec, facing float64) {
	t.Helper()
	for i, p := range group {
		from := p.At.Sub(at)
		if from.Len() < 1.2 || from.Len() > 7 || from.Dot(geom.Forward(facing)) <= 0 || from.Unit().Dot(geom.Forward(p.Heading)) > -0.95 {
			t.Errorf("member %d is at %.1f from the leader, heading %.1f", i, from, p.Heading)
		}
	}
}

func TestCompanionsGoWhereTheyAreSentAndComeBack(t *testing.T) {
	s := withCompanions(t, 6)
	now := s.Scene.Snapshot()
	place, err := s.site.Find("St Mary's Church")
	if err != nil {
		t.Fatal(err)
	}
	// Nobody can reach the middle of the church.
	inside := s.site.Buildings[place.Building].Inside()
	s.order(pedestrian.Order{Do: pedestrian.GoTo, To: inside.On(0)})
	s.wait(120)
	nearest, _ := s.site.Grid.NearestOpen(inside.On(0), 50)
	if dist := now.People[0].At.Dist(inside); dist > nearest.Dist(inside)+3 || now.Street.People.Doing(0) != "standing" {
		t.Errorf("the leader is %s %.1f m from the target, and open ground %.1f m", now.Street.People.Doing(0), dist, nearest.Dist(inside))
	}

	s.order(pedestrian.Order{Do: pedestrian.GoTo, To: now.Player.At.Add(geom.V(0, 6)).On(0), Facing: geom.V(0, 3)})
	s.wait(150)
	if leader := now.People[0]; math.Abs(geom.Wrap(leader.Heading-math.Pi)) > 0.02 {
		t.Errorf("the leader is %s, heading %.2f", now.Street.People.Doing(0), leader.Heading)
	}
	gatheredBefore(t, now.People[1:], now.People[0].At, math.Pi)

	s.order(pedestrian.Order{Do: pedestrian.FollowRider})
	s.Run(20)
	s.wait(70)
	gatheredBefore(t, now.People, now.Player.At.Vec, now.Player.Heading)
	faultless(t, s.Findings())
}

func TestACompanionSentToABenchSitsAndLeavesTheSameWay(t *testing.T) {
	s := withCompanions(t, 1)
	now := s.Scene.Snapshot()
	var bench furniture.Item
	for i, b := range furniture.Arrange(s.site).Benches {
		if i == 0 || b.At.Dist(now.Player.At.Vec) < bench.At.Dist(now.Player.At.Vec) {
			bench = b
		}
	}
	front, p := geom.Forward(bench.Heading), &now.People[0]
	s.order(pedestrian.Order{Do: pedestrian.GoTo, Who: 1, To: bench.At.On(0)})
	s.wait(100)
	if depth := p.At.Sub(bench.At).Dot(front); p.Seated != 1 || math.Abs(depth-anim.SeatDepth) > 0.03 || p.At.Dist(bench.At) > 0.8 || geom.Forward(p.Heading).Dot(front) < 0.999 {
		t.Fatalf("they are %s: %+v, by %+v", now.Street.People.Doing(0), *p, bench)
	}
	if refusal := s.order(pedestrian.Order{Do: pedestrian.StepLeft}); !strings.Contains(refusal, "sitting") {
		t.Errorf("a step while sitting gave %q", refusal)
	}
	sat := p.At
	s.order(pedestrian.Order{Do: pedestrian.FollowRider})
	for p.Seat > 0 && now.Time < 120 {
		s.Scene.Step(still)
	}
	if left := p.At.Sub(sat); left.Dot(front) < 0.4 || math.Abs(left.Cross(front)) > 0.05 {
		t.Errorf("they left by %.2f", left)
	}
}

func TestStepsAreSmoothAndStopShortOfThings(t *testing.T) {
	for do, want := range map[pedestrian.Command]string{pedestrian.StepForward: "Someone", pedestrian.StepLeft: "Something"} {
		s := withCompanions(t, 1)
		p, refusal := &s.Scene.Snapshot().People[0], ""
		for range 400 {
			from, heading := p.At, p.Heading
			if refusal = s.order(pedestrian.Order{Do: do}); refusal != "" {
				break
			}
			for range 2 * sim.Rate {
				s.Scene.Step(still)
				if p.Velocity.Len() > 0.8 {
					t.Fatalf("a step at %.1f m/s", p.Velocity.Len())
				}
			}
			if moved := p.At.Dist(from); moved < 0.3 || moved > 0.65 || math.Abs(p.Heading-heading) > 0.01 {
				t.Fatalf("a step of %.2f m, turning by %.2f", moved, p.Heading-heading)
			}
		}
		if !strings.HasPrefix(refusal, want) {
			t.Errorf("step %d ended with %q", do, refusal)
		}
	}
}

func TestImpossibleOrdersAreRefused(t *testing.T) {
	s := withCompanions(t, 2)
	for _, o := range []pedestrian.Order{{Do: pedestrian.GoTo, Who: 3}, {Do: pedestrian.GoTo, To: geom.V(math.NaN(), 0).On(0)}} {
		if s.order(o) == "" {
			t.Errorf("%+v was obeyed", o)
		}
	}
	if refusal := s.order(pedestrian.Order{Do: pedestrian.GoTo, To: geom.V(1e12, 0).On(9)}); refusal != "" {
		t.Errorf("a place off the map gave %q", refusal)
	}
	s.wait(5)
	faultless(t, s.Findings())
}

// BenchmarkGroupOfSix is a whole step of a scene in which six walk to and fro, and gather.
func BenchmarkGroupOfSix(b *testing.B) {
	s := withCompanions(b, 6)
	home := s.Scene.Snapshot().Player.At
	for step := 0; b.Loop(); step++ {
		const leg = 40 * sim.Rate
		if step%leg == 0 {
			s.order(pedestrian.Order{Do: pedestrian.GoTo, To: home.Add(geom.V(0, 6+30*float64(step/leg%2))).On(0)})
		} else {
			s.Scene.Step(still)
		}
	}
}
