package jostle

import (
	"math"

	"pedal/navigation/geom"
	"pedal/world/market"
)

// shape is all points within a radius of a rectangle. A solid has no radius, a
// person with a cart no width, and a person alone no depth either.
type shape struct {
	market.Frame
	halfWidth, halfDepth, radius float64
}

// away is the vector to p from the nearest point of the rectangle.
func (s *shape) away(p geom.Vec) geom.Vec {
	p, left := p.Sub(s.At), s.Forward.Left()
	return s.Forward.Scale(beyond(p.Dot(s.Forward), s.halfDepth)).Add(left.Scale(beyond(p.Dot(left), s.halfWidth)))
}

// beyond is how far v lies outside ±half. It has no branch, as none could be predicted.
func beyond(v, half float64) float64 { return v + (math.Abs(v-half)-math.Abs(v+half))/2 }

// corners has the first n of its points in use.
func (s *shape) corners() (points [4]geom.Vec, n int) {
	along := s.Forward.Scale(s.halfDepth)
	front, back := s.At.Add(along), s.At.Sub(along)
	switch side := s.Forward.Left().Scale(s.halfWidth); {
	case s.halfWidth > 0:
		return [4]geom.Vec{front.Add(side), front.Sub(side), back.Add(side), back.Sub(side)}, 4
	case s.halfDepth > 0:
		return [4]geom.Vec{front, back}, 2
	}
	return [4]geom.Vec{s.At}, 1
}

// gap is the distance between a body and another shape, and negative if they overlap.
func (s *shape) gap(o *shape) float64 {
	least := o.away(s.At).LenSq() // its middle, in case it lies across something thin
	mine, n := s.corners()
	for _, p := range mine[:n] {
		least = min(least, o.away(p).LenSq())
	}
	theirs, n := o.corners()
	for _, p := range theirs[:n] {
		least = min(least, s.away(p).LenSq())
	}
	return math.Sqrt(least) - s.radius - o.radius
}

// hit is the time, up to limit, at which a point moving from p comes within a
// distance of the rectangle. Distance from a convex shape is convex in time,
// so Newton's steps never overshoot.
func (s *shape) hit(p, velocity geom.Vec, within, limit float64) float64 {
	t := 0.0
	for range 5 {
		away := s.away(p.Add(velocity.Scale(t)))
		closing := -away.Dot(velocity)
		if closing <= 0 {
			return limit
		}
		distance := away.Len()
		if distance < within+0.005 {
			break
		}
		if t += (distance - within) * distance / closing; t >= limit {
			return limit
		}
	}
	return t
}
