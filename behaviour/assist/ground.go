package assist

import (
	"math"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// Disc is a person, a cart or part of a car.
type Disc struct {
	At     geom.Vec
	Radius float64
}

// Ground is all that can be run into.
type Ground struct {
	Grid  *grid.Grid
	Discs []Disc // near the body, and on its level
}

// Room is the metres from p to the nearest thing, up to most.
func (g *Ground) Room(p geom.Pos, most float64) float64 {
	room := g.Grid.Clearance(p, most)
	for _, disc := range g.Discs {
		room = min(room, disc.At.Dist(p.Vec)-disc.Radius)
	}
	return max(room, 0)
}

// Sees reports whether nothing lies between two points.
func (g *Ground) Sees(a, b geom.Pos) bool {
	for _, disc := range g.Discs {
		if (geom.Segment{A: a.Vec, B: b.Vec}).Dist(disc.At) < disc.Radius {
			return false
		}
	}
	return g.Grid.Sees(a, b)
}

// ray is the metres from p to the first thing in a direction, up to most.
func (g *Ground) ray(p geom.Pos, direction geom.Vec, most float64) float64 {
	for _, disc := range g.Discs {
		to := disc.At.Sub(p.Vec)
		ahead, aside := to.Dot(direction), to.Cross(direction)
		if ahead > 0 && math.Abs(aside) < disc.Radius {
			most = geom.Clamp(ahead-math.Sqrt(disc.Radius*disc.Radius-aside*aside), 0, most)
		}
	}

	// From one cell's side to the next.
	size, cell := g.Grid.Shape().CellSize, g.Grid.CellAt(p)
	inside := p.Sub(g.Grid.Centre(cell).Vec)
	axis := func(speed, offset float64) (step int32, first, each float64) {
		sign := math.Copysign(1, speed)
		each = size / max(math.Abs(speed), 1e-12)
		return int32(sign), (0.5 - sign*offset/size) * each, each
	}
	stepX, nextX, eachX := axis(direction.X, inside.X)
	stepZ, nextZ, eachZ := axis(direction.Z, inside.Z)
	for metres := 0.0; metres < most; {
		if !g.Grid.Open(cell) {
			return metres
		}
		metres = min(nextX, nextZ)
		if nextX < nextZ {
			cell.X, nextX = cell.X+stepX, nextX+eachX
		} else {
			cell.Z, nextZ = cell.Z+stepZ, nextZ+eachZ
		}
	}
	return most
}

// Motion is a body, and how it is being steered.
type Motion struct {
	At      geom.Pos
	Heading float64
	Speed   float64 // m/s
	Bend    float64 // 1/radius; positive is left
}

// along is the point some metres on.
func (m Motion) along(metres float64) geom.Pos {
	return m.At.Add(geom.Forward(m.Heading + m.Bend*metres/2).Scale(metres)).On(m.At.Level)
}

// free is the metres, up to most, that a motion can go on before it has less
// room than wanted. A body that has less already may keep what it has.
func (g *Ground) free(m Motion, wanted, most float64) float64 {
	const shortestStep, ample, give = 0.2, 1.5, 0.03 // metres
	room := g.Room(m.At, ample)
	wanted = max(min(wanted, room-give), give)
	for metres := 0.0; metres < most; {
		metres = min(metres+max(room-wanted, shortestStep), most)
		if room = g.Room(m.along(metres), ample); room < wanted {
			return metres - shortestStep
		}
	}
	return most
}
