package scoring

import (
	"pedal/internal/record"
	"pedal/internal/therapy"
	"pedal/internal/towns"
)

// Scene is the name under which the records keep rides, and walks outdoors.
const Scene = "ride"

// Ride is a stored ride or walk, with its score.
type Ride = record.Scored[Score]

// Rides lists a patient's rides, oldest first.
func Rides(store *record.Store, code string) ([]Ride, error) {
	openTown := towns.StoredOpener(store)
	return record.ListScored(store, Scene, code, func(ride record.Session, track *therapy.Track) (Score, error) {
		t, err := openTown(ride.Town)
		if err != nil {
			return Score{}, err
		}
		return Measure(Course{Route: ride.Route, Streets: towns.StreetsOf(t)}, track), nil
	})
}
