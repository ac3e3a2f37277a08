package traffic

import (
	"math"

	"pedal/behaviour/crowd"
	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/scenery/site"
)

// walker is what drivers can see of a rider who is on foot. It is zero for a cyclist.
type walker struct {
	onRoad      bool
	steppingOut bool         // on the carriageway, or too near it and too fast to stop at the kerb
	byRoad      bool         // on it or at its kerb
	over        geom.Segment // the line on which they would cross, if byRoad
	crossing    *crossing    // that they wait at or are on, or nil
}

const (
	// A car stops for a walker at easyBraking, in m/s². One that would need more than gentleBraking goes first.
	easyBraking, gentleBraking = 2.2, 3.0
	// passingBerth is the metres between a walker's centre and the track of a car that goes first.
	passingBerth = halfWidth + crowd.BodyRadius + 1
	// closeBerth is the same for a car that need not slow down.
	closeBerth = passingBerth - 0.15
	pathStep   = 0.5 // metres between the places on their path that are tried
)

// roadBy is the carriageway on the rider's level that is within reach of a point, or nil.
func (t *Traffic) roadBy(p geom.Vec, reach float64) *site.Span {
	return t.site.Nearest(p, reach, func(s *town.Street) bool { return site.IsRoad(s) && s.Level == t.rider.At.Level })
}

// watchWalker reads what the rider is about to do.
func (t *Traffic) watchWalker() {
	const (
		atKerb   = 3.0  // metres
		widest   = 18.0 // metres of road, with its island
		slowing  = 1.0  // m/s², when they stop pedalling
		warning  = 0.7  // seconds
		firstLeg = 0.6  // metres, of one who is setting off
	)
	r, w := t.rider, &t.walker
	*w = walker{}
	if !r.OnFoot {
		return
	}
	w.onRoad = t.roadBy(r.At.Vec, 0) != nil
	momentum := r.Speed * r.Speed / (2 * slowing)
	if r.Pedalling {
		momentum += warning*r.Speed + firstLeg
	}
	toKerb := t.metresToRoad(max(momentum, atKerb))
	w.steppingOut = w.onRoad || toKerb < min(momentum, r.Free()-pathStep)

	var across geom.Vec
	if !math.IsInf(toKerb, 1) {
		across = r.Ahead(toKerb + atKerb).Sub(r.Ahead(toKerb)).Unit()
	}
	if road := t.roadBy(r.Ahead(min(toKerb, atKerb)), atKerb); road != nil && math.Abs(across.Cross(road.Ahead())) < 0.5 {
		// They do not face the road, so any crossing would be straight over it.
		across = road.Ahead().Left()
		across = across.Scale(math.Copysign(1, across.Dot(road.A.Sub(r.At.Vec))))
		if r.Speed > crawl {
			return
		}
	}
	if w.byRoad = across != (geom.Vec{}); w.byRoad {
		w.over = geom.Segment{A: r.At.Vec, B: r.At.Add(across.Scale(widest))}
		w.crossing = t.roads.crossingBy(geom.Segment{A: r.At.Vec, B: r.At.Add(across.Scale(2 * atKerb))})
	}
}

// metresToRoad is how far along the rider's path a carriageway begins. It is infinite if none does within reach.
func (t *Traffic) metresToRoad(reach float64) float64 {
	for metres := 0.0; metres <= reach; metres += pathStep / 2 {
		if t.roadBy(t.rider.Ahead(metres), 0) != nil {
			return metres
		}
	}
	return math.Inf(1)
}

// yieldToWalker stops a car well short of a rider who is on foot, or of where they are stepping.
func (t *Traffic) yieldToWalker(c *car) {
	const foresight = 2.5 // seconds
	r, front, last := t.rider, c.axle()+2, t.sighted(c)
	c.goesFirst, c.cutOff = false, false
	if last == none {
		return
	}
	berth, line := walkerBerth, geom.Segment{A: r.At.Vec, B: r.At.Vec}
	if t.walker.onRoad {
		berth = riderBerth - 0.1
	}
	if forward := geom.Forward(c.Heading); r.At.Sub(c.At.Vec).Dot(forward) > Length && t.walker.onRoad {
		line.B = r.Ahead(min(foresight*r.Speed, r.Free()))
	}
	if point := c.meets(front, last, line, r.Height, berth); point != none && (line.A.Dist(line.B) < pathStep || !t.walker.byRoad) {
		t.stopGently(c, point)
		c.cutOff = t.walker.onRoad && t.walker.byRoad && t.cutsOff(c, point)
		return
	}
	if !t.walker.steppingOut {
		return
	}
	point := t.crossesPath(c, last)
	if point == none {
		return
	}
	tooFast := c.Speed > 1 && c.along+c.brakingDistance(gentleBraking) > c.point(point).along-noseRoom
	inTheWay := c.along+Length/2 > c.point(point).along+walkerBerth/2
	if c.goesFirst = (tooFast || inTheWay) && c.meets(front, last, r.Outline(), r.Height, berth) == none; !c.goesFirst {
		t.stopGently(c, point)
	}
	c.cutOff = !inTheWay && t.cutsOff(c, point)
}

