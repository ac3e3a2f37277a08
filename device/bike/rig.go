package bike

// lineInterval is the time between the board's lines, in seconds.
const lineInterval = 0.02

// interpreter turns a port's bytes into reports.
type interpreter interface {
	// feed takes the next byte, and returns a report if it completes one.
	feed(b byte) (Report, bool)
}

func (o Options) interpreter() interpreter {
	if o.Format == Firmware {
		return newRig(o)
	}
	return newPlainRig(o)
}

// rig follows our firmware's readings: the wheel, the handlebar and the switches.
// It keeps time by the board's clock, so a late line does no harm.
type rig struct {
	decoder decoder
	wheel   wheel
	pot     pot
	last    reading
	started bool
	pulses  int
}

func newRig(o Options) *rig { return &rig{wheel: wheel{stride: o.stride()}, pot: newPot(o.Handlebar)} }

func (r *rig) feed(b byte) (Report, bool) {
	if next, ok := r.decoder.feed(b); ok {
		return r.take(next), true
	}
	return Report{}, false
}

func (r *rig) take(next reading) Report {
	// Unsigned differences are right across a wrap, and huge after a reset.
	seconds := float64(next.clock-r.last.clock) / 1000
	pulses := int(next.pulses - r.last.pulses)
	possible := fastest*(seconds+lineInterval)/r.wheel.stride + 2
	if !r.started || seconds > silence.Seconds() || float64(pulses) > possible {
		// The counters say nothing of how far the wheel went. Start from rest.
		r.wheel, r.pot = wheel{stride: r.wheel.stride}, newPot(r.pot.calibration)
		seconds, pulses = 0, 0
	}
	r.wheel.advance(seconds, pulses > 0, float64(next.period)/1e6)
	r.pot.advance(seconds, next.steer)
	r.started, r.last, r.pulses = true, next, r.pulses+pulses

	report := Report{
		Speed: r.wheel.speed, Steer: r.pot.steer, Button: next.button, SteeringBroken: r.pot.broken,
		Handlebar: float64(next.steer), Pulses: r.pulses,
	}
	if next.brake {
		report.Brake = 1
	}
	return report
}
