package avoid

import (
	"math"

	"pedal/navigation/geom"
)

const (
	comfort      = 0.04 // metres that bodies try to keep between them
	drivenMargin = 0.15 // metres more from a driven body, which may swerve
	partingTime  = 0.25 // seconds in which bodies that are too close move apart
	wallHorizon  = 0.35 // seconds: a body may head for a wall until it is this near
	lowerShare   = 0.85 // of the avoiding, done by the body of lower priority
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
	neighbours := c.findNeighbours(id, interval)
	a.faces = c.walls.facing(a.faceStore[:0], a.pos, a.Radius+a.MaxSpeed*max(wallHorizon, interval))
	a.watch(neighbours, (a.MaxSpeed+c.index.fastest)*interval, interval)
	wish := c.mindManners(id, neighbours, interval)
	a.plan = closest(wish, a.MaxSpeed, c.limitsOn(id, a.faces, neighbours, false))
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
	return closest(wish, a.MaxSpeed, c.limitsOn(id, faces, c.findNeighbours(id, c.options.Interval), true))
}

// limitsOn lists what walls and neighbours ask of a body's velocity, most pressing first.
func (c *Crowd) limitsOn(id ID, faces []halfPlane, neighbours []neighbour, alone bool) []halfPlane {
	a, limits := &c.agents[id], c.limits[:0]
	for _, face := range faces {
		limits = append(limits, halfPlane{face.normal, -a.gapTo(face) / wallHorizon})
	}
	perHorizon := 1 / c.options.Horizon
	for _, b := range neighbours {
		share, apart := 0.5, a.Radius+b.radius+comfort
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
		if b.offset == (geom.Vec{}) {
			b.offset.X = 1e-9 * float64(b.id-id) // any direction will do, if the two agree on it
		}
		normal, change := escape(b.offset, a.velocity.Sub(b.velocity), apart, perHorizon)
		limits = append(limits, halfPlane{normal, normal.Dot(a.velocity) + share*change})
	}
	return limits
}

// escape finds the nearest edge of the velocity obstacle: the cone of closing
// velocities that bring two bodies within apart before the horizon. It gives
// the edge's outward normal, and how far inside closing is.
func escape(offset, closing geom.Vec, apart, perHorizon float64) (normal geom.Vec, depth float64) {
	distSq := offset.LenSq()
	legSq := distSq - apart*apart
	if legSq <= 0 {
		dist := math.Sqrt(distSq)
		normal = offset.Scale(-1 / dist)
		return normal, (apart-dist)*(1/partingTime) - normal.Dot(closing)
	}
	fromTip := closing.Sub(offset.Scale(perHorizon))
	if along := fromTip.Dot(offset); along*math.Abs(along) < -apart*apart*fromTip.LenSq() {
		length := fromTip.Len()
		return fromTip.Scale(1 / length), apart*perHorizon - length
	}
	leg := math.Copysign(math.Sqrt(legSq), offset.Cross(fromTip))
	normal = offset.Left().Scale(leg).Sub(offset.Scale(apart)).Scale(1 / distSq)
	return normal, -normal.Dot(closing)
}

// closest solves the linear program: the velocity nearest to wish, no faster
// than top, within the limits. A limit that contradicts those before it is
// dropped, so a body in a crush keeps moving and leaves safety to its guard.
func closest(wish geom.Vec, top float64, limits []halfPlane) geom.Vec {
	best := atMost(wish, top)
	for i := range limits {
		if limits[i].normal.Dot(best) >= limits[i].least {
			continue
		}
		if v, ok := closestOnEdge(wish, top, limits[i], limits[:i]); ok {
			best = v
			continue
		}
		limits[i].least = -MaxSpeed
	}
	return best
}

func closestOnEdge(wish geom.Vec, top float64, edge halfPlane, others []halfPlane) (geom.Vec, bool) {
	const parallel = 1e-9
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
		if low > high {
			return geom.Vec{}, false
		}
	}
	return foot.Add(along.Scale(geom.Clamp(wish.Dot(along), low, high))), true
}

func atMost(v geom.Vec, length float64) geom.Vec {
	if v.LenSq() > length*length {
		return v.Scale(length / v.Len())
	}
	return v
}
