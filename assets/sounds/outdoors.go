package sounds

import "math"

func blackbird() wave {
	return silence(2.2).sing(0.06,
		note{0, 0.2, 1750, 2150, 0.7, 0}, note{0.25, 0.13, 2500, 2350, 1, 0}, note{0.42, 0.26, 1950, 1600, 0.9, 30},
		note{0.76, 0.12, 2100, 2800, 0.8, 0}, note{0.93, 0.3, 2450, 2250, 1, 140}, note{1.3, 0.22, 3700, 4300, 0.3, 380},
	).room(0.03).ended()
}

func tit() wave {
	w := silence(1.9)
	for i := range 4 {
		at := 0.33 * float64(i)
		w.sing(0.03, note{at, 0.09, 4500, 4300, 0.7, 0}, note{at + 0.13, 0.14, 3350, 3200, 1, 0})
	}
	return w.room(0.03).ended()
}

func dove() wave {
	w := silence(3.4)
	for _, at := range []float64{0, 1.45} {
		w.sing(0.12, note{at, 0.22, 500, 545, 0.8, 4}, note{at + 0.3, 0.5, 560, 510, 1, 6}, note{at + 0.93, 0.2, 500, 460, 0.6, 4})
	}
	return w.ended()
}

// swell is a slow curve about 1 that seems not to repeat.
func swell(depth, rate float64) func(float64) float64 {
	return func(t float64) float64 {
		phase := 2 * math.Pi * rate * t
		return 1 + depth*(math.Sin(phase)+math.Sin(0.43*phase+1)+math.Sin(1.71*phase+2))/3
	}
}

func wind() wave {
	d := seeded(Wind)
	leaves := d.noise(14).band(2400, 0.7).low(5000).shape(swell(1, 0.19))
	return d.noise(14).band(280, 0.6).low(900).shape(swell(0.7, 0.16)).add(leaves, 0.06).looped()
}

// tyres roll at 3 m/s, at which a wheel turns about 1.4 times a second.
func tyres() wave {
	d := seeded(Tyres)
	w := d.noise(5.5).band(210, 1).add(d.noise(5.5).band(950, 0.9).low(3000), 0.35)
	return w.shape(func(t float64) float64 { return 1 + 0.1*math.Sin(2*math.Pi*1.4*t) }).looped()
}

// bubbles are what is heard of water: each rings briefly, and rises in pitch.
func (d dice) bubbles(seconds, perSecond, lowest, highest float64) wave {
	w := silence(seconds)
	for range int(seconds * perSecond) {
		pitch := lowest * math.Pow(highest/lowest, d.Float64())
		w.sing(0, note{at: d.between(0, seconds), seconds: d.between(12, 26) / pitch, from: pitch, to: 1.3 * pitch, gain: math.Pow(d.Float64(), 3)})
	}
	return w
}

func water() wave {
	d := seeded(Water)
	return d.bubbles(8, 70, 320, 1700).add(d.noise(8).band(600, 0.5).low(2500), 1).shape(swell(0.5, 0.5)).looped()
}

func fountain() wave {
	d := seeded(Fountain)
	return d.bubbles(6, 320, 700, 4500).add(d.noise(6).band(2200, 0.5).low(7000).shape(swell(0.25, 3)), 0.9).looped()
}

// car is a small one at town speed: more tyre than engine.
func car() wave {
	const firing = 46 // whole cycles in the loop's overlap, so that its ends agree
	d := seeded(Car)
	w := d.noise(4.5).band(750, 0.8).low(2500).add(d.noise(4.5).band(130, 1), 1.5)
	for harmonic := 1.0; harmonic <= 7; harmonic++ {
		w.strike(0, 0.01, mode{firing * harmonic, 0.11 / harmonic, 1e3})
	}
	return w.looped()
}
