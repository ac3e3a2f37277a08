package corridor

import (
	"math"

	"pedal/navigation/geom"
)

// slack lets a body through a gap of exactly its own width, whatever the rounding.
const slack = 1e-5 // cells

// nearestWall finds the point of a wall nearest to s, and the point of s nearest
// to that. With none within reach, dist is reach.
func (m *Map) nearestWall(s geom.Segment, level geom.Level, reach float64) (onWall, onSegment geom.Vec, dist float64) {
	dist = reach
	consider := func(w, p geom.Vec) {
		if d := w.Sub(p).LenSq(); d < dist*dist {
			onWall, onSegment, dist = w, p, math.Sqrt(d)
		}
	}
	for z := floor(min(s.A.Z, s.B.Z) - reach); z <= floor(max(s.A.Z, s.B.Z)+reach) && dist > 0; z++ {
		north, south := float64(z), float64(z+1)
		west, east, ok := extentInRows(s, north-dist, south+dist)
		if !ok {
			continue
		}
		x, last := floor(west-dist), floor(east+dist)
		for spans := spansFrom(m.spans[uint8(level)], x, z); x <= last; spans = spans[1:] {
			end, resume := last+1, last+1 // the run of blocked cells from x
			if len(spans) > 0 && spans[0].z == z {
				end, resume = min(end, spans[0].west), spans[0].east
			}
			if box := (geom.Box{Min: geom.V(float64(x), north), Max: geom.V(float64(end), south)}); end > x {
				if from, to, ok := extentInRows(s, north, south); ok && from < box.Max.X && to > box.Min.X {
					return box.Centre(), box.Centre(), 0
				}
				consider(clampTo(box, s.A), s.A)
				if s.A != s.B {
					consider(clampTo(box, s.B), s.B)
					for _, corner := range [4]geom.Vec{box.Min, box.Max, geom.V(box.Min.X, south), geom.V(box.Max.X, north)} {
						p, _ := s.Nearest(corner)
						consider(corner, p)
					}
				}
			}
			if x = resume; x > last {
				break
			}
		}
	}
	return onWall, onSegment, dist
}

// extentInRows is the range of x over the part of s that lies between two values of z.
func extentInRows(s geom.Segment, north, south float64) (west, east float64, ok bool) {
	if max(s.A.Z, s.B.Z) < north || min(s.A.Z, s.B.Z) > south {
		return 0, 0, false
	}
	west, east = s.A.X, s.B.X
	if s.A.Z != s.B.Z {
		slope := (s.B.X - s.A.X) / (s.B.Z - s.A.Z)
		west = s.A.X + (geom.Clamp(s.A.Z, north, south)-s.A.Z)*slope
		east = s.A.X + (geom.Clamp(s.B.Z, north, south)-s.A.Z)*slope
	}
	return min(west, east), max(west, east), true
}

func clampTo(box geom.Box, p geom.Vec) geom.Vec {
	return geom.V(geom.Clamp(p.X, box.Min.X, box.Max.X), geom.Clamp(p.Z, box.Min.Z, box.Max.Z))
}

func (m *Map) clearance(p geom.Pos, reach float64) float64 {
	_, _, dist := m.nearestWall(geom.Segment{A: p.Vec, B: p.Vec}, p.Level, reach)
	return dist
}

// Clearance is the distance from p to the nearest wall, or limit if that is less.
func (m *Map) Clearance(p geom.Pos, limit float64) float64 {
	if !p.Finite() || !(limit > 0) {
		return 0
	}
	return m.clearance(m.toCells(p), min(limit, maxReach)/m.cellSize) * m.cellSize
}

// Sees reports whether a body can go straight from one point to another on its
// level, clear of walls and obstacles.
func (m *Map) Sees(from geom.Pos, to geom.Vec, radius float64) bool {
	if !from.Finite() || !to.Finite() || !validRadius(radius) {
		return false
	}
	s := geom.Segment{A: m.toCells(from).Vec, B: m.toCells(to.On(from.Level)).Vec}
	return m.clear(s, from.Level, m.bodyRadius(radius)*(1-rounding), m.obstacles)
}

func (m *Map) clear(s geom.Segment, level geom.Level, radius float64, obstacles []obstacle) bool {
	if firstHit(obstacles, s, level, radius) != nil || !m.open(s.A.On(level)) {
		return false
	}
	_, _, dist := m.nearestWall(s, level, radius)
	return dist >= radius
}

// settle pushes a body out of the walls and obstacles that it overlaps, if that takes few pushes.
func (m *Map) settle(p geom.Pos, radius float64) (geom.Pos, bool) {
	const pushes = 5
	for range pushes {
		point := geom.Segment{A: p.Vec, B: p.Vec}
		from, _, dist := m.nearestWall(point, p.Level, radius)
		apart := radius
		if dist >= radius-slack {
			hit := firstHit(m.obstacles, point, p.Level, radius-slack)
			if hit == nil {
				return p, true
			}
			from, dist, apart = hit.Vec, hit.Dist(p.Vec), radius+hit.radius
		}
		if dist == 0 {
			break
		}
		p.Vec = from.Lerp(p.Vec, apart/dist)
	}
	return p, false
}

// Nearest is the point nearest to p, on its level and at most within metres
// from it, where a body fits clear of walls and obstacles.
func (m *Map) Nearest(p geom.Pos, radius, within float64) (geom.Pos, bool) {
	if !p.Finite() || !validRadius(radius) || !(within >= 0) {
		return p, false
	}
	at := m.toCells(p)
	found, ok := m.nearest(at, m.bodyRadius(radius), min(within, maxReach)/m.cellSize, nil)
	if !ok || found == at {
		return p, ok
	}
	return m.toWorld(found), true
}

// nearest tries p, and then points half a cell apart in rows ever further from
// it. With a finder, it takes only points that its start can reach.
func (m *Map) nearest(p geom.Pos, radius, within float64, reachedBy *Finder) (best geom.Pos, found bool) {
	const step = 0.5
	try := func(q geom.Vec) bool {
		at, ok := m.settle(q.On(p.Level), radius)
		if ok = ok && at.Dist(p.Vec) <= within && (reachedBy == nil || reachedBy.reaches(m.locate(at), 2*radius)); ok {
			best, within, found = at, at.Dist(p.Vec), true
		}
		return ok
	}
	if m.open(p) && try(p.Vec) && best == p {
		return best, true
	}
	middle := math.Round(p.Z / step)
	for i := 0.0; i*step <= 2*(within+step); i++ {
		z := (middle + math.Ceil(i/2)*(1-2*math.Mod(i, 2))) * step // 0, -1, 1, -2, 2...
		half := math.Sqrt(max((within+step)*(within+step)-(z-p.Z)*(z-p.Z), 0))
		for _, s := range spansFrom(m.spans[uint8(p.Level)], floor(p.X-half), floor(z)) {
			if s.z != floor(z) || float64(s.west) > p.X+half {
				break
			}
			west, east := float64(s.west)+radius-slack, float64(s.east)-radius+slack
			if west > east || reachedBy != nil && !reachedBy.reaches(s.wall.triangle(), 0) {
				continue
			}
			start := geom.Clamp(p.X, west, east)
			for _, dx := range [2]float64{step, -step} {
				for q := geom.V(start, z); q.X >= west && q.X <= east && q.Dist(p.Vec) <= within+step && !try(q); {
					q.X += dx
				}
			}
		}
	}
	return best, found
}
