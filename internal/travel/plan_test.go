package travel

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pedal/internal/testenv/sketch"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// stop is a door at x, z, whose way is the nearest.
func stop(t *testing.T, in sketch.Town, x, z float64) Stop {
	t.Helper()
	door := geom.V(x, z)
	id, found := in.Ways.NearestEdge(door.On(0), 30)
	if !found {
		t.Fatalf("no way is near %v", door)
	}
	access, _ := in.Ways.Segment(id).Nearest(door)
	return Stop{Place: town.Place{Door: door, Access: access.On(0), Tied: true}}
}

func plan(t *testing.T, in sketch.Town, as route.Traveller, request Request, xz ...float64) *route.Route {
	t.Helper()
	for _, door := range sketch.Line(xz...) {
		request.Stops = append(request.Stops, stop(t, in, door.X, door.Z))
	}
	r, err := New(in.Town).For(as).NewSearch().Plan(request)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAWalkerCrossesOnlyForADoorOnTheOtherSide(t *testing.T) {
	in := sketch.Draw(t, sketch.Street(-200, 0, 200, 0))
	for endZ, crossings := range map[float64]int{8: 0, -8: 1} {
		r := plan(t, in, route.Walker, Request{}, -100, 8, 100, endZ)
		if len(r.Crossings) != crossings || r.End().Z*endZ <= 0 || r.Length() > 215 {
			t.Errorf("to a door at z %g it is %.0f m, crosses %d times, and ends at %v", endZ, r.Length(), len(r.Crossings), r.End().Vec)
		}
	}
}

func TestAPlaceOnTheWayThatNamesOnlyAStreetNeedsNoCrossing(t *testing.T) {
	in := sketch.Draw(t, sketch.Street(-200, 0, 200, 0))
	for _, side := range []float64{8, -8} {
		if r := plan(t, in, route.Walker, Request{}, -100, side, 0, 0, 100, side); len(r.Crossings) != 0 {
			t.Errorf("along z %g it crosses %d times", side, len(r.Crossings))
		}
		if r := plan(t, in, route.Walker, Request{}, -150, side, 0, -side, 150, side); len(r.Crossings) != 2 {
			t.Errorf("by a door on the other side it crosses %d times", len(r.Crossings))
		}
	}
}

func TestACyclistKeepsToTheirSideAndObeysOneWayStreets(t *testing.T) {
	in := sketch.Draw(t, sketch.Tagged("highway=residential oneway=yes", -100, 50, 100, 50), sketch.Street(100, 50, 100, -50, -100, -50, -100, 50))
	for _, leftHand := range []bool{false, true} {
		in.LeftHand = leftHand
		with, against := plan(t, in, route.Cyclist, Request{}, -50, 58, 50, 58), plan(t, in, route.Cyclist, Request{}, 50, 58, -50, 58)
		if with.Length() > 105 || against.Length() < 480 || len(against.Stretches) > 0 {
			t.Errorf("with the traffic it is %.0f m, and against it %.0f m: %v", with.Length(), against.Length(), against.Stretches)
		}
		// Half way round they ride west, so their right is north.
		if aside := against.At(against.Length()/2).Z + 50; math.Abs(aside) < 1 || aside > 0 != leftHand {
			t.Errorf("where traffic keeps left: %v, they ride %.1f m south of the middle", leftHand, aside)
		}
	}
}

func TestACyclistPushesOnlyWhereNothingElseLeads(t *testing.T) {
	in := sketch.Draw(t, sketch.Street(-200, 0, 0, 0, 200, 0), sketch.Street(0, 0, 0, -80), sketch.Tagged("highway=residential oneway=yes", 0, 80, 0, 0))
	r := plan(t, in, route.Cyclist, Request{}, -100, 8, 8, 60)
	if len(r.Stretches) != 1 || r.Stretches[0].Kind != route.Pushing || math.Abs(r.Stretches[0].To-r.Stretches[0].From-58) > 8 {
		t.Errorf("its stretches are %+v", r.Stretches)
	}
}

func TestTheQuietestWayLeavesAMainRoad(t *testing.T) {
	in := sketch.Draw(t, sketch.Tagged("highway=primary sidewalk=both", -200, 20, -150, 20, 150, 20, 200, 20), sketch.Street(-150, 20, -150, -20, 150, -20, 150, 20))
	for _, as := range []route.Traveller{route.Walker, route.Cyclist} {
		for _, quietest := range []bool{false, true} {
			r := plan(t, in, as, Request{Quietest: quietest}, -180, 10, 180, 10)
			if backStreet := r.At(r.Length()/2).Z < 0; backStreet != quietest {
				t.Errorf("a %s who asks for quiet: %v, takes the back street: %v", as, quietest, backStreet)
			}
		}
	}
}

func TestAWalkerKeepsOffTheMiddleOfADualCarriageway(t *testing.T) {
	const tags = "highway=primary oneway=yes sidewalk=both"
	in := sketch.Draw(t, sketch.Tagged(tags, -200, 7, -100, 7, 100, 7, 200, 7), sketch.Tagged(tags, 200, -7, 100, -7, -100, -7, -200, -7),
		sketch.Street(-100, 60, -100, 7, -100, -7, -100, -60), sketch.Street(100, 60, 100, 7, 100, -7, 100, -60))
	r := plan(t, in, route.Walker, Request{}, -92, 40, 92, -40)
	between := slices.DeleteFunc(slices.Clone(r.Points), func(p route.Point) bool { return math.Abs(p.Z) > 5 })
	if len(between) > 25 {
		t.Errorf("%d m of it are between the carriageways", len(between))
	}
}

func TestStepsAreBlamedOnThePlaceThatTheyLeadTo(t *testing.T) {
	in := sketch.Draw(t, sketch.Street(-200, 0, 0, 0, 200, 0), sketch.Street(0, 0, 0, -70), sketch.Tagged("highway=steps", 0, 0, 0, 25), sketch.Tagged("highway=footway", 0, 25, 0, 70))
	street, top := stop(t, in, -100, 8), stop(t, in, 3, 60)
	search := New(in.Town).For(route.Walker).NewSearch()
	for _, stops := range [][]Stop{{street, top}, {top, street}} {
		_, err := search.Plan(Request{Stops: stops, NoSteps: true})
		if only, is := errors.AsType[OnlySteps](err); !is || only.Place.Door != top.Door {
			t.Errorf("from %v it gives %#v", stops[0].Door, err)
		}
	}
}

func TestTheTurnIntoADrivewayIsAChoice(t *testing.T) {
	in := sketch.Draw(t, sketch.Street(-200, 0, 0, 0, 200, 0), sketch.Tagged("highway=service service=driveway", 0, 0, 0, -50), sketch.Tagged("highway=service service=driveway", 0, 0, 0, 50))
	for _, as := range []route.Traveller{route.Walker, route.Cyclist} {
		into, past := plan(t, in, as, Request{}, -100, -8, 3, -45), plan(t, in, as, Request{}, -100, -8, 100, -8)
		if len(into.Choices) != 1 || into.Choices[0].Turn != route.Left || len(past.Choices) != 0 {
			t.Errorf("a %s who turns in has the choices %+v, and one who passes %+v", as, into.Choices, past.Choices)
		}
	}
}

func TestAWalkerCrossesWhereAPathLeavesTheRoad(t *testing.T) {
	in := sketch.Draw(t, sketch.Street(-200, 0, 0, 0, 200, 0), sketch.Tagged("highway=footway", 0, 0, 0, -80), sketch.Street(-200, 80, 200, 80))
	if r := plan(t, in, route.Walker, Request{}, 3, -70, 3, 8); r.Length() > 85 || len(r.Crossings) != 1 {
		t.Errorf("it is %.0f m, with %d crossings", r.Length(), len(r.Crossings))
	}
}

func TestTheNearestArmOfARoundaboutNeedsNoCrossing(t *testing.T) {
	for _, radius := range []float64{5, 18, 45} {
		const corners = 16
		ring := sketch.Tagged("highway=tertiary junction=roundabout")
		for i := range corners + 1 {
			ring.Points = append(ring.Points, geom.Forward(float64(i%corners)*2*math.Pi/corners).Scale(radius))
		}
		ways := []sketch.Way{ring}
		for i := 0; i < corners; i += corners / 4 {
			ways = append(ways, sketch.Way{Tags: "highway=tertiary", Points: []geom.Vec{ring.Points[i], ring.Points[i].Unit().Scale(200)}})
		}
		in := sketch.Draw(t, ways...)
		for _, side := range []float64{1, -1} {
			if r := plan(t, in, route.Walker, Request{}, 9*side, 120, 120*side, 9); len(r.Crossings) > 0 {
				t.Errorf("round a ring of %g m it crosses at %+v", radius, r.Crossings)
			}
		}
	}
}

func TestALineThatIsDraggedDownAStreetGoesOnThroughIt(t *testing.T) {
	in := sketch.Draw(t, sketch.Street(-200, 60, -100, 60, 100, 60, 200, 60), sketch.Street(-100, 60, -100, -60, 100, -60, 100, 60))
	for kind, turnsBack := range map[string]bool{town.Position: false, "bakery": true} {
		stops := []Stop{stop(t, in, -180, 52), stop(t, in, -100, 20), stop(t, in, 180, 52)}
		stops[1].Kind = kind
		r, err := New(in.Town).For(route.Cyclist).NewSearch().Plan(Request{Stops: stops})
		if err != nil || (r.Length() < 520) != turnsBack {
			t.Errorf("by a %s it is %.0f m: %v", kind, r.Length(), err)
		}
	}
}
