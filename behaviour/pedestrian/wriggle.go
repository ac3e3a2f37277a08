package pedestrian

import (
	"math"
	"slices"

	"pedal/navigation/avoid"
	"pedal/navigation/geom"
)

// wriggler gets someone out of a knot that no path accounts for: a squeeze
// behind a post, or a corner that the rider has them in.
type wriggler struct {
	knot    geom.Vec // where they have been
	knotted float64  // since when
	out     geom.Vec
	outTill float64
	heldAt  float64 // the time at which they last waited for cars
	slim    bool    // they have turned sideways
}

// sideways is someone who squeezes by.
var sideways = avoid.Body{Radius: 0.15, MaxSpeed: topSpeed}

// hindered is for how many seconds they have wanted to leave one place, however they were jostled in it.
func (p *person) hindered() float64 { return p.now - p.knotted }

// wriggle overrules a wish for a moment, once it has long got nowhere.
func (p *person) wriggle(wish geom.Vec) geom.Vec {
	const (
		headway         = 2.0      // metres
		onTheMove       = 0.5      // m/s; any less is being jostled
		patience, lasts = 5.5, 2.0 // seconds
	)
	if !p.going() && !p.makingWay || p.gliding || p.at.Dist(p.knot) > headway && !p.waiting && p.actor.Velocity.Len() > onTheMove {
		p.knot, p.knotted = p.at.Vec, p.now
	}
	// One of a group cannot give up a crossing as others do, so in time they try further along.
	held := p.waiting && (p.mind.State == atKerb || p.hindered() < 2*patience)
	if held {
		p.heldAt = p.now
	}
	if p.hindered() > patience && p.now > max(p.outTill+lasts/2, p.heldAt+lasts+1) {
		p.out, p.outTill = p.roomiestWay(), p.now+lasts
		if p.in(roaming) { // or they would walk straight back in
			p.bearing = p.wish.Unit().Scale(-1)
			p.setOut()
		}
	}
	p.squeeze(p.hindered() > patience && !held)
	if p.now < p.outTill && !held {
		p.faces = false
		return p.out.Scale(p.pace)
	}
	return wish
}

// squeeze turns someone sideways, or back. Cars and the rider always get a whole body's room.
func (p *person) squeeze(wanted bool) {
	const berth = 3 // metres
	if wanted {
		p.near = p.bodies.Near(p.near[:0], p.at, berth)
		wanted = !slices.ContainsFunc(p.near, func(id avoid.ID) bool { return p.byBody[id] == nil })
	}
	if wanted == p.slim {
		return
	}
	p.slim = wanted
	if wanted {
		_ = p.bodies.Change(p.body, sideways) // it is a valid body
	} else if !p.gliding {
		_ = p.bodies.Change(p.body, onFoot)
	}
}

// roomiestWay is a direction that is free of walls and, as far as can be, of bodies and the road.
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
		if p.ways.OnRoad(p.at.Add(way.Scale(reach)).On(p.at.Level)) {
			room -= 0.8
		}
		if score := room + 0.3*p.random.Float64(); score > highest && p.ways.Open.Sees(p.at, p.at.Add(way.Scale(reach)).On(p.at.Level)) {
			best, highest = way, score
		}
	}
	return best
}
