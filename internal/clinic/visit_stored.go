package clinic

import (
	"context"
	"errors"
	"fmt"

	"pedal/assets/phrases"
	"pedal/device/action"
	"pedal/internal/app"
	"pedal/internal/audio"
	"pedal/internal/record"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/internal/view"
	"pedal/world/market"
)

// scoredVisits is as scoredRides, for visits to the supermarket.
func scoredVisits(store *record.Store, code string) ([]record.Ride, error) {
	visits, err := store.Visits(code)
	for i := range visits {
		if visit := &visits[i]; visit.State == record.Interrupted && visit.Score == nil {
			track, err := store.Track(visit.ID)
			if err != nil {
				return nil, err
			}
			visit.Score = new(therapy.MeasureVisit(track))
			_ = store.ScoreInterrupted(visit.ID, *visit.Score) // it only saves work
		}
	}
	return visits, err
}

// IsVisit reports whether a number is that of a visit, and not of a ride.
func IsVisit(data string, id int64) (bool, error) {
	return withRecords(data, func(store *record.Store) (bool, error) {
		ride, err := store.Ride(id)
		return ride.Visit != nil, err
	})
}

// ReplayVisit shows a stored visit in the layout that it took place in, and scores it afresh.
func ReplayVisit(ctx context.Context, data string, with EquipmentOptions, o ReplayOptions) (*VisitResult, error) {
	if o.Track != "" {
		return nil, errors.New("a visit to the supermarket lies on no map, so it has no GPX track: leave out --track")
	}
	return withRecords(data, func(store *record.Store) (*VisitResult, error) {
		with, err := with.settled(data)
		if err != nil {
			return nil, err
		}
		e, err := openEquipment(with.unridden().casting(data))
		if err != nil {
			return nil, err
		}
		defer e.Close()
		return e.replayVisit(ctx, store, o)
	})
}

func (e *equipment) replayVisit(ctx context.Context, store *record.Store, o ReplayOptions) (*VisitResult, error) {
	if err := e.canShoot(); err != nil && o.Shot != "" {
		return nil, err
	}
	visit, err := store.Ride(o.ID)
	if err != nil {
		return nil, err
	}
	track, err := store.Track(o.ID)
	if err != nil {
		return nil, err
	}
	m, err := storedMarket(store, o.ID)
	if err != nil {
		return nil, err
	}
	book, err := phrases.OpenShop(visit.Settings.Language)
	if err != nil {
		return nil, err
	}
	replay, result := therapy.NewVisitReplay(m, track, o.Seconds), newVisitResult(visit, therapy.MeasureVisit(track))
	session := app.Session{Scene: replay, Director: replay, Shot: o.Shot != ""}
	e.dressShop(&session, book, view.MarketOptions{Market: m, Title: fmt.Sprintf("Replay of visit %d", o.ID), Speeches: replay.Speeches(), Board: &replay.Board, Replay: true})
	heard, err := e.soundtrack(o.Sound)
	if err != nil {
		return nil, err
	} else if heard != nil {
		sound := audio.NewShop(heard.Mixer, nil)
		session.Listen = func(now *sim.Snapshot, head action.Pose) {
			sound.Listen(now, head, replay.Dials.Noise, replay.Pause != 0)
		}
	}
	outcome, err := e.Run(ctx, session)
	result.Showing, result.Shot = newShowing(outcome), o.Shot
	return result, errors.Join(err, saveShot(o.Shot, outcome.Shot), heard.Close())
}

func storedMarket(store *record.Store, visit int64) (*market.Market, error) {
	file, err := store.Layout(visit)
	if err != nil {
		return nil, err
	}
	layout, err := market.Parse(file)
	if err != nil {
		return nil, err
	}
	return market.Build(layout)
}
