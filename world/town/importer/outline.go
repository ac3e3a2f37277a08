package importer

import (
	"cmp"
	"math"
	"slices"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/world/town/osm"
)

const (
	minArea    = 0.25 // square metres; less is a slip of the mapper's hand
	minEdge    = 0.02 // metres
	maxTangles = 16   // crossings in one outline, past which it is dropped
)

func closed(nodes []int64) bool { return len(nodes) > 3 && nodes[0] == nodes[len(nodes)-1] }

// points are the positions of those nodes that the map has.
func (s *site) points(nodes []int64) (points []geom.Vec, whole bool) {
	for _, id := range nodes {
		if node := s.source.Node(id); node != nil {
			points = append(points, s.local(node))
		}
	}
	return points, len(points) == len(nodes)
}

// wayOutline is the polygon of a closed way, if it has one within the town.
func (s *site) wayOutline(o object, nodes []int64) []geom.Polygon {
	if !closed(nodes) {
		s.warn(openOutline, o.id)
		return nil
	}
	points, whole := s.points(nodes)
	if !whole {
		s.warn(missingNodes, o.id)
		return nil
	}
	if ring := s.ring(o, points); ring != nil {
		return []geom.Polygon{{ring}}
	}
	return nil
}

// relationOutline is what closes of a multipolygon. Roles are often wrong or
// missing, so a ring is a hole when it lies within an outer ring.
func (s *site) relationOutline(o object, members []osm.Member) []geom.Polygon {
	type loop struct {
		geom.Ring
		inner bool
	}
	var loops []loop
	clipped := false
	for _, inner := range [2]bool{false, true} {
		var lines [][]int64
		used := map[int64]bool{}
		for _, member := range members {
			if way := s.source.Way(member.Way); way == nil || len(way.Nodes) < 2 {
				clipped = true
			} else if member.Inner == inner && !used[way.ID] {
				lines, used[way.ID] = append(lines, way.Nodes), true
			}
		}
		for _, nodes := range stitch(lines) {
			if points, whole := s.points(nodes); !whole || !closed(nodes) {
				clipped = true
			} else if ring := s.ring(o, points); ring != nil {
				loops = append(loops, loop{ring, inner})
			}
		}
	}
	if clipped {
		s.warn(clippedRelation, o.id)
	}

	slices.SortStableFunc(loops, func(a, b loop) int { return cmp.Compare(b.Area(), a.Area()) })
	var polygons []geom.Polygon
	for _, l := range loops {
		inside := interior(geom.Polygon{l.Ring})
		if i := slices.IndexFunc(polygons, func(p geom.Polygon) bool { return p.Contains(inside) }); i >= 0 {
			slices.Reverse(l.Ring)
			polygons[i] = append(polygons[i], l.Ring)
		} else if !l.inner {
			polygons = append(polygons, geom.Polygon{l.Ring})
		}
	}
	return polygons
}

// stitch joins lines of nodes end to end, as far as they go.
func stitch(lines [][]int64) [][]int64 {
	ends := map[int64][]int{}
	for i, line := range lines {
		for _, end := range [2]int64{line[0], line[len(line)-1]} {
			ends[end] = append(ends[end], i)
		}
	}
	used := make([]bool, len(lines))
	var joined [][]int64
	for i := range lines {
		if used[i] {
			continue
		}
		used[i] = true
		nodes := slices.Clone(lines[i])
		for !closed(nodes) {
			last := nodes[len(nodes)-1]
			k := slices.IndexFunc(ends[last], func(j int) bool { return !used[j] })
			if k < 0 {
				break
			}
			used[ends[last][k]] = true
			next := slices.Clone(lines[ends[last][k]])
			if next[0] != last {
				slices.Reverse(next)
			}
			nodes = append(nodes, next[1:]...)
		}
		joined = append(joined, nodes)
	}
	return joined
}

