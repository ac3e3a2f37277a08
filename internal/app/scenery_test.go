package app

import (
	"testing"

	"pedal/device/action"
	"pedal/internal/display"
	"pedal/internal/profile"
	"pedal/internal/therapy"
	"pedal/internal/view"
	"pedal/render"
)

type blankDisplay struct{ display.Display }

func (blankDisplay) Begin(*action.State) (display.Frame, error) { return display.Frame{}, nil }
func (blankDisplay) End(*render.List) error                     { return nil }
func (blankDisplay) Info() display.Info                         { return display.Info{} }
func (blankDisplay) Vibrate([2]float32)                         {}

type uploadCounter struct {
	view.Scene
	uploads int
}

func (s *uploadCounter) Upload(*view.View) { s.uploads++ }

func TestASessionThatIsStoppedWhileItLoadsHasItsModelsForTheLastFrame(t *testing.T) {
	scene := new(uploadCounter)
	s := newRunning(Session{Supervisor: &therapy.Supervisor{Director: new(metronome), Log: therapy.Discard{}}, View: scene})
	s.startLoading(0)
	s.cancelled.Store(true)
	recorder, err := profile.Record(profile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer recorder.Close()
	l := loop{app: new(App), display: blankDisplay{}, session: s, watch: new(profile.Stopwatch), recorder: recorder}
	if err := l.frame(); err != nil || l.session != nil || scene.uploads != 1 {
		t.Errorf("over: %t, with %d uploads: %v", l.session == nil, scene.uploads, err)
	}
}
