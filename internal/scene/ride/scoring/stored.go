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

// Rides lists a patient's rides, oldest first, and flags the walks that cannot be compared.
func Rides(store *record.Store, code string) ([]Ride, error) {
	openTown := towns.StoredOpener(store)
	rides, err := record.ListScored(store, Scene, code, func(ride record.Session, track *therapy.Track) (Score, error) {
		t, err := openTown(ride.Town)
		if err != nil {
			return Score{}, err
		}
		return Measure(Course{Route: ride.Route, Streets: towns.StreetsOf(t)}, track), nil
	})
	for i, ride := range rides {
		rides[i].Flag = flagOf(store, ride)
	}
	return rides, err
}

func flagOf(store *record.Store, ride Ride) string {
	if !ride.Outdoors || ride.Score == nil {
		return ""
	} else if ride.Score.Version >= WalkVersion {
		return Flag(ride.Score, nil)
	}
	track, err := store.Track(ride.ID)
	if err != nil { // one damaged track must not hide the whole record
		return "its track cannot be read"
	}
	return Flag(ride.Score, track)
}