// ring makes a simple anticlockwise ring within the town, or nil.
func (s *site) ring(o object, points []geom.Vec) geom.Ring {
	ring := withoutRepeats(points)
	if len(ring) < 3 || !geom.BoxOf(ring...).Overlaps(s.Bounds) {
		return nil
	}
	for tangles := 0; ; tangles++ {
		i, j, at, found := firstTangle(ring)
		if !found {
			break
		}
		if tangles == 0 {
			s.warn(selfCrossing, o.id)
		} else if tangles == maxTangles {
			return nil
		}
		// Keep the larger of the two loops that meet there.
		one, other := slices.Concat(geom.Ring{at}, ring[i+1:j+1]), slices.Concat(ring[:i+1], geom.Ring{at}, ring[j+1:])
		if math.Abs(one.Area()) > math.Abs(other.Area()) {
			other = one
		}
		ring = withoutRepeats(other)
	}
	if ring = withoutRepeats(clipRing(ring, s.Bounds)); math.Abs(ring.Area()) < minArea {
		return nil
	}
	if ring.Area() < 0 {
		slices.Reverse(ring)
	}
	return ring
}

func withoutRepeats(points []geom.Vec) geom.Ring {
	ring := points[:0]
	for _, p := range points {
		if len(ring) == 0 || p.Dist(ring[len(ring)-1]) >= minEdge {
			ring = append(ring, p)
		}
	}
	for len(ring) > 1 && ring[0].Dist(ring[len(ring)-1]) < minEdge {
		ring = ring[:len(ring)-1]
	}
	return ring
}

// firstTangle finds edges i < j that cross, by a sweep from west to east.
func firstTangle(ring geom.Ring) (i, j int, at geom.Vec, found bool) {
	west := func(i int) float64 { e := ring.Edge(i); return min(e.A.X, e.B.X) }
	order := make([]int, len(ring))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(west(a), west(b)) })
	for k, a := range order {
		edge := ring.Edge(a)
		for _, b := range order[k+1:] {
			if west(b) > max(edge.A.X, edge.B.X) {
				break
			}
			if i, j = min(a, b), max(a, b); j-i > 1 && j-i < len(ring)-1 {
				if at, found = edge.Crossing(ring.Edge(b)); found {
					return i, j, at, true
				}
			}
		}
	}
	return 0, 0, geom.Vec{}, false
}

// insideBy are the metres by which a point is inside each side of a box.
func insideBy(box geom.Box, p geom.Vec) [4]float64 {
	return [4]float64{p.X - box.Min.X, box.Max.X - p.X, p.Z - box.Min.Z, box.Max.Z - p.Z}
}

// clipRing is Sutherland and Hodgman's.
func clipRing(ring geom.Ring, box geom.Box) geom.Ring {
	if own := geom.BoxOf(ring...); box.Contains(own.Min) && box.Contains(own.Max) {
		return ring
	}
	box = box.Grow(-minEdge) // so that rounding leaves nothing outside
	for side := range 4 {
		var kept geom.Ring
		for i := range ring {
			e := ring.Edge(i)
			a, b := insideBy(box, e.A)[side], insideBy(box, e.B)[side]
			if a >= 0 {
				kept = append(kept, e.A)
			}
			if (a >= 0) != (b >= 0) {
				kept = append(kept, e.A.Lerp(e.B, a/(a-b)))
			}
		}
		ring = kept
	}
	return ring
}

// clipSegment is the part of s in a box. An end that is inside stays exactly as it is.
func clipSegment(s geom.Segment, box geom.Box) (geom.Segment, bool) {
	for side := range 4 {
		switch a, b := insideBy(box, s.A)[side], insideBy(box, s.B)[side]; {
		case a < 0 && b < 0:
			return s, false
		case a < 0:
			s.A = s.A.Lerp(s.B, a/(a-b))
		case b < 0:
			s.B = s.A.Lerp(s.B, a/(a-b))
		}
	}
	return s, true
}

// interior is a point well inside a polygon: the middle of its widest span
// along the line halfway between north and south.
func interior(polygon geom.Polygon) geom.Vec {
	point := geom.BoxOf(polygon[0]...).Centre()
	var crossings []float64
	for edge := range spatial.Edges(polygon...) {
		if e := edge; (e.A.Z > point.Z) != (e.B.Z > point.Z) {
			crossings = append(crossings, e.A.X+(point.Z-e.A.Z)/(e.B.Z-e.A.Z)*(e.B.X-e.A.X))
		}
	}
	slices.Sort(crossings)
	widest := 0.0
	for i := 1; i < len(crossings); i += 2 {
		if width := crossings[i] - crossings[i-1]; width > widest {
			point.X, widest = crossings[i]-width/2, width
		}
	}
	return point
}
