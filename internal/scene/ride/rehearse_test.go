package ride

import (
	"context"
	"testing"

	"pedal/internal/display"
	"pedal/internal/record"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/towns"
	"pedal/navigation/route"
	"pedal/world/town/edits"
)

// heldOpen is a request that hands over its rehearsal, and keeps it going until it is called off.
type heldOpen struct {
	Options
	*activity
	rehearsed chan *activity
	over      bool
}

func (w *heldOpen) Prepare(ctx context.Context, s *session.Session) (session.Activity, error) {
	prepared, err := w.Options.Prepare(ctx, s)
	w.activity, _ = prepared.(*activity)
	return w, err
}

func (w *heldOpen) Rehearse(ctx context.Context, s *session.Session) {
	w.activity.Rehearse(ctx, s)
	w.rehearsed <- w.activity
	<-ctx.Done()
	w.over = true
}

func TestARideFindsWhatWasRehearsedAndNothingStale(t *testing.T) {
	store := openStore(t)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(store.AddPatient(record.Patient{Code: "P1", Settings: therapy.DefaultSettings()}))
	saved, err := planning.SaveRoute(store, planning.SaveRouteOptions{Name: "Home", JourneyOptions: towns.JourneyOptions{As: route.Walker}})
	must(err)
	request := Options{Options: session.Options{Patient: "P1"}, Stored: &saved.Journey}
	request.As = route.Walker
	prepare := func() *activity {
		defer store.Release()
		s, err := session.Prepare(t.Context(), store, request)
		must(err)
		return s.Activity.(*activity)
	}

	station := session.OpenStation(store, unwatched(display.None))
	defer station.Close()
	expected := &heldOpen{Options: request, rehearsed: make(chan *activity)}
	station.Expect(expected)
	ahead := <-expected.rehearsed
	if stored, _ := store.Sessions("P1"); len(stored) > 0 || station.State(-1).Doing != "" {
		t.Errorf("a rehearsal stored %d sessions, or took the station", len(stored))
	}
	must(station.WhileIdle("a job", func() error {
		if !expected.over {
			t.Error("a job began beside the rehearsal")
		}
		return nil
	}))
	if prepare().journey.Ways != ahead.journey.Ways {
		t.Error("the ride worked its ways out again")
	}
	towns.Forget()
	kept := prepare()
	if kept.mapped == ahead.mapped {
		t.Error("a town that was forgotten is still there")
	}

	_, err = towns.AddLandmark(towns.LandmarkChange{PatientTown: towns.PatientTown{Store: store, Code: "P1"}, Edit: edits.Edit{Kind: edits.Colour, Walls: "red"}, Where: "Home"})
	must(err)
	if now := prepare(); now.journey.Ways == kept.journey.Ways || len(now.own.Outcomes) != 1 {
		t.Error("the ride lacks a landmark that was added after the rehearsal")
	}
}
