package pedestrian

import (
	"math"

	"pedal/behaviour/anim"
	"pedal/behaviour/footway"
	"pedal/behaviour/mind"
	"pedal/navigation/geom"
)

type state uint8

const (
	_ state = iota
	roaming
	walking
	phoning
	leading

	crossing
	atKerb
	goingOver

	pausing
	chatting
	admiring
	browsing
	greeting
	explaining
	standing

	seated
	takingSeat
	sittingDown
	sitting
	gettingUp
	leavingSeat

	following
	gathering
	sent
)

// chart is filled in init, since its states ask it where they are.
var chart mind.Chart[state, *person]

func init() {
	chart = mind.Chart[state, *person]{
		roaming: {Enter: (*person).setOut, Step: (*person).roam},
		walking: {Name: "walking", In: roaming, Step: (*person).walk},
		phoning: {Name: "phoning", In: roaming, Step: (*person).phone},
		leading: {Name: "leading", In: roaming},

		crossing:  {Step: (*person).keepTalking},
		atKerb:    {Name: "at the kerb", In: crossing, Enter: (*person).reachKerb, Step: (*person).waitForCars},
		goingOver: {Name: "crossing", In: crossing, Enter: (*person).stepOut, Step: (*person).goOver},

		pausing:    {Enter: (*person).stop, Step: (*person).pause, Exit: (*person).moveOn},
		chatting:   {Name: "chatting", In: pausing, Step: (*person).chat},
		admiring:   {Name: "admiring", In: pausing, Enter: (*person).turnToSight, Step: (*person).admire},
		browsing:   {Name: "browsing", In: pausing, Enter: (*person).turnToSight, Step: (*person).admire},
		greeting:   {Name: "greeting", In: pausing, Step: (*person).greet},
		explaining: {Name: "explaining", In: pausing, Enter: (*person).gatherTour, Step: (*person).explain, Exit: (*person).endGathering},
		standing:   {Name: "standing", In: pausing, Enter: (*person).takeStand, Exit: (*person).endGathering},

		seated:      {Enter: (*person).reachSeat, Step: (*person).keepSeat, Exit: (*person).quitSeat},
		takingSeat:  {Name: "taking a seat", In: seated, Step: (*person).takeSeat},
		sittingDown: {Name: "sitting down", In: seated, Step: (*person).sitDown},
		sitting:     {Name: "sitting", In: seated, Step: (*person).sit},
		gettingUp:   {Name: "getting up", In: seated, Step: (*person).getUp},
		leavingSeat: {Name: "leaving a seat", In: seated, Step: (*person).leaveSeat},

		following: {Name: "following", Step: (*person).follow, Exit: (*person).dropRoute},
		gathering: {Name: "gathering", Enter: (*person).markHeadway, Step: (*person).gather, Exit: (*person).dropRoute},
		sent:      {Name: "sent", Enter: (*person).markHeadway, Step: (*person).goAsSent, Exit: (*person).dropRoute},
	}
}

// resume is the main state to go back to, drawn afresh once the last has run its time.
func (p *person) resume() state {
	switch {
	case p.party != nil:
		return leading
	case p.now >= p.mainUntil:
		p.main, p.mainUntil = phoning, p.now+p.between(30, 90)
		if p.chance(p.settings.Walk) {
			p.main = walking
		}
	}
	return p.main
}

func (p *person) roam() state {
	const (
		patience = 4   // seconds of no headway, after which they try another way
		planAt   = 2.5 // metres from the end of the path
	)
	p.followPath(p.speed())
	left := p.follower.Remaining()
	switch {
	case p.errand.state == 0 && left < planAt:
		p.plan(p.end)
	case p.errand.state == atKerb && left < 3.5 && p.kerbIsFull():
		p.crossed = footway.Any
		p.setOut()
	case p.errand.state == atKerb && (left < 1.2 || left < 3 && p.stalled(1.5)):
		return atKerb
	case p.errand.state != 0 && left < 0.3 && p.at.Dist(p.path[len(p.path)-1].Vec) < 0.3:
		p.post = p.path[len(p.path)-1]
		return p.errand.state
	case p.stalled(patience):
		p.bearing, p.crossed = p.wish.Unit().Rotate(math.Pi+p.between(-1, 1)), footway.Any
		p.setOut()
	case p.follower.Lost() && p.stalled(1):
		p.setOut()
	}
	return 0
}

func (p *person) speed() float64 {
	const onThePhone = 0.85
	switch {
	case p.party != nil:
		return p.party.pace()
	case p.main == phoning:
		return onThePhone * p.pace
	}
	return p.pace
}

func (p *person) walk() state {
	switch {
	case p.now >= p.mainUntil:
		return p.resume()
	case p.now < p.restless || p.ways.OnRoad(p.at):
		return 0
	case p.meetRider():
		return greeting
	case p.meetSomeone():
		return chatting
	}
	return 0
}

func (p *person) phone() state {
	p.keepTalking()
	if p.now >= p.mainUntil {
		return p.resume()
	}
	return 0
}

func (p *person) keepTalking() state {
	if p.main == phoning {
		p.actor.Activity = anim.Phone
	}
	return 0
}

