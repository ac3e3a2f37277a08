package avoid

import (
	"math"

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
func (c *Crowd) lookAhead(id ID, interval float64) {
	a := &c.agents[id]
	a.stale = false
	threats := c.survey(id, a.wish.Add(a.courtesy), interval)
	a.faces = c.walls.facing(a.faceStore[:0], a.pos, a.Radius+a.MaxSpeed*greater(wallHorizon, interval))
	wish := c.mindManners(id, len(threats) > 0, interval)
	a.plan = c.solve(id, wish, a.faces, threats, false)
}

// Advise is the velocity nearest to wish that keeps a body, usually a driven
// one, clear of walls and of others, even if none of them makes way. It moves
// nothing.
func (c *Crowd) Advise(id ID, wish geom.Vec) geom.Vec {
	if !wish.Finite() {
		return geom.Vec{}
	}
	c.reindex()
	a := &c.agents[id]
	var store [maxFaces]halfPlane
	faces := c.walls.facing(store[:0], a.pos, a.Radius+a.MaxSpeed*wallHorizon)
	return c.solve(id, wish, faces, c.survey(id, wish, c.options.Interval), true)
}

// solve finds the velocity nearest to wish that walls and neighbours allow.
func (c *Crowd) solve(id ID, wish geom.Vec, faces []halfPlane, threats []int32, alone bool) geom.Vec {
	a, limits := &c.agents[id], c.limits[:0]
	for _, face := range faces {
		limits = append(limits, halfPlane{face.normal, -a.gapTo(face) / wallHorizon})
	}
	firm, perFar, perNear := len(limits), 1/c.options.Horizon, a.perHorizon(c.options.Horizon)
	p := shifted(a.pos)
	for _, entry := range threats {
		b, offset := &c.index.bodies[entry], c.index.places[entry].Sub(p)
		share, apart, perHorizon := 0.5, a.Radius+b.radius+comfort, perNear
		if b.prominent {
			firm, perHorizon = firm+1, perFar
		}
		switch {
		case b.driven:
			share, apart = 1, apart+drivenMargin*min(b.velocity.Len(), 1)
		case alone:
			share = 1
		case b.priority > a.Priority:
			share = lowerShare
		case b.priority < a.Priority:
			share = 1 - lowerShare
		}
		if offset == (geom.Vec{}) {
			offset.X = 1e-9 * float64(b.id-id) // any direction will do, if the two agree on it
		}
		normal, change := escape(offset, a.velocity.Sub(b.velocity), apart, perHorizon, c.side*sideBias)
		limits = append(limits, halfPlane{normal, normal.Dot(a.velocity) + share*change})
	}
	return closest(wish, a.MaxSpeed, limits, len(faces), firm)
}

// perHorizon is one over the seconds that a body looks ahead among ordinary neighbours.
func (a *agent) perHorizon(horizon float64) float64 {
	return 1 / (horizon * (1 - shortSight*a.hindrance))
}

// escape finds the nearest edge of the velocity obstacle: the cone of closing
// velocities that bring two bodies within apart before the horizon. It gives
// the edge's outward normal, and how far inside closing is. A positive bias, in
// metres a second, favours the left edge.
func escape(offset, closing geom.Vec, apart, perHorizon, bias float64) (normal geom.Vec, depth float64) {
	distSq := offset.LenSq()
	if distSq <= apart*apart {
		dist := math.Sqrt(distSq)
		normal = offset.Scale(-1 / dist)
		return normal, (apart-dist)*(1/partingTime) - normal.Dot(closing)
	}
	// Every edge touches the cone's round tip. Working out the normals of both
	// the tip and a leg costs less than a branch that cannot be predicted.
	fromTip := closing.Sub(offset.Scale(perHorizon))
	across := offset.Cross(fromTip)
	leg := math.Copysign(math.Sqrt(distSq-apart*apart), across*math.Abs(across)+bias*math.Abs(bias)*distSq)
	normals := [2]geom.Vec{offset.Left().Scale(leg).Sub(offset.Scale(apart)).Scale(1 / distSq), fromTip.Scale(1 / fromTip.Len())}
	along := fromTip.Dot(offset)
	normal = normals[oneIf(along < 0)&oneIf(along*along > apart*apart*fromTip.LenSq())]
	return normal, apart*perHorizon - normal.Dot(fromTip)
}

// closest solves the linear program: the velocity nearest to wish, no faster
// than top, within the limits. In a crush they contradict each other, and then
// they loosen until they do not: those before fixed never, and those before firm slowly.
func closest(wish geom.Vec, top float64, limits []halfPlane, fixed, firm int) geom.Vec {
	best, loosen := atMost(wish, top), firstLoosening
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
			best, loosen, i = atMost(wish, top), 2*loosen, -1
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
	low := -high
	for _, other := range others {
		rate, short := other.normal.Dot(along), other.least-other.normal.Dot(foot)
		// Most limits allow both ends of what is left, and need no division.
		if rate*low >= short-parallel && rate*high >= short-parallel {
			continue
		}
		switch {
		case rate > parallel:
			low = short / rate
		case rate < -parallel:
			high = short / rate
		default:
			return geom.Vec{}, false
		}
		if low > high+rounding {
			return geom.Vec{}, false
		}
	}
	return foot.Add(along.Scale(lesser(greater(wish.Dot(along), low), high))), true
}

func atMost(v geom.Vec, length float64) geom.Vec {
	if v.LenSq() > length*length {
		return v.Scale(length / v.Len())
	}
	return v
}
