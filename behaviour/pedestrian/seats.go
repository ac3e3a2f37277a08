package pedestrian

import (
	"math"

	"pedal/behaviour/anim"
	"pedal/behaviour/crowd"
	"pedal/behaviour/footway"
	"pedal/navigation/avoid"
	"pedal/navigation/geom"
	"pedal/navigation/steer"
)

// sitter is a person's business with a seat. Between its access point and the
// seat there is no open ground, so they are moved there, and others go round.
type sitter struct {
	gliding   bool
	glideTo   geom.Vec
	seat      int
	sinking   float32 // 1 to sit down, -1 to get up
	afterSeat state   // what they have been told to do next; 0 to please themselves
}

var (
	onFoot = avoid.Body{Radius: crowd.BodyRadius, MaxSpeed: topSpeed}
	onSeat = avoid.Body{Radius: crowd.BodyRadius, MaxSpeed: topSpeed, Driven: true}
)

// before is where one stands, back to the seat, to sit down.
func before(seat *crowd.Seat) geom.Vec {
	return seat.Location.Add(geom.Forward(seat.Direction).Scale(anim.SeatDepth))
}

func (p *person) reachSeat() {
	seat := &p.ways.Seats[p.errand.seat]
	p.sitter = sitter{gliding: true, glideTo: before(seat), seat: p.errand.seat}
	p.errand, p.wish, p.actor.Seat, p.lasts = errand{}, geom.Vec{}, float32(seat.Height), p.between(25, 120)
	_ = p.bodies.Change(p.body, onSeat) // it is a valid body
	if p.party != nil {
		p.lasts = math.Inf(1)
		p.gatherBefore(seat.Access, seat.Direction)
	}
}

func (p *person) quitSeat() {
	p.seatTaken[p.seat], p.sitter, p.actor.Seat, p.actor.Seated = false, sitter{}, 0, 0
	_ = p.bodies.Change(p.body, onFoot)
	p.endGathering()
	p.moveOn()
}

func (p *person) keepSeat() state {
	p.turnTo(p.ways.Seats[p.seat].Direction)
	return 0
}

// glide moves a sitter for one step, but never towards a rider who is next to them.
func (p *person) glide(dt float64) {
	const shuffle, berth = 0.55, crowd.RiderRadius + crowd.BodyRadius + 0.05 // m/s; metres
	velocity := steer.Arrive(p.at.Vec, p.glideTo, shuffle, gentleBraking)
	to, rider := p.at.Add(velocity.Scale(dt)), p.rider.Outline()
	if rider.Dist(to) < min(berth, rider.Dist(p.at.Vec)) {
		to, velocity = p.at.Vec, geom.Vec{}
	}
	p.at.Vec = to
	_ = p.bodies.Place(p.body, p.at, velocity) // a driven body may be anywhere
	p.actor.Seated = min(max(p.actor.Seated+p.sinking*float32(dt/anim.SitTime), 0), 1)
}

// mustRise reports whether they have been called away, or are in the rider's way.
func (p *person) mustRise() bool {
	return p.afterSeat != 0 || p.rider.HeldUp && p.rider.Outline().Dist(p.at.Vec) < 1.5
}

func (p *person) takeSeat() state {
	const patience = 8 // seconds
	turned := math.Abs(geom.Wrap(p.actor.Heading-p.ways.Seats[p.seat].Direction)) < 5*geom.Degree
	switch {
	case p.at.Dist(p.glideTo) < 0.03 && turned:
		return sittingDown
	case p.mustRise() || p.mind.Elapsed > patience:
		return leavingSeat
	}
	return 0
}

func (p *person) sitDown() state {
	p.sinking = 1
	if p.actor.Seated == 1 {
		return sitting
	}
	return 0
}

func (p *person) sit() state {
	if p.mind.Elapsed > p.lasts || p.mustRise() {
		return gettingUp
	}
	if neighbour := p.neighbourOnBench(); neighbour != nil {
		p.talkWith(neighbour)
	} else if p.party == nil && p.main == phoning {
		p.actor.Activity = anim.Phone
	}
	return 0
}

func (p *person) neighbourOnBench() *person {
	p.near = p.bodies.Near(p.near[:0], p.at, 1)
	for _, id := range p.near {
		if other := p.byBody[id]; other != nil && other != p && other.mind.State == sitting && other.seat/footway.SeatsPerBench == p.seat/footway.SeatsPerBench {
			return other
		}
	}
	return nil
}

func (p *person) getUp() state {
	p.sinking = -1
	if p.actor.Seated == 0 {
		return leavingSeat
	}
	return 0
}

// leaveSeat goes back to the access point or, if the rider is standing on it, to one side of it.
func (p *person) leaveSeat() state {
	const berth = crowd.RiderRadius + crowd.BodyRadius + 0.1
	seat, rider := &p.ways.Seats[p.seat], p.rider.Outline()
	along := geom.Forward(seat.Direction).Left()
	for _, aside := range [...]float64{0, 0.8, -0.8, 1.5, -1.5} {
		exit := seat.Access.Add(along.Scale(aside)).On(p.at.Level)
		if way := (geom.Segment{A: p.at.Vec, B: exit.Vec}); min(way.Dist(rider.A), way.Dist(rider.B)) > berth && p.ways.Fits(exit) {
			p.glideTo = exit.Vec
			break
		}
	}
	switch {
	case p.at.Dist(p.glideTo) > 0.1 || !p.ways.Fits(p.at):
		return 0
	case p.afterSeat != 0:
		return p.afterSeat
	case p.party != nil:
		p.post, p.stance = p.at, seat.Direction
		return standing
	}
	return p.resume()
}
