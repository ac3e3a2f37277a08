package director

import (
	"math"
	"testing"

	"pedal/device/action"
	"pedal/internal/therapy"
)

func TestTheHeartCeilingHoldsARide(t *testing.T) {
	beating := func(rate float64, keys action.Buttons) func(*action.State) {
		return func(in *action.State) {
			in.Exercise.Heart, in.Pressed = action.Reading{Value: rate, Known: rate > 0}, keys
		}
	}
	settings := therapy.DefaultSettings()
	settings.HeartCeiling = 120
	tr := perfectTrialWith(t, setup{Config: Config{Phase: therapy.Train}, Attended: true, Settings: settings})
	for i, step := range []struct {
		rate  float64
		keys  action.Buttons
		moves bool
	}{
		{0, 0, false}, // it does not start without a signal
		{120, 0, true},
		{121, action.Pause, false}, // no key overrules it
		{118, action.Pause, false},
		{110, 0, false}, // nor does it go on unasked
		{110, action.Pause, true},
		{0, action.Pause, false},
		{130, 0, false},
	} {
		tr.step(beating(step.rate, step.keys))
		from, clock := tr.at(), tr.Clock
		tr.run(2, beating(step.rate, 0))
		if (tr.at() != from) != step.moves || (tr.Clock > clock) != step.moves || (tr.Prompt == "") != step.moves {
			t.Errorf("step %d: from %v to %v, prompting %q", i, from, tr.at(), tr.Prompt)
		}
	}
	pauses, faults := tr.events(therapy.Paused), tr.events(therapy.Faulted)
	if len(pauses) != 2 || pauses[0].Value != 121 || pauses[1].Detail != "heart_signal" || len(faults) != 1 || *tr.score().HeartPeak != 130 {
		t.Errorf("logged %+v and %+v", pauses, faults)
	}
}

func TestEffortCountsOnlyWhatWasHeard(t *testing.T) {
	tr := perfectTrial(t, Config{Phase: therapy.Train})
	tr.run(10, func(in *action.State) { in.Exercise.Power = action.Read(50) })
	tr.run(10, nil)
	tr.run(10, func(in *action.State) { in.Exercise.Power = action.Read(0) })
	if e := tr.score().Effort; math.Abs(*e.PowerMean-25) > 0.2 || math.Abs(*e.Work-0.5) > 0.01 || e.CadenceMean != nil || e.HeartPeak != nil {
		t.Errorf("%v W and %v kJ in %+v", *e.PowerMean, *e.Work, e)
	}
}
