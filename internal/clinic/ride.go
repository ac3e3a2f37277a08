package clinic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"pedal/internal/record"
	"pedal/internal/sim"
	"pedal/internal/therapy"
)

// RideOptions ask for a ride. With a Patient and nothing else, it is the next of their plan.
type RideOptions struct {
	Town string
	JourneyOptions
	Stored   *record.Journey // a route of a plan, or a saved one, in place of the above
	Phase    therapy.Phase   // left out, training
	Patient  string
	Language string         // left out, the patient's
	Rider    sim.Temper     // a simulated rider; empty for a person
	Assist   therapy.Assist // left out, the patient's
	Tasks    bool           // pointing and landmarks, after the ride
	Hour     float64        // solar time; 0 for mid-morning
	Seed     uint64
	Seconds  float64     // of scene time, after which it stops; 0 for no limit
	Overlay  string      // a debug overlay to start with
	Shot     string      // a file for the last frame
	Track    string      // a file for the track, as GPX
	Sound    string      // a file for what is heard, as WAV
	Crowds   *sim.Crowds // nil for the defaults
	Send     SendOptions
	// HeartCeiling, in beats a minute, overrules the patient's unless it is 0.
	HeartCeiling float64
	// Demo has a simulated rider ride, and leave a picture, where nobody could.
	Demo bool
}

// demoShot is where a demonstration with no screen leaves its picture.
const demoShot = "pedal-ride.png"

// Ride runs one ride on equipment opened for it, and records and scores it.
func Ride(ctx context.Context, data string, with EquipmentOptions, o RideOptions) (*RideResult, error) {
	return withRecords(data, func(store *record.Store) (*RideResult, error) {
		if err := store.Claim(); err != nil {
			return nil, err
		}
		with, err := with.settled(data)
		if err != nil {
			return nil, err
		}
		if o.Rider != "" {
			with = with.unridden()
		}
		// The map comes first, so that a misspelt place is refused before any window opens.
		l, err := decideLesson(ctx, store, o)
		if err != nil {
			return nil, err
		}
		e, err := openEquipmentUntil(ctx, with.casting(data))
		if err != nil {
			return nil, err
		}
		defer e.Close()
		return e.ride(ctx, store, l, o)
	})
}

func (e *equipment) ride(ctx context.Context, store *record.Store, l *lesson, o RideOptions) (*RideResult, error) {
	if err := e.suit(&o); err != nil {
		return nil, err
	}
	if err := e.equip(l, o); err != nil {
		return nil, err
	}
	var earlier []record.Ride
	if o.Patient != "" {
		var err error
		if earlier, err = scoredRides(store, o.Patient); err != nil {
			return nil, err
		}
	}
	l.recall(earlier, o.Rider != "")
	if l.planned != nil && l.planned.Early {
		e.notify(fmt.Sprintf("%s is not due until %s; riding it now", l.planned.Title, l.planned.Due))
	}

	staged, err := e.stage(l, o)
	if err != nil {
		return nil, err
	}
	sound, err := e.prepareSound(ctx, l, staged.lines, o)
	if err != nil {
		return nil, err
	}
	entry := l.entry(o, string(e.Info().Kind))
	recorder, err := store.Begin(entry, record.Recording{Wait: e.hurried()})
	if err != nil {
		return nil, errors.Join(err, sound.Close())
	}
	staged.brief.Worn = record.HeadsetTime(earlier, time.Now()).Seconds()
	session := staged.direct(recorder)
	sound.join(&session)
	session.Warning = unsavedWarning(recorder)

	e.live.join(&session, recorder.ID())
	outcome, rideErr := e.Run(ctx, session)
	track := recorder.Stop()
	score := therapy.Measure(staged.brief.Course, track)
	entry.ID, recorder.Smoothness = recorder.ID(), outcome.Smoothness
	err = errors.Join(rideErr, recorder.Finish(score), saveShot(o.Shot, outcome.Shot), sound.Close())
	if o.Track != "" {
		stored, readErr := store.Ride(entry.ID)
		err = errors.Join(err, cmp.Or(readErr, writeGPX(o.Track, stored, track)))
	}
	result := newRideResult(entry, score)
	result.Showing, result.Shot = newShowing(outcome), o.Shot
	return result, err
}

// suit fits a ride to the equipment, or says why it cannot be ridden on it.
func (e *equipment) suit(o *RideOptions) error {
	nobody := e.hurried() && o.Rider == ""
	switch {
	case nobody && o.Demo:
		e.notify("there is no headset or screen here, so a simulated rider rides")
		if o.Rider = sim.Perfect; e.canShoot() == nil {
			o.Shot = cmp.Or(o.Shot, demoShot)
		}
	case nobody && o.Seconds == 0:
		return fmt.Errorf("with the display %q nobody can pedal: give --bike PORT, or --rider perfect for a simulated rider", e.Info().Kind)
	}
	if o.Shot != "" {
		return e.canShoot()
	}
	return nil
}

// entry is the ride as the records will keep it.
func (l *lesson) entry(o RideOptions, display string) record.Ride {
	entry := record.Ride{
		Patient: o.Patient, Phase: l.phase, Rider: string(o.Rider), Seed: o.Seed, Program: Version,
		Settings: l.settings, Display: display, Assistance: assistanceOf(l.settings),
		Town: townVersion(l.mapped), From: l.from.Name, Route: l.route,
	}
	entry.People, entry.Cars = l.crowds(o).People, l.crowds(o).Cars
	if l.buttons {
		entry.Assistance = "buttons"
	}
	if l.planned != nil {
		entry.Step = l.planned.Step
	}
	for _, landmark := range l.landmarks {
		entry.Landmarks = append(entry.Landmarks, landmark.Label())
	}
	if l.route != nil {
		entry.To, entry.Junctions = l.to.Name, l.junctionLabels()
		for _, place := range l.via {
			entry.Via = append(entry.Via, place.Name)
		}
	}
	return entry
}
