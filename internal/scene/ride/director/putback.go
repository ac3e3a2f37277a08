package director

import (
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/sim"
	"pedal/internal/therapy"
)

// putBack carries a lost rider to the route, behind the calm view. The ride
// stays paused until the operator goes on, and the help counts as a hint.
type putBack struct {
	leftAt float64 // metres along the route at which they were last on it
	steps  int     // until the view has faded; 0 when none is under way
	jumped bool    // since the last sample
}

func (r *Director) beginPutBack() {
	const fadeSteps = sim.Rate * 6 / 10
	if r.MayHelp() && r.stage.State == riding && r.putBack.steps == 0 {
		r.putBack.steps = fadeSteps
	}
}

func (r *Director) carryBack() {
	const (
		runUp = 12 // metres before where they left the route, so that they meet the choice again
		ahead = 4  // metres
	)
	p := &r.putBack
	if p.steps == 0 {
		return
	}
	p.steps--
	if p.steps > 0 {
		return
	}
	along := p.leftAt
	if r.Progress.follower.Off > 0 {
		along = max(along-runUp, 0)
	}
	r.input.Carry = ridesim.Carry{Now: true, To: r.Route.At(along), Heading: r.Route.Heading(along, along+ahead)}
	p.jumped = true
	r.Note(therapy.Event{Kind: scoring.Hinted, Detail: string(PutBack)})
}
