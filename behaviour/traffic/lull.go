package traffic

import "pedal/navigation/geom"

// lull is a gap that is made in the traffic for a rider who waits at an unmarked kerb.
// Cars that are bound for it wait where the rider will not take them to have stopped for them.
type lull struct {
	on     bool
	line   geom.Segment
	height float64

	// Seconds.
	waited float64 // at the kerb, with no lull
	age    float64
	quiet  float64 // for which no car has been coming
	walked float64 // off the road
	coming bool    // some car has been, since the last look
}

const (
	// Times are in seconds.
	lullAfter   = 3  // of waiting, so that some cars are seen to pass
	lullOverdue = 14 // after which any car that has stopped stays so
	longestLull = 20 // of quiet that the rider does not use
	lullRest    = 8  // before the next, after one that went unused

	// Lengths are in metres.
	lullBerth     = 3
	unnoticed     = 80 // from the rider, at which a car may stop anywhere
	leastLullRoom = 30 // between the crossing and a car that stops out of sight, or at a junction
)

// timeLull begins and ends lulls.
func (t *Traffic) timeLull(dt float64) {
	const walkedOff = 4 // seconds
	l, w, r := &t.lull, &t.walker, t.rider
	waiting := w.byRoad && w.crossing == nil && r.Speed < crawl
	if !l.on {
		l.waited += dt
		if !waiting {
			l.waited = min(l.waited, 0)
		}
		// One who finds a gap by themselves has it kept open too.
		if l.waited > lullAfter || w.steppingOut && w.byRoad && w.crossing == nil && r.Speed > crawl {
			*l = lull{on: true, line: w.over, height: r.Height, coming: true}
		}
		return
	}
	l.age += dt
	l.quiet += dt
	if l.coming {
		l.quiet = 0
	}
	l.coming = false
	switch {
	case waiting && !w.onRoad:
		l.line, l.walked = w.over, 0
	case !w.steppingOut:
		l.walked += dt
	}
	switch {
	case l.walked > walkedOff || l.line.Dist(r.At.Vec) > 2*lullBerth:
		*l = lull{}
	case l.quiet > longestLull && r.Speed < crawl && !r.Pedalling:
		*l = lull{waited: lullAfter - lullRest}
	}
}

// heedLull decides whether a car waits at the end of its claim until a lull is over.
func (t *Traffic) heedLull(c *car) {
	l, point := &t.lull, none
	if l.on {
		point = c.meets(c.first, c.finished-1, l.line, l.height, lullBerth)
	}
	switch {
	case point == none:
		c.heldBack = false
	case point <= c.last:
		c.heldBack, l.coming = false, true
	case !c.heldBack:
		c.heldBack = t.mayHoldBack(c, c.point(point).along-c.point(c.last).along)
		l.coming = l.coming || !c.heldBack
	}
}

// mayHoldBack reports whether the rider would think nothing of a car's stopping
// at the end of its claim, which is so many metres short of their crossing.
func (t *Traffic) mayHoldBack(c *car, room float64) bool {
	end := c.point(c.last)
	if c.Speed < crawl && (room > leastLullRoom || t.lull.age > lullOverdue || t.lull.quiet > 1) {
		return true
	}
	if room < leastLullRoom || !end.haven {
		return false
	}
	if end.at().Dist(t.rider.At.Vec) > unnoticed || !c.point(c.last+1).haven {
		return true
	}
	looking := *t.rider
	looking.Gaze = end.at().Sub(looking.At.Vec).Heading()
	return !looking.Sees(t.site, end.at().On(end.lane.street.Level), Length/2)
}
