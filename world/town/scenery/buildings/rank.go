package buildings

import (
	"math"
	"slices"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/world/town"
)

const (
	// Each building has a few layers of its own: its walls, and what is laid on them.
	layersEach   = 4
	mostOverlaps = 12
	flushWithin  = 0.05 // metres between two walls that lie in one plane
)

// neighboursOf lists the buildings that are drawn and may touch one.
func (b *Builder) neighboursOf(index int) []int {
	reach := geom.BoxOf(b.town.Buildings[index].Outline[0]...).Grow(touching)
	return slices.DeleteFunc(b.find(&b.buildings, reach), func(i int) bool {
		other := &b.town.Buildings[i]
		return i == index || other.HasParts || b.whole[i] == index || !geom.BoxOf(other.Outline[0]...).Overlaps(reach)
	})
}

// rankOf orders buildings that overlap, as parts do, so that where two have a
// wall or a roof in one plane the smaller shows and nothing flickers.
func (b *Builder) rankOf(index int) int32 {
	if known := b.ranks[index].Load(); known > 0 {
		return known - 1
	}
	rank := int32(0)
	for _, i := range b.neighboursOf(index) {
		if b.showsOver(index, i) {
			rank = max(rank, b.rankOf(i)+1)
		}
	}
	b.ranks[index].Store(rank + 1)
	return rank
}

// showsOver reports whether two buildings share a plane, and the first is the smaller.
func (b *Builder) showsOver(first, second int) bool {
	small, large := &b.town.Buildings[first], &b.town.Buildings[second]
	if smaller := large.Outline[0].Area() - small.Outline[0].Area(); smaller < 0 || smaller == 0 && first < second ||
		large.MinHeight >= small.Height || small.MinHeight >= large.Height {
		return false
	}
	level := math.Abs(small.Height-large.Height) < attic
	for edge := range spatial.Edges(small.Outline...) {
		w := newWall(edge)
		if w.length > 0 && (level && large.Outline.Contains(w.plan(w.length/2, -touching/2)) || w.flushWith(large)) {
			return true
		}
	}
	return false
}

// flushWith reports whether some of a building's wall lies in w, and faces the same way.
func (w *wall) flushWith(other *town.Building) bool {
	for e := range spatial.Edges(other.Outline...) {
		from, to := max(e.A.Sub(w.A).Dot(w.along), 0), min(e.B.Sub(w.A).Dot(w.along), w.length)
		if to-from > shortestSpan && e.Dist(w.plan(from, 0)) < flushWithin && e.Dist(w.plan(to, 0)) < flushWithin {
			return true
		}
	}
	return false
}

// overlaid reports whether another part of the same building shows instead of this one at a door.
func (s *site) overlaid(w *wall, door geom.Vec) bool {
	u := geom.Clamp(door.Sub(w.A).Dot(w.along), 0, w.length)
	there := newWall(geom.Segment{A: w.plan(u-shortestSpan, 0), B: w.plan(u+shortestSpan, 0)})
	return slices.ContainsFunc(s.neighboursOf(s.index), func(i int) bool {
		other := &s.town.Buildings[i]
		return s.whole[i] == s.whole[s.index] && other.MinHeight == 0 && other.Height > lowestWall && there.flushWith(other) && s.showsOver(i, s.index)
	})
}
