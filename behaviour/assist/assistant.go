package assist

import (
	"math"

	"pedal/navigation/geom"
)

// Advice is how to steer.
type Advice struct {
	Bend float64 // 1/radius; positive is left
	Slow bool
}

// Adviser says how it would steer for the goal.
type Adviser interface{ Advise(*Situation) Advice }

const (
	// Contact is near if, steered as it is, the body would come within nearRoom of something in nearTime.
	nearRoom = BodyRadius + 0.2 // metres
	nearTime = 0.9              // seconds
	nearBase = 0.4              // metres more, for a body that crawls

	sharpestBend = 1.0 // 1/m
)

func nearReach(speed float64) float64 { return nearBase + nearTime*speed }

// Assistant shares control with one rider, who comes first.
type Assistant struct {
	// Failed says that the adviser gave something that is not a number. It is not asked again.
	Failed bool

	adviser   Adviser
	strength  float64
	memory    Memory
	situation Situation
}

// New makes an assistant that applies a share, 0 to 1, of the change that is needed.
func New(adviser Adviser, strength float64) *Assistant {
	return &Assistant{adviser: adviser, strength: strength}
}

// Help is a change to the rider's controls. The zero value changes nothing.
type Help struct {
	Bend float64 // to add
	Slow float64 // 0 to 1: how much of the speed to give up
}

// Step is called every step of dt seconds. With firm, the rider is steering
// with a will, and is left alone.
func (a *Assistant) Step(ground *Ground, m Motion, firm bool, dt float64) Help {
	// The goal is where the rider is pointing, so no route can enter into it.
	a.memory.Add(Glance{m.At, m.Heading, m.along(GoalDistance(m.Speed)).Vec})
	reach := nearReach(m.Speed)
	if firm || a.Failed || m.Speed <= 0 || ground.free(m, nearRoom, reach) >= reach {
		return Help{}
	}
	a.situation = Situation{m, ground, a.memory.Glances(dt)}
	advice := a.adviser.Advise(&a.situation)
	if a.Failed = math.IsNaN(advice.Bend) || math.IsInf(advice.Bend, 0); a.Failed {
		return Help{}
	}

	// The least part of the advice that is enough.
	const parts = 4
	change, tried := geom.Clamp(advice.Bend, -sharpestBend, sharpestBend)-m.Bend, m
	for part := 1.0; part <= parts; part++ {
		tried.Bend = m.Bend + change*part/parts
		if ground.free(tried, nearRoom, reach) >= reach {
			break
		}
	}
	help := Help{Bend: (tried.Bend - m.Bend) * a.strength}
	if advice.Slow {
		help.Slow = a.strength
	}
	return help
}

// Walk is Step for someone on foot, who goes where they look while a button is
// held. It changes their velocity, and so never their view.
func (a *Assistant) Walk(ground *Ground, at geom.Pos, velocity geom.Vec, firm bool, dt float64) geom.Vec {
	const mostSlowing, widestStep = 0.5, 40 * geom.Degree
	m := Motion{At: at, Heading: velocity.Heading(), Speed: velocity.Len()}
	help := a.Step(ground, m, firm, dt)
	if help == (Help{}) {
		return velocity
	}
	// A walker needs no turning circle, and so faces at once the way that the arc would end.
	aside, reach := geom.Clamp(help.Bend*nearReach(m.Speed), -widestStep, widestStep), nearReach(m.Speed)
	m.Heading += math.Copysign(widestStep, aside)
	if ground.free(m, BodyRadius, reach) < reach {
		return velocity // there is no way round, so they mean to walk up to it
	}
	return velocity.Rotate(aside).Scale(1 - mostSlowing*help.Slow)
}
