package sim

import (
	"math"

	"pedal/behaviour/assist"
	"pedal/device/action"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// Assisted is what steering assistance did in a step.
type Assisted uint8

const (
	Unassisted Assisted = iota
	Helped
	AssistFailed // its advice was not a number, so it is off
)

// InterventionGap is the steps without help that part one intervention from the next.
const InterventionGap = Rate / 2

// assistance comes between the rider's hands and the bicycle.
type assistance struct {
	*assist.Assistant
	ground assist.Ground
}

const (
	mostDiscs = 32
	creeping  = 0.8 // m/s: assistance slows a rider, and never holds them
)

func newAssistance(assistant *assist.Assistant, g *grid.Grid) assistance {
	return assistance{assistant, assist.Ground{Grid: g, Discs: make([]assist.Disc, 0, mostDiscs)}}
}

// Motion is a bicycle as an assistant sees it, with its handlebar held as in the input.
func (b Body) Motion(in *action.State) assist.Motion {
	return assist.Motion{At: b.At, Heading: b.Heading, Speed: b.Speed, Bend: curvature(sane(in.Steer, -1, 1))}
}

// steer changes a copy of the rider's controls.
func (a *assistance) steer(b *bicycle, in action.State) (action.State, Assisted) {
	m := b.Motion(&in)
	a.ground.Discs = b.life.discsNear(a.ground.Discs[:0], b.At)
	// Where two levels join, the grid of one shows a wall that is not there.
	help := a.Step(&a.ground, m, math.Abs(in.Steer) >= firmSteering || b.road.joinAhead(b.Body), Step)
	if junction := b.road.junctionAt(b.At.Add(geom.Forward(b.Heading).Scale(b.Speed)).On(b.At.Level)); junction != nil {
		if !sameExit(junction, b.Heading, b.Heading+help.Bend*b.Speed) {
			help.Bend = 0 // the choice of way is the rider's alone
		}
	}
	switch {
	case a.Failed:
		return in, AssistFailed
	case help == assist.Help{}:
		return in, Unassisted
	}
	if help.Bend != 0 {
		in.Steer = handlebarFor(m.Bend + help.Bend)
	}
	if b.Speed > creeping {
		in.Brake = max(in.Brake, help.Slow)
	}
	return in, Helped
}

// joinAhead reports whether the way changes level in the next few metres.
func (r *road) joinAhead(b Body) bool {
	const sight = 6 // metres
	forward := geom.Forward(b.Heading)
	return r.mayChangeLevel(b.At) || r.run(b.At, forward, sight) > r.runOnLevel(b.At, forward, sight)
}

// discsNear lists the nearest people and cars, as many as fit.
func (l *life) discsNear(discs []assist.Disc, at geom.Pos) []assist.Disc {
	if l == nil {
		return discs
	}
	const sight = 7 // metres
	l.near = l.bodies.Near(l.near[:0], at, sight)
	for _, id := range l.near {
		if id != l.discs[0] && id != l.discs[1] && len(discs) < cap(discs) {
			discs = append(discs, assist.Disc{At: l.bodies.Pos(id).Vec, Radius: l.bodies.Body(id).Radius})
		}
	}
	return discs
}
