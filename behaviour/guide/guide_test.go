package guide

import (
	"math"
	"slices"
	"testing"

	"pedal/assets/phrases"
	"pedal/internal/testenv/sketch"
	"pedal/navigation/geom"
)

const dt, speed = 1.0 / 30, 3

// ride is a guide and a rider at a crossroads. The route comes from the west, and turns left to the north.
type ride struct {
	*Guide
	rider  Rider
	orders Orders
	said   []phrases.Key
	acts   []ActKind
}

func newRide(t *testing.T, role Role, lesson Lesson) *ride {
	town := sketch.Draw(t, sketch.Street(-100, 0, 0, 0, 100, 0), sketch.Street(0, -100, 0, 0, 0, 100))
	lesson.Streets, lesson.Route = town.Ways, town.Route(t, -90, 0, 0, -90)
	g, err := New(lesson)
	if err != nil {
		t.Fatal(err)
	}
	return &ride{Guide: g, orders: Orders{Role: role}, rider: Rider{At: geom.V(-90, 0).On(0), Heading: geom.V(1, 0).Heading()}}
}

func (r *ride) step() {
	before := r.Said
	r.Step(r.orders, r.rider, dt)
	if r.Said != before {
		r.said = append(r.said, r.Saying.Phrase)
	}
	for _, act := range r.Acts {
		r.acts = append(r.acts, act.Kind)
	}
}

func (r *ride) to(x, z float64) {
	way := geom.V(x, z).Sub(r.rider.At.Vec)
	r.rider.Heading, r.rider.Speed = way.Heading(), speed
	for range int(way.Len() / (speed * dt)) {
		r.rider.At.Vec = r.rider.At.Add(way.Unit().Scale(speed * dt))
		r.step()
	}
}

func (r *ride) stand(seconds float64) {
	r.rider.Speed = 0
	for range int(seconds / dt) {
		r.step()
	}
}

func TestEachCueGivesLessHelpBeforeATurn(t *testing.T) {
	type help struct{ leads, points, speaks, speaksToOneWhoStops bool }
	for cue, want := range map[Cue]help{
		Lead:    {true, true, true, true},
		Point:   {false, true, true, true},
		Speak:   {false, false, true, true},
		Wait:    {false, false, false, true},
		Nothing: {},
	} {
		r := newRide(t, Teacher, Lesson{Cues: []Cue{cue}})
		r.to(-40, 0)
		if len(r.said) > 0 {
			t.Errorf("%s: said %q far from the junction", cue, r.said)
		}
		r.to(-10, 0)
		got := help{leads: r.Leading, points: r.Arm == 1 && r.Pointing > 0, speaks: len(r.said) > 0}
		r.stand(3)
		got.speaksToOneWhoStops = slices.Equal(r.said, []phrases.Key{phrases.Left})
		if got != want {
			t.Errorf("%s: %+v, saying %q; want %+v", cue, got, r.said, want)
		}
	}
}

func TestTheRightTurnIsPraisedOnce(t *testing.T) {
	r := newRide(t, Teacher, Lesson{})
	r.to(0, 0)
	r.to(0, -60)
	if !slices.Equal(r.said, []phrases.Key{phrases.Left, phrases.WellDone}) || !slices.Equal(r.acts, []ActKind{Cued, Praised}) || r.Cheers != 1 {
		t.Errorf("said %q, did %v and cheered %d times", r.said, r.acts, r.Cheers)
	}
}

func TestAfterAWrongTurnItLeadsBackAndGivesFullHelp(t *testing.T) {
	r := newRide(t, Teacher, Lesson{Cues: []Cue{Nothing}})
	r.to(30, 0)
	if !r.Recovering || r.Aim.X >= r.rider.At.X || !slices.Equal(r.acts[:min(len(r.acts), 2)], []ActKind{Corrected, Lost}) {
		t.Fatalf("beyond the junction it is %s towards %v, and did %v", r.State, r.Aim, r.acts)
	}
	r.to(-90, 0)
	r.to(-10, 0)
	if r.Recovering || !r.Leading || !slices.Contains(r.acts, Found) || r.said[0] != phrases.GoBack || r.said[len(r.said)-1] != phrases.Left {
		t.Errorf("at the second try it is %s, has said %q and did %v", r.State, r.said, r.acts)
	}
	for _, phrase := range r.said {
		if !slices.Contains(r.Lines(Teacher), Line{Phrase: phrase}) {
			t.Errorf("it said %q, which Lines leaves out", phrase)
		}
	}
}

func TestStandingStillIsLostUnlessHeldUpOrPaused(t *testing.T) {
	for _, c := range []struct{ heldUp, paused, lost bool }{{lost: true}, {heldUp: true}, {paused: true}} {
		r := newRide(t, Teacher, Lesson{})
		r.to(-70, 0)
		r.rider.HeldUp, r.orders.Hold = c.heldUp, c.paused
		r.stand(30)
		if slices.Contains(r.acts, Lost) != c.lost {
			t.Errorf("%+v: it did %v", c, r.acts)
		}
	}
}

func TestATourNamesEachLandmarkOnceOnItsSide(t *testing.T) {
	r := newRide(t, TourGuide, Lesson{Landmarks: []Landmark{
		{Door: geom.V(-50, -8), Access: geom.V(-50, 0).On(0)},
		{Door: geom.V(50, 8), Access: geom.V(50, 0).On(0)},
	}})
	r.to(90, 0)
	r.to(-90, 0)
	if !slices.Equal(r.said, []phrases.Key{phrases.OnLeft, phrases.OnRight}) {
		t.Errorf("said %q", r.said)
	}
}

func TestItStaysInViewAndAllocatesNothing(t *testing.T) {
	r := newRide(t, Teacher, Lesson{})
	r.said, r.acts = make([]phrases.Key, 0, 100), make([]ActKind, 0, 100)
	allocations := testing.AllocsPerRun(1, func() {
		for _, x := range [...]float64{30, -90} { // past the turn, where the way back lies behind the rider
			r.to(x, 0)
			if r.Offset.Len() < 2 || math.Abs(r.Offset.Heading()) > 30*geom.Degree {
				t.Errorf("it hovers at %v", r.Offset)
			}
		}
		r.to(-60, 0)
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
