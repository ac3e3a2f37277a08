package neural

import (
	"math"
	"math/rand/v2"
)

// Loss says how an output is judged against its target.
type Loss uint8

const (
	SquaredError Loss = iota
	CrossEntropy
)

// Of is the loss of one output.
func (loss Loss) Of(output, target float64) float64 {
	if loss == SquaredError {
		return (output - target) * (output - target)
	}
	const certain = 1e-7
	return -target*math.Log(max(output, certain)) - (1-target)*math.Log(max(1-output, certain))
}

// slope is the loss's derivative by the sum that goes into the sigmoid.
func (loss Loss) slope(output, target float64) float64 {
	if loss == SquaredError {
		return 2 * (output - target) * output * (1 - output)
	}
	return output - target
}

// Batch is the most examples in one step of training.
const Batch = 128

// Trainer improves a net in place.
type Trainer struct {
	net     Net
	loss    Loss
	dropout []float64 // after each hidden layer
	random  *rand.Rand

	outputs, slopes          Scratch
	gradient, mean, variance Net
	steps                    float64
}

// NewTrainer starts Adam afresh.
func NewTrainer(net Net, loss Loss, dropout []float64, random *rand.Rand) *Trainer {
	var widths []int
	for _, l := range net {
		widths = append(widths, l.In)
	}
	return &Trainer{
		net: net, loss: loss, dropout: dropout, random: random, outputs: net.Scratch(Batch), slopes: net.Scratch(Batch),
		gradient: Blank(widths...), mean: Blank(widths...), variance: Blank(widths...),
	}
}

// Step learns from one batch, and returns its mean loss.
func (t *Trainer) Step(inputs []float32, targets []float64, rate float64) float64 {
	loss := t.forward(inputs, targets)
	t.backward(inputs, len(targets))
	t.adam(rate)
	return loss
}

func (t *Trainer) forward(in []float32, targets []float64) (loss float64) {
	last := len(t.net) - 1
	for i, l := range t.net {
		out := t.outputs[i][:len(targets)*l.Out]
		l.forward(in, out)
		if i < last {
			dropped, boost := uint32(t.dropout[i]*math.MaxUint32), float32(1/(1-t.dropout[i]))
			for j, sum := range out {
				out[j] = 0
				if sum > 0 && t.random.Uint32() >= dropped {
					out[j] = sum * boost
				}
			}
		}
		in = out
	}
	share := 1 / float64(len(targets))
	for b, target := range targets {
		output := sigmoid(in[b])
		loss += t.loss.Of(output, target) * share
		t.slopes[last][b] = float32(t.loss.slope(output, target) * share)
	}
	return loss
}

func (t *Trainer) backward(inputs []float32, batch int) {
	for i := len(t.net) - 1; i >= 0; i-- {
		l, gradient, in := t.net[i], t.gradient[i], inputs
		var boost float32
		if i > 0 {
			in, boost = t.outputs[i-1], float32(1/(1-t.dropout[i-1]))
			clear(t.slopes[i-1])
		}
		clear(gradient.Weights)
		for b := range batch {
			blas.Saxpy(l.Out, 1, t.slopes[i][b*l.Out:], 1, gradient.Row(l.In), 1)
		}
		for j := range l.In {
			for b := range batch {
				// A unit that was off or dropped passes nothing back.
				if x, slope := in[b*l.In+j], t.slopes[i][b*l.Out:]; x != 0 {
					blas.Saxpy(l.Out, x, slope, 1, gradient.Row(j), 1)
					if i > 0 {
						t.slopes[i-1][b*l.In+j] = boost * blas.Sdot(l.Out, l.Row(j), 1, slope, 1)
					}
				}
			}
		}
	}
}

func (t *Trainer) adam(rate float64) {
	const (
		meanKeeps, varianceKeeps, epsilon = 0.9, 0.999, 1e-7
		// A dead unit's averages would decay into subnormal numbers, which are very slow.
		floor = 1e-15
	)
	t.steps++
	stride := float32(rate * math.Sqrt(1-math.Pow(varianceKeeps, t.steps)) / (1 - math.Pow(meanKeeps, t.steps)))
	for i, l := range t.net {
		mean, variance := t.mean[i].Weights, t.variance[i].Weights
		for j, g := range t.gradient[i].Weights {
			mean[j] = meanKeeps*mean[j] + (1-meanKeeps)*g + floor
			variance[j] = varianceKeeps*variance[j] + (1-varianceKeeps)*g*g + floor*floor
			l.Weights[j] -= stride * mean[j] / (float32(math.Sqrt(float64(variance[j]))) + epsilon)
		}
	}
}
