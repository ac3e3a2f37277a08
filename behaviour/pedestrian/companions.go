package pedestrian

import (
	"errors"
	"math"

	"pedal/behaviour/anim"
	"pedal/behaviour/crowd"
	"pedal/behaviour/footway"
	"pedal/navigation/geom"
)

// Command is what the operator tells companions to do.
type Command uint8

const (
	_           Command = iota
	FollowRider         // and gather before them wherever they stop
	GoTo
	StepForward
	StepBack
	StepLeft
	StepRight
	TurnLeft
	TurnRight
)

// Order is one command. The zero Order is none.
type Order struct {
	Do Command
	// Who is one companion, from 1. With 0, GoTo has the first lead the others
	// there, and a step or a turn is the first's.
	Who int
	// To is the place for GoTo. On or near a free seat it means "sit", and one
	// that cannot be reached becomes the nearest that can.
	To geom.Pos
	// Facing is the direction to face there, of any length; zero for towards the rider.
	Facing geom.Vec
}

const (
	stepLength = 0.5 // metres
	stepTurn   = 30 * geom.Degree
)

// beforeRider keeps companions clear of the front wheel.
var beforeRider = crowd.Formation{Least: 3.4, Clearance: 0.5, Thinning: 0.15}

// meetCompanions stands them before the rider, or wherever there is room nearby.
func (all *People) meetCompanions() error {
	g, r := &all.companions, all.rider
	all.form(g, all.settings.Companions)
	g.Formation = beforeRider
	from, _ := all.ways.Open.NearestOpen(r.At, 5)
	for turn := 0.0; len(g.Members) > 0 && !g.Gather(from, r.Heading+turn, (*anywhere)(all)); turn += math.Pi / 2 {
		if turn > 2*math.Pi {
			return errors.New("there is no room for the companions where the ride starts: ask for fewer, or start somewhere else")
		}
	}
	for _, m := range g.Members {
		p := all.add(m.Place, anim.Adult(all.random.Uint32()))
		p.facing = r.At.Sub(p.at.Vec).Heading()
		p.actor.Heading = p.facing
		g.enrol(p)
		chart.Go(&p.mind, p, gathering)
	}
	g.gathered, all.headcount = true, 0
	return nil
}

// leadCompanions has those who follow the rider gather once the rider has stopped.
func (all *People) leadCompanions() {
	const stillFor = 2 // seconds
	g, r := &all.companions, all.rider
	switch {
	case g.leader != nil || len(g.people) == 0:
	case r.Pedalling || r.Speed > 0:
		g.gathered, all.riderMoved = false, all.now
	case !g.gathered && all.now > all.riderMoved+stillFor:
		g.Gather(r.At, r.Heading, (*anywhere)(all))
		g.gathered = true
	}
}

// Obey passes an order to the companions, and sets Refusal.
func (all *People) Obey(o Order) {
	if o.Do == 0 {
		return
	}
	g := &all.companions
	switch all.Refusal, all.ordered = "", all.now; {
	case len(g.people) == 0:
		all.Refusal = "This ride has no companions."
	case o.Who < 0 || o.Who > len(g.people):
		all.Refusal = "There is no companion with that number."
	case o.Do == FollowRider:
		all.recall(o.Who)
	case o.Do == GoTo:
		all.send(o)
	case o.Do >= StepForward && o.Do <= TurnRight:
		g.people[max(o.Who-1, 0)].step(o.Do)
	}
}

// recall has one companion, or all, join the group and the group follow the rider.
func (all *People) recall(who int) {
	g := &all.companions
	if who == 0 || g.leader == g.people[who-1] {
		g.Formation = beforeRider
		g.handTo(nil)
	}
	for i, p := range g.people {
		if who == 0 || who == i+1 {
			p.dropErrand()
			p.member.Away = false
			p.tell(following)
		}
	}
	g.Order()
	g.gathered = false
	if g.leader != nil && (g.leader.mind.State == standing || g.leader.in(seated)) {
		g.leader.gatherBefore(g.leader.post, g.leader.stance)
	}
}

func (g *party) handTo(leader *person) {
	g.leader, g.Trail, g.gathered = leader, crowd.Trail{}, false
}

