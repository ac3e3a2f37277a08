package corridor

import (
	"math"
	"math/bits"
	"slices"

	"pedal/navigation/geom"
)

// site is a cell corner on a wall.
type site struct {
	x, z int32
	// How far walls run from it along each axis: 0 or 1 cell.
	west, east, north, south uint8
}

func (s site) vec() geom.Vec { return geom.V(float64(s.x), float64(s.z)) }

// foot is the point nearest to p on the walls that meet at s.
func (s site) foot(p geom.Vec) geom.Vec {
	at := s.vec()
	dx := geom.Clamp(p.X-at.X, -float64(s.west), float64(s.east))
	dz := geom.Clamp(p.Z-at.Z, -float64(s.north), float64(s.south))
	if dx*(2*(p.X-at.X)-dx) > dz*(2*(p.Z-at.Z)-dz) {
		return geom.V(at.X+dx, at.Z)
	}
	return geom.V(at.X, at.Z+dz)
}

// side is one of a triangle's three sides, which has the triangle on its left.
type side int32

// wall stands where a side has no twin.
const wall side = -1

func firstSide(triangle int32) side { return side(3 * triangle) }
func (s side) triangle() int32      { return int32(uint32(s) / 3) }

func (s side) next() side {
	if uint32(s)%3 == 2 {
		return s - 2
	}
	return s + 1
}

// mesh is a triangulation held as half-edges.
type mesh struct {
	sites []site
	from  []int32 // by side: the site it starts at
	twin  []side  // by side: the same side, seen from the next triangle
}

// posts are the ends of a gate, as seen by one who leaves its triangle through it.
func (m *mesh) posts(gate side) (left, right site) {
	return m.sites[m.from[gate.next()]], m.sites[m.from[gate]]
}

func (m *mesh) corners(triangle int32) (a, b, c site) {
	from := m.from[3*triangle:][:3]
	return m.sites[from[0]], m.sites[from[1]], m.sites[from[2]]
}

// centre is the triangle's point on the medial axis: the centre of its circumcircle.
func (m *mesh) centre(triangle int32) geom.Vec {
	a, b, c := m.corners(triangle)
	u, v := b.vec().Sub(a.vec()), c.vec().Sub(a.vec())
	return a.vec().Add(u.Left().Scale(v.LenSq()).Sub(v.Left().Scale(u.LenSq())).Scale(0.5 / u.Cross(v)))
}

// narrowest is the width of the tightest gate.
func (m *mesh) narrowest(gates []side) float64 {
	least := math.Inf(1)
	for _, gate := range gates {
		left, right := m.posts(gate)
		least = min(least, left.vec().Sub(right.vec()).LenSq())
	}
	return math.Sqrt(least)
}

// triangulate gives the Delaunay triangulation of corners inside a frame one
// cell outside the grid. Every wall between two corners is a side of it, since
// the circle on a cell's edge holds no other corner. The arithmetic is exact.
func triangulate(corners []uint64, width, height int32) *mesh {
	sides := 3 * (2 + 2*len(corners))
	m := &mesh{
		sites: append(make([]site, 0, 4+len(corners)), site{x: -1, z: -1}, site{x: -1, z: height + 1}, site{x: width + 1, z: height + 1}, site{x: width + 1, z: -1}),
		from:  append(make([]int32, 0, sides), 0, 1, 2, 0, 2, 3),
		twin:  append(make([]side, 0, sides), wall, wall, 3, 2, wall, wall),
	}
	slices.Sort(corners)
	var suspects []side
	last := int32(0)
	for _, key := range corners {
		p := site{x: evenBits(key), z: evenBits(key >> 1)}
		last = m.walkTo(p, last)
		m.sites = append(m.sites, p)
		suspects = m.split(last, suspects)
		for len(suspects) > 0 {
			suspects = m.flipIfBad(suspects[len(suspects)-1], suspects[:len(suspects)-1])
		}
	}
	return m
}

