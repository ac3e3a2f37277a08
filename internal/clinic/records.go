package clinic

import "pedal/internal/record"

// withRecords does a job on the records of a data folder; "" is the user's own.
func withRecords[R any](data string, job func(*record.Store) (R, error)) (R, error) {
	store, err := record.Open(data)
	if err != nil {
		var none R
		return none, err
	}
	defer store.Close()
	return job(store)
}
