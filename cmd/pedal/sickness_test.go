package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pedal/internal/scene/ride"
)

func TestSicknessIsRatedAfterARide(t *testing.T) {
	data, tables := t.TempDir(), filepath.Join(t.TempDir(), "tables")
	program(t, data, "patient", "add", "P01", "--consent").succeeds()
	before := decoded[ride.Result](t, program(t, data, "ride", "--json", "--display=none", "--patient=P01", "--rider=perfect", "--people=0", "--seconds=3").succeeds())
	program(t, data, "sickness", "1", "14").succeeds()
	program(t, data, "sickness", "1", "4").succeeds() // a slip of the hand, corrected
	stored, replayed := showPatient(t, data, "P01").Rides[0], decoded[ride.Result](t, program(t, data, "replay", "1", "--json", "--display=none").succeeds())
	if *stored.SicknessPeak != 4 || *replayed.SicknessPeak != 4 || *stored.Duration != *before.Duration || *replayed.Duration != *before.Duration || *stored.EndedBy != *before.EndedBy {
		t.Errorf("stored %+v, and replayed %+v", stored.Score.Score, replayed.Score.Score)
	}
	program(t, data, "export", "--include=simulated", "-o", tables).succeeds()
	if details := columnOf(t, filepath.Join(tables, "events.csv"), "detail"); slices.Index(details, "after") != len(details)-1 {
		t.Errorf("the events have the details %q", details)
	}

	program(t, data, "sickness", "1", "21").refuses("0 to 20")
	program(t, data, "sickness", "9", "2").refuses("no ride 9")
	keptWalk(t, data, walkFile("dropout.gpx"))
	program(t, data, "sickness", "2", "2").refuses("walk outdoors")
}

func TestTheReportCountsSicknessRatedAtAVisit(t *testing.T) {
	data := t.TempDir()
	program(t, data, "patient", "add", "P01").succeeds()
	keptWalk(t, data, walkFile("dropout.gpx"))
	program(t, data, "shop", "--patient=P01", "--display=none", "--shoppers=1", "--seconds=1").succeeds()
	if !strings.Contains(reportOn(t, data, "P01"), "sickness was not rated") {
		t.Error("the report does not say that sickness was not rated")
	}
	program(t, data, "sickness", "2", "7").succeeds()
	if report := reportOn(t, data, "P01"); strings.Contains(report, "sickness was not rated") || strings.Count(report, "7 of 20") != 2 {
		t.Error("the visit's rating is not both at the top of the report and beside the visit")
	}
}
