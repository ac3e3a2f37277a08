package record_test

import (
	"io"
	"path/filepath"
	"testing"

	"pedal/internal/clinic"
	"pedal/internal/display"
	"pedal/internal/record"
	"pedal/internal/sim"
	"pedal/internal/therapy"
)

// BenchmarkLargeClinic times whole commands, from opening the records to closing them.
func BenchmarkLargeClinic(b *testing.B) {
	const patients, rides = 1000, 100
	who := clinic.PatientOptions{Data: b.TempDir(), Code: "P1"}
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	_, err := clinic.AddPatient(clinic.PatientChange{PatientOptions: who})
	check(err)
	with := clinic.EquipmentOptions{Display: display.None, Notify: func(line string) { b.Log(line) }}
	for seed, phase := range []therapy.Phase{therapy.Train, therapy.Train, therapy.Train, therapy.Evaluate, therapy.Evaluate} {
		_, err := clinic.Ride(b.Context(), who.Data, with, clinic.RideOptions{Patient: who.Code, Rider: sim.Forgetful, Phase: phase, Seed: uint64(seed)})
		check(err)
	}
	store, err := record.Open(who.Data)
	check(err)
	check(store.Multiply(who.Code, patients, rides))
	check(store.Close())

	b.Run("patient list", func(b *testing.B) {
		for b.Loop() {
			list, err := clinic.ListPatients(clinic.ListOptions{Data: who.Data})
			if list.WriteText(io.Discard); len(list.Patients) != patients || list.Patients[patients/2].Rides != rides {
				b.Fatal("the list is not whole:", err)
			}
		}
	})
	b.Run("patient show", func(b *testing.B) {
		for b.Loop() {
			shown, err := clinic.ShowPatient(who)
			if shown.WriteText(io.Discard); len(shown.Rides) != rides {
				b.Fatal("the record is not whole:", err)
			}
		}
	})
	b.Run("report", func(b *testing.B) {
		for b.Loop() {
			if _, err := clinic.Report(clinic.ReportOptions{PatientOptions: who, Path: filepath.Join(who.Data, "report.html")}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
