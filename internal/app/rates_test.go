package app

import (
	"math"
	"testing"
	"time"

	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/internal/therapy"
)

// metronome is a director that only counts steps.
type metronome struct{ snapshot sim.Snapshot }

func (m *metronome) Step(*action.State)      { m.snapshot.Time += sim.Step }
func (m *metronome) Snapshot() *sim.Snapshot { return &m.snapshot }
func (*metronome) Obey(therapy.Order)        {}
func (*metronome) Poll(*action.State)        {}

func TestEachFrameShowsItsOwnMomentAtAnyRefreshRate(t *testing.T) {
	for _, rate := range []time.Duration{72, 80, 90, 120} {
		scene := new(metronome)
		r := newRunning(Session{Supervisor: &therapy.Supervisor{Director: scene}})
		for frame := range 10 * rate {
			now := (frame + 1) * time.Second / rate
			blend := r.simulate(now, new(action.State))
			if shown := r.before.Time + blend*(scene.snapshot.Time-r.before.Time); math.Abs(shown-now.Seconds()) > 1e-5 {
				t.Fatalf("at %d Hz, the frame for %v shows %.6f s", rate, now, shown)
			}
		}
		if math.Abs(scene.snapshot.Time-10) > 1e-6 {
			t.Errorf("at %d Hz, 10 s took %.0f steps", rate, scene.snapshot.Time*sim.Rate)
		}
	}
}
