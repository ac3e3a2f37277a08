package export

import (
	"fmt"
	"io"
	"time"

	"pedal/internal/record"
	"pedal/internal/record/gpx"
	"pedal/internal/therapy"
)

// undated is where a patient's first day is put when dates are left out.
var undated = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func (j *job) writeGPX() error {
	for r := range j.rides {
		track, err := j.track(r)
		if err != nil {
			return err
		}
		if r.Town.Digest == "" {
			j.Rides-- // the practice yard is nowhere on Earth
			continue
		}
		shown := r.Ride
		if !j.Include.has(Dates) {
			shown.Started = undated.AddDate(0, 0, r.day)
		}
		path := AsGPX(shown, track)
		path.Name = r.patient.Code + ", " + path.Name
		if err := j.file(fmt.Sprintf("%s_ride-%d.gpx", r.patient.Code, r.ID), func(w io.Writer) error { return gpx.Write(w, path) }); err != nil {
			return err
		}
	}
	return nil
}

// AsGPX puts every sample of a ride on the Earth. Its times leave out pauses, as
// the ride's clock does.
func AsGPX(ride record.Ride, track *therapy.Track) gpx.Track {
	path := gpx.Track{Name: fmt.Sprintf("ride %d, %s", ride.ID, ride.Phase), Simulated: ride.Simulated(), Credit: ride.Town.Credit}
	for i, sample := range track.Samples {
		if i == 0 || sample.AfterGap {
			path.Segments = append(path.Segments, nil)
		}
		at := ride.Town.LatLon(sample.At.Vec)
		point := gpx.Point{Lat: at.Lat, Lon: at.Lon}
		if !track.Untimed {
			point.Time = ride.Started.Add(time.Duration(sample.Clock * float64(time.Second)))
		}
		last := &path.Segments[len(path.Segments)-1]
		*last = append(*last, point)
	}
	return path
}
