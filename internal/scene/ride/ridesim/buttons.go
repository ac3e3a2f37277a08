package ridesim

import (
	"math"

	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// The sides that a rider can signal.
const (
	signalLeft  sim.Side = 1
	signalRight sim.Side = -1
)

const (
	straightOn = 35 * geom.Degree  // an exit nearer than this to dead ahead needs no button
	wayBack    = 155 * geom.Degree // and one beyond this is where the rider came from
	sideTrack  = 120 * geom.Degree // the extra cost of a pavement or a driveway
	waitBack   = 4.0               // metres short of a junction at which to wait for a button
	cornering  = 1.5               // m/s into a turn
	together   = 0.4               // seconds within which both buttons mean "turn round"
)

// buttonSteering steers for a rider who has only a left and a right button. It follows
// the street, and at a junction goes the way that was signalled, or straight
// on. Where there is no straight on it waits: it never chooses a turn itself.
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
	s := &buttonSteering{streets: streets, comfort: comfort, junctions: make([]*route.Junction, len(streets.Nodes))}
	for i := range streets.Junctions {
		for _, node := range streets.Junctions[i].Nodes {
			s.junctions[node] = &streets.Junctions[i]
		}
	}
	s.join(start)
	return s
}

// join takes the nearest street, the way that the rider faces.
func (s *buttonSteering) join(start sim.Body) {
	const reach = 50 // metres
	s.at = position{}
	s.at.edge, _ = s.streets.NearestEdge(start.At, reach)
	s.at.to = s.streets.Edges[s.at.edge].To
	if math.Abs(geom.Wrap(s.heading(s.at)-start.Heading)) > math.Pi/2 {
		s.turnRound()
	}
}

// steer replaces the handlebar in a copy of the rider's controls.
func (s *buttonSteering) steer(body sim.Body, in action.State) action.State {
	s.listen(in.Pressed)
	const reached = 1.5 // metres from a node
	if leg := s.leg(s.at); leg.B.Sub(body.At.Vec).Dot(leg.B.Sub(leg.A).Unit()) < reached {
		s.at, _ = s.next(s.at)
	}

	slowing := 0.8 * s.comfort.Acceleration
	sight := waitBack + s.comfort.TopSpeed*s.comfort.TopSpeed/(2*slowing)
	aim, _ := s.ahead(body.At.Vec, nearAim+aimPerMPS*body.Speed)
	beyond, free := s.ahead(body.At.Vec, sight)
	speed := math.Sqrt(2 * slowing * max(free-waitBack, 0))
	if math.Abs(geom.Wrap(beyond.Sub(body.At.Vec).Heading()-body.Heading)) > straightOn/2 {
		speed = min(speed, cornering)
	}

	hands := steerFor(body, aim, speed, s.comfort)
	in.Steer = hands.steer
	if body.Speed == 0 && (in.Speed == 0 || speed == 0) {
		in.Steer = 0 // a rider who has stopped is not turned
	}
	in.Speed, in.Brake = min(in.Speed, hands.speed/s.comfort.Gain), max(in.Brake, hands.brake)
	return in
}

// listen takes the buttons. The other button cancels a signal.
func (s *buttonSteering) listen(pressed action.Buttons) {
	s.signalled += sim.Step
	for _, button := range [...]struct {
		action.Buttons
		side sim.Side
	}{{action.TurnLeft, signalLeft}, {action.TurnRight, signalRight}} {
		switch {
		case pressed&button.Buttons == 0:
		case s.at.signal != -button.side:
			s.at.signal, s.signalled = button.side, 0
		case s.signalled < together:
			s.turnRound()
		default:
			s.at.signal = 0
		}
	}
}

func (s *buttonSteering) turnRound() {
	s.at = position{edge: s.at.edge, to: s.streets.Edges[s.at.edge].Other(s.at.to)}
}

// ahead is the point some metres on from p, and how far that is. It stops
// short at a junction that waits for a button.
func (s *buttonSteering) ahead(p geom.Vec, metres float64) (geom.Vec, float64) {
	const mostEdges = 64
	at, left := s.at, metres
	p, _ = s.leg(at).Nearest(p)
	for range mostEdges {
		end := s.streets.Nodes[at.to]
		length := p.Dist(end)
		if length >= left {
			return p.Lerp(end, left/length), metres
		}
		p, left = end, left-length
		var open bool
		if at, open = s.next(at); !open {
			return p, metres - left
		}
	}
	return p, metres
}

// next is the course beyond the end of c's edge. It is c, and false, if that takes a button.
func (s *buttonSteering) next(c position) (position, bool) {
	wanted := s.heading(c)
	switch junction := s.junctions[c.to]; junction {
	case nil:
		c.junction = nil
	case c.junction:
		wanted = c.exit
	default:
		exit, turns, found := chooseExit(junction, wanted, c.signal)
		if !found {
			return c, false
		}
		c.junction, c.exit, wanted = junction, exit, exit
		if turns {
			c.signal = 0
		}
	}

	best, least := c.edge, math.Inf(1) // at a dead end, back
	for _, id := range s.streets.EdgesAt(c.to) {
		edge := s.streets.Edges[id]
		cost := math.Abs(geom.Wrap(s.heading(position{edge: id, to: edge.Other(c.to)}) - wanted))
		if edge.Kind == route.Beside || edge.Kind == route.Driveway {
			cost += sideTrack
		}
		if id != c.edge && cost < least {
			best, least = id, cost
		}
	}
	c.edge, c.to = best, s.streets.Edges[best].Other(c.to)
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
		ways++
		if math.Abs(angle) < straightOn {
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

func (s *buttonSteering) leg(c position) geom.Segment {
	return geom.Segment{A: s.streets.Nodes[s.streets.Edges[c.edge].Other(c.to)], B: s.streets.Nodes[c.to]}
}

func (s *buttonSteering) heading(c position) float64 {
	leg := s.leg(c)
	return leg.B.Sub(leg.A).Heading()
}
