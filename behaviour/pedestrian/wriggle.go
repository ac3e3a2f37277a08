package pedestrian

import (
	"math"

	"pedal/navigation/geom"
)

// wriggler gets someone out of a knot that no path accounts for: a squeeze
// behind a post, or a corner that the rider has them in.
type wriggler struct {
	knot    geom.Vec // where they have been
	knotted float64  // since when
	out     geom.Vec
	outTill float64
}

// wriggle overrules a wish for a moment, once it has long got nowhere.
func (p *person) wriggle(wish geom.Vec) geom.Vec {
	const (
		headway         = 2.0      // metres
		patience, lasts = 5.5, 2.0 // seconds
	)
	if !p.going() && !p.makingWay || p.gliding || p.at.Dist(p.knot) > headway {
		p.knot, p.knotted = p.at.Vec, p.now
	}
	if p.now > p.knotted+patience && p.now > p.outTill+lasts/2 && !p.waiting {
		p.out, p.outTill = p.roomiestWay(), p.now+lasts
	}
	if p.now < p.outTill && !p.waiting {
		p.faces = false
		return p.out.Scale(p.pace)
	}
	return wish
}

// roomiestWay is a direction that is free of walls and, as far as can be, of bodies.
func (p *person) roomiestWay() (best geom.Vec) {
	const spokes, stride, reach = 16, 0.7, 2.0 // the last two in metres
	p.near = p.bodies.Near(p.near[:0], p.at, reach+1)
	highest := math.Inf(-1)
	for spoke := range spokes {
		way := geom.Forward(float64(spoke) * 2 * math.Pi / spokes)
		room := 1.0
		for _, id := range p.near {
			if id != p.body {
				room = min(room, p.bodies.Pos(id).Dist(p.at.Add(way.Scale(stride)))-p.bodies.Body(id).Radius)
			}
		}
		if score := room + 0.3*p.random.Float64(); score > highest && p.ways.Open.Sees(p.at, p.at.Add(way.Scale(reach)).On(p.at.Level)) {
			best, highest = way, score
		}
	}
	return best
}
