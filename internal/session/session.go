package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"pedal/assets/phrases"
	"pedal/behaviour/assist"
	"pedal/device/action"
	"pedal/internal/adverse"
	"pedal/internal/app"
	"pedal/internal/audio"
	"pedal/internal/datafolder"
	"pedal/internal/display"
	"pedal/internal/equipment"
	"pedal/internal/imagefile"
	"pedal/internal/languages"
	"pedal/internal/record"
	"pedal/internal/therapy"
	"pedal/internal/version"
)

// Options are what a session of any scene may be asked.
type Options struct {
	Patient      string
	Simulated    string         // the scene's name for a scripted patient; empty for a person
	Operator     string         // who runs it
	Language     string         // left out, the patient's
	Assist       therapy.Assist // likewise
	HeartCeiling float64        // likewise; beats a minute
	Resistance   *float64       // likewise; percent
	Seed         uint64
	Seconds      float64 // of scene time, after which it stops; 0 for no limit
	Shot         string  // a file for the last frame
	Sound        string  // a file for what is heard, as WAV
	Track        string  // a file for the track as GPX, in a scene that lies on a map
}

// Common makes a Request of options that embed these.
func (o Options) Common() Options { return o }

// Session is one run of a scene. Each step of its Activity finds more of it filled in.
type Session struct {
	Options
	Scene    Scene
	Store    *record.Store // nil for one that needs no records and leaves none
	Activity Activity
	// Entry is the session as the records keep it. It has the patient's settings.
	Entry      record.Session
	Book       *phrases.Book     // in the language of those settings
	Assistant  *assist.Assistant // nil for none
	Unrecorded bool              // it is a replay, or has no patient in it
	Earlier    int               // how many sessions the patient has had
	Crowd      bool              // it logs the people and things near the patient

	// From Fit on.
	Equipment *equipment.Equipment
	// From Build on.
	Supervisor *therapy.Supervisor
	Frames     app.Session
	Title      string
	Live       Live
	Grade      func() float64 // of the ground under the patient, asked once a frame; nil where it is level
	// In Finish.
	Showing *Showing

	headsetTime time.Duration // in the headset, before this session
	replayed    *therapy.Track
	sound       *equipment.Soundtrack
	onStart     func(*Session) // is told just before the first frame; may be nil
}

// Run runs a request on equipment that is opened for it. A result may come with an error, as when the disk is full.
func Run(ctx context.Context, store *record.Store, with equipment.Options, request Request) (Result, error) {
	defer store.Release()
	s, err := Prepare(ctx, store, request)
	if err != nil {
		return nil, err
	}
	result, err := s.runAlone(ctx, with)
	if s.Patient != "" && !s.Unrecorded {
		if stored, _ := store.Session(s.Entry.ID); adverse.EndedBySickness(stored) { // it may never have begun
			with.Tell(adverse.Offer(stored))
		}
	}
	return result, err
}

// Prepare reads the patient's record, and decides the session. It may take the store's claim, which the caller releases.
func Prepare(ctx context.Context, store *record.Store, request Request) (*Session, error) {
	s := newSession(store, request)
	if store != nil && (s.Patient != "" || s.Simulated != "" || s.Scene.About().Pedalled) {
		if err := store.Claim(); err != nil {
			return nil, err
		}
	}
	return s, s.decide(ctx, request)
}

func newSession(store *record.Store, request Request) *Session {
	s := &Session{Options: request.Common(), Scene: request.Scene(), Store: store}
	s.Entry = record.Session{Scene: s.Scene.About().Name, Program: version.Number, Operator: s.Operator, Settings: therapy.DefaultSettings()}
	return s
}

// decide only reads the records.
func (s *Session) decide(ctx context.Context, request Request) (err error) {
	if s.Patient != "" {
		if err := s.readPatient(); err != nil {
			return err
		}
	}
	settings := &s.Entry.Settings
	settings.Language, settings.Assist = cmp.Or(languages.Tidy(s.Language), settings.Language), cmp.Or(s.Assist, settings.Assist)
	settings.HeartCeiling = cmp.Or(s.HeartCeiling, settings.HeartCeiling)
	if err := s.chooseResistance(); err != nil {
		return err
	}
	if s.Book, err = languages.OpenIn(s.Store, settings.Language); err != nil {
		return err
	}
	if s.Store != nil {
		if s.Assistant, err = newAssistant(s.Store.Dir(), *settings); err != nil {
			return err
		}
	}
	s.Activity, err = request.Prepare(ctx, s)
	return err
}

func (s *Session) readPatient() error {
	patient, err := s.Store.Patient(s.Patient)
	if err != nil {
		return err
	}
	earlier, err := s.Store.Sessions(s.Patient)
	s.Earlier = len(earlier)
	s.Patient, s.Entry.Settings, s.headsetTime = patient.Code, patient.Settings, record.HeadsetTime(earlier, time.Now())
	return err
}

// hasPerson reports whether a person is in the session, with a heart, and legs to pedal with.
func (s *Session) hasPerson() bool { return s.Simulated == "" && !s.Unrecorded }

func (s *Session) runAlone(ctx context.Context, with equipment.Options) (Result, error) {
	with, err := with.WithSettings(s.Store.Dir())
	if err != nil {
		return nil, err
	}
	defer datafolder.KeepCrashes(s.Store.Dir())()
	pedals := s.hasPerson() && s.Scene.About().Pedalled
	needsStrap := pedals || s.hasPerson() && (with.Heart != "" || s.Entry.Settings.HeartCeiling != 0)
	if !pedals {
		with = with.WithoutBike()
	}
	if !needsStrap && (!s.hasPerson() || s.Patient == "") {
		with = with.WithoutStrap()
	}
	e, err := equipment.Open(ctx, with)
	if err != nil && !needsStrap && with.Settings.Heart != "" && ctx.Err() == nil {
		with.Tell(fmt.Sprintf("%v; going on with no heart rate", err))
		e, err = equipment.Open(ctx, with.WithoutStrap())
	}
	if err != nil {
		return nil, err
	}
	defer e.Close()
	return s.Run(ctx, e)
}