// cutsOff reports whether a car with the right of way would come to a point of its track before the rider has walked clear of it.
func (t *Traffic) cutsOff(c *car, point int) bool {
	const settingOff = 1.0 // m/s
	if c.Speed < crawl || !t.isComing(c, point) {
		return false
	}
	r, at := t.rider, c.point(point)
	pace := r.Speed
	if r.Pedalling {
		pace = max(pace, settingOff)
	}
	toClear := at.at().Sub(r.At.Vec).Dot(geom.Forward(r.Heading)) + walkerBerth
	return (at.along-c.along-Length/2)/c.freeSpeed*pace < toClear
}

// BrakedForRider reports whether a rider on foot has stepped out so near before a car that it is
// braking for them, or that they are being held back for it. One that stops by the rules, as at a zebra, does not count.
func (t *Traffic) BrakedForRider() bool {
	for i := range t.cars {
		if c := &t.cars[i]; c.Present && c.cutOff && (c.goesFirst || c.Braking && c.Reason == ForRider) {
			return true
		}
	}
	return false
}

// crossesPath is the first point of a car's track that the rider's path leads over, or none.
func (t *Traffic) crossesPath(c *car, last int) int {
	const leg, leastReach, foresight = 1.5, 7.5, 6 // metres; metres; seconds
	r, first := t.rider, none
	reach := min(max(leastReach, foresight*r.Speed), r.Free())
	for metres := 0.0; metres < reach; metres += leg {
		line := geom.Segment{A: r.Ahead(metres), B: r.Ahead(min(metres+leg, reach))}
		point := c.meets(c.first, last, line, r.Height, riderBerth)
		if point == none || first != none && point > first {
			continue
		}
		if alongside := math.Abs(c.point(point).left.Dot(line.B.Sub(line.A).Unit())) < 0.4; !alongside {
			first = point
		}
	}
	return first
}

// stopGently stops a car before a point that the rider is coming to, and far back if that is easy.
// Rather than brake hard it runs on over ground that they have yet to walk, since they slow down for it too.
func (t *Traffic) stopGently(c *car, point int) {
	along := c.point(point).along
	gap := geom.Clamp(along-c.along-c.brakingDistance(easyBraking), noseRoom, riderGap)
	if c.passing > c.along {
		gap = noseRoom
	}
	gentleStop := c.along + c.brakingDistance(gentleBraking)
	if beside := c.meets(c.axle()+1, t.sighted(c), t.rider.Outline(), t.rider.Height, riderBerth); beside != none {
		gentleStop = min(gentleStop, c.point(beside).along-Length/2)
	}
	c.stopBefore(point, min(gap, along-gentleStop), ForRider)
}

// stopAtZebra stops a car for a rider who waits at a zebra or is on it, unless it is too near to.
func (t *Traffic) stopAtZebra(c *car) {
	const gap = noseRoom + 1 // metres
	stopping := c.zebra != none
	c.zebra = none
	over := t.walker.crossing
	if over == nil || over.Signals {
		return
	}
	point := c.meets(c.first, c.finished-1, over.Segment, over.Height, walkerBerth)
	if point == none {
		return
	}
	room := c.point(point).along - c.along - Length/2
	if room > c.brakingDistance(easyBraking)+gap-Length/2 || room > 0 && (stopping || c.Speed < crawl) {
		c.zebra = point
		c.stopBefore(point, gap, ForRider)
	}
}

// RoomAhead is the metres that a rider on foot may go along their path before
// they come near a passing car that was too close to stop gently. It is infinite if there is none.
func (t *Traffic) RoomAhead() float64 {
	const sight = 6 // metres
	room := math.Inf(1)
	for i := range t.cars {
		c := &t.cars[i]
		if !c.Present || !c.goesFirst || c.Speed < crawl {
			continue
		}
		for metres := 0.0; metres < min(room, sight); metres += pathStep / 2 {
			at := t.rider.Ahead(metres)
			if c.meets(c.first, c.last, geom.Segment{A: at, B: at}, t.rider.Height, passingBerth) != none {
				room = max(metres-pathStep/2, 0)
			}
		}
	}
	return room
}