// cornerKey sorts corners into a good order to insert them in: a few rounds,
// each a random sample eight times the size of the last, and each along a
// Z-order curve so that walks are short.
func cornerKey(x, z int32) uint64 {
	curve := spreadBits(x) | spreadBits(z)<<1
	hash := (curve + 1) * 0x9e3779b97f4a7c15
	hash = (hash ^ hash>>29) * 0xbf58476d1ce4e5b9
	return uint64(31-bits.LeadingZeros64(hash)/3)<<48 | curve
}

var bitMasks = [...]uint64{0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0xffffffff}

func spreadBits(v int32) uint64 {
	spread := uint64(v)
	for i := 4; i >= 0; i-- {
		spread = (spread | spread<<(1<<i)) & bitMasks[i]
	}
	return spread
}

func evenBits(key uint64) int32 {
	key &= bitMasks[0] & (1<<48 - 1)
	for i := range 5 {
		key = (key | key>>(1<<i)) & bitMasks[i+1]
	}
	return int32(key)
}

func (m *mesh) walkTo(p site, triangle int32) int32 {
	for {
		a, b, c := m.corners(triangle)
		out := firstSide(triangle)
		switch {
		case turn(a, b, p) < 0:
		case turn(b, c, p) < 0:
			out++
		case turn(c, a, p) < 0:
			out += 2
		default:
			return triangle
		}
		triangle = m.twin[out].triangle()
	}
}

func (m *mesh) join(a, b side) {
	m.twin[a] = b
	if b != wall {
		m.twin[b] = a
	}
}

// split joins the newest site to a triangle's corners. In each triangle round
// that site, the first side faces it. A site on a side leaves one triangle flat,
// which the flips then remove.
func (m *mesh) split(triangle int32, suspects []side) []side {
	s, u, p := firstSide(triangle), side(len(m.from)), int32(len(m.sites)-1)
	v := u + 3
	a, b, c := m.from[s], m.from[s+1], m.from[s+2]
	m.from[s+2] = p
	m.from, m.twin = append(m.from, b, c, p, c, a, p), m.twin[:v+3]
	m.join(u, m.twin[s+1])
	m.join(v, m.twin[s+2])
	m.join(s+1, u+2)
	m.join(u+1, v+2)
	m.join(v+1, s+2)
	return append(suspects, s, u, v)
}

// flipIfBad turns s if the newest site lies in the circle of the triangle beyond it.
func (m *mesh) flipIfBad(s side, suspects []side) []side {
	across := m.twin[s]
	if across == wall {
		return suspects
	}
	second := across.next()
	third := second.next()
	a, b, p, d := m.from[s], m.from[s+1], m.from[s+2], m.from[third]
	if !inCircle(m.sites[b], m.sites[a], m.sites[d], m.sites[p]) {
		return suspects
	}
	u := firstSide(across.triangle())
	beyondAD, beyondDB, beyondBP := m.twin[second], m.twin[third], m.twin[s+1]
	m.from[s+1] = d
	m.from[u], m.from[u+1], m.from[u+2] = d, b, p
	m.join(s, beyondAD)
	m.join(u, beyondDB)
	m.join(u+1, beyondBP)
	m.join(s+1, u+2)
	return append(suspects, s, u)
}

// turn is positive when p is to the left of the line from a to b.
func turn(a, b, p site) int64 {
	return int64(b.z-a.z)*int64(p.x-a.x) - int64(b.x-a.x)*int64(p.z-a.z)
}

// inCircle reports whether p is strictly inside the circle through a, b and c,
// which turn left. The determinant needs 128 bits.
func inCircle(a, b, c, p site) bool {
	var high, low uint64
	add := func(s site, area int64) {
		dx, dz := int64(s.x-p.x), int64(s.z-p.z)
		lift := uint64(dx*dx + dz*dz)
		h, l := bits.Mul64(lift, uint64(area))
		var carry uint64
		low, carry = bits.Add64(low, l, 0)
		high += h + carry - lift&uint64(area>>63)
	}
	add(a, turn(p, b, c))
	add(b, turn(p, c, a))
	add(c, turn(p, a, b))
	return int64(high) >= 0 && high|low != 0
}
