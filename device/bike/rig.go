package bike

// lineInterval is the time between the board's lines, in seconds.
const lineInterval = 0.02

// rig follows the board's readings: the wheel, the handlebar and the switches.
// It keeps time by the board's clock, so a late line does no harm.
type rig struct {
	wheel     wheel
	handlebar handlebar
	last      reading
	started   bool
}

func newRig(stride float64) rig {
	return rig{wheel: wheel{stride: stride}, handlebar: centredHandlebar()}
}

// take follows one reading, and reports whether the button went down.
func (r *rig) take(next reading) (pressed bool) {
	// Unsigned differences are right across a wrap, and huge after a reset.
	seconds := float64(next.clock-r.last.clock) / 1000
	pulses := float64(next.pulses - r.last.pulses)
	possible := fastest*(seconds+lineInterval)/r.wheel.stride + 2
	if !r.started || seconds > silence.Seconds() || pulses > possible {
		// The counters say nothing of how far the wheel went. Start from rest.
		*r = newRig(r.wheel.stride)
		r.started, r.last = true, next
		seconds, pulses = 0, 0
	}
	r.wheel.advance(seconds, pulses > 0, float64(next.period)/1e6)
	r.handlebar.advance(seconds, next.steer)
	pressed = next.button && !r.last.button
	r.last = next
	return pressed
}

// sample is what the frame thread needs, small enough for one atomic word.
type sample uint64

const (
	speedUnit = 1e-6        // m/s, in bits 32 to 63
	steerUnit = 1.0 / 32767 // in bits 16 to 31

	braking        sample = 1 << 0
	steeringBroken sample = 1 << 1
)

func (r *rig) sample() sample {
	s := sample(r.wheel.speed/speedUnit)<<32 | sample(uint16(int16(r.handlebar.steer/steerUnit)))<<16
	if r.last.brake {
		s |= braking
	}
	if r.handlebar.broken {
		s |= steeringBroken
	}
	return s
}

func (s sample) speed() float64 { return float64(s>>32) * speedUnit }
func (s sample) steer() float64 { return float64(int16(s>>16)) * steerUnit }
