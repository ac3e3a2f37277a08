package ridesim

import (
	"math"

	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

const (
	ToTheLeft  sim.Side = 1
	ToTheRight sim.Side = -1
)

const (
	straightOn = 35 * geom.Degree  // an exit nearer than this to dead ahead needs no button
	wayBack    = 155 * geom.Degree // and one beyond this is where the rider came from
	sideTrack  = 120 * geom.Degree // the worth of keeping off pavements and driveways
	waitBack   = 4.0               // metres short of a junction at which to wait for a button
	cornering  = 1.5               // m/s into a turn
	together   = 0.4               // seconds within which both buttons mean "turn round"
)

// buttonSteering steers for a rider who has only a left and a right button. It follows
// the street, and at a junction goes the way that was signalled, or straight
// on. Where there is no straight on it waits: the choice is never its own.
type buttonSteering struct {
	streets   *route.Streets
	comfort   sim.Comfort
	junctions []*route.Junction // by node; nil for most

	at        position
	signalled float64 // seconds ago
}

// position is a place on the network, and what is still to be done there.
type position struct {
	edge     route.EdgeID
	to       route.NodeID
	signal   sim.Side
	junction *route.Junction // being crossed, by the heading exit
	exit     float64
}

func newButtonSteering(streets *route.Streets, start sim.Body, comfort sim.Comfort) *buttonSteering {
	h := &buttonSteering{streets: streets, comfort: comfort, junctions: make([]*route.Junction, len(streets.Nodes))}
	for i := range streets.Junctions {
		for _, node := range streets.Junctions[i].Nodes {
			h.junctions[node] = &streets.Junctions[i]
		}
	}
	h.join(start)
	return h
}

// join takes the nearest street, the way that the rider faces.
func (h *buttonSteering) join(start sim.Body) {
	const reach = 50 // metres
	h.at = position{}
	h.at.edge, _ = h.streets.NearestEdge(start.At, reach)
	if h.at.to = h.streets.Edges[h.at.edge].To; math.Abs(geom.Wrap(h.heading(h.at)-start.Heading)) > math.Pi/2 {
		h.turnRound()
	}
}

// steer replaces the handlebar in a copy of the rider's controls.
func (h *buttonSteering) steer(body sim.Body, in action.State) action.State {
	h.listen(in.Pressed)
	const reached = 1.5 // metres from a node
	if leg := h.leg(h.at); leg.B.Sub(body.At.Vec).Dot(leg.B.Sub(leg.A).Unit()) < reached {
		h.at, _ = h.next(h.at)
	}

	slowing := 0.8 * h.comfort.Acceleration
	sight := waitBack + h.comfort.TopSpeed*h.comfort.TopSpeed/(2*slowing)
	aim, _ := h.ahead(body.At.Vec, nearAim+aimPerMPS*body.Speed)
	beyond, free := h.ahead(body.At.Vec, sight)
	speed := math.Sqrt(2 * slowing * max(free-waitBack, 0))
	if math.Abs(geom.Wrap(beyond.Sub(body.At.Vec).Heading()-body.Heading)) > straightOn/2 {
		speed = min(speed, cornering)
	}

	hands := steerFor(body, aim, speed, h.comfort)
	if in.Steer = hands.steer; body.Speed == 0 && (in.Speed == 0 || speed == 0) {
		in.Steer = 0 // the world holds still for a rider who does
	}
	in.Speed, in.Brake = min(in.Speed, hands.speed/h.comfort.Gain), max(in.Brake, hands.brake)
	return in
}

// listen takes the buttons. The other button cancels a signal.
func (h *buttonSteering) listen(pressed action.Buttons) {
	h.signalled += sim.Step
	for _, button := range [...]struct {
		action.Buttons
		side sim.Side
	}{{action.TurnLeft, ToTheLeft}, {action.TurnRight, ToTheRight}} {
		switch {
		case pressed&button.Buttons == 0:
		case h.at.signal != -button.side:
			h.at.signal, h.signalled = button.side, 0
		case h.signalled < together:
			h.turnRound()
		default:
			h.at.signal = 0
		}
	}
}

func (h *buttonSteering) turnRound() {
	h.at = position{edge: h.at.edge, to: h.streets.Edges[h.at.edge].Other(h.at.to)}
}

// ahead is the point some metres on from p, and how far that is. It stops
// short at a junction that waits for a button.
func (h *buttonSteering) ahead(p geom.Vec, metres float64) (geom.Vec, float64) {
	const mostEdges = 64
	at, left := h.at, metres
	p, _ = h.leg(at).Nearest(p)
	for range mostEdges {
		end := h.streets.Nodes[at.to]
		length := p.Dist(end)
		if length >= left {
			return p.Lerp(end, left/length), metres
		}
		p, left = end, left-length
		var open bool
		if at, open = h.next(at); !open {
			return p, metres - left
		}
	}
	return p, metres
}

// next is the course beyond the end of c's edge. It is c, and false, if that takes a button.
func (h *buttonSteering) next(c position) (position, bool) {
	wanted := h.heading(c)
	switch junction := h.junctions[c.to]; junction {
	case nil:
		c.junction = nil
	case c.junction:
		wanted = c.exit
	default:
		exit, turns, found := chooseExit(junction, wanted, c.signal)
		if !found {
			return c, false
		}
		if c.junction, c.exit, wanted = junction, exit, exit; turns {
			c.signal = 0
		}
	}

	best, least := c.edge, math.Inf(1) // at a dead end, back
	for _, id := range h.streets.EdgesAt(c.to) {
		edge := h.streets.Edges[id]
		cost := math.Abs(geom.Wrap(h.heading(position{edge: id, to: edge.Other(c.to)}) - wanted))
		if edge.Kind == route.Beside || edge.Kind == route.Driveway {
			cost += sideTrack
		}
		if id != c.edge && cost < least {
			best, least = id, cost
		}
	}
	c.edge, c.to = best, h.streets.Edges[best].Other(c.to)
	return c, true
}

// chooseExit is the heading out of a junction, and whether the signal chose it.
// A signal with no street on its side is kept for the next junction.
func chooseExit(junction *route.Junction, arriving float64, signal sim.Side) (exit float64, turns, found bool) {
	ways, straights, straight, least := 0, 0, 0.0, math.Inf(1)
	for _, heading := range junction.Exits {
		angle := geom.Wrap(heading - arriving)
		if math.Abs(angle) > wayBack {
			continue
		}
		if ways++; math.Abs(angle) < straightOn {
			straights, straight = straights+1, heading
		}
		if miss := math.Abs(angle - float64(signal)*math.Pi/2); miss < least {
			exit, least = heading, miss
		}
	}
	if ways <= 1 || straights == 1 && exit == straight {
		return exit, false, true
	}
	return exit, true, signal != 0
}

func (h *buttonSteering) leg(c position) geom.Segment {
	return geom.Segment{A: h.streets.Nodes[h.streets.Edges[c.edge].Other(c.to)], B: h.streets.Nodes[c.to]}
}

func (h *buttonSteering) heading(c position) float64 {
	leg := h.leg(c)
	return leg.B.Sub(leg.A).Heading()
}
