package traffic

import "pedal/navigation/geom"

// A few cars that are spread over a town would hardly ever meet a walker, who would learn that
// roads are empty. So on foot the first cars are passers: each starts out of sight, on a way that leads past them.
const (
	// mostPassers is how many there are at once, and how many set out in a minute. More would only queue.
	mostPassers = 10

	// Lengths are in metres.
	shortestApproach, longestApproach = 70, 150
	passerRange                       = 45 // from the rider, beyond which one starts and leaves
)

func (t *Traffic) passersWanted() int {
	if !t.rider.OnFoot {
		return 0
	}
	return min(t.options.Cars, mostPassers)
}

// sendPasser tries one way towards the walker, if a car is due.
func (t *Traffic) sendPasser() {
	if t.time < t.nextPasser || t.passersWanted() == 0 || t.present >= t.options.Cars {
		return
	}
	target, aim := t.laneByWalker()
	if target == nil {
		return
	}
	approach := shortestApproach + (longestApproach-shortestApproach)*t.random.Float64()
	on, _ := target.Nearest(aim)
	c := t.spareCar()
	start, found := t.traceBack(&c.track, target, on.Dist(target.A)-approach)
	if !found || !t.park(c, start) || c.At.Dist(t.rider.At.Vec) < passerRange || !t.appear(c, false) {
		return
	}
	c.passesAt = approach
	t.passers++
	const unevenness = 0.7 // of the mean gap
	t.nextPasser += 60 / float64(t.passersWanted()) * (1 + unevenness*(2*t.random.Float64()-1))
	t.nextPasser = max(t.nextPasser, t.time) // a quiet spell is not made up for
}

// laneByWalker picks a lane of the road that they are about to cross, or else of one that they are coming to.
func (t *Traffic) laneByWalker() (_ *lane, aim geom.Vec) {
	const kerbToMiddle, lead, near, far = 4, 12, 7, 25 // metres
	aim = t.rider.Ahead(lead)
	if over := t.walker.over; t.walker.byRoad {
		aim = over.A.Add(over.B.Sub(over.A).Unit().Scale(kerbToMiddle))
	}
	if l := t.pickLane(aim, near); l != nil {
		return l, aim
	}
	return t.pickLane(aim, far), aim
}

// traceBack gives a track the itinerary to a lane, from so many metres along it, which are below 0 for a start before it.
func (t *Traffic) traceBack(into *track, l *lane, along float64) (start cursor, found bool) {
	legs := 0
	for ; along < 0; legs++ {
		if legs == len(into.itinerary) || len(l.previous) == 0 {
			return start, false
		}
		into.itinerary[legs] = l
		l = t.roads.choose(l, l.previous, t.random)
		along += l.A.Dist(l.B)
	}
	return cursor{lane: l, onLane: along, legs: legs}, true
}

// hasPassed reports whether a car is a passer that has done its job.
func (t *Traffic) hasPassed(c *car) bool {
	to := t.rider.At.Sub(c.At.Vec)
	return c.passesAt > 0 && c.along > c.passesAt && to.Len() > passerRange && to.Dot(geom.Forward(c.Heading)) < 0
}