func (all *People) send(o Order) {
	g := &all.companions
	p := g.people[max(o.Who-1, 0)]
	from := all.nearestSpot(p.at)
	if p.gliding {
		from = all.nearestSpot(all.ways.Seats[p.seat].Access)
	}
	if !o.To.Finite() || !o.Facing.Finite() || from == footway.None {
		all.Refusal = "The companions can find no way there."
		return
	}
	if o.Who == 0 {
		all.recall(0)
		g.Formation = huddle
		g.handTo(p)
	}
	p.dropErrand()
	seat, target := crowd.SeatAt(all.ways.Seats, all.seatTaken, o.To), o.To
	if seat >= 0 {
		target = all.ways.Seats[seat].Access
	}
	if p.post = all.ways.Reachable(from, target); seat >= 0 && p.post == target {
		p.reserve(seat)
	}
	if o.Facing == (geom.Vec{}) {
		o.Facing = all.rider.At.Sub(p.post.Vec)
	}
	p.stance, p.member.Away = o.Facing.Heading(), true
	g.Order()
	p.tell(sent)
}

// tell changes a companion's state, once they are on their feet.
func (p *person) tell(to state) {
	if p.in(seated) {
		p.afterSeat = to
		return
	}
	chart.Go(&p.mind, p, to)
}

func (p *person) goAsSent() state {
	const there, nearly, patience, hopeless = 0.2, 2, 3, 15 // metres; seconds
	dist := p.at.Dist(p.post.Vec)
	switch {
	case dist < there && p.errand.state == takingSeat:
		return takingSeat
	case dist < there:
		return standing
	case dist < nearly && p.stalled(patience) || p.stalled(hopeless) && !p.waiting:
		p.post = p.at
		return standing
	}
	p.seek(p.post, min(p.pace, 1.2))
	return 0
}

func (p *person) takeStand() {
	p.lasts = math.Inf(1)
	p.gatherBefore(p.post, p.stance)
}

// gatherBefore calls the companions round, if this one leads them.
func (p *person) gatherBefore(at geom.Pos, facing float64) {
	if g := p.party; g.leader == p {
		if !g.Gather(at, facing, (*pavement)(p.People)) {
			g.Gather(at, facing, (*anywhere)(p.People))
		}
		g.gathered = true
	}
}

// step moves or turns a companion a little, unless that would bump into something.
func (p *person) step(do Command) {
	if p.in(seated) {
		p.Refusal = "That companion is sitting. Send them somewhere first."
		return
	}
	from, stance := p.at, p.actor.Heading
	if p.mind.State == standing {
		from, stance = p.post, p.stance // so that quick steps add up
	}
	ahead := geom.Forward(stance).Scale(stepLength)
	moves := [...]geom.Vec{StepForward: ahead, StepBack: ahead.Scale(-1), StepLeft: ahead.Left(), StepRight: ahead.Left().Scale(-1), TurnRight: {}}
	turns := [...]float64{TurnLeft: stepTurn, TurnRight: -stepTurn}
	to := from.Add(moves[do]).On(from.Level)
	if to != from {
		if p.Refusal = p.bump(from, to); p.Refusal != "" {
			return
		}
	}
	p.post, p.stance, p.member.Away = to, geom.Wrap(stance+turns[do]), true
	p.party.Order()
	chart.Go(&p.mind, p, standing)
}

// bump says what a step would run into: first of what is fixed, then of what moves.
func (p *person) bump(from, to geom.Pos) string {
	const largest = 1 // metres: the radius of any other body
	if !p.ways.Fits(to) || !p.ways.Open.Sees(from, to) {
		return "Something is in the way of that step."
	}
	p.near = p.bodies.Near(p.near[:0], to, crowd.BodyRadius+largest)
	for _, id := range p.near {
		if id != p.body && p.bodies.Pos(id).Dist(to.Vec) < crowd.BodyRadius+p.bodies.Body(id).Radius {
			return "Someone is in the way of that step."
		}
	}
	return ""
}

// Companions appends where each companion stands, in the order of their numbers.
func (all *People) Companions(places []geom.Vec) []geom.Vec {
	for _, p := range all.companions.people {
		places = append(places, p.at.Vec)
	}
	return places
}
