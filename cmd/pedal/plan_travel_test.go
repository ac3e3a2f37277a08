package main

import (
	"path/filepath"
	"strings"
	"testing"

	"pedal/internal/record"
	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/scene/ride/ridereport"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// newHillside is a data folder with the plan Usual, and the town Hillside, where steps make a short cut from Start to End.
func newHillside(t *testing.T) village {
	v := village{t, t.TempDir()}
	v.do("town keep Hillside", fileCase("hillside.osm"))
	v.do("plan new Usual --practice=false")
	return v
}

const startToEnd = " --town Hillside --from Start --to End"

func (v village) curves(code string) []ridereport.Curve {
	v.t.Helper()
	curves, err := ridereport.Curves(recordsIn(v.t, v.data), code)
	if err != nil {
		v.t.Fatal(err)
	}
	return curves
}

func TestAChangedWayOfTravellingIsOfferedAndNeverImposed(t *testing.T) {
	t.Parallel()
	v := newHillside(t)
	v.do("patient add A")
	v.do("plan give Usual A" + startToEnd)
	cycled := v.ride("A")
	if s := cycled.Settings; s.As != route.Cyclist || s.Steering != therapy.Free || s.Comfort.TopSpeed <= 2 {
		t.Errorf("a cyclist rode with %+v", s)
	}

	v.says(v.do("patient set A --as walker"), "Route 1 of A", "on foot", "pedal plan update A 1")
	again := v.run(quickRide + "A")
	again.succeeds()
	v.says(again.stderr.String(), "out of date")
	if same := v.rides("A")[1]; same.RouteKey != cycled.RouteKey || same.Settings != cycled.Settings {
		t.Errorf("before the update it rode %.0f m with %+v", same.Length, same.Settings)
	}
	v.run(quickRide+"A --as walker").refuses("by bicycle", "update the route")

	v.do("plan update A 1")
	walked := v.ride("A")
	if s := walked.Settings; walked.Length > 150 || s.As != route.Walker || s.Steering != therapy.Guided || s.Comfort.TopSpeed != 2 {
		t.Errorf("a walker rode %.0f m with %+v", walked.Length, s)
	}

	if a := decoded[planning.Review](t, v.do("patient set A --no-steps --json")).Affected; len(a) != 1 || a[0].Route != 2 || !a[0].Steps || a[0].As != "" {
		t.Errorf("with no steps, affected: %+v", a)
	}
	v.do("plan update A 2")
	if level := v.ride("A"); level.Length < 400 || !v.plan("A").Routes[2].NoSteps {
		t.Errorf("with no steps it rode %.0f m", level.Length)
	}
	if said := v.do("patient set A --no-steps=false"); strings.Contains(said, "out of date") {
		t.Errorf("a route with no steps suits one who can take them: %s", said)
	}

	curves := v.curves("A")
	if len(curves) != 3 || curves[0].Rides != 2 || curves[0].Title == curves[1].Title || curves[1].Title == curves[2].Title {
		t.Errorf("three lines between the same places have %d curves", len(curves))
	}
}

func TestTheClinicsRouteIsLaidForEachPatient(t *testing.T) {
	t.Parallel()
	v := newHillside(t)
	for code, how := range map[string]string{"C": "", "W": "--as walker", "N": "--as walker --no-steps"} {
		v.do("patient add --group pilot "+how, code)
	}
	made := decoded[planning.Plan](t, v.do("plan new Errand --practice=false --json"+startToEnd))
	v.says(v.do("plan give Errand --group pilot"), "laid afresh", "N, W.")
	c, w, n := v.plan("C"), v.plan("W"), v.plan("N")
	if c.Routes[0].RouteKey != made.Journeys[0].RouteKey || w.As != route.Walker || w.Routes[0].Length > 150 || n.As != route.Walker || n.Routes[0].Length < 400 {
		t.Errorf("the routes are %+v, %+v and %+v", c.Routes, w.Routes, n.Routes)
	}
	if affected := len(c.Affected) + len(w.Affected) + len(n.Affected); affected > 0 {
		t.Errorf("%d routes are out of date at once", affected)
	}

	v.do("plan new Walks --as walker --door --baseline --practice=false")
	v.do("plan give Walks C --keep-routes=false")
	v.do("plan route C" + startToEnd)
	if next := v.plan("C").Next; next.As != route.Walker || !next.Door {
		t.Errorf("the baseline of a plan of walks to the door is %+v", next)
	}
	v.do("plan skip C --reason Late")
	if v.plan("C").Next.Door {
		t.Error("a training ride asks for the door")
	}
}

func TestARouteThatCannotBeFollowedEntersNoPlan(t *testing.T) {
	t.Parallel()
	v := newHillside(t)
	v.do("patient add A")
	v.do("plan give Usual A")
	v.do("plan save Good" + startToEnd)

	// The planner lays no such line, so this one is made: it ends far out in the fields.
	store := recordsIn(t, v.data)
	saved, err := store.SavedRoute("Good")
	if err != nil {
		t.Fatal(err)
	}
	line, err := saved.Route()
	if err != nil {
		t.Fatal(err)
	}
	for range 80 {
		next := line.End()
		next.Vec, next.Along = next.Add(geom.V(-1, 0)), next.Along+1
		line.Points = append(line.Points, next)
	}
	last := &line.Checkpoints[len(line.Checkpoints)-1]
	last.Pos, last.Along = line.End().Pos, line.Length()
	if err := saved.SetRoute(line); err != nil {
		t.Fatal(err)
	}
	if err := store.SaveRoute(record.SavedRoute{Name: "Bad", Journey: saved.Journey}); err != nil {
		t.Fatal(err)
	}

	for _, command := range []string{"plan route A", "plan give Usual A --restart", "plan new Other"} {
		v.run(command+" --route Good --route Bad").refuses("cannot be followed", "got stuck", "add a place on the way")
	}
	if routes := v.plan("A").Routes; len(routes) > 0 {
		t.Errorf("the plan has %+v", routes)
	}
	v.do("plan new Other --route Good")
}

func TestAWalkIsScoredAgainstTheRouteThatWasTaught(t *testing.T) {
	t.Parallel()
	v := newHillside(t)
	v.do("patient add A")
	v.do("plan give Usual A --town Hillside --from End --to Start")
	v.do("plan route A" + startToEnd)
	track := filepath.Join(t.TempDir(), "walk.gpx")
	taught := v.ride("A", append(strings.Fields(startToEnd), "--track", track)...)
	score := func(words string) ride.Result {
		t.Helper()
		return decoded[ride.Result](t, v.do("score --json "+words, track))
	}

	// A walker's own line would take the steps.
	for _, words := range []string{"--patient A", "--patient A --town Hillside --from Start --to End"} {
		if walk := score(words); walk.RouteKey != taught.RouteKey || walk.As != route.Walker || !*walk.Arrived || *walk.WrongTurns != 0 {
			t.Errorf("%s: scored as a %s from %s to %s, along %.0f m, with %d wrong turns", words, walk.As, walk.From, walk.To, *walk.RouteLength, *walk.WrongTurns)
		}
	}
	if curves := v.curves("A"); len(curves) != 1 || curves[0].Rides != 2 {
		t.Errorf("a ride and its walk have %d curves", len(curves))
	}
	v.do("plan route A --town Hillside --from Start --to Chemist")
	v.run("score --patient A", track).refuses("Start to End", "Start to Chemist", "say which")

	v.do("patient add C")
	v.do("plan give Usual C" + startToEnd)
	if walk := score("--patient C --as walker" + startToEnd); *walk.RouteLength > 150 {
		t.Errorf("asked for a walker's line, it was scored along %.0f m", *walk.RouteLength)
	}

	v.do("patient add B") // who has no plan
	own := v.ride("B", strings.Fields(startToEnd+" --via Chemist")...)
	if walk := score("--patient B" + startToEnd); walk.RouteKey != own.RouteKey {
		t.Errorf("it was scored along %.0f m, and they rode %.0f m", *walk.RouteLength, own.Length)
	}
}

func TestTheDoorIsAskedForOnlyWhereTheRouteEnds(t *testing.T) {
	t.Parallel()
	v := newVillage(t, t.TempDir())
	v.do("patient add A --as walker")
	v.mark("A", "home", "12 High Road")
	v.do("plan new Tests --door --practice=false --training 0 --evaluations 3 --gaps 0")
	v.do("plan give Tests A --town Village --from Station")
	evaluate := func() ride.Result { return decoded[ride.Result](t, v.do(quickRide+"A --json")) }
	first := evaluate()
	if first.FoundDoor == nil || !*first.FoundDoor {
		t.Fatalf("the perfect rider found their door: %v", first.FoundDoor)
	}

	v.says(v.mark("A", "door", "--along", "4"), "Route 1 of A", "their door has moved")
	if stale := evaluate(); stale.RouteKey != first.RouteKey || stale.FoundDoor != nil {
		t.Errorf("with the door moved, it rode %.0f m, and the door was scored: %v", *stale.RouteLength, stale.FoundDoor != nil)
	}
	v.do("plan update A 1")
	if updated := evaluate(); updated.RouteKey == first.RouteKey || updated.FoundDoor == nil || !*updated.FoundDoor {
		t.Errorf("updated, it rode %.0f m, and the door was scored: %v", *updated.RouteLength, updated.FoundDoor != nil)
	}
}
