package anim

import (
	"math"
	"math/rand/v2"
	"testing"

	"pedal/assets/figure"
	"pedal/navigation/geom"
)

func TestAPlantedFootDoesNotSlide(t *testing.T) {
	short, tall, child := extremes()
	s, worst := newStage(t), float32(0)
	for name, speeds := range map[string]func(t float64) (forward, right, turn float64){
		"creep":    func(float64) (_, _, _ float64) { return 0.15, 0, 0 },
		"stroll":   func(float64) (_, _, _ float64) { return 0.7, 0, 0 },
		"walk":     func(float64) (_, _, _ float64) { return 1.35, 0, 0 },
		"hurry":    func(float64) (_, _, _ float64) { return 2, 0, 0 },
		"back":     func(float64) (_, _, _ float64) { return -0.6, 0, 0 },
		"sideways": func(float64) (_, _, _ float64) { return 0, -0.6, 0 },
		"curve":    func(float64) (_, _, _ float64) { return 1.2, 0, -1.5 },
		"spin":     func(float64) (_, _, _ float64) { return 0, 0, 3 },
		"weave": func(t float64) (_, _, _ float64) {
			return 0.9 + 0.7*math.Sin(t), 0.4 * math.Sin(2.3*t), 2 * math.Sin(1.7*t)
		},
		"stop dead and start": func(t float64) (_, _, _ float64) { return 1.4 * float64(int(t/1.3)%2), 0, 0 },
	} {
		for i, seed := range []uint32{short, tall, child} {
			s.enter(seed)
			s.dt = 1 / [...]float64{90, 72, 120}[i]
			var feet soles
			for now := 0.0; now < 10; now += s.dt {
				s.move(speeds(now))
				s.show()
				feet.watch(s)
			}
			if worst = max(worst, feet.worst); feet.worst > 0.02 || feet.sunk > 0.005 || feet.afloat > 0.005 || feet.footfalls < 8 {
				t.Errorf("%s, %.2f m tall: slid %.3f m, sank %.3f, floated %.3f, in %d steps", name, BuildOf(seed).Stature, feet.worst, feet.sunk, feet.afloat, feet.footfalls)
			}
		}
	}
	t.Logf("the worst slide in a step is %.1f mm", 1000*worst)
}

// People at 1.3 m/s take from 100 to 125 steps a minute.
func TestCadenceIsHumanAndRisesWithSpeed(t *testing.T) {
	s := newStage(t)
	perMinute := func(speed float64) int {
		s.enter(Adult(3))
		var feet soles
		for range 30 * 90 {
			s.move(speed, 0, 0)
			s.show()
			feet.watch(s)
		}
		return 2 * feet.footfalls
	}
	if still, slow, usual := perMinute(0), perMinute(0.6), perMinute(1.3); still != 0 || slow >= usual || usual < 100 || usual > 125 {
		t.Errorf("got %d, %d and %d steps a minute", still, slow, usual)
	}
}

func TestAWalkerWhoStopsBringsTheFeetTogetherAndRests(t *testing.T) {
	s := newStage(t)
	for frames := 100; frames < 190; frames += 7 {
		s.enter(1)
		for range frames {
			s.move(1.3, 0, 0)
			s.show()
		}
		s.move(0, 0, 0)
		s.hold(2.5)
		if apart := s.joint(figure.Foot).Sub(s.joint(figure.Foot + 1)).Len(); apart > 0.3 || !s.troupe.people[0].steps.resting {
			t.Errorf("after %d frames: the feet are %.2f m apart, and %+v", frames, apart, s.troupe.people[0].steps)
		}
	}
}

// A simulation may change anything at once, and no joint may leap.
func TestAbruptChangesAreShownSmoothly(t *testing.T) {
	s, random := newStage(t), rand.New(rand.NewPCG(1, 2))
	s.enter(Adult(7))
	s.show()
	for range 150 {
		s.Activity, s.Seat, s.Seated = Activity(random.IntN(int(activities))), 0, 0
		forward, turn := 1.5*float64(random.IntN(2)), 4*random.Float64()-2
		look, hand := float32(random.IntN(2)), float32(0)
		if s.Activity == Reach {
			forward, hand = 0, 1
		}
		height, aside := 0.2+1.5*random.Float64(), 6*random.Float64()-3
		for range 45 {
			var before [figure.Joints]vec
			for joint := range before {
				before[joint] = vecOf(s.joint(joint))
			}
			s.move(forward, 0, turn)
			s.Look, s.Hands[Right].Aim = Aim{s.near(1, aside, 1.5), look}, Aim{s.near(0.5, 0, height), hand}
			s.show()
			for joint := range figure.Phone {
				if leap := vecOf(s.joint(joint)).sub(before[joint]).len(); !(leap < 0.13) {
					t.Fatalf("the %s leapt %.2f m in a frame, in %+v", figure.Standard[joint].Name, leap, *s.Actor)
				}
			}
		}
	}
}

func TestSittingPutsTheHipsOnTheSeatAndLeavesTheFeet(t *testing.T) {
	short, tall, _ := extremes()
	s := newStage(t)
	for _, seed := range []uint32{short, tall} {
		s.enter(seed)
		var feet soles
		for s.Seat = 0.45; s.Seated < 1.2; s.Seated += step / SitTime {
			s.show()
			feet.watch(s)
		}
		hips, seat := s.joint(figure.Hips), s.near(-SeatDepth, 0, 0.45)
		if off, above := geom.V(float64(hips[0]), float64(hips[2])).Dist(geom.V(seat.X, seat.Z)), float64(hips[1])-seat.Y; off > 0.05 || above < 0.09 || above > 0.16 || feet.worst > 0.02 {
			t.Errorf("%.2f m tall: the hips are %.2f m from the seat's middle and %.2f above it; the feet slid %.3f", BuildOf(seed).Stature, off, above, feet.worst)
		}
	}
}

// A real walker's head rises and falls by about 5 cm, and by more in a hurry.
func TestTheHeadBobsAsAWalkersDoes(t *testing.T) {
	s := newStage(t)
	for speed, most := range map[float64]float32{0.6: 0.03, 1.3: 0.055, 2: 0.08} {
		s.enter(Adult(3))
		low, high := float32(99), float32(0)
		for range 3 * 90 {
			s.move(speed, 0, 0)
			s.show()
			low, high = min(low, s.joint(figure.Head)[1]), max(high, s.joint(figure.Head)[1])
		}
		t.Logf("%.3f m at %g m/s", high-low, speed)
		if high-low > most || high-low < most/4 {
			t.Fail()
		}
	}
}
