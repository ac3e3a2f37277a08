package ride

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"pedal/internal/record"
	"pedal/internal/record/gpx"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/therapy"
	"pedal/internal/towns"
	"pedal/internal/version"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// ScoreOptions ask for a walk or ride outdoors to be scored against a route.
type ScoreOptions struct {
	File string
	Town string
	towns.JourneyOptions
	Patient string // if given, the walk is kept in their record
}

const (
	longestWalk = 100_000 // metres
	// A track that never comes this near to the route, in metres, is of some other journey.
	elsewhere = 300
)

// ScoreTrack scores a GPX file. The store may be nil if there is no patient.
func ScoreTrack(ctx context.Context, store *record.Store, o ScoreOptions) (*Result, error) {
	file, err := gpx.ReadFile(o.File)
	if err != nil {
		return nil, err
	}
	p := new(plan)
	if p.mapped, err = towns.Open(ctx, o.Town); err != nil {
		return nil, err
	}
	own, err := towns.WithLandmarks(store, o.Patient, p.mapped)
	if err != nil {
		return nil, err
	}
	if p.journey, err = towns.PlanJourney(own.Town, o.JourneyOptions); err != nil {
		return nil, err
	}
	entry := record.Session{Patient: o.Patient}
	p.describe(&entry)
	return keepWalk(store, entry, o.File, file, p.course())
}

// ScoreBeside scores a GPX file against the very route of a stored ride, and
// keeps the walk in the same patient's record.
func ScoreBeside(store *record.Store, path string, id int64) (*Result, error) {
	file, err := gpx.ReadFile(path)
	if err != nil {
		return nil, err
	}
	ride, err := store.Session(id)
	if err != nil {
		return nil, err
	} else if ride.Route == nil {
		return nil, fmt.Errorf("ride %d has no route: choose a training ride or an evaluation", id)
	}
	mapped, err := towns.Stored(store, ride.Town)
	if err != nil {
		return nil, err
	}
	entry := record.Session{
		Patient: ride.Patient, Town: towns.Version(mapped), From: ride.From, To: ride.To, Via: ride.Via, Route: ride.Route, Junctions: ride.Junctions,
	}
	return keepWalk(store, entry, path, file, scoring.Course{Route: ride.Route, Streets: towns.StreetsOf(mapped)})
}

// keepWalk scores a walk, and stores it if it is a patient's.
func keepWalk(store *record.Store, entry record.Session, path string, file gpx.Track, course scoring.Course) (_ *Result, err error) {
	entry.Scene, entry.Program, entry.Settings, entry.Assistance = scoring.Scene, version.Number, therapy.DefaultSettings(), string(therapy.NoAssist)
	if file.Simulated {
		entry.Rider = "simulated"
	}
	var track *therapy.Track
	track, entry.Started = localTrack(file, town.Projection{Centre: entry.Town.Centre})
	if err := checkWalk(track, course.Route); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	record.Round(track)
	score := scoring.Measure(course, track)
	if entry.Patient != "" {
		entry.ID, err = store.Add(entry, track, score)
	}
	return newResult(entry, score), err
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
