package clinic

import (
	"context"
	"errors"
	"fmt"

	"pedal/internal/app"
	"pedal/internal/record"
	"pedal/internal/therapy"
)

// ReplayOptions ask to see a stored ride again.
type ReplayOptions struct {
	ID      int64
	Seconds float64 // of scene time, after which the showing stops; the score is of the whole ride
	Shot    string
	Track   string
	Sound   string
}

// Replay shows a stored ride in the town that it was ridden in, and scores it afresh.
func Replay(ctx context.Context, data string, with EquipmentOptions, o ReplayOptions) (*RideResult, error) {
	return withRecords(data, func(store *record.Store) (*RideResult, error) {
		ride, err := store.Ride(o.ID)
		if err != nil {
			return nil, err
		}
		track, err := store.Track(o.ID)
		if err != nil {
			return nil, err
		}
		t, err := storedTown(store, ride.Town)
		if err != nil {
			return nil, err
		}
		course := therapy.Course{Route: ride.Route, Streets: streetsOf(t)}
		result := newRideResult(ride, therapy.Measure(course, track))

		if with, err = with.settled(data); err != nil {
			return nil, err
		}
		e, err := openEquipment(with.unridden().casting(data))
		if err != nil {
			return nil, err
		}
		defer e.Close()
		if o.Shot != "" {
			if err := e.canShoot(); err != nil {
				return nil, err
			}
		}
		replay, err := therapy.NewReplay(t, course, ride.Phase, track, o.Seconds)
		if err != nil {
			return nil, err
		}
		session := app.Session{Scene: replay, Director: replay, Shot: o.Shot != ""}
		own, err := patientsTown(store, ride.Patient, t)
		if err != nil {
			return nil, err
		}
		l := &lesson{journey: &journey{town: own.Town, streets: course.Streets, route: ride.Route}, settings: ride.Settings, dressing: own.Dressing}
		if err := e.dress(&session, l, presentation{title: fmt.Sprintf("Replay of %s", result.heading()), lines: replay.Lines()}); err != nil {
			return nil, err
		}
		sound, err := e.prepareSound(ctx, l, replay.Lines(), RideOptions{Sound: o.Sound, Seed: ride.Seed})
		if err != nil {
			return nil, err
		}
		sound.join(&session)
		outcome, err := e.Run(ctx, session)
		result.Showing, result.Shot = newShowing(outcome), o.Shot
		if err = errors.Join(err, saveShot(o.Shot, outcome.Shot), sound.Close()); err == nil && o.Track != "" {
			err = writeGPX(o.Track, ride, track)
		}
		return result, err
	})
}
