package avoid

import (
	"math"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
)

const (
	comfort      = 0.03 // metres that bodies try to keep between them
	drivenMargin = 0.15 // metres more from a driven body, which may swerve
	partingTime  = 0.15 // seconds in which bodies that are too close move apart
	wallHorizon  = 0.35 // seconds: a body may head for a wall until it is this near
	lowerShare   = 0.85 // of the avoiding, done by the body of lower priority
	sideBias     = 0.1  // metres a second of sideways speed by which the customary side wins a tie
	shortSight   = 0.6  // share of the horizon that a hindered body gives up, so that dense crowds keep moving

	firstLoosening = 0.1 // metres a second
	firmness       = 0.1 // rate at which the limits set by prominent bodies loosen
)

// halfPlane allows the velocities v with normal·v ≥ least.
type halfPlane struct {
	normal geom.Vec // unit
	least  float64
}

// lookAhead plans a body's velocity for the next interval seconds.
func (c *Crowd) lookAhead(a *agent, interval float64) {
	a.stale = false
	threats := c.survey(a, a.wish.Add(a.courtesy), interval)
	a.faceCount = len(c.walls.facing(c.faces[a.id][:0], a.pos, a.Radius+a.MaxSpeed*greater(wallHorizon, interval)))
	wish := c.mindManners(a, len(threats) > 0, interval)
	a.plan = c.solve(a, wish, c.facesOf(a), threats, false)
}

// Advise is the velocity nearest to wish that keeps a body, usually a driven
// one, clear of walls and of others, even if none of them makes way. It moves
// nothing.
func (c *Crowd) Advise(id ID, wish geom.Vec) geom.Vec {
	if !wish.Finite() || !c.live(id) {
		return geom.Vec{}
	}
	c.reindex()
	a := c.agent(id)
	var store [maxFaces]halfPlane
	faces := c.walls.facing(store[:0], a.pos, a.Radius+a.MaxSpeed*wallHorizon)
	return c.solve(a, wish, faces, c.survey(a, wish, c.options.Interval), true)
}

// solve finds the velocity nearest to wish that walls and neighbours allow.
func (c *Crowd) solve(a *agent, wish geom.Vec, faces []halfPlane, threats []int32, alone bool) geom.Vec {
	limits := c.limits[:0]
	for _, face := range faces {
		limits = append(limits, halfPlane{face.normal, -a.gapTo(face) / wallHorizon})
	}
	firm := len(limits)
	for _, entry := range threats {
		if !c.index.bodies[entry].prominent {
			break
		}
		firm++
	}
	limits = limits[:len(faces)+len(threats)]
	c.fence(limits[len(faces):], a, threats, alone)
	return closest(wish, a.MaxSpeed, limits, len(faces), firm)
}

// fence gives a limit for each threat. Its line is the nearest edge of the
// velocity obstacle, the cone of closing velocities that bring the two bodies
// together before the horizon, moved by this body's share of the avoiding.
func (c *Crowd) fence(limits []halfPlane, a *agent, threats []int32, alone bool) {
	p, perNear := shifted(a.pos), a.perHorizon(c.options.Horizon)
	for i, entry := range threats {
		b, offset := &c.index.bodies[entry], c.index.places[entry].Sub(p)
		share, apart, perHorizon := 0.5, a.Radius+b.radius+comfort, perNear
		if b.prominent {
			perHorizon = 1 / c.options.Horizon
		}
		switch {
		case b.driven:
			share, apart = 1, apart+drivenMargin*lesser(b.velocity.Len(), 1)
		case alone:
			share = 1
		case b.priority > a.Priority:
			share = lowerShare
		case b.priority < a.Priority:
			share = 1 - lowerShare
		}
		distSq := offset.LenSq()
		if distSq <= apart*apart {
			perHorizon = 1 / partingTime
		}
		// Every edge touches the circle at the cone's tip.
		fromTip := a.velocity.Sub(b.velocity).Sub(offset.Scale(perHorizon))
		var normal geom.Vec
		switch along := fromTip.Dot(offset); {
		case distSq == 0:
			normal.X = math.Copysign(1, float64(a.id-b.id)) // any direction will do, if the two agree on it
		case distSq <= apart*apart:
			normal = offset.Scale(-1 / math.Sqrt(distSq))
		default:
			// Working out both the tip's normal and a leg's costs less than a branch that cannot be predicted.
			tipSq := fromTip.LenSq()
			leg := math.Copysign(math.Sqrt(distSq-apart*apart), offset.Cross(fromTip)+c.side*sideBias*math.Sqrt(distSq))
			normals := [2]geom.Vec{offset.Left().Scale(leg).Sub(offset.Scale(apart)).Scale(1 / distSq), fromTip.Scale(1 / math.Sqrt(tipSq))}
			normal = normals[oneIf(along*math.Abs(along) < -apart*apart*tipSq)]
		}
		limits[i] = halfPlane{normal, normal.Dot(a.velocity) + share*(apart*perHorizon-normal.Dot(fromTip))}
	}
}

// perHorizon is one over the seconds that a body looks ahead among ordinary neighbours.
func (a *agent) perHorizon(horizon float64) float64 {
	return 1 / (horizon * (1 - shortSight*a.hindrance))
}

// closest solves the linear program: the velocity nearest to wish, no faster
// than top, within the limits. In a crush they contradict each other, and then
// they loosen until they do not: those before fixed never, and those before firm slowly.
func closest(wish geom.Vec, top float64, limits []halfPlane, fixed, firm int) geom.Vec {
	best, loosen := spatial.AtMost(wish, top), firstLoosening
	for i := 0; i < len(limits); i++ {
		if limits[i].normal.Dot(best) >= limits[i].least {
			continue
		}
		v, ok := closestOnEdge(wish, top, limits[i], limits[:i])
		switch {
		case ok:
			best = v
		case i < fixed:
			limits[i].least = -top // it contradicts a more pressing one
		default:
			for j := fixed; j < len(limits); j++ {
				if j < firm {
					limits[j].least -= loosen * firmness
				} else {
					limits[j].least -= loosen
				}
			}
			best, loosen, i = spatial.AtMost(wish, top), 2*loosen, -1
		}
	}
	return best
}

func closestOnEdge(wish geom.Vec, top float64, edge halfPlane, others []halfPlane) (geom.Vec, bool) {
	const parallel, rounding = 1e-9, 1e-6
	chordSq := top*top - edge.least*edge.least
	if chordSq < 0 {
		return geom.Vec{}, false
	}
	foot, along := edge.normal.Scale(edge.least), edge.normal.Left()
	high := math.Sqrt(chordSq)
	// The high end is kept negated, so that either is cut back without a branch.
	ends := [2]float64{-high, -high}
	for _, other := range others {
		rate, short := other.normal.Dot(along), other.least-other.normal.Dot(foot)
		if steep := math.Abs(rate); steep > parallel {
			end := &ends[oneIf(rate < 0)]
			*end = max(*end, short/steep)
		} else if short > parallel {
			return geom.Vec{}, false
		}
	}
	low, high := ends[0], -ends[1]
	return foot.Add(along.Scale(geom.Clamp(wish.Dot(along), low, high))), low <= high+rounding
}
