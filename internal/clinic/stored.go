package clinic

import "pedal/internal/record"

func scoredRides(store *record.Store, code string) ([]record.Ride, error) { return store.Rides(code) }
