package pedestrian

import (
	"math"

	"pedal/behaviour/anim"
	"pedal/behaviour/crowd"
	"pedal/behaviour/footway"
	"pedal/navigation/geom"
)

// plan lays the next leg of a walk, cut short if something on it is worth stopping for.
func (p *person) plan(from footway.SpotID) {
	const drift = 0.35 // radians by which the bearing may change with each leg
	p.dropErrand()
	leg := p.planner.Wander(footway.Stroll{From: from, Bearing: p.bearing, Crossed: p.crossed}, p.random)
	if gone := p.ways.Spots[leg.Spots[len(leg.Spots)-1]].Sub(p.ways.Spots[from].Vec); leg.Crossing == footway.None {
		p.bearing, p.crossed = p.bearing.Scale(0.6).Add(gone.Unit()).Unit().Rotate(p.between(-drift, drift)), footway.None
	}
	var weighed *footway.Sight
	for i := 1; i < len(leg.Spots) && p.now >= p.restless && p.main != phoning; i++ {
		if place, stops := p.weigh(&p.ways.Spots[leg.Spots[i]], &weighed); stops {
			p.lay(leg.Spots[:i+1])
			p.endAt(place)
			return
		}
	}
	p.lay(leg.Spots)
	if leg.Crossing != footway.None {
		p.errand = errand{state: atKerb, crossing: leg.Crossing, beyond: leg.Beyond}
	}
}

// weigh decides whether to stop for what a spot offers, and if so sets the
// errand and gives its place. Many spots have a view of one landmark, which is weighed once.
func (p *person) weigh(spot *footway.Spot, weighed **footway.Sight) (place geom.Pos, stops bool) {
	var sight *footway.Sight
	if spot.Sight != footway.None {
		sight = &p.ways.Sights[spot.Sight]
	}
	if p.party != nil {
		return spot.Pos, p.weighForTour(spot, sight)
	}
	if spot.Bench != footway.None && p.chance(p.settings.Sit) {
		if seat := int(spot.Bench) + p.random.IntN(footway.SeatsPerBench); !p.seatTaken[seat] {
			p.reserve(seat)
			return p.ways.Seats[seat].Access, true
		}
	}
	if sight == nil || sight == *weighed || sight == p.sight {
		return place, false
	}
	switch *weighed = sight; {
	case sight.Window && p.chance(p.settings.Browse):
		p.errand.state, p.sight = browsing, sight
		return sight.Stand, true
	case !sight.Window && p.chance(p.settings.Admire):
		p.errand.state, p.sight = admiring, sight
		return spot.Add(sight.At.Sub(spot.Vec).Unit().Scale(min(spot.Room-0.45, 1))).On(spot.Level), true
	}
	return place, false
}

func (p *person) reserve(seat int) {
	p.errand, p.seatTaken[seat] = errand{state: takingSeat, seat: seat}, true
}

func (p *person) dropErrand() {
	if p.errand.state == takingSeat {
		p.seatTaken[p.errand.seat] = false
	}
	p.errand = errand{}
}

// meetSomeone decides whether to chat with one who is coming the other way, and if so stops them too.
func (p *person) meetSomeone() bool {
	const (
		within      = 3.0 // metres
		apart       = 1.0 // metres between two who talk
		nextMeeting = 3.0 // seconds
	)
	p.near = p.bodies.Near(p.near[:0], p.at, within)
	for _, id := range p.near {
		other := p.byBody[id]
		if other == nil || other.mind.State != walking || p.now < other.restless {
			continue
		}
		between := other.at.Sub(p.at.Vec)
		if p.wish.Dot(between) <= 0 || other.wish.Dot(between) >= 0 {
			continue
		}
		p.restless, other.restless = p.now+nextMeeting, p.now+nextMeeting
		middle, half := p.at.Lerp(other.at.Vec, 0.5), between.Unit().Scale(apart/2)
		mine, theirs := middle.Sub(half).On(p.at.Level), middle.Add(half).On(p.at.Level)
		if !p.chance(p.settings.Chat) || !p.mayStand(mine) || !p.mayStand(theirs) || !p.ways.Clear(p.at, other.at) {
			return false
		}
		p.partner, p.post, p.stance, p.lasts = other, mine, between.Heading(), p.between(10, 30)
		other.partner, other.post, other.stance, other.lasts = p, theirs, between.Scale(-1).Heading(), p.lasts
		chart.Go(&other.mind, other, chatting)
		return true
	}
	return false
}

