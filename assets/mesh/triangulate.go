package mesh

import (
	"cmp"
	"math"
	"slices"
)

// Point is a place on the ground plane. Any struct with the same fields will
// do in its stead.
type Point = struct{ X, Z float64 }

// Triangulate cuts a polygon, an outer ring and then its holes, into triangles
// that face up. Each three numbers index the rings' points, counted through
// all the rings in order.
//
// Rings may run either way, repeat points and touch one another. Holes outside
// the outer ring and points that are not finite are left out. A ring that
// crosses itself is covered only roughly.
func Triangulate[Ring ~[]P, P ~Point](rings []Ring) []uint32 {
	count := 0
	for _, ring := range rings {
		count += len(ring)
	}
	e := earClipper{corners: make([]corner, 0, count+2*len(rings))}
	var outer *corner
	var holes []*corner
	index := uint32(0)
	for i, ring := range rings {
		first := len(e.corners)
		for _, p := range ring {
			if p := Point(p); p.X-p.X == 0 && p.Z-p.Z == 0 {
				e.corners = append(e.corners, corner{x: p.X, y: -p.Z, index: index})
			}
			index++
		}
		if westmost := linkRing(e.corners[first:], i == 0); i == 0 {
			outer = westmost
		} else if westmost != nil {
			holes = append(holes, westmost)
		}
	}
	if outer == nil {
		return nil
	}
	slices.SortStableFunc(holes, compareWestFirst)
	for _, hole := range holes {
		if target := bridgeTarget(outer, hole); target != nil {
			e.bridge(target, hole)
		}
	}
	return e.clip(outer)
}

// corner is a point of a linked ring that has the polygon on its left. y is north.
type corner struct {
	x, y       float64
	prev, next *corner
	inCell     *corner // the next in the same cell of the clipper's grid
	index      uint32
	gone       bool
}

// turn is positive when a, b, c turn left.
func turn(a, b, c *corner) float64 { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

func (c *corner) at(o *corner) bool { return c.x == o.x && c.y == o.y }
func (c *corner) bend() float64     { return turn(c.prev, c, c.next) }
func (c *corner) unlink()           { c.prev.next, c.next.prev, c.gone = c.next, c.prev, true }

// opensTo reports whether the line from c to o starts inside the polygon.
func (c *corner) opensTo(o *corner) bool {
	ahead, behind := turn(c, c.next, o) >= 0, turn(c.prev, c, o) >= 0
	if c.bend() > 0 {
		return ahead && behind
	}
	return ahead || behind
}

func compareWestFirst(a, b *corner) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y)) }

// linkRing joins the corners and gives the westmost, or nil if they bound nothing.
func linkRing(ring []corner, anticlockwise bool) *corner {
	area := 0.0
	for i := 2; i < len(ring); i++ {
		area += turn(&ring[0], &ring[i-1], &ring[i])
	}
	if area == 0 {
		return nil
	}
	if (area > 0) != anticlockwise {
		slices.Reverse(ring)
	}
	for i := range ring {
		next := &ring[(i+1)%len(ring)]
		ring[i].next, next.prev = next, &ring[i]
	}
	var westmost *corner
	for i := range ring {
		if c := &ring[i]; c.at(c.next) {
			c.unlink()
		} else if westmost == nil || compareWestFirst(c, westmost) < 0 {
			westmost = c
		}
	}
	return westmost
}

// bridgeTarget is a corner of the outer ring that the hole's westmost corner
// can see, or nil if the hole is outside.
func bridgeTarget(outer, hole *corner) *corner {
	var end *corner // the west end of the first edge that a ray to the west meets
	hit := corner{x: math.Inf(-1), y: hole.y}
	inside := false
	for c := range outer.ring {
		n := c.next
		if c.at(hole) && c.opensTo(hole.next) && c.opensTo(hole.prev) {
			return c
		}
		if c.y == n.y || hole.y > max(c.y, n.y) || hole.y < min(c.y, n.y) {
			continue
		}
		x := c.x + (hole.y-c.y)/(n.y-c.y)*(n.x-c.x)
		if x <= hole.x && (c.y > hole.y) != (n.y > hole.y) {
			inside = !inside
		}
		if c.y > n.y && x <= hole.x && x > hit.x {
			hit.x, end = x, c
			if n.y == hole.y || n.x < c.x && c.y != hole.y {
				end = n
			}
		}
	}
	if end == nil || !inside {
		return nil
	}
	// Corners in the triangle of hole, hit and end may hide end. The one
	// nearest to the ray in angle is never hidden.
	a, b := &hit, end
	if end.y < hole.y {
		a, b = b, a
	}
	best, bestSlope := end, math.Inf(1)
	for c := range outer.ring {
		within := c.at(end) || c.x >= min(end.x, hit.x) && turn(hole, b, c) >= 0 && turn(b, a, c) >= 0 && turn(a, hole, c) >= 0
		if !within || c.x >= hole.x || !c.opensTo(hole) {
			continue
		}
		if slope := math.Abs(c.y-hole.y) / (hole.x - c.x); slope < bestSlope || slope == bestSlope && c.x > best.x {
			best, bestSlope = c, slope
		}
	}
	return best
}

