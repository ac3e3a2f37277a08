package therapy

import (
	"pedal/device/action"
	"pedal/internal/sim"
)

// putBack carries a lost rider to the route, behind the calm view. The ride
// stays paused until the operator goes on, and the help counts as a hint.
type putBack struct {
	leftAt float64 // metres along the route at which they were last on it
	steps  int     // until the view has faded; 0 when none is under way
	jumped bool    // since the last sample
}

// MayHelp reports whether hints and putting back are allowed: there is a route, and this is no evaluation.
func (r *Ride) MayHelp() bool { return r.brief.Route != nil && r.brief.Phase != Evaluate }

func (r *Ride) carryBack() {
	const (
		fadeSteps = sim.Rate * 6 / 10
		runUp     = 12 // metres before where they left the route, so that they meet the choice again
		ahead     = 4  // metres
	)
	p := &r.putBack
	if r.pressed(action.PutBack) && r.MayHelp() && p.steps == 0 {
		p.steps = fadeSteps
	}
	if p.steps == 0 {
		return
	}
	if r.input.Pressed &^= action.Pause; r.Pause == 0 {
		r.input.Pressed |= action.Pause
	}
	if p.steps--; p.steps == 0 {
		along := p.leftAt
		if r.progress.Off > 0 {
			along = max(along-runUp, 0)
		}
		r.input.Carry = sim.Carry{Now: true, To: r.brief.Route.At(along), Heading: r.brief.Route.Heading(along, along+ahead)}
		p.jumped = true
		r.log(Event{Kind: Hinted, Detail: "put_back"})
	}
}
