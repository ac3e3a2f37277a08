package record_test

import (
	"io"
	"path/filepath"
	"testing"

	"pedal/internal/display"
	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/therapy"
)

// BenchmarkLargeClinic times whole commands, from opening the records to closing them.
func BenchmarkLargeClinic(b *testing.B) {
	const patients, rides = 1000, 100
	who := patients.PatientOptions{Data: b.TempDir(), Code: "P1"}
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	_, err := patients.Add(patients.Change{PatientOptions: who})
	check(err)
	with := equipment.Options{Display: display.None, Notify: func(line string) { b.Log(line) }}
	for seed, phase := range []therapy.Phase{therapy.Train, therapy.Train, therapy.Train, therapy.Evaluate, therapy.Evaluate} {
		_, err := ride.Run(b.Context(), who.Data, with, ride.Options{Patient: who.Code, Rider: ridesim.Forgetful, Phase: phase, Seed: uint64(seed)})
		check(err)
	}
	store, err := record.Open(who.Data)
	check(err)
	check(store.Multiply(who.Code, patients, rides))
	check(store.Close())

	b.Run("patient list", func(b *testing.B) {
		for b.Loop() {
			list, err := patients.List(patients.ListOptions{Data: who.Data})
			if list.WriteText(io.Discard); len(list.Patients) != patients || list.Patients[patients/2].Rides != rides {
				b.Fatal("the list is not whole:", err)
			}
		}
	})
	b.Run("patient show", func(b *testing.B) {
		for b.Loop() {
			shown, err := patients.Show(who)
			if shown.WriteText(io.Discard); len(shown.Rides) != rides {
				b.Fatal("the record is not whole:", err)
			}
		}
	})
	b.Run("report", func(b *testing.B) {
		for b.Loop() {
			if _, err := patients.Report(patients.ReportOptions{PatientOptions: who, Path: filepath.Join(who.Data, "report.html")}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
