package sim

import (
	"math"

	"pedal/behaviour/assist"
	"pedal/behaviour/shopper"
	"pedal/device/action"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
	"pedal/world/market"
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
	discSight = 7   // metres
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
	help := a.Step(&a.ground, m, math.Abs(in.Steer) >= firmSteering || b.road.joinAhead(b.Body) || b.road.choosing(b.Body), Step)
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

// choosing reports whether the rider is at a junction, or a second short of
// one. There, even a touch of the brake can change which way they leave by.
func (r *road) choosing(b Body) bool {
	return r.junctionAt(b.At) != nil || r.junctionAt(b.At.Add(geom.Forward(b.Heading).Scale(b.Speed)).On(b.At.Level)) != nil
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
	l.near = l.bodies.Near(l.near[:0], at, discSight)
	for _, id := range l.near {
		if id != l.discs[0] && id != l.discs[1] && len(discs) < cap(discs) {
			discs = append(discs, assist.Disc{At: l.bodies.Pos(id).Vec, Radius: l.bodies.Body(id).Radius})
		}
	}
	return discs
}

// guided is a walker's velocity once assistance has had its say. Whoever turns, backs away or queues means to.
func (v *visitor) guided(at, velocity geom.Vec, in *Input) geom.Vec {
	a := &v.assistance
	if a.Assistant == nil {
		return velocity
	}
	a.ground.Discs = shoppersNear(a.ground.Discs[:0], v.show, at)
	guided := a.Walk(&a.ground, at.On(0), velocity, math.Abs(in.Turn) >= firmSteering || v.speed < 0 || v.Queue.Lane >= 0 || v.Queue.Turn, Step)
	if a.Failed {
		v.assisted = AssistFailed
	} else if guided != velocity {
		v.assisted = Helped
	}
	return guided
}

// shoppersNear lists other people and their carts. In a crush the farthest are left out.
func shoppersNear(discs []assist.Disc, show *shopper.Show, at geom.Vec) []assist.Disc {
	const cartRadius = 0.3 // metres, about each of two points
	for sight, crowded := float64(discSight), true; crowded; sight /= 2 {
		discs, crowded = discs[:0], false
		add := func(p geom.Vec, radius float64) {
			if p.Sub(at).LenSq() < sight*sight {
				if crowded = len(discs) == cap(discs); !crowded {
					discs = append(discs, assist.Disc{At: p, Radius: radius})
				}
			}
		}
		for who := range show.People {
			if person := &show.People[who]; person.Present && who != int(shopper.ThePatient) {
				add(person.At, shopper.BodyRadius)
			}
		}
		for who := range show.Carts {
			if cart := &show.Carts[who]; cart.Present && who != int(shopper.ThePatient) {
				add(cart.Point(0, cartRadius), cartRadius)
				add(cart.Point(0, market.CartLength-cartRadius), cartRadius)
			}
		}
	}
	return discs
}
