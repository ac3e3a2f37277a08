package pedestrian

import (
	"math"
	"slices"

	"pedal/behaviour/anim"
	"pedal/behaviour/crowd"
	"pedal/behaviour/footway"
	"pedal/navigation/geom"
)

// party is a group that follows someone: a tour, or the companions.
type party struct {
	crowd.Group
	leader   *person   // nil for the rider, and in a tour that is not under way
	people   []*person // by member
	gathered bool
	focus    anim.Aim // what the leader is showing them

	members [crowd.MaxMembers]crowd.Member
	store   [crowd.MaxMembers]*person
}

// A tour is a guide and five tourists, and comes only to a crowd of some size.
const (
	tourists     = 5
	crowdPerTour = 20
	tourPace     = 0.95 // m/s
)

var huddle = crowd.Formation{Least: 1.5, Clearance: 0.3, Thinning: 0.15}

// form draws members for a party. The first two of every four are friends.
func (all *People) form(g *party, size int) {
	*g = party{Group: crowd.Group{Formation: huddle, Members: g.members[:size]}, people: g.store[:0]}
	for i := range g.Members {
		g.Members[i].Engagement = all.random.Float64()
		if i%4 < 2 {
			g.Members[i].Party = 1 + i/4
		}
	}
	g.Order()
}

func (g *party) enrol(p *person) {
	p.party, p.member = g, &g.Members[len(g.people)]
	g.people = append(g.people, p)
}

// pace is the leader's, who dawdles for stragglers.
func (g *party) pace() float64 {
	const straggling = 4 // metres out of place
	for _, p := range g.people {
		if p.at.Dist(g.leader.at.Vec) > g.Behind(p.member)+straggling {
			return tourPace / 2
		}
	}
	return tourPace
}

// pavement and anywhere are the ground that a group may gather on.
type (
	pavement People
	anywhere People
)

func (ground *pavement) Holds(leader, place geom.Pos) bool {
	return (*People)(ground).mayStand(place) && ground.ways.Safe.Sees(leader, place)
}

func (ground *anywhere) Holds(leader, place geom.Pos) bool {
	return ground.ways.Fits(place) && ground.ways.Open.Sees(leader, place)
}

// placesForTours is how many of the people wanted are kept back, so that a full street can still take a tour.
func (all *People) placesForTours() int {
	if all.spareTour() == nil {
		return 0
	}
	return tourists + 1
}

func (all *People) spareTour() *party {
	for i := range min(all.settings.Tours, all.settings.People/crowdPerTour) {
		if all.tours[i].leader == nil {
			return &all.tours[i]
		}
	}
	return nil
}

// startTour starts one, gathered at a spot, if one is wanted and there is room.
func (all *People) startTour(id footway.SpotID, evenInSight bool) bool {
	const withNoLandmark = 0.02 // the chance
	spot, tour := &all.ways.Spots[id], all.spareTour()
	if tour == nil || all.headcount+tourists >= all.settings.People {
		return false
	}
	var sight *footway.Sight
	if spot.Sight != footway.None && !all.ways.Sights[spot.Sight].Window {
		sight = &all.ways.Sights[spot.Sight]
	} else if !all.chance(withNoLandmark) {
		return false
	}
	all.form(tour, tourists)
	facing := all.between(-math.Pi, math.Pi)
	unfit := func(m crowd.Member) bool {
		return !all.isVacant(m.Place) || m.Place.Dist(all.rider.At.Vec) < notNearer || !evenInSight && all.rider.Sees(all.ways.Site, m.Place, crowd.BodyRadius)
	}
	if !tour.Gather(spot.Pos, facing, (*anywhere)(all)) || slices.ContainsFunc(tour.Members, unfit) {
		return false
	}
	guide := all.add(spot.Pos, anim.Adult(all.random.Uint32()))
	guide.party, guide.sight, guide.end, tour.leader = tour, sight, id, guide
	for _, m := range tour.Members {
		p := all.add(m.Place, all.random.Uint32())
		tour.enrol(p)
		chart.Go(&p.mind, p, following)
	}
	guide.actor.Heading = facing + math.Pi
	chart.Go(&guide.mind, guide, explaining)
	return true
}