// ring visits every corner that is linked to c.
func (c *corner) ring(yield func(*corner) bool) {
	for at := c; yield(at) && at.next != c; {
		at = at.next
	}
}

// earClipper cuts off one empty corner after another. A grid of the corners
// that may lie in an ear keeps the test for emptiness local.
type earClipper struct {
	corners      []corner // never grows past its capacity, so pointers hold
	cells        []*corner
	side         int
	west, south  float64
	cellsByMetre float64
}

// bridge makes one ring of two by a cut between a and b.
func (e *earClipper) bridge(a, b *corner) {
	e.corners = append(e.corners, *a, *b)
	a2, b2 := &e.corners[len(e.corners)-2], &e.corners[len(e.corners)-1]
	a2.next.prev, b2.prev.next = a2, b2
	a.next, b.prev = b, a
	b2.next, a2.prev = a2, b2
	if a.at(b) {
		b.unlink()
		b2.unlink()
	}
}

func (e *earClipper) cell(x, y float64) (column, row int) {
	return max(min(int((x-e.west)*e.cellsByMetre), e.side-1), 0), max(min(int((y-e.south)*e.cellsByMetre), e.side-1), 0)
}

// fillGrid indexes the ring, and counts its corners.
func (e *earClipper) fillGrid(start *corner) (count int) {
	e.west, e.south = start.x, start.y
	east, north := start.x, start.y
	for c := range start.ring {
		e.west, e.south, east, north = min(e.west, c.x), min(e.south, c.y), max(east, c.x), max(north, c.y)
		count++
	}
	e.side = 1 + int(math.Sqrt(float64(count))/2)
	e.cellsByMetre = float64(e.side) / max(east-e.west, north-e.south)
	e.cells = make([]*corner, e.side*e.side)
	for c := range start.ring {
		column, row := e.cell(c.x, c.y)
		c.inCell, e.cells[row*e.side+column] = e.cells[row*e.side+column], c
	}
	return count
}

func (e *earClipper) isEar(b *corner) bool {
	a, c := b.prev, b.next
	west, south := e.cell(min(a.x, b.x, c.x), min(a.y, b.y, c.y))
	east, north := e.cell(max(a.x, b.x, c.x), max(a.y, b.y, c.y))
	for row := south; row <= north; row++ {
		for column := west; column <= east; column++ {
			for link := &e.cells[row*e.side+column]; *link != nil; {
				p := *link
				if p.gone {
					*link = p.inCell
					continue
				}
				if p != b && spoilsEar(a, b, c, p) {
					return false
				}
				link = &p.inCell
			}
		}
	}
	return true
}

func spoilsEar(a, b, c, p *corner) bool {
	if turn(c, a, p) < 0 || turn(a, b, p) < 0 || turn(b, c, p) < 0 || p.at(a) || p.at(c) {
		return false
	}
	// p may only touch the ear's two sides, if its own edges stay out of the ear.
	enters := func(o *corner) bool {
		return (turn(a, b, p) > 0 || turn(a, b, o) > 0) && (turn(b, c, p) > 0 || turn(b, c, o) > 0)
	}
	return enters(p.prev) || enters(p.next)
}

func (e *earClipper) clip(c *corner) []uint32 {
	left := e.fillGrid(c)
	triangles := make([]uint32, 0, 3*left)
	for misses := 0; left > 2; {
		// A whole lap without an ear means that the ring crosses itself. The
		// next lap takes any convex corner, and the last gives up.
		bend := c.bend()
		switch {
		case bend == 0 && ((c.x-c.prev.x)*(c.next.x-c.x)+(c.y-c.prev.y)*(c.next.y-c.y) <= 0 || misses > left):
			// A spike or a doubled point bounds nothing.
		case bend > 0 && (misses > 2*left || e.isEar(c)):
			triangles = append(triangles, c.prev.index, c.index, c.next.index)
		case misses > 3*left:
			return triangles
		default:
			c, misses = c.next, misses+1
			continue
		}
		c.unlink()
		left, misses = left-1, 0
		if c.prev.bend() == 0 {
			c = c.prev
		} else if c = c.next; c.bend() != 0 {
			c = c.next // skipping one avoids fans of slivers
		}
	}
	return triangles
}
