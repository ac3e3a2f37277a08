package bike

import "math"

// With one magnet, a frail rider's pulses come four seconds apart, and nothing
// is known between them. So the last speed is held until a pulse is due, sags
// while it is a little late, and is given up soon after.
const (
	slowest = 0.25 // m/s: a pulse later than this pace is the first after a rest
	fastest = 25.0 // m/s: a pulse sooner than this pace is the sensor bouncing

	grace   = 0.25 // of a period: how late an uneven rider's pulse may be
	maxFade = 0.6  // seconds from the end of grace to a standstill; less at speed

	smoothing = 0.3  // seconds: evens out the step at each pulse
	stopping  = 0.08 // seconds: the same, once the wheel is taken to have stopped
	creep     = 0.02 // m/s: below this a stopping wheel has stopped
)

// wheel turns pulses into a smooth speed.
type wheel struct {
	stride float64 // metres for each pulse

	period float64 // seconds between the last two pulses; 0 at rest
	since  float64 // seconds since the last pulse
	speed  float64 // m/s
}

// advance moves on by some seconds. If pulsed, a pulse came in that time, a
// period after the one before it.
func (w *wheel) advance(seconds float64, pulsed bool, period float64) {
	w.since += seconds
	if pulsed {
		switch {
		case period == 0 || period > w.stride/slowest:
			w.period, w.since = 0, 0
		case period > w.stride/fastest:
			w.period, w.since = period, 0
		}
	}
	target, lag := w.estimate(), smoothing
	if target == 0 {
		lag = stopping
	}
	w.speed += (target - w.speed) * (1 - math.Exp(-seconds/lag))
	if target == 0 && w.speed < creep {
		w.speed = 0
	}
}

func (w *wheel) estimate() float64 {
	if w.period == 0 {
		return 0
	}
	// A pulse is seen only in the next line, so it can seem late by one.
	late := max(0, w.since-w.period-lineInterval)
	fade := (late - grace*w.period) / min(w.period, maxFade)
	return w.stride / (w.period + late) * max(0, min(1, 1-fade))
}
