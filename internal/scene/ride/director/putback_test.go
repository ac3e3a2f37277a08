package director

import (
	"testing"

	"pedal/device/action"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/internal/testenv/sketch"
	"pedal/internal/therapy"
)

func TestALostRiderIsPutBackOnlyBehindTheCalmView(t *testing.T) {
	for _, phase := range []therapy.Phase{therapy.Train, therapy.Evaluate} {
		in := sketch.Blocks(t)
		tr := newTrial(t, in, in.WayHome(t), setup{Config: Config{Phase: phase}, rider: ridesim.Wandering, seed: 1})
		for !tr.Done && tr.Progress.follower.Off < 40 {
			tr.run(1, nil)
		}
		before := tr.score()
		tr.press(action.PutBack)
		for range sim.Rate {
			at, calm := tr.at(), tr.FadedOut
			tr.step(nil)
			if tr.at().Dist(at.Vec) > 1 && !calm {
				t.Fatal("they saw themselves moved")
			}
		}
		if phase == therapy.Evaluate {
			if tr.Pause != 0 || *tr.score().Hints != 0 {
				t.Error("an evaluation gave help")
			}
			continue
		}
		tr.standsStill(t, nil)
		tr.press(action.Pause)
		tr.run(0.5, nil)
		after := tr.score()
		if tr.Progress.follower.Off > 0 || *after.Hints != *before.Hints+1 || *after.WrongTurns != *before.WrongTurns || *after.Reversals != *before.Reversals {
			t.Errorf("%.0f m off the route, with %d hints, %d wrong turns and %d reversals, after %d, %d and %d", tr.Progress.follower.Off,
				*after.Hints, *after.WrongTurns, *after.Reversals, *before.Hints, *before.WrongTurns, *before.Reversals)
		}
	}
}
