package main

import (
	"encoding/json"
	"testing"

	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/scene"
	"pedal/internal/scene/ride/scoring"
)

// shownPatient is what 'patient show --json' prints.
type shownPatient struct {
	patients.Details
	Rides, Visits []shownSession
	Notes         []record.Note
}

type shownSession struct {
	record.Session
	scoring.Score
}

func showPatient(t testing.TB, data, code string) (shown shownPatient) {
	t.Helper()
	whole, err := patients.Show(recordsIn(t, data), scene.All, code)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := json.Marshal(whole)
	if err := json.Unmarshal(text, &shown); err != nil {
		t.Fatal(err)
	}
	return shown
}

// recordsIn opens the records beside the program, until the test ends.
func recordsIn(t testing.TB, data string) *record.Store {
	t.Helper()
	store, err := record.Open(data)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return store
}
