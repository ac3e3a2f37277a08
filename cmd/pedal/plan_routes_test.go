package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pedal/internal/record"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/testenv"
	"pedal/internal/towns"
)

// village is a data folder whose library has the town Village: three streets by three, 60 m apart.
type village struct {
	t    *testing.T
	data string
}

// Spots on the streets of Village.
const (
	lowRoadEast = "47.000000,-19.999000" // between Station and Bakery
	highRoadFar = "47.001079,-19.999800" // on no way between them
)

// newVillage adds the plan Usual, and a bus stop that bears the name of the chapel 100 m away.
func newVillage(t *testing.T, data string) village {
	mapped, err := os.ReadFile(filepath.Join(testenv.Root(), "tools", "release", "testdata", "inputs", "village.osm"))
	if err != nil {
		t.Fatal(err)
	}
	const stop = `<node id="99" lat="47.001100" lon="-19.999990"><tag k="highway" v="bus_stop"/><tag k="name" v="Chapel"/></node>`
	file := filepath.Join(t.TempDir(), "village.osm")
	if err := os.WriteFile(file, []byte(strings.Replace(string(mapped), "<way ", stop+"<way ", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	v := village{t, data}
	v.do("town keep Village", file)
	v.do("plan new Usual --practice=false")
	return v
}

// run takes words, and then arguments that may hold spaces.
func (v village) run(words string, more ...string) *process {
	return program(v.t, v.data, append(strings.Fields(words), more...)...)
}

func (v village) do(words string, more ...string) string {
	v.t.Helper()
	return v.run(words, more...).succeeds()
}

func (v village) says(output string, words ...string) {
	v.t.Helper()
	for _, word := range words {
		if !strings.Contains(output, word) {
			v.t.Errorf("%q is not in:\n%s", word, output)
		}
	}
}

func (v village) mark(code, kind string, args ...string) string {
	v.t.Helper()
	return v.do("landmark "+kind+" --town Village --patient "+code, args...)
}

// learner is a new patient who lives at 12 High Road, and learns the way from the station.
func (v village) learner(code string) {
	v.t.Helper()
	v.do("patient add --group pilot", code)
	v.mark(code, "home", "12 High Road")
	v.do("plan give Usual --town Village --from Station", code)
}

func (v village) plan(code string) planning.Progress {
	v.t.Helper()
	return decoded[planning.Progress](v.t, v.do("plan show --simulated --json", code))
}

// storedRide is a ride as the records keep it.
type storedRide struct {
	record.Session
	Length float64 `json:"route_m"`
}

func (v village) rides(code string) []storedRide {
	v.t.Helper()
	return decoded[struct{ Rides []storedRide }](v.t, v.do("patient show --json", code)).Rides
}

const quickRide = "ride --rider perfect --display none --people 0 --cars 0 --patient "

func (v village) ride(code string, more ...string) storedRide {
	v.t.Helper()
	v.do(quickRide+code, more...)
	all := v.rides(code)
	return all[len(all)-1]
}

func TestLandmarksNeverMoveOrBlockAPlannedRide(t *testing.T) {
	t.Parallel()
	v := newVillage(t, t.TempDir())
	v.do("patient add A")
	v.mark("A", "home", "12 High Road")
	v.mark("A", "rename", "Station", "Trains")
	v.do("plan give Usual A --town Village --from Trains --via Pharmacy")
	first := v.ride("A")
	for _, change := range [][]string{{"undo"}, {"undo"}, {"rename", "Café Noël", "Pharmacy"}, {"remove", "Station"}, {"home", "Bakery"}} {
		v.mark("A", change[0], change[1:]...)
		if next := v.ride("A"); next.RouteKey != first.RouteKey || next.Town.Digest != first.Town.Digest || next.From != "Trains" || next.To != "Home" {
			t.Errorf("after %q it rode %s to %s, %.0f m; before, %.0f m", change, next.From, next.To, next.Length, first.Length)
		}
	}
	if key := v.plan("A").Routes[0].RouteKey; key != first.RouteKey {
		t.Errorf("the plan has the key %s, and its rides %s", key, first.RouteKey)
	}
}

func TestANewHomeNamesTheRoutesThatItAffects(t *testing.T) {
	t.Parallel()
	v := newVillage(t, t.TempDir())
	v.learner("A")
	v.do("plan route A --town Village --from Station --to Pharmacy")
	old := v.ride("A")
	v.run("plan update A 1").refuses("neither the home nor the streets")
	if said := v.mark("A", "home", "12 High Road", "--name", "Rose Cottage"); strings.Contains(said, "out of date") {
		t.Errorf("the same home, under another name: %s", said)
	}

	v.says(v.mark("A", "home", "Bakery"), "Route 1 of A", "their home has changed", "pedal plan update A 1")
	if affected := v.plan("A").Affected; len(affected) != 1 || !affected[0].Home || affected[0].Streets {
		t.Errorf("affected: %+v", affected)
	}
	v.do("plan update A 1")
	after := v.plan("A")
	if r := after.Routes; len(r) != 3 || !r[0].Removed || r[1].To != "Pharmacy" || r[2].To != "Home" || len(after.Affected) > 0 || after.Next.Title != "training 1 of 6" {
		t.Fatalf("updated, the plan is %+v", after)
	}
	if next := v.ride("A"); next.RouteKey != after.Routes[2].RouteKey || next.To != "Home" || next.Length > old.Length/2 {
		t.Errorf("to the home above the shop it rode %.0f m, to %s; to the old one, %.0f m", next.Length, next.To, old.Length)
	}

	for range 2 {
		v.mark("A", "undo")
	}
	undone := decoded[struct {
		Kind string
		planning.Review
	}](t, v.mark("A", "undo", "--json"))
	if undone.Kind != "home" || len(undone.Affected) != 1 || undone.Affected[0].Route != 3 {
		t.Errorf("with no home left: %+v", undone)
	}
	v.run("plan update A 3").refuses("mark their home first")
}

func TestChangedStreetsNameTheRoutesThatTheyAffect(t *testing.T) {
	t.Parallel()
	v := newVillage(t, t.TempDir())
	for code, to := range map[string]string{"A": "Bakery", "B": "Café Noël"} {
		v.do("patient add", code)
		v.do("plan give Usual --town Village --from Station --to", to, code)
	}
	old := v.ride("A")
	if said := v.do("street close --town Village", highRoadFar); strings.Contains(said, "out of date") {
		t.Errorf("a street that nobody takes: %s", said)
	}
	closed := decoded[planning.Review](t, v.do("street close --town Village --json", lowRoadEast))
	if want := []planning.Affected{{Code: "A", Route: 1, Title: "Station to Bakery", Streets: true}}; !slices.Equal(closed.Affected, want) {
		t.Errorf("affected: %+v", closed.Affected)
	}
	if next := v.ride("A"); next.RouteKey != old.RouteKey || next.Town.Digest != old.Town.Digest {
		t.Error("the route changed before it was updated")
	}
	v.do("plan update A 1")
	if next := v.ride("A"); next.Length < 2*old.Length || next.Town.Digest == old.Town.Digest {
		t.Errorf("round the closure is %.0f m, and through it %.0f m", next.Length, old.Length)
	}
	v.says(v.do("street undo --town Village"), "Route 2 of A", "its streets have changed")
	v.do("town forget Village")
	v.ride("A")
}

func TestARouteIsRemovedAndNeverAddedTwice(t *testing.T) {
	t.Parallel()
	v := newVillage(t, t.TempDir())
	v.learner("A")
	v.do("plan save Same --town Village --from Station --to", "12 High Road")
	v.do("street close --town Village", highRoadFar) // another version of the town
	for _, again := range []string{"--town Village --from Station", "--town Village --from station --to home", "--route Same"} {
		v.run("plan route A " + again).refuses("already route 1")
	}
	v.do("plan route A --town Village --from Home --to Station")
	v.do("plan route A --town Village --from Bakery")
	v.ride("A")
	v.do("plan remove A 2")
	v.do("plan remove A 1")
	v.run("plan remove A 1").refuses("was removed")
	v.run("plan remove A 4").refuses("no route 4")
	v.run("plan repeat A --simulated --reason Why").refuses("was removed")
	after := v.plan("A")
	if len(after.Routes) != 3 || len(after.Steps) != 9 || after.Steps[0].RideID != 1 || after.Next.Journey.From != "Bakery" {
		t.Errorf("the plan is %+v", after)
	}
	if next := v.ride("A"); next.From != "Bakery" || v.plan("A").Next.Title != "training 2 of 6" {
		t.Errorf("it rode from %s, and next is %v", next.From, v.plan("A").Next)
	}
	v.do("plan route A --route Same")

	if made := decoded[planning.Plan](t, v.do("plan new Twice --route Same --route same --json")); len(made.Journeys) != 1 {
		t.Errorf("a new plan has %d routes", len(made.Journeys))
	}
}

func TestAnotherPlanKeepsEachPatientsRoutes(t *testing.T) {
	t.Parallel()
	v := newVillage(t, t.TempDir())
	v.learner("A")
	v.do("patient add B --group pilot")
	key := v.plan("A").Routes[0].RouteKey
	v.do("plan new Study")
	v.says(v.do("plan give Study --group pilot"), "keep the routes that they had: A.", "no route yet for B")
	v.do("plan new Errands --town Village --from Station --to Bakery")
	v.do("plan give Errands --group pilot --keep-routes")
	if a, b := v.plan("A").Routes, v.plan("B").Routes; len(a) != 1 || a[0].RouteKey != key || len(b) != 1 || b[0].To != "Bakery" {
		t.Errorf("A has %+v, and B %+v", a, b)
	}

	// The built-in town has a home of its own, which a patient's takes the place of.
	v.do("landmark home --patient A", "15 Orchard Lane")
	v.do("plan new Homeward --from Station")
	v.do("plan give Homeward --group pilot")
	if a, b := v.plan("A"), v.plan("B"); a.Routes[0].RouteKey == b.Routes[0].RouteKey || len(a.Affected)+len(b.Affected) > 0 {
		t.Errorf("A has %+v, and B %+v", a, b)
	}
}

func TestARepeatPutsTheEvaluationOffAndEveryReasonStays(t *testing.T) {
	t.Parallel()
	v := newVillage(t, t.TempDir())
	v.learner("A")
	v.do("plan new Short --practice=false --training 2 --gaps 1")
	v.do("plan give Short A")
	// These two zones are 25 hours apart, so the repeat falls on a later day.
	for range 2 {
		v.run(quickRide + "A").with("TZ=Pacific/Pago_Pago").succeeds()
	}
	repeated := func(words string) string { return v.run(words).with("TZ=Pacific/Kiritimati").succeeds() }
	repeated("plan repeat A --simulated --step 1 --reason Distracted")
	repeated(quickRide + "A")
	next := decoded[planning.Progress](t, repeated("plan show A --simulated --json")).Next
	if tomorrow := v.rides("A")[2].Started.AddDate(0, 0, 1).Format(time.DateOnly); next.Title != "evaluation 1 of 2" || next.Due != tomorrow {
		t.Errorf("next is %v; want it on %s", next, tomorrow)
	}

	v.do("plan skip A --reason Cold")
	v.do("plan repeat A --step 1 --reason Better")
	v.do("plan give Usual A")
	v.says(v.do("plan show A"), "skip step 1 (training 1 of 2): Cold", "repeat step 1 (training 1 of 2): Better")
}

func TestAnOfferedRouteIsTheOneThatItsNameGives(t *testing.T) {
	t.Parallel()
	v := newVillage(t, t.TempDir())
	namesakes := 0
	for seed := range 3 {
		for _, offer := range decoded[towns.Routes](t, v.do(fmt.Sprint("route find --town Village --to Bakery --grade 1 --json --seed ", seed))).Routes {
			used := decoded[towns.Route](t, v.do("route --town Village --to Bakery --json --from", offer.From))
			if used.Key != offer.Key {
				t.Errorf("%s was offered at %.0f m, and gives %.0f m", offer.From, offer.Length, used.Length)
			}
			namesakes += strings.Count(offer.From, "Chapel @")
		}
	}
	if namesakes == 0 {
		t.Error("the bus stop was never offered")
	}
}
