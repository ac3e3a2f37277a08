package market

import (
	"math"

	"pedal/navigation/geom"
)

// Frame is a place on the floor and a way to face.
type Frame struct {
	At      geom.Vec
	Forward geom.Vec // unit
}

// Point is so many metres to the right of f and ahead of it.
func (f Frame) Point(right, ahead float64) geom.Vec {
	return f.At.Add(f.Forward.Scale(ahead)).Sub(f.Forward.Left().Scale(right))
}

// Local is the inverse of Point.
func (f Frame) Local(p geom.Vec) (right, ahead float64) {
	p = p.Sub(f.At)
	return -p.Dot(f.Forward.Left()), p.Dot(f.Forward)
}

// Moved is f at one of its own points.
func (f Frame) Moved(right, ahead float64) Frame { return Frame{f.Point(right, ahead), f.Forward} }

// Rect is a rectangle about a frame's place.
type Rect struct {
	Frame
	Width, Depth float64 // across Forward, and along it
}

// span is the rectangle of a width between two points.
func span(from, to geom.Vec, width float64) Rect {
	return Rect{Frame{from.Lerp(to, 0.5), to.Sub(from).Unit()}, width, from.Dist(to)}
}

// Ring is the outline, anticlockwise from above.
func (r Rect) Ring() geom.Ring {
	w, d := r.Width/2, r.Depth/2
	return geom.Ring{r.Point(w, -d), r.Point(w, d), r.Point(-w, d), r.Point(-w, -d)}
}

// Grow moves every side outwards by margin.
func (r Rect) Grow(margin float64) Rect {
	return Rect{r.Frame, r.Width + 2*margin, r.Depth + 2*margin}
}

// Dist is the distance from p to r, and 0 inside it.
func (r Rect) Dist(p geom.Vec) float64 {
	right, ahead := r.Local(p)
	return geom.V(max(math.Abs(right)-r.Width/2, 0), max(math.Abs(ahead)-r.Depth/2, 0)).Len()
}

// reach is how far r extends from its middle along a unit axis.
func (r Rect) reach(axis geom.Vec) float64 {
	return (math.Abs(axis.Dot(r.Forward))*r.Depth + math.Abs(axis.Cross(r.Forward))*r.Width) / 2
}

// Overlap is how far two rectangles must move apart to only touch. It is negative if they are apart.
func (r Rect) Overlap(o Rect) float64 {
	least, apart := math.Inf(1), o.At.Sub(r.At)
	for _, axis := range [...]geom.Vec{r.Forward, r.Forward.Left(), o.Forward, o.Forward.Left()} {
		least = min(least, r.reach(axis)+o.reach(axis)-math.Abs(apart.Dot(axis)))
	}
	return least
}
