package clinic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"pedal/behaviour/assist"
	"pedal/internal/display"
	"pedal/internal/record"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/internal/view"
	"pedal/world/market"
)

// VisitOptions ask for a visit to the supermarket. With a Patient and no Exposure, it is the next step of their ladder.
type VisitOptions struct {
	ShopOptions // of its Crowd, a visit takes only StartEmpty: the rest is in the Exposure
	Patient     string
	Language    string // left out, the patient's
	Step        int    // of the ladder, from 1; 0 for the next
	Exposure    *therapy.Exposure
	Travel      sim.Travel // left out, teleporting
	Standing    bool
	Assist      therapy.Assist // left out, the patient's
	Script      sim.Script     // a scripted patient; empty for a person
	Camera      view.Camera    // watch through it, with no patient and no record
	Shot, Sound string         // files for the last frame, and for what is heard
	Remote      *Remote        // may be nil
}

// trip is a visit that has been decided, and checked.
type trip struct {
	VisitOptions
	market    *market.Market
	settings  therapy.Settings
	visit     record.Visit
	worn      time.Duration
	assistant *assist.Assistant // nil for none
	traded    float64           // seconds for which the shop has been open
}

// Visit runs the supermarket on equipment opened for it. Whoever shops in it is recorded and scored.
func Visit(ctx context.Context, data string, with EquipmentOptions, o VisitOptions) (*VisitResult, error) {
	if with.Display == display.None && o.unseen() {
		return shopUnseen(ctx, o)
	}
	return withRecords(data, func(store *record.Store) (*VisitResult, error) {
		if o.Patient != "" || o.Script != "" {
			if err := store.Claim(); err != nil {
				return nil, err
			}
		}
		with, err := with.settled(data)
		if err != nil {
			return nil, err
		}
		t, err := planTrip(store, o)
		if err != nil {
			return nil, err
		}
		e, err := openEquipmentUntil(ctx, with.unridden().casting(data))
		if err != nil {
			return nil, err
		}
		defer e.Close()
		if !e.Info().Watched && o.unseen() {
			return shopUnseen(ctx, o)
		}
		return e.visit(ctx, store, t)
	})
}

// unseen reports whether only the shoppers matter, if there is no screen.
func (o VisitOptions) unseen() bool {
	return o.Patient == "" && o.Script == "" && o.Shot == "" && o.Sound == "" && o.Step == 0 && (o.Exposure == nil || len(o.Exposure.Timeline) == 0)
}

// unwatchedSeconds is how long the shop runs when nobody could stop it.
const unwatchedSeconds = 60

func shopUnseen(ctx context.Context, o VisitOptions) (*VisitResult, error) {
	o.Seconds = cmp.Or(o.Seconds, unwatchedSeconds)
	tally, err := Shop(ctx, o.ShopOptions)
	if tally == nil {
		return nil, err
	}
	return &VisitResult{ShopTally: tally, Duration: tally.Seconds}, err
}

// draftTrip is all of a trip that needs no records.
func draftTrip(o VisitOptions) (_ *trip, err error) {
	t := &trip{VisitOptions: o, settings: therapy.DefaultSettings()}
	if t.market, err = OpenMarket(o.Layout); err != nil {
		return nil, err
	}
	t.Travel = cmp.Or(o.Travel, sim.Teleport)
	t.visit = record.Visit{
		Exposure: *cmp.Or(o.Exposure, new(therapy.UsualExposure())),
		Shop:     t.market.Layout.Shop.Name, Layout: t.market.Layout.Text(), Travel: string(t.Travel), Standing: o.Standing,
	}
	return t, t.visit.Check()
}

func planTrip(store *record.Store, o VisitOptions) (*trip, error) {
	t, err := draftTrip(o)
	if err != nil {
		return nil, err
	}
	if o.Patient != "" {
		err = t.recall(store)
	} else if o.Step != 0 {
		err = errors.New("a step is of a patient's ladder: name them with --patient")
	}
	if err != nil {
		return nil, err
	}
	t.settings.Language, t.settings.Assist = cmp.Or(o.Language, t.settings.Language), cmp.Or(o.Assist, t.settings.Assist)
	if t.assistant, err = newAssistant(store.Dir(), t.settings); err != nil {
		return nil, err
	}
	if o.Script == "" && slices.ContainsFunc(t.visit.Timeline, therapy.Timed.Rates) {
		return nil, errors.New("a person gives their own ratings: take distress and sickness out of the events, or add --script")
	}
	return t, nil
}

