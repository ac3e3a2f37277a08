package clinic

import (
	"fmt"
	"math"

	"pedal/internal/record"
	"pedal/internal/record/gpx"
	"pedal/internal/therapy"
	"pedal/navigation/route"
)

// Trace is a stored ride, thinned for drawing on its town's chart.
type Trace struct {
	Shop        bool            `json:"shop"`      // it is of a visit
	Junctions   []string        `json:"junctions"` // their names, along the route
	Route       []Spot          `json:"route"`
	Length      float64         `json:"route_m"`
	Checkpoints []Spot          `json:"checkpoints"`
	WrongTurns  []Spot          `json:"wrong_turns"` // their junctions
	Moments     []Moment        `json:"moments"`
	Events      []therapy.Event `json:"events"`
}

// Moment is the rider at one time.
type Moment struct {
	Clock   float64 `json:"t_s"`
	At      Spot    `json:"at"`
	Heading float64 `json:"heading_rad"`
}

// TraceRide reads a ride or a walk. One under way has only its route.
func TraceRide(data string, id int64) (Trace, error) {
	return withRecords(data, func(store *record.Store) (trace Trace, err error) {
		ride, err := store.Ride(id)
		if err != nil {
			return trace, err
		}
		if trace.Shop, trace.Junctions = ride.Visit != nil, ride.Junctions; ride.Route != nil {
			trace.follow(ride.Route, ride.Score)
		}
		if ride.State == record.Riding {
			return trace, nil
		}
		track, err := store.Track(id)
		if err != nil {
			return trace, err
		}
		const spacing = 0.25 // seconds
		trace.Events = track.Events
		for i, sample := range track.Samples {
			if i == 0 || i == len(track.Samples)-1 || sample.Clock >= trace.Moments[len(trace.Moments)-1].Clock+spacing {
				trace.Moments = append(trace.Moments, Moment{thousandths(sample.Clock), spotOf(sample.At.Vec), math.Round(sample.Heading*100) / 100})
			}
		}
		return trace, nil
	})
}

func (t *Trace) follow(r *route.Route, score *therapy.Score) {
	t.Length = r.Length()
	for _, point := range r.Points {
		t.Route = append(t.Route, spotOf(point.Vec))
	}
	for _, checkpoint := range r.Checkpoints {
		t.Checkpoints = append(t.Checkpoints, spotOf(checkpoint.Vec))
	}
	if score == nil {
		return
	}
	for _, junction := range score.WrongTurnsAt {
		if junction > 0 && junction <= len(r.Choices) {
			t.WrongTurns = append(t.WrongTurns, spotOf(r.Choices[junction-1].Vec))
		}
	}
}

// ScoreBeside scores a GPX file against the very route of a stored ride, and
// keeps the walk in the same patient's record.
func ScoreBeside(data, path string, id int64) (*RideResult, error) {
	file, err := gpx.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return withRecords(data, func(store *record.Store) (*RideResult, error) {
		ride, err := store.Ride(id)
		if err != nil {
			return nil, err
		} else if ride.Route == nil {
			return nil, fmt.Errorf("ride %d has no route: choose a training ride or an evaluation", id)
		}
		mapped, err := storedTown(store, ride.Town)
		if err != nil {
			return nil, err
		}
		w := &walk{entry: record.Ride{
			Patient: ride.Patient, Program: Version, Settings: therapy.DefaultSettings(), Assistance: "off",
			Town: townVersion(mapped), From: ride.From, To: ride.To, Via: ride.Via, Route: ride.Route, Junctions: ride.Junctions,
		}}
		if err := w.measure(file, mapped, therapy.Course{Route: ride.Route, Streets: streetsOf(mapped)}); err != nil {
			return nil, err
		}
		if ride.Patient != "" {
			w.entry.ID, err = store.Add(w.entry, w.track, w.score)
		}
		return newRideResult(w.entry, w.score), err
	})
}
