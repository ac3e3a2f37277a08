package record_test

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"testing"

	"pedal/internal/display"
	"pedal/internal/equipment"
	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/scene"
	"pedal/internal/scene/ride"
	"pedal/internal/session"
	"pedal/internal/therapy"
)

// BenchmarkLargeClinic times whole commands, from opening the records to closing them.
func BenchmarkLargeClinic(b *testing.B) {
	const code, people, rides = "P1", 1000, 100
	data := b.TempDir()
	withRecords := func(b *testing.B, command func(*record.Store) error) {
		store, err := record.Open(data)
		if err == nil {
			err = errors.Join(command(store), store.Close())
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	withRecords(b, func(store *record.Store) error {
		_, err := patients.Add(store, patients.Change{Code: code})
		with := equipment.Options{Display: display.None, Notify: func(line string) { b.Log(line) }}
		for seed, phase := range []therapy.Phase{therapy.Train, therapy.Train, therapy.Train, therapy.Evaluate, therapy.Evaluate} {
			who := session.Options{Patient: code, Simulated: "forgetful", Seed: uint64(seed)}
			_, failure := session.Run(b.Context(), store, with, ride.Options{Options: who, Phase: phase})
			err = cmp.Or(err, failure)
		}
		return cmp.Or(err, store.Multiply(code, people, rides))
	})
	timed := func(name string, command func(*record.Store) error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				withRecords(b, command)
			}
		})
	}
	timed("patient list", func(store *record.Store) error {
		list, err := patients.RegisterOf(store, scene.All, "")
		list.WriteText(io.Discard)
		if len(list.Patients) != people || list.Patients[people/2].Rides != rides {
			return fmt.Errorf("the list is not whole: %v", err)
		}
		return nil
	})
	timed("patient show", func(store *record.Store) error {
		shown, err := patients.Show(store, scene.All, code)
		if err != nil || len(shown.Histories[0].Sessions()) != rides {
			return fmt.Errorf("the record is not whole: %v", err)
		}
		shown.WriteText(io.Discard)
		return nil
	})
	timed("report", func(store *record.Store) error {
		_, err := patients.Report(store, scene.All, code, filepath.Join(data, "report.html"))
		return err
	})
}