// recall takes the patient's settings, and their place on their ladder.
func (t *trip) recall(store *record.Store) error {
	patient, err := store.Patient(t.Patient)
	if err != nil {
		return err
	}
	t.Patient, t.settings = patient.Code, patient.Settings
	if t.Script == "" { // or every visit would have the same list, and the same people in the same places
		earlier, err := store.Visits(t.Patient)
		if err != nil {
			return err
		}
		t.Seed += uint64(len(earlier))
	}
	if t.worn, err = headsetTime(store, t.Patient); err != nil || t.Exposure != nil {
		return err
	}
	standing, err := ladderOf(store, t.Patient, t.Script != "")
	switch {
	case err != nil, standing == nil && t.Step == 0:
		return err
	case standing == nil:
		return noLadder(t.Patient)
	case t.Step < 0 || t.Step > len(standing.Steps):
		return fmt.Errorf("the ladder of %s has no step %d: choose 1 to %d", t.Patient, t.Step, len(standing.Steps))
	}
	// At the top, the last step is kept up.
	t.visit.Ladder, t.visit.Step = standing.id, cmp.Or(t.Step, standing.Next, len(standing.Steps))
	t.visit.Exposure = standing.Steps[t.visit.Step-1].Exposure
	return nil
}

// headsetTime is how long a patient has worn the headset today, on the bike or in the shop.
func headsetTime(store *record.Store, code string) (time.Duration, error) {
	rides, ridesErr := store.Rides(code)
	visits, err := store.Visits(code)
	rides = append(rides, visits...)
	slices.SortStableFunc(rides, func(a, b record.Ride) int { return a.Started.Compare(b.Started) })
	return record.HeadsetTime(rides, time.Now()), cmp.Or(ridesErr, err)
}

// visit runs a trip on equipment that is open.
func (e *equipment) visit(ctx context.Context, store *record.Store, t *trip) (*VisitResult, error) {
	if err := e.suitTrip(t); err != nil {
		return nil, err
	}
	staged, err := e.stageTrip(t)
	if err != nil {
		return nil, err
	}
	if room := staged.scene.Shop.Capacity(); t.visit.Crowd > room {
		e.notify(tooMany(t.visit.Crowd, room))
	}
	track, err := e.soundtrack(t.Sound)
	if err != nil {
		return nil, err
	}
	e.voiceTrip(ctx, staged, track)

	entry := record.Ride{
		Patient: t.Patient, Phase: therapy.Shop, Rider: string(t.Script), Seed: t.Seed, Program: Version, Settings: t.settings,
		Display: string(e.Info().Kind), Assistance: assistanceOf(t.settings), People: t.visit.Crowd, Visit: &t.visit,
	}
	result := new(VisitResult)
	err = t.Files.write(staged.scene, func(afterStep func()) error {
		var recorder *record.Recorder
		var log therapy.VisitLog = unlogged{}
		if t.Camera == "" {
			if recorder, err = store.Begin(entry, record.Recording{Wait: e.hurried()}); err != nil {
				return err
			}
			log, staged.session.Warning, entry.ID = recorder, unsavedWarning(recorder), recorder.ID()
		}
		session := staged.direct(log, afterStep)
		e.live.join(&session, entry.ID)
		outcome, err := e.Run(ctx, session)
		if t.Remote.finish(); recorder != nil {
			score := therapy.MeasureVisit(recorder.Stop())
			recorder.Smoothness = outcome.Smoothness
			err = errors.Join(err, recorder.Finish(score))
			result = newVisitResult(entry, score)
		} else {
			result.Duration = staged.scene.Snapshot().Time
		}
		result.ShopTally, result.Showing, result.Shot = shopTally(staged.scene.Snapshot()), newShowing(outcome), t.Shot
		return errors.Join(err, saveShot(t.Shot, outcome.Shot))
	})
	if err = errors.Join(err, track.Close()); result.Showing == nil {
		return nil, err
	}
	return result, err
}

func unsavedWarning(recorder *record.Recorder) func() string {
	return func() string {
		if recorder.Err() != nil {
			return "This is not being saved. Make room on the disk."
		}
		return ""
	}
}

// usualTrade is the seconds that a shop has been open when a patient comes: long enough for queues to form.
const usualTrade = 180

// suitTrip fits a trip to the equipment, or says why it cannot be made on it.
func (e *equipment) suitTrip(t *trip) error {
	const scriptedPatience = 1800 // seconds
	switch nobody := !e.Info().Watched && !e.operated && t.Script == ""; {
	case t.Crowd.Close:
		return errors.New("--close is for the shoppers alone: give --display none, and no patient, script, event or picture")
	case t.Camera != "" && (t.Patient != "" || t.Script != ""):
		return errors.New("a camera watches the shop with no patient in it: give --camera, or --patient or --script")
	case nobody && t.Patient != "" && t.Seconds == 0 && t.visit.Minutes == 0:
		return fmt.Errorf("with the display %q nobody can shop: give --script basket for a scripted patient", e.Info().Kind)
	case nobody && t.Patient == "":
		if t.Seconds = cmp.Or(t.Seconds, unwatchedSeconds); t.Sound == "" {
			t.Camera = cmp.Or(t.Camera, view.AisleCamera)
		}
	case t.Script != "":
		t.Seconds = cmp.Or(t.Seconds, scriptedPatience)
	}
	if t.Camera == "" && !t.Crowd.StartEmpty {
		t.traded = usualTrade
	}
	if t.Shot != "" {
		return e.canShoot()
	}
	return nil
}
