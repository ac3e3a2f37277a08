package neural

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	for _, loss := range []Loss{SquaredError, CrossEntropy} {
		random := rand.New(rand.NewPCG(1, uint64(loss)))
		net, inputs, targets := Blank(7, 9, 8, 5), make([]float32, 3*7), []float64{0, 1, 0.3}
		for _, l := range net {
			for i := range l.Weights {
				l.Weights[i] = float32(random.NormFloat64()*0.4 + 0.05)
			}
		}
		for i := range inputs {
			inputs[i] = float32(random.IntN(4)-1) / 2
		}
		trainer := NewTrainer(net, loss, []float64{0.3, 0.2, 0.1}, nil)
		measure := func() float64 {
			trainer.random = rand.New(rand.NewPCG(2, 2)) // so that the same units drop
			return trainer.forward(inputs, targets)
		}
		measure()
		trainer.backward(inputs, len(targets))

		const nudge = 1e-3
		telling := 0
		for i, l := range net {
			for j, weight := range l.Weights {
				l.Weights[j] = weight + nudge
				above := measure()
				l.Weights[j] = weight - nudge
				want := (above - measure()) / (2 * nudge)
				l.Weights[j] = weight
				if got := float64(trainer.gradient[i].Weights[j]); math.Abs(got-want) > 1e-4+0.01*math.Abs(want) {
					t.Errorf("loss %d, layer %d, weight %d: %g, want %g", loss, i, j, got, want)
				} else if math.Abs(want) > 1e-3 {
					telling++
				}
			}
		}
		if telling < 40 {
			t.Errorf("loss %d: only %d gradients were far from zero", loss, telling)
		}
	}
}

func TestItLearnsExclusiveOr(t *testing.T) {
	random, net := rand.New(rand.NewPCG(1, 1)), Blank(2, 16)
	net.Randomise(random)
	inputs, targets := []float32{0, 0, 0, 1, 1, 0, 1, 1}, []float64{0, 1, 1, 0}
	trainer := NewTrainer(net, CrossEntropy, []float64{0}, random)
	for range 1500 {
		trainer.Step(inputs, targets, 0.01)
	}
	for i, target := range targets {
		if got := net.Run(inputs[2*i:], net.Scratch(1)); math.Abs(got-target) > 0.05 {
			t.Errorf("%v gives %.2f", inputs[2*i:2*i+2], got)
		}
	}
}
