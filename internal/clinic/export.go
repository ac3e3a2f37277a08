package clinic

import (
	"context"
	"fmt"
	"io"

	"pedal/internal/record"
	"pedal/internal/record/export"
)

// ExportOptions choose a cohort, and what to write of it.
type ExportOptions struct {
	Data     string
	Group    string   // empty for everyone
	Patients []string // codes; empty for everyone
	export.Options
}

// Exported is an export that was written.
type Exported struct {
	Path    string         `json:"path"`
	Format  export.Format  `json:"format"`
	Include export.Include `json:"include,omitempty"`
	export.Summary
}

// Export writes the rides of patients who consent.
func Export(ctx context.Context, o ExportOptions) (Exported, error) {
	return withRecords(o.Data, func(store *record.Store) (Exported, error) {
		patients, err := chosenPatients(store, o.Patients, o.Group)
		if err != nil {
			return Exported{}, err
		}
		summary, err := export.Write(ctx, export.Cohort{
			Patients: patients, Store: store,
			Rides:  func(code string) ([]record.Ride, error) { return scoredRides(store, code) },
			Visits: func(code string) ([]record.Ride, error) { return scoredVisits(store, code) },
		}, o.Options)
		if err == nil {
			detail := string(o.Format)
			for _, extra := range o.Include {
				detail += ", with " + string(extra)
			}
			err = record.Audit(o.Data, record.Deed{Action: "export", Detail: detail, Patients: summary.Patients, Rides: summary.Rides})
		}
		return Exported{o.Path, o.Format, o.Include, summary}, err
	})
}

// chosenPatients are those named and those of a group, once each. With neither
// they are everyone.
func chosenPatients(store *record.Store, codes []string, group string) (chosen []record.Patient, err error) {
	seen := map[string]bool{}
	choose := func(p record.Patient) {
		if !seen[p.Code] {
			seen[p.Code], chosen = true, append(chosen, p)
		}
	}
	for _, code := range codes {
		patient, err := store.Patient(code)
		if err != nil {
			return nil, err
		}
		choose(patient)
	}
	if group != "" || len(codes) == 0 {
		listed, err := patientsOf(store, group)
		if err != nil {
			return nil, err
		}
		for _, p := range listed {
			choose(p.Patient)
		}
	}
	return chosen, nil
}

func (e Exported) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Wrote %s of %s to %s (%s).\n", counted(e.Rides, "ride"), counted(e.Patients, "patient"), e.Path, counted(e.Files, "file"))
	if e.Visits > 0 {
		fmt.Fprintf(w, "With them: %s to the supermarket.\n", counted(e.Visits, "visit"))
	}
	if e.LeftOut != (export.LeftOut{}) {
		fmt.Fprintf(w, "Left out: %s.\n", e.LeftOut)
	}
}
