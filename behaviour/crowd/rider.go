package crowd

import (
	"math"

	"pedal/navigation/geom"
	"pedal/world/town/scenery/site"
)

// Sizes in metres. A rider is two discs: one at the saddle, one at the front wheel.
const (
	BodyRadius  = 0.24
	RiderRadius = 0.35
	wheelAhead  = 0.7
	eyeLevel    = 1.6
)

// Rider is the player, as others see them.
type Rider struct {
	At        geom.Pos
	Height    float64 // of the ground
	Heading   float64
	Gaze      float64 // the heading of the head
	Speed     float64 // m/s
	Pedalling bool    // they want to go on, even if they cannot
	HeldUp    bool
}

// Outline is the line between the centres of the rider's two discs.
func (r *Rider) Outline() geom.Segment {
	return geom.Segment{A: r.At.Vec, B: r.At.Add(geom.Forward(r.Heading).Scale(wheelAhead))}
}

// Face is the height of the rider's eyes above the terrain.
func (r *Rider) Face() float64 { return r.Height + eyeLevel }

const (
	// halfView is how far to each side a headset shows, with room for a turn of the head.
	halfView = 85 * geom.Degree
	// overShoulder is the metres within which the rider is taken to know what is behind them.
	overShoulder = 30
	// tallest is the metres that a building must rise above both ends of a line to hide one from the other.
	tallest = 2.5
)

// Sees reports whether the rider might notice a thing of some radius come or
// go: it is neither behind a building nor far behind their head.
func (r *Rider) Sees(s *site.Site, at geom.Pos, radius float64) bool {
	to := at.Sub(r.At.Vec)
	if to.Len() > overShoulder && math.Abs(geom.Wrap(to.Heading()-r.Gaze)) > halfView {
		return false
	}
	const leaning = 0.5 // metres that a seated head may move
	side := to.Unit().Left()
	eye, edge := side.Scale(leaning), side.Scale(radius+leaning)
	left := geom.Segment{A: r.At.Add(eye), B: at.Add(edge)}
	right := geom.Segment{A: r.At.Sub(eye), B: at.Sub(edge)}
	ground := s.Height(at)
	for i := range s.BuildingsWithin(geom.BoxOf(r.At.Vec, at.Vec)) {
		b := &s.Buildings[i]
		solid := b.Blocks() && len(b.Passages) == 0 && b.Type != "roof"
		if solid && b.Height > max(ground, r.Height)+tallest && crosses(left, b.Outline[0]) && crosses(right, b.Outline[0]) {
			return false
		}
	}
	return true
}

func crosses(line geom.Segment, ring geom.Ring) bool {
	along := line.B.Sub(line.A)
	wasLeft := along.Cross(ring[len(ring)-1].Sub(line.A)) > 0
	for i, corner := range ring {
		isLeft := along.Cross(corner.Sub(line.A)) > 0
		if isLeft != wasLeft {
			if _, met := line.Crossing(ring.Edge((i + len(ring) - 1) % len(ring))); met {
				return true
			}
		}
		wasLeft = isLeft
	}
	return false
}
