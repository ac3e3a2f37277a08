package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pedal/internal/display"
	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/internal/session"
	"pedal/internal/testenv/toy"
	"pedal/internal/therapy"
)

// strolled runs the toy scene as the console would, with one pause, and returns how far it went.
func strolled(t *testing.T, store *record.Store) float64 {
	station := session.OpenStation(store, equipment.Options{Display: display.None, Notify: func(string) {}})
	defer station.Close()
	until := func(what string, holds func(*session.LiveState) bool) (now *session.LiveState) {
		eventually(t, what, func() bool {
			now = station.State(0).Live
			return holds(now)
		})
		return now
	}
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	must(station.Start(t.Context(), toy.Options{Options: session.Options{Patient: "P1"}}))
	until("set off", func(now *session.LiveState) bool { return now.Clock > 1 })
	must(station.Obey(therapy.Order{Name: therapy.Pause}))
	paused := until("paused", func(now *session.LiveState) bool { return now.Paused })
	if later := until("waited", func(now *session.LiveState) bool { return now.Frames > paused.Frames+10 }); later.At != paused.At {
		t.Errorf("it moved from %v to %v in a pause", paused.At, later.At)
	}
	must(station.Obey(therapy.Order{Name: therapy.Resume}))
	until("went on", func(now *session.LiveState) bool { return now.Clock > paused.Clock+0.5 })
	must(station.Obey(therapy.Order{Name: therapy.Stop}))
	return until("ended", func(now *session.LiveState) bool { return now.Stage == "over" }).At[0]
}

// The toy's one line outside its folder is in TestMain.
func TestAThirdSceneNeedsOnlyItsFolderAndOneLine(t *testing.T) {
	t.Setenv(withToy, "1")
	c, out := openConsole(t), t.TempDir()
	run := func(args ...string) string { return program(t, c.data, args...).succeeds() }
	run("patient", "add", "P1", "--consent")
	metres := strolled(t, recordsIn(t, c.data))

	replayed := decoded[toy.Score](t, run("replay", "1", "--json", "--display", "none"))
	if math.Abs(replayed.Distance-metres) > 0.1 || *replayed.Pauses != 1 || *replayed.EndedBy != therapy.ByOperator || replayed.Paces == 0 {
		t.Fatalf("a stroll of %.2f m replays as %+v", metres, replayed)
	}
	run("report", "P1", "-o", filepath.Join(out, "report.html"))
	run("export", "-o", filepath.Join(out, "csv"))
	for text, want := range map[string]string{
		run("patient", "show", "P1"):                                  "Stroll 1: %d paces",
		string(contents(t, filepath.Join(out, "report.html"))):        "A stroll of %d paces",
		string(contents(t, filepath.Join(out, "csv", "strolls.csv"))): "paces\n%d\n",
		c.page("/patients/P1/history"):                                ">%d<",
		c.page("/review?patient=P1&ride=1"):                           ">%d<",
	} {
		if want = fmt.Sprintf(want, replayed.Paces); !strings.Contains(strings.ReplaceAll(text, "\r", ""), want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}

	listed := decoded[struct{ Patients []struct{ Rides int } }](t, run("patient", "list", "--json")).Patients[0]
	shown := decoded[shownPatient](t, run("patient", "show", "P1", "--json"))
	if rows := bytes.Count(contents(t, filepath.Join(out, "csv", "rides.csv")), []byte("\n")) - 1; listed.Rides+len(shown.Rides)+rows != 0 {
		t.Errorf("it counts as a ride: %d in the list, %d in the record, %d in the export", listed.Rides, len(shown.Rides), rows)
	}
	program(t, c.data, "replay", "1", "--display", "none").with(withToy+"=").refuses(`"toy"`, "newer release")
}

func TestAVisitHeedsTheHeartCeiling(t *testing.T) {
	t.Parallel()
	radio, data := startBluez(t), t.TempDir()
	strap := radio.switchOn("Pulse 7", "AA:00:00:00:00:02", "180d", "2a37")
	radio.keepSending(strap, 0, 90)
	program(t, data, "patient", "add", "P1", "--heart-ceiling", "120").succeeds()
	visit := []string{"shop", "--json", "--patient", "P1", "--display", "none", "--shoppers", "2", "--minutes", "10"}
	program(t, data, visit...).refuses("nothing measures it", "--heart")

	visiting := program(t, data, append(visit, "--heart", "ble:pulse")...).with(radio.address).start()
	eventually(t, "started", func() bool { return logged(data, therapy.Started, "") })
	radio.keepSending(strap, 0, 125)
	eventually(t, "paused", func() bool { return logged(data, therapy.Paused, "heart_rate") })
	visiting.Process.Signal(os.Interrupt)
	if effort := decoded[therapy.Effort](t, visiting.succeeds()); effort.HeartPeak == nil || *effort.HeartPeak != 125 {
		t.Errorf("got %s", &visiting.stdout)
	}
}

func TestTimeInTheHeadsetCountsAcrossScenes(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	program(t, data, "patient", "add", "P1", "--rest-after", "1").succeeds()
	store := recordsIn(t, data)
	// A ride in the headset began two minutes ago, and has just ended.
	recorder, err := store.Begin(record.Session{Scene: "ride", Patient: "P1", Display: "headset", Started: time.Now().Add(-2 * time.Minute)}, record.Recording{})
	if err == nil {
		recorder.Event(therapy.Event{Kind: therapy.Started})
		err = recorder.Finish(therapy.Score{})
	}
	if err != nil {
		t.Fatal(err)
	}
	store.Release()
	program(t, data, "shop", "--patient", "P1", "--display", "none", "--shoppers", "2", "--minutes", "0.1").succeeds()
	events, err := store.Events(2)
	if !slices.ContainsFunc(events, func(e therapy.Event) bool { return e.Kind == therapy.RestDue }) {
		t.Errorf("no rest was due in the visit that followed: %v, %v", events, err)
	}
}
