package neural

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas/gonum"
)

var blas gonum.Implementation

// Layer has a row of weights for each input, so that an input of zero, which
// most are, skips its row. The last row is the bias.
type Layer struct {
	In, Out int
	Weights []float32
}

// Row is the weights from one input; Row(In) is the bias.
func (l Layer) Row(input int) []float32 { return l.Weights[input*l.Out:][:l.Out] }

// Net is a list of layers. The last has one output.
type Net []Layer

// Blank makes a net of zeros, with the given widths from its input to its last hidden layer.
func Blank(widths ...int) (net Net) {
	for i, in := range widths {
		out := 1
		if i+1 < len(widths) {
			out = widths[i+1]
		}
		net = append(net, Layer{in, out, make([]float32, (in+1)*out)})
	}
	return net
}

// Randomise draws the weights as He et al. do for ReLU.
func (net Net) Randomise(random *rand.Rand) {
	for _, l := range net {
		for i := range l.In * l.Out {
			l.Weights[i] = float32(random.NormFloat64() * math.Sqrt(2/float64(l.In)))
		}
	}
}

// forward takes a batch of inputs, one after another, to its sums.
func (l Layer) forward(in, out []float32) {
	batch := len(out) / l.Out
	for b := range batch {
		copy(out[b*l.Out:], l.Row(l.In))
	}
	for i := range l.In {
		row := l.Row(i)
		for b := range batch {
			if x := in[b*l.In+i]; x != 0 {
				blas.Saxpy(l.Out, x, row, 1, out[b*l.Out:], 1)
			}
		}
	}
}

// Scratch holds each layer's outputs.
type Scratch [][]float32

// Scratch is room to run a batch of that size.
func (net Net) Scratch(batch int) (s Scratch) {
	for _, l := range net {
		s = append(s, make([]float32, batch*l.Out))
	}
	return s
}

// Run is the output, 0 to 1, for one input. It allocates nothing.
func (net Net) Run(in []float32, s Scratch) float64 {
	for i, l := range net {
		out := s[i][:l.Out]
		l.forward(in, out)
		if i+1 < len(net) {
			for j, sum := range out {
				out[j] = max(sum, 0)
			}
		}
		in = out
	}
	return sigmoid(in[0])
}

func sigmoid(sum float32) float64 { return 1 / (1 + math.Exp(-float64(sum))) }
