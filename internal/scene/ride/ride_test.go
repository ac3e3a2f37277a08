package ride

import (
	"bytes"
	"image"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"pedal/internal/display"
	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/session"
	"pedal/internal/therapy"
)

func unwatched(kind display.Kind) equipment.Options {
	return equipment.Options{Display: kind, Eye: image.Pt(96, 96), Notify: func(string) {}}
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTwoRidesShareOneDisplay(t *testing.T) {
	store, err := record.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	e, err := equipment.OpenEquipment(unwatched(display.Offscreen))
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()

	var pictures [][]byte
	for i, seconds := range []float64{15, 20, 15} {
		o := Options{Phase: therapy.Practice, Rider: ridesim.Perfect, Seconds: seconds, Shot: filepath.Join(t.TempDir(), "ride.png")}
		l, err := DecideLesson(t.Context(), store, o)
		if err != nil {
			t.Fatal(err)
		}
		result, err := e.Ride(t.Context(), store, l, o)
		if err != nil || result.ID != int64(i+1) || result.Distance < 5 {
			t.Fatalf("ride %d: %+v, %v", i+1, result, err)
		}
		pictures = append(pictures, contents(t, o.Shot))
	}
	if bytes.Equal(pictures[0], pictures[1]) || !bytes.Equal(pictures[0], pictures[2]) {
		t.Error("a ride's picture must depend on that ride, and on none before it")
	}
}

func TestARideAReplayAndItsTrackScoreAlike(t *testing.T) {
	data, ridden, replayed := t.TempDir(), filepath.Join(t.TempDir(), "a.gpx"), filepath.Join(t.TempDir(), "b.gpx")
	ride, err := Run(t.Context(), data, unwatched(display.None), Options{Rider: ridesim.Forgetful, Seed: 3, Tasks: true, Track: ridden})
	if err != nil || !*ride.Arrived || *ride.WrongTurns == 0 {
		t.Fatalf("%+v, %v", ride, err)
	}
	replay, err := session.Replay(t.Context(), data, unwatched(display.None), session.ReplayOptions{ID: ride.ID, Track: replayed})
	if err != nil || !reflect.DeepEqual(replay.Score, ride.Score) || !bytes.Equal(contents(t, ridden), contents(t, replayed)) {
		t.Errorf("the replay differs: %+v, %v", replay, err)
	}
	walk, err := ScoreTrack(t.Context(), data, ScoreOptions{File: ridden})
	if err != nil || !walk.Simulated || !slices.Equal(walk.WrongTurnsAt, ride.WrongTurnsAt) || *walk.Hesitations != *ride.Hesitations || math.Abs(walk.Distance-ride.Distance) > 1 {
		t.Errorf("its GPX track scores %+v, %v", walk, err)
	}
}
