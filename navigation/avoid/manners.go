package avoid

import (
	"math"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
)

const (
	standing = 0.05 // metres a second: a lesser wish is to stay

	// A hindered body bears to its side, and hurries through any gap.
	hindranceTime = 0.6 // seconds over which hindrance is smoothed
	veerMost      = 0.7 // tangent of the angle
	hurryMost     = 0.4 // share of the wished speed

	// A stalled body claims the right of way. In the open, going round is usually quicker.
	headway        = 0.2 // of the wished speed: any less counts as stalled
	patienceByWall = 0.8 // seconds
	patienceInOpen = 6.0 // seconds
	claimLasts     = 1.0 // seconds that a claim outlives the need for it
	claimExpires   = 6.0 // seconds after which a claim that gets nowhere goes to the back

	// Those in a claimant's way step aside and back.
	wayLength    = 0.4  // metres of gap that it is given ahead
	wayMargin    = 0.05 // metres at each side of it
	backingShare = 0.7  // of a step back to each step aside
	backingSpeed = 0.85 // of a body's top speed

	courtesyTime = 0.5 // seconds over which all this sets in and fades, so that no one dithers
)

// claim is a right of way. It passes to those who give way, so that they can
// make those behind them give way too, and the oldest claim always gets through.
type claim struct {
	held     bool
	priority int8
	hops     uint8 // how many bodies it has passed through
	owner    ID
	since    float64 // the crowd's time
}

// maxHops lets a claim die out once its owner has dropped it.
const maxHops = 24

func (c claim) beats(d claim) bool {
	switch {
	case !c.held || !d.held:
		return c.held
	case c.priority != d.priority:
		return c.priority > d.priority
	case c.since != d.since:
		return c.since < d.since
	case c.owner != d.owner:
		return c.owner < d.owner
	}
	return c.hops < d.hops
}

// manners is a body's part in settling who goes first.
type manners struct {
	pressing  claim    // the strongest claim that it acts for
	way       geom.Vec // unit: where it presses
	courtesy  geom.Vec // what manners add to its wish
	own       claim
	needed    float64 // the crowd's time when it last needed its own claim
	stalled   float64 // seconds
	hindrance float64 // 0 when it goes as it wishes, to 1 when it cannot
}

// mindManners turns a body's wish into what it should try for.
func (c *Crowd) mindManners(a *agent, inCompany bool, interval float64) geom.Vec {
	wish := spatial.AtMost(a.wish, a.MaxSpeed)
	speed := wish.Len()
	a.reviewClaim(wish, speed, c.now, interval)

	polite := wish
	a.pressing, a.way = a.own, geom.Vec{}
	if speed > standing {
		a.way = wish.Scale(1 / speed)
		if inCompany {
			veer := c.side * veerMost * a.hindrance
			polite = wish.Add(wish.Left().Scale(veer)).Scale((1 + hurryMost*a.hindrance) / math.Sqrt(1+veer*veer))
		}
	}
	// For one who is going the claimant's way, going on is the best way to make room.
	if claimant := c.strongestClaimant(a); claimant != nil && a.way.Dot(claimant.way) < 0.5 {
		c.agent(a.pressing.owner).needed = c.now
		polite = a.giveWay(claimant, c.facesOf(a), c.side)
	}
	a.courtesy = a.courtesy.Lerp(polite.Sub(wish), lesser(interval*(1/courtesyTime), 1))
	return wish.Add(a.courtesy)
}

// strongestClaimant finds whom a body must make way for, if anyone, and passes it that claim.
func (c *Crowd) strongestClaimant(a *agent) (claimant *agent) {
	for _, other := range a.contacts[:a.contactCount] {
		b := c.agent(other)
		if !b.pressing.held {
			continue
		}
		if claim := b.pressing; !b.Driven && claim.owner != a.id && claim.hops < maxHops && claim.priority >= a.Priority && a.obstructs(b) {
			claim.hops++
			if claim.beats(a.pressing) {
				a.pressing, claimant = claim, b
			}
		}
	}
	return claimant
}

// reviewClaim makes a claim for a body that has run out of patience, and drops one that is spent.
func (a *agent) reviewClaim(wish geom.Vec, speed, now, interval float64) {
	progress := 1.0
	if speed > standing {
		progress = geom.Clamp(a.velocity.Dot(wish)/(speed*speed), 0, 1)
	}
	a.hindrance += (1 - progress - a.hindrance) * lesser(interval*(1/hindranceTime), 1)
	a.stalled += interval
	if progress > headway {
		a.stalled = 0
	}
	if a.stalled > patienceInOpen || a.stalled > patienceByWall && a.faceCount > 0 {
		a.needed = now
		hopeless := a.pressing == a.own && min(a.stalled, now-a.own.since) > claimExpires
		if !a.own.held || hopeless {
			a.own = claim{held: true, priority: a.Priority, owner: a.id, since: now}
		}
	} else if now-a.needed > claimLasts || speed <= standing {
		a.own = claim{}
	}
}

// obstructs reports whether a stands in the strip that b is about to walk.
func (a *agent) obstructs(b *agent) bool {
	from := a.pos.Sub(b.pos.Vec)
	return from.Dot(b.way) > 0 && math.Abs(b.way.Cross(from)) < a.Radius+b.Radius+wayMargin
}

// giveWay steps aside and back, the faster the nearer the claimant is. Where
// walls leave no room at the side, only the backing is left.
func (a *agent) giveWay(claimant *agent, faces []halfPlane, side float64) geom.Vec {
	from := a.pos.Sub(claimant.pos.Vec)
	aside := claimant.way.Left().Scale(math.Copysign(1, claimant.way.Cross(from)-side*wayMargin))
	a.way = aside.Add(claimant.way.Scale(backingShare)).Unit()
	urgency := geom.Clamp(2-2*(from.Len()-a.Radius-claimant.Radius)/wayLength, 0, 1)
	for _, face := range faces {
		if into := a.way.Dot(face.normal); into < 0 && a.gapTo(face) < a.Radius {
			a.way = a.way.Sub(face.normal.Scale(into))
		}
	}
	a.way = a.way.Unit()
	return a.way.Scale(urgency * backingSpeed * a.MaxSpeed)
}