// kerbIsFull reports whether so many wait at the end of the path that one more would block the pavement.
func (p *person) kerbIsFull() bool {
	const most, within = 3, 2.5 // people; metres
	waiting := 0
	p.near = p.bodies.Near(p.near[:0], p.ways.Spots[p.end].Pos, within)
	for _, id := range p.near {
		if other := p.byBody[id]; other != nil && other.mind.State == atKerb {
			waiting++
		}
	}
	return waiting >= most && p.party == nil
}

func (p *person) reachKerb() {
	c := &p.ways.Crossings[p.errand.crossing]
	p.crossed, p.over = p.errand.crossing, p.ways.Spots[p.errand.beyond].Vec
	p.post, p.stance = p.path[len(p.path)-1], p.over.Sub(c.A.Lerp(c.B, 0.5)).Heading()
	if p.ways.OnRoad(p.post) {
		p.post = p.ways.Spots[p.end].Pos
	}
}

func (p *person) waitForCars() state {
	const patience, atLights = 8, 60 // seconds
	c := &p.ways.Crossings[p.errand.crossing]
	if p.atRedLight = c.Signals && !p.traffic.SignalsAllow(c.Segment); p.atRedLight {
		p.knotted = p.now
	}
	if !p.atRedLight && p.traffic.Clear(geom.Segment{A: p.post.Vec, B: p.over}, p.actor.Height, p.hindered() > boldAfter) {
		return goingOver
	}
	if p.hindered() > patience || p.mind.Elapsed > atLights || p.mind.Elapsed > patience && !c.Signals {
		p.crossed = footway.Any
		return p.resume()
	}
	// Those who come later wait where they are, and do not press on those in front.
	p.waiting = true
	if !p.ways.OnRoad(p.at) && p.mind.Elapsed > 0.8 {
		p.post = p.at
	}
	p.stand()
	return 0
}

func (p *person) stepOut() {
	p.bearing = p.bearing.Add(p.over.Sub(p.at.Vec).Unit().Scale(0.5)).Unit()
	far := p.ways.Spots[p.errand.beyond].Pos
	if aside := far.Add(far.Sub(p.at.Vec).Unit().Left().Scale(0.7 * p.side)).On(far.Level); p.ways.Safe.OpenAt(aside) && p.ways.Clear(p.at, aside) {
		far = aside
	}
	p.path, p.lasts = append(p.points[:0], p.at, far), 4+p.at.Dist(far.Vec)/p.speed()
	p.follower.Follow(p.path)
	p.markHeadway()
}

func (p *person) goOver() state {
	const brisk, patience = 1.1, 5 // of the pace; seconds
	p.followPath(brisk * p.speed())
	if left := p.follower.Remaining(); left < 0.7 || left < 2 && !p.ways.OnRoad(p.at) || p.stalled(patience) || p.mind.Elapsed > p.lasts {
		return p.resume()
	}
	return 0
}

func (p *person) stop() { p.dropErrand() }

// pause ends in its own time, or when passers-by keep jostling.
func (p *person) pause() state {
	p.stand()
	if p.mind.Elapsed > p.lasts || p.party == nil && p.at.Dist(p.post.Vec) > 0.45 && p.mind.Elapsed > 5 {
		return p.resume()
	}
	return 0
}

// moveOn keeps someone who has just stopped from stopping again at once.
func (p *person) moveOn() { p.restless, p.partner = p.now+p.between(20, 50), nil }

func (p *person) chat() state {
	if p.partner.partner != p || !p.partner.present() {
		return p.resume()
	}
	p.talkWith(p.partner)
	return 0
}

// talkWith takes turns at speaking. Both work out the same turns from the clock.
func (p *person) talkWith(other *person) {
	const turn = 4.5 // seconds
	p.lookAt(other.face())
	p.actor.Activity = anim.Listen
	if first := math.Mod(p.now+float64(p.body+other.body), 2*turn) < turn; first == (p.body < other.body) {
		p.actor.Activity = anim.Chat
	}
}

func (p *person) turnToSight() {
	p.stance, p.lasts = p.sight.At.Sub(p.post.Vec).Heading(), p.between(6, 16)
}

func (p *person) admire() state {
	// The eye wanders over it.
	const sweep = 0.25 // of the distance
	across := p.sight.At.Sub(p.at.Vec).Left().Scale(sweep * math.Sin(0.7*p.mind.Elapsed))
	p.actor.Activity = anim.Look
	p.lookAt(anim.Above(p.sight.At.Add(across), p.sight.Height))
	return 0
}

func (p *person) greet() state {
	p.actor.Activity, p.stance = anim.Wave, p.rider.At.Sub(p.at.Vec).Heading()
	p.lookAt(p.ridersFace())
	return 0
}

// setOut plans a walk from wherever they are.
func (p *person) setOut() {
	p.markHeadway()
	if spot := p.nearestSpot(p.at); spot != footway.None {
		p.plan(spot)
		return
	}
	p.dropErrand()
	p.path = append(p.points[:0], p.at, p.ways.Spots[p.end].Pos)
	p.follower.Follow(p.path)
}
