package clinic

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"pedal/internal/record"
	"pedal/internal/record/gpx"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/importer"
)

// ScoreOptions ask for a walk or ride outdoors to be scored against a route.
type ScoreOptions struct {
	File string
	Town string
	JourneyOptions
	Patient string // if given, the walk is kept in their record
}

const (
	longestWalk = 100_000 // metres
	// A track that never comes this near to the route, in metres, is of some other journey.
	elsewhere = 300
)

// ScoreTrack scores a GPX file.
func ScoreTrack(ctx context.Context, data string, o ScoreOptions) (*RideResult, error) {
	file, err := gpx.ReadFile(o.File)
	if err != nil {
		return nil, err
	}
	mapped, err := openTown(ctx, o.Town, importer.Options{})
	if err != nil {
		return nil, err
	}
	if o.Patient == "" {
		w, err := scoreWalk(mapped, mapped, file, o)
		if err != nil {
			return nil, err
		}
		return newRideResult(w.entry, w.score), nil
	}
	return withRecords(data, func(store *record.Store) (*RideResult, error) {
		own, err := patientsTown(store, o.Patient, mapped)
		if err != nil {
			return nil, err
		}
		w, err := scoreWalk(mapped, own.Town, file, o)
		if err != nil {
			return nil, err
		}
		w.entry.ID, err = store.Add(w.entry, w.track, w.score)
		return newRideResult(w.entry, w.score), err
	})
}

// walk is a scored track from outdoors.
type walk struct {
	entry record.Ride
	track *therapy.Track
	score therapy.Score
}

func scoreWalk(mapped, t *town.Town, file gpx.Track, o ScoreOptions) (*walk, error) {
	j, err := planJourney(t, o.JourneyOptions)
	if err != nil {
		return nil, err
	}
	l := lesson{journey: j, mapped: mapped, settings: therapy.DefaultSettings()}
	w := &walk{entry: l.entry(RideOptions{Patient: o.Patient}, "")}
	if err := w.measure(file, t, therapy.Course{Route: j.route, Streets: j.streets}); err != nil {
		return nil, fmt.Errorf("%s: %w", o.File, err)
	}
	return w, nil
}

func (w *walk) measure(file gpx.Track, t *town.Town, course therapy.Course) error {
	w.track, w.entry.Started = localTrack(file, t.Projection)
	if err := checkWalk(w.track, course.Route); err != nil {
		return err
	}
	if record.Round(w.track); file.Simulated {
		w.entry.Rider = "simulated"
	}
	w.score = therapy.Measure(course, w.track)
	return nil
}

// localTrack puts a GPX track in a town's metres, and gives the time of its first point.
func localTrack(file gpx.Track, projection town.Projection) (track *therapy.Track, started time.Time) {
	track = &therapy.Track{Outdoors: true}
	var timed []int // the samples whose times are there and in order
	for _, segment := range file.Segments {
		for i, point := range segment {
			sample := therapy.Sample{At: projection.Local(town.LatLon{Lat: point.Lat, Lon: point.Lon}).On(0), AfterGap: i == 0}
			if !point.Time.IsZero() {
				if started.IsZero() {
					started = point.Time
				}
				sample.Clock = point.Time.Sub(started).Seconds()
				if len(timed) == 0 || sample.Clock > track.Samples[timed[len(timed)-1]].Clock {
					timed = append(timed, len(track.Samples))
				}
			}
			track.Samples = append(track.Samples, sample)
		}
	}

	// A point with no time of its own lies evenly between those that have one.
	track.Untimed = len(timed) < 2
	for i := range track.Samples {
		after, own := slices.BinarySearch(timed, i)
		switch sample := &track.Samples[i]; {
		case track.Untimed:
			sample.Clock = float64(i)
		case own:
		case after == 0:
			sample.Clock = 0
		case after == len(timed):
			sample.Clock = track.Samples[timed[after-1]].Clock
		default:
			a, b := timed[after-1], timed[after]
			sample.Clock = track.Samples[a].Clock + (track.Samples[b].Clock-track.Samples[a].Clock)*float64(i-a)/float64(b-a)
		}
	}
	return track, started
}

func checkWalk(track *therapy.Track, r *route.Route) error {
	near := geom.BoxOf()
	for _, point := range r.Points {
		near = near.With(point.Vec)
	}
	near = near.Grow(elsewhere)
	length, nearest := 0.0, math.Inf(1)
	for i, sample := range track.Samples {
		length += sample.At.Dist(track.Samples[max(i-1, 0)].At.Vec)
		if nearest = min(nearest, sample.At.Dist(r.Start().Vec)); near.Contains(sample.At.Vec) {
			nearest = 0
		}
	}
	switch {
	case nearest > 0:
		return fmt.Errorf("the track never comes within %.1f km of the route's start: check --town, --from and --to", nearest/1000)
	case length > longestWalk:
		return fmt.Errorf("the track is %.0f km long, past the limit of %d km: cut it down to this journey", length/1000, longestWalk/1000)
	}
	return nil
}
