package clinic

import (
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pedal/internal/display"
	"pedal/internal/record"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/internal/therapy/plan"
)

// ward is a data folder with patients in the study group "pilot".
type ward struct {
	*testing.T
	data string
}

func newWard(t *testing.T, codes ...string) ward {
	w := ward{t, t.TempDir()}
	for _, code := range codes {
		w.did(AddPatient(PatientChange{PatientOptions: PatientOptions{w.data, code}, Group: new("pilot")}))
	}
	return w
}

// did checks that a command worked, and that its result prints.
func (w ward) did(result interface{ WriteText(io.Writer) }, err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
	result.WriteText(io.Discard)
}

func (w ward) refused(err error, saying string) {
	w.Helper()
	if err == nil || !strings.Contains(err.Error(), saying) {
		w.Errorf("got %v; want an error that says %q", err, saying)
	}
}

func (w ward) unseen() EquipmentOptions {
	return EquipmentOptions{Display: display.None, Notify: func(line string) { w.Log(line) }}
}

func (w ward) tryRide(code string) (*RideResult, error) {
	return Ride(w.Context(), w.data, w.unseen(), RideOptions{Patient: code, Rider: sim.Perfect})
}

func (w ward) ride(code string) *RideResult {
	w.Helper()
	result, err := w.tryRide(code)
	w.did(result, err)
	return result
}

func (w ward) demo(code string) StandingOptions {
	return StandingOptions{PatientOptions{w.data, code}, true}
}

// next is the title of the ride that follows a change to a plan.
func (w ward) next(s PlanStanding, err error) string {
	w.Helper()
	if w.did(s, err); s.Next == nil {
		return "nothing"
	}
	return s.Next.Title
}

func TestAPlanIsRiddenRepeatedVoidedAndSkipped(t *testing.T) {
	w := newWard(t, "A")
	w.did(SaveRoute(SaveRouteOptions{Data: w.data, Name: "Bread", JourneyOptions: JourneyOptions{From: "market bakery"}}))
	w.did(NewPlan(NewPlanOptions{w.data, "Short", plan.Protocol{Baseline: true, Training: 1, PerDay: 1, Gaps: []int{0}}, RouteChoice{Saved: []string{"bread"}}}))
	w.did(ForgetRoute(w.data, "BREAD"))
	w.did(GivePlan(GivePlanOptions{Data: w.data, Name: "short", Patients: []string{"a"}}))
	step := StepOptions{StandingOptions: w.demo("A"), Reason: "a reason"}
	_, err := RepeatStep(step)
	w.refused(err, "no ride to repeat")

	if first := w.ride("A"); first.Phase != therapy.Evaluate || first.From != "Market Bakery" || first.To != "Home" {
		t.Errorf("the first ride is %s", first.heading())
	}
	seen := []string{w.next(ShowPlan(w.demo("A"))), w.next(RepeatStep(step)), w.next(SkipStep(step))}
	if w.ride("A").Phase != therapy.Train {
		t.Error("the second ride is not training")
	}
	_, err = w.tryRide("A")
	w.refused(err, "has finished the plan")
	seen = append(seen, w.next(ShowPlan(w.demo("A"))), w.next(VoidStep(step)), w.next(ShowPlan(StandingOptions{PatientOptions: step.PatientOptions})))
	if want := []string{"training 1 of 1", "baseline", "training 1 of 1", "nothing", "training 1 of 1", "baseline"}; !slices.Equal(seen, want) {
		t.Errorf("next came %q; want %q", seen, want)
	}

	for saying, bad := range map[string]StepOptions{"no step 9": {w.demo("A"), 9, "x"}, "which is skipped": {w.demo("A"), 1, "x"}, "reason is blank": {w.demo("A"), 0, " "}} {
		_, err := SkipStep(bad)
		w.refused(err, saying)
	}
}

