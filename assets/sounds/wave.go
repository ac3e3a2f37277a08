package sounds

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
)

// wave is a sound in the making. Times are in seconds and pitches in hertz.
type wave []float64

func samples(seconds float64) int  { return int(seconds * Rate) }
func silence(seconds float64) wave { return make(wave, samples(seconds)) }

// dice gives a sound its own fixed run of chance.
type dice struct{ *rand.Rand }

func seeded(s Sound) dice                        { return dice{rand.New(rand.NewPCG(uint64(s), 1))} }
func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d dice) noise(seconds float64) wave {
	w := silence(seconds)
	for i := range w {
		w[i] = d.between(-1, 1)
	}
	return w
}

// span is the part of w that starts at a time and lasts so long, or to the end.
func (w wave) span(at, seconds float64) wave {
	return w[min(samples(at), len(w)):min(samples(at+seconds), len(w))]
}

func (w wave) add(other wave, gain float64) wave {
	for i := range min(len(w), len(other)) {
		w[i] += other[i] * gain
	}
	return w
}

// shape multiplies w by a slow curve of time.
func (w wave) shape(curve func(t float64) float64) wave {
	const stride = 32 // samples between the points at which it is worked out
	for start, from := 0, curve(0); start < len(w); start += stride {
		to := curve(float64(start+stride) / Rate)
		for i := range min(stride, len(w)-start) {
			w[start+i] *= from + (to-from)*float64(i)/stride
		}
		from = to
	}
	return w
}

// mode is one way in which a struck thing rings.
type mode struct{ pitch, gain, decay float64 } // decay: seconds to fall by 1/e

// strike adds ringing that swells over the attack.
func (w wave) strike(at, attack float64, modes ...mode) {
	const inaudible = 9 // decays
	for _, m := range modes {
		turn := cmplx.Exp(complex(-1/(m.decay*Rate), 2*math.Pi*m.pitch/Rate))
		phasor, ringing := complex(m.gain, 0), w.span(at, inaudible*m.decay)
		for i := range ringing {
			ringing[i] += imag(phasor) * ease(float64(i)/(attack*Rate))
			phasor *= turn
		}
	}
}

// note is a whistle that glides between two pitches, with a trill.
type note struct{ at, seconds, from, to, gain, trill float64 }

func (w wave) sing(overtone float64, notes ...note) wave {
	const trillRate = 38
	for _, n := range notes {
		phase, sung := 0.0, w.span(n.at, n.seconds)
		for i := range sung {
			done := float64(i) / float64(len(sung))
			pitch := n.from + (n.to-n.from)*ease(done) + n.trill*math.Sin(2*math.Pi*trillRate*float64(i)/Rate)
			phase += 2 * math.Pi * pitch / Rate
			sung[i] += n.gain * ease(4*done) * ease(3*(1-done)) * (math.Sin(phase) + overtone*math.Sin(2*phase))
		}
	}
	return w
}

// ease rises smoothly from 0 to 1, and stays there.
func ease(x float64) float64 {
	x = min(max(x, 0), 1)
	return x * x * (3 - 2*x)
}

// band and low are a state-variable filter's two outputs.
func (w wave) band(pitch, q float64) wave { return w.filter(pitch, q, 1/q, 0) }
func (w wave) low(pitch float64) wave     { return w.filter(pitch, math.Sqrt2/2, 0, 1) }

func (w wave) filter(pitch, q, bandGain, lowGain float64) wave {
	g := math.Tan(math.Pi * pitch / Rate)
	scale := 1 / (1 + g*(g+1/q))
	out := make(wave, len(w))
	var s1, s2 float64
	for i, x := range w {
		band := scale * (s1 + g*(x-s2))
		low := s2 + g*band
		s1, s2 = 2*band-s1, 2*low-s2
		out[i] = bandGain*band + lowGain*low
	}
	return out
}

// room adds the echoes of a hall.
func (w wave) room(wet float64) wave {
	const decay = 0.18
	dull := w.low(3000)
	for _, delay := range []float64{0.0297, 0.0371, 0.0411, 0.0533, 0.0677} {
		lag, feedback := samples(delay), math.Exp(-delay/decay)
		echo := make(wave, len(w))
		for i := lag; i < len(w); i++ {
			echo[i] = (dull[i-lag] + echo[i-lag]) * feedback
		}
		w.add(echo, wet)
	}
	return w
}

// ended fades the last fifth of w to nothing.
func (w wave) ended() wave {
	length := float64(len(w)) / Rate
	return w.shape(func(t float64) float64 { return ease(5 * (1 - t/length)) })
}

// looped blends w's end into its start at even power, and drops the end.
func (w wave) looped() wave {
	overlap := samples(0.5)
	length := len(w) - overlap
	for i := range overlap {
		rise, fall := math.Sincos(math.Pi / 2 * float64(i) / float64(overlap))
		w[i] = w[i]*rise + w[length+i]*fall
	}
	return w[:length]
}
