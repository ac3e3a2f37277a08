package record

import (
	"flag"
	"os"
	"reflect"
	"testing"
	"time"

	"pedal/internal/scene/ride/scoring"
	"pedal/internal/scene/shop/exposure"
	"pedal/internal/therapy"
	"pedal/internal/therapy/plan"
)

// Once a format is released its sample never changes: a new format gets a new file.
var remake = flag.Bool("remake", false, "write the sample of the present format again")

const (
	samplePath = "testdata/version1.db"
	remedy     = "add what is new to fill, and run: go test ./internal/record -run Sample -remake"
)

var sampleEvent = therapy.Event{Clock: 1, Kind: therapy.Cued, Junction: 1, Detail: "lead"}

var sampleCrowd = []therapy.Sighting{{Tick: 3, Who: 2, Seed: 1 << 31, Heading: -1.25}, {Tick: 4, Who: 1, HasCart: true, CartHeading: 0.5}}

// fill puts a row in every table. The patient is invented, and the ride simulated.
func fill(s *Store) {
	when := time.Date(2026, 3, 14, 9, 30, 0, 0, time.FixedZone("", 3600))
	way := Journey{Town: townNamed("Ashby"), From: "Shop", To: "Home", Via: []string{"Mill"}, Grade: 2}
	ok(s.AddPatient(Patient{Code: "S1", Name: "Sample", Group: "pilot", Consented: when, Settings: therapy.DefaultSettings()}))
	ok(s.ChangeLandmarks("S1", func([]byte) ([]byte, error) { return []byte("edits"), nil }))
	ok(s.SaveRoute(SavedRoute{"To the mill", way}))
	ok(s.AddPlan(Plan{Name: "Usual", Protocol: plan.Protocol{Training: 3, PerDay: 2, Evaluations: 1, Gaps: []int{7}}}))
	ok(s.Give(must(s.Plan("usual")), []Learner{{"S1", []Journey{way}}}))
	ok(s.Amend(1, []plan.Decision{{Step: 2, Action: plan.Skip, Reason: "tired"}}, nil))
	ride := rideOf("S1")
	ride.Started, ride.Rider, ride.Step = when, "perfect", Step{1, 1}
	id := must(s.Add(ride, trackOf(60, sampleEvent), scoring.Score{Version: 1, Arrived: new(true), WrongTurns: new(2)}))
	ok(s.AddNote("S1", Note{id, when, "Went well."}))
	ok(s.GiveLadder("S1", exposure.DefaultLadder()))
	visit := Session{Patient: "S1", Phase: exposure.Shop, Rider: "basket", Started: when, Visit: &Visit{Exposure: exposure.UsualExposure(), Ladder: 1, Step: 2, Layout: []byte("layout")}}
	must(s.Add(visit, &therapy.Track{Crowd: sampleCrowd}, scoring.Score{Version: 1, Visit: &exposure.VisitScore{DistressPeak: new(70)}}))
}

func texts(s *Store, query string) []string {
	return must(collect(s.db, func(text *string) []any { return []any{text} }, query))
}

func rowCounts(s *Store) map[string]int {
	counts := map[string]int{}
	for _, table := range texts(s, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'scrub_due'`) {
		counts[table] = len(texts(s, `SELECT '' FROM `+table))
	}
	return counts
}

func TestTheSampleOfFormat1StillOpens(t *testing.T) {
	fresh := open(t, t.TempDir())
	if *remake {
		fill(fresh)
		ok(os.MkdirAll("testdata", 0o755))
		must(fresh.Backup(samplePath))
	}
	dir := t.TempDir()
	must(Restore(dir, samplePath))
	s := open(t, dir)
	const columns = `SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c ORDER BY 1`
	if !reflect.DeepEqual(texts(s, columns), texts(fresh, columns)) {
		t.Fatal("the schema has changed: if it is not released yet,", remedy)
	}
	for table, rows := range rowCounts(s) {
		if rows == 0 {
			t.Errorf("the sample has nothing in %s: %s", table, remedy)
		}
	}

	patient, ride, given := must(s.Patient("s1")), must(s.Session(1)), must(s.Assignments("S1"))[0]
	for what, right := range map[string]bool{
		"patient":     patient.Name == "Sample" && patient.Consents() && patient.Settings.Check() == nil,
		"ride":        ride.Started.Format(time.RFC3339) == "2026-03-14T09:30:00+01:00" && ride.Simulated() && ride.Step == Step{1, 1},
		"score":       *ride.RawScore.Arrived && *ride.RawScore.WrongTurns == 2 && ride.RawScore.Hints == nil,
		"route":       ride.Route.Length() == 100 && string(must(s.TownFile(ride.Town.Digest))) == "file of Ashby",
		"track":       reflect.DeepEqual(must(s.Track(1)), trackOf(60, sampleEvent)),
		"plan":        given.Training == 3 && given.Gaps[0] == 7 && given.Journeys[0].Via[0] == "Mill" && given.Decisions[0].Reason == "tired",
		"saved route": must(s.SavedRoute("to the mill")).From == "Shop",
		"visit":       must(s.Visits("S1"))[0].Visit.Crowd == 20 && *must(s.Session(2)).RawScore.Visit.DistressPeak == 70 && string(must(s.Layout(2))) == "layout",
		"crowd":       reflect.DeepEqual(must(s.Track(2)).Crowd, sampleCrowd),
		"ladder":      must(s.Ladder("S1")).Steps[6].Timeline[1].Name == "jar",
		"note":        must(s.Notes("S1"))[0].Text == "Went well.",
		"landmarks":   string(must(s.Landmarks("S1"))) == "edits",
	} {
		if !right {
			t.Errorf("the sample's %s reads wrongly", what)
		}
	}
}
