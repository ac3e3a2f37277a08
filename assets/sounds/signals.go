package sounds

import (
	"math"
	"sync"
)

// The sounds that mean something lie under 2 kHz, where old ears still hear well.

func praise() wave       { return chime(1.6, 0.11, 0.25, 523.25, 659.26, 783.99, 1046.5).ended() }
func announcement() wave { return chime(3, 0.5, 0.45, 659.26, 523.25, 392).room(0.15).ended() }

// chime strikes soft bars in turn.
func chime(seconds, gap, decay float64, pitches ...float64) wave {
	w := silence(seconds)
	for i, pitch := range pitches {
		w.strike(float64(i)*gap, 0.008, mode{pitch, 1, decay}, mode{2 * pitch, 0.2, decay / 2}, mode{4 * pitch, 0.06, decay / 5})
	}
	return w
}

func beep() wave {
	return silence(0.7).sing(0.1, note{seconds: 0.13, from: 1850, to: 1850, gain: 1}).room(0.06).ended()
}

// bell has a church bell's partials: hum, prime, minor third, fifth, nominal
// and above. Each is a close pair, which beats.
func bell() wave {
	const prime = 294
	w := silence(7)
	for i, m := range []mode{
		{0.5, 0.5, 2.8}, {1, 0.6, 1.7}, {1.19, 0.7, 1.3}, {1.5, 0.2, 0.9}, {2, 1, 1},
		{2.51, 0.2, 0.5}, {2.99, 0.45, 0.45}, {4.13, 0.25, 0.28}, {5.4, 0.12, 0.16}, {6.8, 0.06, 0.1},
	} {
		w.strike(0, 0.004, mode{m.pitch * prime, m.gain, m.decay}, mode{m.pitch*prime + 0.7 + 0.3*float64(i), m.gain / 3, m.decay})
	}
	return w.ended()
}

// WalkSignal is the beeping of a green figure, to be looped. The first call makes it.
// It is no Sound, since the length of All is part of its type.
var WalkSignal = sync.OnceValue(func() *Clip {
	return &Clip{Samples: Level(walkSignal(), Rate, -27), Rate: Rate, Near: 5, Reach: 30}
})

// walkSignal beeps four times a second. Its seam is in the middle of a beep.
func walkSignal() wave {
	const pitch, period, length = 880, 0.25, 0.14 // a whole number of cycles fills the period
	w := silence(period)
	for i := range w {
		t := float64(i) / Rate
		phase := 2 * math.Pi * pitch * t
		w[i] = (math.Cos(phase) + 0.3*math.Cos(2*phase)) * ease((length/2-min(t, period-t))/0.015)
	}
	return w
}
