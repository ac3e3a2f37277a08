package planning

import (
	"cmp"

	"pedal/internal/record"
	"pedal/navigation/route"
)

// Travel is whom a route is to be laid for.
type Travel struct {
	As      route.Traveller
	NoSteps bool
}

// TravelOf completes what was asked from a patient's settings. Steps stay ruled out for one who cannot take them.
// With no code there is no patient, and the store may be nil.
func TravelOf(store *record.Store, code string, asked Travel) (Travel, error) {
	var patient record.Patient
	var err error
	if code != "" {
		patient, err = store.Patient(code)
	}
	return Travel{cmp.Or(asked.As, patient.Settings.Traveller()), asked.NoSteps || patient.Settings.NoSteps}, err
}