// weighForTour decides whether a guide stops at a spot: for a landmark or, in time, for anything.
func (p *person) weighForTour(spot *footway.Spot, sight *footway.Sight) bool {
	const room, longestWalk = 0.6, 60 // metres; seconds
	if sight != nil && sight.Window {
		sight = nil
	}
	if spot.Room < room || (sight == nil || sight == p.sight) && p.now < p.restless+longestWalk {
		return false
	}
	p.errand.state, p.sight = explaining, sight
	return true
}

// gatherTour turns a guide round to face those who come behind, or else to wherever they have room.
func (p *person) gatherTour() {
	p.lasts = p.between(25, 40)
	for _, turn := range [...]float64{math.Pi, math.Pi / 2, -math.Pi / 2, 0, math.Pi} {
		if p.stance = geom.Wrap(p.actor.Heading + turn); p.party.Gather(p.post, p.stance, (*pavement)(p.People)) {
			break
		}
	}
	p.party.gathered = true
}

// explain talks to one tourist after another, and now and then points out the sight.
func (p *person) explain() state {
	const turn = 3.5 // seconds
	tour, turns := p.party, int(p.mind.Elapsed/turn)
	p.actor.Activity = anim.Chat
	p.lookAt(tour.people[turns%len(tour.people)].face())
	tour.focus = (anim.Aim{})
	if p.sight != nil && turns%3 == 2 {
		tour.focus = anim.Aim{At: anim.Above(p.sight.At, p.sight.Height), Weight: 1}
		p.actor.Activity, p.actor.Look = anim.Point, tour.focus
		p.turnTo(p.stance + 0.7*geom.Wrap(p.sight.At.Sub(p.at.Vec).Heading()-p.stance))
	}
	return 0
}

func (p *person) endGathering() {
	if g := p.party; g != nil && g.leader == p {
		g.gathered, g.focus = false, anim.Aim{}
	}
}

// leaderIs is where a member's leader is, how fast they go, and their face.
func (p *person) leaderIs() (at geom.Pos, speed float64, face anim.Point3) {
	if leader := p.party.leader; leader != nil {
		return leader.at, leader.actor.Velocity.Len(), leader.face()
	}
	return p.rider.At, p.rider.Speed, p.ridersFace()
}

func (p *person) follow() state {
	const closing = 1.6 // m/s for each metre out of place
	g := p.party
	if g.gathered && p.member.Placed {
		return gathering
	}
	leader, speed, face := p.leaderIs()
	g.Extend(leader)
	pace, behind := min(p.member.Pace(max(speed, 1.1)), topSpeed), g.Behind(p.member)
	aim, short, onTrail := g.Aim(p.at, behind, p.ways.Open)
	switch to := aim.Sub(p.at.Vec); {
	case p.at.Dist(leader.Vec) < behind && (!onTrail || speed < 0.2 || to.Dot(leader.Sub(p.at.Vec)) < 0):
		// One who is already near enough lets the file come to them.
		p.wish = geom.Vec{}
		p.turnTo(leader.Sub(p.at.Vec).Heading())
		p.lookAt(face)
		p.markHeadway()
	case onTrail && (!p.stalled(4) || to.Len()+short < 1):
		p.onRoute, p.wish = false, to.Unit().Scale(min(closing*(to.Len()+short), pace))
		p.changeLevel(aim.Level)
		p.lookBothWays()
	default:
		p.seek(leader, pace)
	}
	return 0
}

func (p *person) gather() state {
	const there, nearly, patience = 0.5, 2.5, 3 // metres; seconds
	g := p.party
	if !g.gathered || !p.member.Placed {
		return following
	}
	leader, _, face := p.leaderIs()
	g.Extend(leader)
	p.post, p.stance = p.member.Place, leader.Sub(p.at.Vec).Heading()
	dist := p.at.Dist(p.post.Vec)
	if dist > there && dist < nearly && p.stalled(patience) && !p.ways.OnRoad(p.at) {
		p.member.Place = p.at // someone is in the way, and here will do
	}
	if dist > there {
		p.seek(p.post, p.member.Pace(1))
		return 0
	}
	p.markHeadway()
	p.stand()
	p.lookAt(face)
	if g.focus.Weight > 0 {
		p.actor.Look = g.focus
	} else if g.leader != nil && p.member.Engagement > 0.4 {
		p.actor.Activity = anim.Listen
	}
	return 0
}

func (p *person) dropRoute() { p.onRoute = false }
