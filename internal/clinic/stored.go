package clinic

import (
	"pedal/internal/record"
	"pedal/internal/therapy"
	"pedal/world/town"
)

// scoredRides lists a patient's rides, oldest first. One that was interrupted is
// scored from what was saved of it, so only a ride under way lacks a score.
func scoredRides(store *record.Store, code string) ([]record.Ride, error) {
	rides, err := store.Rides(code)
	openTown := townsOf(store)
	for i := 0; i < len(rides) && err == nil; i++ {
		if ride := &rides[i]; ride.State == record.Interrupted && ride.Score == nil {
			if ride.Score, err = scoreStored(store, ride.ID, openTown); err == nil {
				// Keeping it only saves work, and a full disk must not hide the record.
				_ = store.ScoreInterrupted(ride.ID, *ride.Score)
			}
		}
	}
	return rides, err
}

func scoreStored(store *record.Store, id int64, openTown func(record.Town) (*town.Town, error)) (*therapy.Score, error) {
	ride, err := store.Ride(id)
	if err != nil {
		return nil, err
	}
	track, err := store.Track(id)
	if err != nil {
		return nil, err
	}
	t, err := openTown(ride.Town)
	if err != nil {
		return nil, err
	}
	return new(therapy.Measure(therapy.Course{Route: ride.Route, Streets: streetsOf(t)}, track)), nil
}

// townsOf opens stored towns, and keeps the last, since rides in a row share theirs.
func townsOf(store *record.Store) func(record.Town) (*town.Town, error) {
	var last *town.Town
	var digest string
	return func(version record.Town) (_ *town.Town, err error) {
		if last == nil || digest != version.Digest {
			last, err = storedTown(store, version)
			digest = version.Digest
		}
		return last, err
	}
}
