package therapy

import (
	"cmp"
	"fmt"

	"pedal/internal/sim"
)

// Assist is a kind of steering assistance.
type Assist string

const (
	NoAssist  Assist = "off"
	Learned   Assist = "learned"
	Geometric Assist = "geometric"

	// usualAssist is the one that measures better, and is used when only a strength is set.
	usualAssist = Learned
)

// Assistance is the kind and the strength that the settings come to.
func (s Settings) Assistance() (Assist, float64) {
	if s.Assist == NoAssist || s.Assist == "" && s.AssistStrength == 0 {
		return NoAssist, 0
	}
	return cmp.Or(s.Assist, usualAssist), cmp.Or(s.AssistStrength, 1)
}

// SetAssistance changes the kind, the strength or both; nil leaves one be. A
// strength of 0 turns assistance off, and any other turns it on unless the kind says off.
func (s *Settings) SetAssistance(kind *Assist, strength *float64) {
	if strength != nil {
		s.AssistStrength = *strength
		if s.Assist == NoAssist {
			s.Assist = ""
		}
	}
	if kind != nil {
		s.Assist = *kind
	}
	if strength != nil && *strength == 0 && (s.Assist == Learned || s.Assist == Geometric) {
		s.Assist = NoAssist
	}
}

func (s Settings) checkAssistance() error {
	if s.Assist != "" && s.Assist != NoAssist && s.Assist != Learned && s.Assist != Geometric {
		return fmt.Errorf("the assistance is %q: set it to %s, %s or %s", s.Assist, NoAssist, Learned, Geometric)
	}
	if !(s.AssistStrength >= 0 && s.AssistStrength <= 1) {
		return fmt.Errorf("the strength of assistance is %g: set it between 0 and 1", s.AssistStrength)
	}
	return nil
}

// AssistFailure is for the operator.
const AssistFailure = "Steering assistance gave nonsense, and is now off. Afterwards, run 'pedal assist train' or delete its model."

// interventions turns the steps in which assistance acted into events.
type interventions struct {
	steps  int // in which it has acted, in this intervention
	quiet  int // since it last did
	failed bool
}

// note takes one step, and returns an event if there is one to log.
func (n *interventions) note(did sim.Assisted) (Event, bool) {
	n.quiet++
	switch {
	case did == sim.Helped:
		n.steps, n.quiet = n.steps+1, 0
	case did == sim.AssistFailed && !n.failed:
		n.failed = true
		return Event{Kind: AssistOff}, true
	case n.quiet >= sim.InterventionGap:
		return n.flush()
	}
	return Event{}, false
}

// flush ends the intervention that is under way, if one is.
func (n *interventions) flush() (Event, bool) {
	steps := n.steps
	n.steps = 0
	return Event{Kind: Assisted, Value: float64(steps) * sim.Step}, steps > 0
}

// DescribeAssistance is the help with steering, as the records word it.
func (s Settings) DescribeAssistance() string {
	kind, strength := s.Assistance()
	if strength > 0 && strength < 1 {
		return fmt.Sprintf("%s at %.0f%%", kind, 100*strength)
	}
	return string(kind)
}