func TestAGroupGetsAPlanOnceAndAllTogether(t *testing.T) {
	w := newWard(t, "A", "B")
	w.did(NewPlan(NewPlanOptions{Data: w.data, Name: "Study", Protocol: plan.Default()}))
	give := GivePlanOptions{Data: w.data, Name: "Study", Group: "Pilot", Routes: RouteChoice{JourneyOptions: JourneyOptions{From: "Nowhere"}}}
	_, err := GivePlan(give)
	w.refused(err, "Nowhere")
	_, err = ShowPlan(w.demo("A"))
	w.refused(err, "has no plan")

	give.Routes = RouteChoice{}
	w.did(GivePlan(give))
	w.did(AddRoutes(w.demo("A"), RouteChoice{JourneyOptions: JourneyOptions{From: "Surgery"}}))
	w.did(AddPatient(PatientChange{PatientOptions: PatientOptions{w.data, "C"}, Group: new("pilot")}))
	if again, err := GivePlan(give); !slices.Equal(again.Given, []string{"C"}) || len(again.Already) != 2 {
		t.Errorf("giving it again gave %+v, %v", again, err)
	}
	a, _ := ShowPlan(w.demo("A"))
	b, _ := ShowPlan(w.demo("B"))
	if len(a.Steps) != 9 || len(b.Steps) != 1 {
		t.Errorf("A has %d steps and B %d", len(a.Steps), len(b.Steps))
	}
}

func TestAMasteredRouteLeadsToAHarderOne(t *testing.T) {
	w := newWard(t, "A")
	w.did(NewPlan(NewPlanOptions{w.data, "Test", plan.Protocol{Evaluations: 2, PerDay: 1, Gaps: []int{0}}, RouteChoice{JourneyOptions: JourneyOptions{From: "Station"}}}))
	w.did(GivePlan(GivePlanOptions{Data: w.data, Name: "Test", Group: "pilot"}))
	w.ride("A")
	_, err := AcceptOffer(w.demo("A"), 1)
	w.refused(err, "suggest no other route")
	w.ride("A")
	after, err := AcceptOffer(w.demo("A"), 1)
	w.did(after, err)
	if after.Routes[1].Grade != after.Routes[0].Grade+1 || after.Offer != nil {
		t.Errorf("the plan is now %+v", after)
	}
	if harder := w.ride("A"); harder.From == "Station" || harder.To != "Home" {
		t.Errorf("the next ride is %s", harder.heading())
	}
}

func TestAnInterruptedRideIsScoredFromWhatWasSaved(t *testing.T) {
	w := newWard(t, "A")
	whole := w.ride("A")
	_, err := withRecords(w.data, func(store *record.Store) (none struct{}, err error) {
		ride, _ := store.Ride(whole.ID)
		track, _ := store.Track(whole.ID)
		recorder, err := store.Begin(ride, record.Recording{Wait: true})
		if err == nil {
			for _, sample := range track.Samples[:60*therapy.SampleRate+1] {
				recorder.Sample(sample)
			}
			recorder.Stop() // and never finished
		}
		return none, err
	})
	who := PatientOptions{w.data, "A"}
	shown, showErr := ShowPatient(who)
	if err != nil || showErr != nil {
		t.Fatal(err, showErr)
	}
	cut := shown.Rides[1]
	if cut.State != record.Interrupted || *cut.EndedBy != therapy.ByInterruption || *cut.Arrived || *cut.Duration < 59.9 || *cut.Duration > 60.1 || cut.Distance < 100 {
		t.Errorf("the ride is %s, with %+v", cut.State, *cut.Score)
	}
	if replayed, err := Replay(t.Context(), w.data, w.unseen(), ReplayOptions{ID: cut.ID}); err != nil || !reflect.DeepEqual(replayed.Score, *cut.Score) {
		t.Errorf("its replay scores differently: %v", err)
	}

	path := filepath.Join(t.TempDir(), "a.html")
	w.did(Report(ReportOptions{who, path}))
	if page, _ := os.ReadFile(path); !strings.Contains(string(page), "<td>interrupted") || !strings.Contains(string(page), ">Station Road</text>") {
		t.Error("the report lacks the interruption, or the map's streets")
	}
	_, err = Report(ReportOptions{who, filepath.Join(w.data, "records.db")})
	w.refused(err, "end the name in .html")
}
