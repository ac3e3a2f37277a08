package geom

import "math"

// Box is an axis-aligned rectangle.
type Box struct{ Min, Max Vec }

// BoxOf bounds the points. With none it is empty, and With can extend it.
func BoxOf(points ...Vec) Box {
	inf := math.Inf(1)
	box := Box{Vec{inf, inf}, Vec{-inf, -inf}}
	for _, p := range points {
		box = box.With(p)
	}
	return box
}

// With extends b to hold p.
func (b Box) With(p Vec) Box {
	return Box{Vec{min(b.Min.X, p.X), min(b.Min.Z, p.Z)}, Vec{max(b.Max.X, p.X), max(b.Max.Z, p.Z)}}
}

// Grow moves every side outwards by margin.
func (b Box) Grow(margin float64) Box {
	return Box{b.Min.Sub(Vec{margin, margin}), b.Max.Add(Vec{margin, margin})}
}

func (b Box) Size() Vec   { return b.Max.Sub(b.Min) }
func (b Box) Centre() Vec { return b.Min.Lerp(b.Max, 0.5) }

func (b Box) Contains(p Vec) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Z >= b.Min.Z && p.Z <= b.Max.Z
}

func (b Box) Overlaps(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// Segment is the straight line from A to B.
type Segment struct{ A, B Vec }

// Nearest is the point of s nearest to p, and how far along s it lies, 0 to 1.
func (s Segment) Nearest(p Vec) (Vec, float64) {
	along := s.B.Sub(s.A)
	if along.LenSq() == 0 {
		return s.A, 0
	}
	t := Clamp(p.Sub(s.A).Dot(along)/along.LenSq(), 0, 1)
	return s.A.Add(along.Scale(t)), t
}

// Dist is the distance from p to s.
func (s Segment) Dist(p Vec) float64 {
	nearest, _ := s.Nearest(p)
	return nearest.Dist(p)
}

// Crossing is the point that s and o share. Parallel segments share none.
func (s Segment) Crossing(o Segment) (Vec, bool) {
	ds, do, gap := s.B.Sub(s.A), o.B.Sub(o.A), o.A.Sub(s.A)
	area := ds.Cross(do)
	if area == 0 {
		return Vec{}, false
	}
	t, u := gap.Cross(do)/area, gap.Cross(ds)/area
	return s.A.Add(ds.Scale(t)), t >= 0 && t <= 1 && u >= 0 && u <= 1
}

// Ring is a closed outline whose last point does not repeat its first.
type Ring []Vec

// Edge is the side that starts at point i.
func (r Ring) Edge(i int) Segment { return Segment{r[i], r[(i+1)%len(r)]} }

// Area is positive when r runs anticlockwise as seen from above, which puts
// the inside to the left of every edge.
func (r Ring) Area() float64 {
	twice := 0.0
	for i := 2; i < len(r); i++ {
		twice += r[i-1].Sub(r[0]).Cross(r[i].Sub(r[0]))
	}
	return twice / 2
}

// Polygon is an outer ring and then its holes. Outer rings run anticlockwise
// from above and holes clockwise.
type Polygon []Ring

// Contains reports whether p is inside the outer ring and in no hole.
func (g Polygon) Contains(p Vec) bool {
	inside := false
	for _, ring := range g {
		for i := range ring {
			e := ring.Edge(i)
			if (e.A.Z > p.Z) != (e.B.Z > p.Z) && p.X < e.A.X+(p.Z-e.A.Z)/(e.B.Z-e.A.Z)*(e.B.X-e.A.X) {
				inside = !inside
			}
		}
	}
	return inside
}