const lookAhead phrases.Key = "look_ahead"

// Build makes the session ready for the frame loop of equipment that is open.
func (s *Session) Build(ctx context.Context, e *equipment.Equipment) error {
	s.Equipment = e
	if err := s.Activity.Fit(s); err != nil {
		return err
	}
	if err := e.CanShoot(); err != nil && s.Shot != "" {
		return err
	}
	if s.Store != nil && s.replayed == nil {
		for _, notice := range languages.Notices(s.Store.Dir(), s.Entry.Settings.Language) {
			e.Notify(notice)
		}
	}
	rules, err := s.rules()
	if err != nil {
		return err
	}
	s.Supervisor = therapy.NewSupervisor(rules)
	s.Frames = app.Session{Supervisor: s.Supervisor, Shot: s.Shot != ""}
	if s.replayed == nil {
		entry := &s.Entry
		entry.Patient, entry.Rider, entry.Seed = s.Patient, s.Simulated, s.Seed
		entry.Display, entry.Assistance = string(e.Info().Kind), entry.Settings.DescribeAssistance()
	}
	if err := s.Activity.Build(ctx, s); err != nil || !rules.LookAhead {
		return err
	}
	words := s.Book.Say(lookAhead, phrases.Landmark{})
	e.Renderer().Prepare(words)
	s.Frames.LookAheadWords = []byte(words)
	return nil
}

// rules are the patient's limits, as the supervisor will enforce them in any scene.
func (s *Session) rules() (therapy.Rules, error) {
	headset := s.Equipment.Info().Kind == display.Headset
	if s.replayed != nil {
		return therapy.Rules{Headset: headset}, nil
	}
	about, settings := s.Scene.About(), &s.Entry.Settings
	rules := therapy.Rules{Faults: action.HeadsetAway | action.TrackingLost, Limit: s.Seconds, Attended: s.Equipment.Attended()}
	rules.Headset = headset
	rules.LookAhead = headset && s.Equipment.Operated && s.hasPerson()
	if about.Pedalled {
		rules.Faults |= action.BikeSilent | action.SteeringBroken | action.ControllerLost
	}
	if !s.Unrecorded {
		rules.RestAfter, rules.Worn = 60*settings.RestAfter, s.headsetTime.Seconds()
	}
	if !s.hasPerson() {
		settings.HeartCeiling = 0
		return rules, nil
	}
	if settings.HeartCeiling != 0 && !s.Equipment.MeasuresHeart(about.Pedalled) {
		return rules, fmt.Errorf("this %s has a ceiling on the heart rate, and nothing measures it; give --heart ble:NAME, with a name from 'pedal bike list'", about.Noun)
	}
	rules.HeartCeiling = settings.HeartCeiling
	return rules, settings.Check()
}

// Mixer starts the session's sound. It is nil if nobody would hear any.
func (s *Session) Mixer() (_ *audio.Mixer, err error) {
	if s.sound, err = s.Equipment.Soundtrack(s.Sound); s.sound == nil {
		return nil, err
	}
	return s.sound.Mixer, nil
}

// Run builds the session, plays it to its end, and records and scores it.
func (s *Session) Run(ctx context.Context, e *equipment.Equipment) (_ Result, err error) {
	defer func() { err = errors.Join(err, s.sound.Close()) }()
	if err := s.Build(ctx, e); err != nil {
		return nil, err
	}
	recorder, err := s.record()
	if err != nil {
		return nil, err
	}
	if s.onStart != nil {
		s.onStart(s)
	}
	easeOff := s.controlResistance()
	outcome, runErr := e.Run(ctx, s.Frames)
	easeOff()
	s.Showing = newShowing(outcome)
	track := s.replayed
	if recorder != nil {
		track, recorder.Smoothness = recorder.Stop(), outcome.Smoothness
	}
	score, result, err := s.Activity.Finish(s, track)
	if recorder != nil {
		err = errors.Join(s.finish(recorder, score), err)
	}
	return result, errors.Join(runErr, err, imagefile.Save(s.Shot, outcome.Shot))
}

// saveWait is how long the result waits for a last save that failed. The recorder tries on after it.
const saveWait = 30 * time.Second

func (s *Session) finish(recorder *record.Recorder, score record.Score) error {
	err := recorder.Finish(score)
	if err == nil {
		return nil
	}
	s.Equipment.Notify(fmt.Sprintf("%v. Pedal keeps trying for as long as it is open", err))
	return recorder.Await(saveWait)
}

// record begins to save the session. The recorder is nil for one that is not kept.
func (s *Session) record() (*record.Recorder, error) {
	if s.Unrecorded {
		return nil, nil
	}
	recorder, err := s.Store.Begin(s.Entry, record.Recording{Wait: s.Equipment.Unpaced(), Crowd: s.Crowd})
	if err != nil {
		return nil, err
	}
	s.Entry.ID, s.Supervisor.Log = recorder.ID(), recorder
	s.Frames.Warning = func() string {
		if recorder.Err() != nil {
			return "This is not being saved. Make room on the disk."
		}
		return ""
	}
	return recorder, nil
}
