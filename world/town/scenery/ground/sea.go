package ground

import (
	"math"

	"pedal/navigation/geom"
	"pedal/world/town"
)

// coast is a town's coastline, with the land on its left.
type coast []geom.Segment

func newCoast(t *town.Town) (c coast) {
	starts, ends := map[geom.Vec]bool{}, map[geom.Vec]bool{}
	for _, line := range t.Lines {
		for i := 1; line.Kind == "coastline" && i < len(line.Points); i++ {
			if a, b := line.Points[i-1], line.Points[i]; a != b {
				c, starts[a], ends[b] = append(c, geom.Segment{A: a, B: b}), true, true
			}
		}
	}
	// Where the town's edge cuts the tip off a pier or a cove, it is closed there. Else it would run on to the horizon.
	const widestCut = 150 // metres
	for _, out := range c {
		if starts[out.B] {
			continue
		}
		cut, least := geom.Segment{A: out.B}, float64(widestCut)
		for _, in := range c {
			if gap := in.A.Dist(out.B); !ends[in.A] && gap < least && in.B.Sub(in.A).Dot(out.B.Sub(out.A)) < 0 {
				cut.B, least = in.A, gap
			}
		}
		if least < widestCut {
			c, ends[cut.B] = append(c, cut), true
		}
	}
	return c
}

// inland is the distance from p to the coast, below 0 at sea.
func (c coast) inland(p geom.Vec) float64 {
	nearest, side := math.Inf(1), 1.0
	for _, s := range c {
		// At a corner two segments are as near, and the one that faces p more squarely decides.
		at, _ := s.Nearest(p)
		distance := at.Sub(p).LenSq()
		if distance > nearest+hair {
			continue
		}
		if facing := s.B.Sub(s.A).Unit().Cross(p.Sub(s.A)); distance < nearest-hair || math.Abs(facing) > math.Abs(side) {
			nearest, side = distance, facing
		}
	}
	return math.Copysign(math.Sqrt(nearest), side)
}

// Inland is the metres from p to the sea: below 0 on it, and infinite in a town with no coast.
func (g *Ground) Inland(p geom.Vec) float64 { return g.coast.inland(p) }

// The coast is traced in squares of this side, and the beach hides their corners. In metres.
const (
	coastCell  = 4
	beachWidth = 2.5
)

func (s *sheet) laySea() {
	reach := s.box.Size().Len() / 2
	var near coast
	within := math.Abs(s.Inland(s.box.Centre())) + 2*reach
	for _, segment := range s.coast {
		if segment.Dist(s.box.Centre()) <= within {
			near = append(near, segment)
		}
	}
	s.traceSea(near, s.box, coastCell)
}

// traceSea quarters box until it is all land, all sea, or small.
func (s *sheet) traceSea(c coast, box geom.Box, smallest float64) {
	square, centre, reach := rectangle(box), box.Centre(), box.Size().Len()/2
	switch inland := c.inland(centre); {
	case inland > reach+beachWidth:
	case inland < -reach:
		s.addCover(square, on(layerWater, water))
	case box.Size().X > smallest:
		for _, corner := range square {
			s.traceSea(c, geom.BoxOf(corner.Vec, centre), smallest)
		}
	default:
		for i := range square {
			square[i].uv.X = c.inland(square[i].Vec)
		}
		for _, half := range [2]polygon{square[:3], {square[0], square[2], square[3]}} {
			s.addCover(half.where(func(p point) float64 { return -p.uv.X }), on(layerWater, water))
			s.addCover(half.where(func(p point) float64 { return beachWidth - p.uv.X }), on(layerBank, sand))
		}
	}
}