// mayStand reports whether a place is clear of walls and well off the carriageway.
func (all *People) mayStand(at geom.Pos) bool {
	const room = 0.38 // metres
	return all.ways.Safe.OpenAt(at) && all.ways.Safe.Clearance(at, room) >= room
}

// meetRider decides, once, whether to greet a rider who is coming towards them.
func (p *person) meetRider() bool {
	const (
		leastAhead, mostAhead = 3, 6 // metres from a rider at rest
		warning               = 1.8  // seconds of the rider's travel, on top
		waveTime, interval    = 2.6, 12
	)
	to := p.rider.At.Sub(p.at.Vec)
	dist := to.Len() - warning*p.rider.Speed
	facing := to.Unit().Dot(geom.Forward(p.actor.Heading)) > 0.3 && to.Unit().Dot(geom.Forward(p.rider.Heading)) < -0.5
	if p.metRider || dist < leastAhead || dist > mostAhead || !facing || p.now < p.nextGreeter || p.rider.At.Level != p.at.Level {
		return false
	}
	p.metRider = true
	if !p.chance(p.settings.Greet) || !p.rider.Sees(p.ways.Site, p.at, 0) {
		return false
	}
	p.post, p.lasts, p.nextGreeter = p.at, waveTime, p.now+interval
	if on := p.at.Add(p.actor.Velocity.Scale(0.4)).On(p.at.Level); p.mayStand(on) {
		p.post = on
	}
	return true
}

func (p *person) ridersFace() anim.Point3 { return anim.Above(p.rider.At.Vec, p.rider.Face()) }

// glanceAtRider turns a head that has nothing else to look at.
func (p *person) glanceAtRider() {
	const within = 7 // metres
	to := p.rider.At.Sub(p.at.Vec)
	if (p.curious || p.makingWay) && p.actor.Look.Weight == 0 && to.LenSq() < within*within && to.Unit().Dot(geom.Forward(p.actor.Heading)) > 0.2 {
		p.lookAt(p.ridersFace())
	}
}

// makeWay changes a wish so that it leads out of the strip that the rider is about to ride.
func (p *person) makeWay(wish geom.Vec) geom.Vec {
	const (
		atRest  = 3.2 // metres ahead of a rider who is setting off
		warning = 2.6 // seconds of the rider's travel, on top
		urgency = 3.0 // m/s for each metre inside the strip
		haste   = 1.5 // m/s
	)
	r := p.rider
	from := p.at.Sub(r.At.Vec)
	reach := min(atRest+warning*r.Speed, r.Free()+1)
	p.makingWay = false
	if !r.Pedalling && r.Speed < 0.1 || from.LenSq() > reach*reach || p.gliding || math.Abs(r.Height-p.actor.Height) > 2 {
		return wish
	}
	least := r.Radius() + crowd.BodyRadius + 0.2 // metres to each side, where there is no more room
	berth, forward := least+0.25, geom.Forward(r.Heading)
	out, aside := forward.Left(), from.Dot(forward.Left())
	if aside < 0 {
		out, aside = out.Scale(-1), -aside
	}
	if from.Dot(forward) < -0.3 || aside > 2*berth {
		return wish
	}
	roomTo := func(out geom.Vec, metres float64) bool {
		return metres <= 0 || p.ways.Open.Sees(p.at, p.at.Add(out.Scale(metres+crowd.BodyRadius)).On(p.at.Level))
	}
	if !roomTo(out, least-aside) {
		// The other side is for those who can get over in time. The rest go on ahead until there is room.
		if out, aside = out.Scale(-1), -aside; from.Dot(forward) < 1.3+r.Speed || !roomTo(out, least-aside) {
			p.makingWay, p.faces = true, false
			return forward.Scale(haste)
		}
	}
	lacking := min((berth-aside)*urgency, haste) - wish.Dot(out)
	if lacking <= 0 {
		return wish
	}
	p.makingWay = aside < berth
	return wish.Add(out.Scale(lacking))
}
