package director

import (
	"math"
	"testing"

	"pedal/behaviour/assist"
	"pedal/device/action"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/internal/testenv/sketch"
	"pedal/internal/therapy"
)

type raving struct{}

func (raving) Advise(*assist.Situation) assist.Advice { return assist.Advice{Bend: math.NaN()} }

func assistedTrial(t *testing.T, adviser assist.Adviser) *trial {
	in := sketch.Blocks(t)
	return newTrial(t, in, in.WayHome(t), setup{Config: Config{Phase: therapy.Train}, rider: ridesim.Perfect, help: assist.New(adviser, 1)})
}

func holding(steer float64) func(*action.State) {
	return func(in *action.State) { in.Steer, in.Speed, in.Brake = steer, 4, 0 }
}

func TestEveryInterventionIsLogged(t *testing.T) {
	tr, helped := assistedTrial(t, assist.Geometric{}), 0
	for range 20 * sim.Rate {
		tr.step(holding(0.3))
		if tr.scene.Snapshot().Player.Assisted == sim.Helped {
			helped++
		}
	}
	tr.Stop(therapy.ByOperator)
	if score := tr.score(); helped == 0 || *score.Assists == 0 || math.Abs(*score.AssistedTime-float64(helped)*sim.Step) > 1e-6 {
		t.Errorf("it acted in %d steps, and the score has %d times and %g s", helped, *score.Assists, *score.AssistedTime)
	}
}

func TestFailedAssistanceIsToldToTheOperator(t *testing.T) {
	tr := assistedTrial(t, raving{})
	tr.run(20, holding(0.3))
	if tr.Prompt != therapy.AssistFailure || len(tr.events(therapy.AssistOff)) != 1 {
		t.Errorf("prompt %q, events %v", tr.Prompt, tr.events(therapy.AssistOff))
	}
	tr.moves(t)
}

func TestAssistanceDoesNotChooseAtAT(t *testing.T) {
	model, err := assist.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	in := sketch.Draw(t, sketch.Street(-60, 0, 0, 0), sketch.Street(0, -80, 0, 0, 0, 80))
	for _, adviser := range []assist.Adviser{assist.Geometric{}, model.Adviser()} {
		tr := newTrial(t, in, in.Route(t, -50, 0, 0, -70), setup{Config: Config{Phase: therapy.Evaluate}, rider: ridesim.Perfect, help: assist.New(adviser, 1)})
		tr.run(50, holding(0))
		if tr.at().Len() > 6 {
			t.Errorf("%T took a rider who did not steer to %v", adviser, tr.at())
		}
	}
}
