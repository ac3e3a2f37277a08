package traffic

import (
	"math"

	"pedal/behaviour/crowd"
	"pedal/navigation/geom"
)

// Lengths are in metres, and times in seconds.
const (
	claimWidth = 2.0 // between the points of two claims
	overhead   = 2.5 // of height, at which two things pass each other
	// walkerBerth is how near to a track a walker's centre may be.
	walkerBerth = discRadius + crowd.BodyRadius + 0.05

	// After patience, a car no longer waits for people to step out, nor for other cars to have their turn.
	patience = 3.0
)

// claim is the part of its track that a car has to itself.
type claim struct {
	first, last int      // points
	box         geom.Box // holds them, and those that it wants
	wanted      int      // the last point of a run that other cars have kept from it; 0 for none
}

func (c *car) frame() {
	c.box = geom.BoxOf()
	for i := c.first; i <= max(c.last, c.wanted); i++ {
		c.box = c.box.With(c.point(i).at())
	}
	c.box = c.box.Grow(claimWidth)
}

// overlaps reports whether two runs of points, first to last, come too near.
func overlaps(a *track, aFirst, aLast int, b *car, bFirst, bLast int) bool {
	for i := aFirst; i <= aLast; i++ {
		p := a.point(i)
		at := p.at()
		if !b.box.Contains(at) {
			continue
		}
		for j := bFirst; j <= bLast; j++ {
			if q := b.point(j); q.at().Sub(at).LenSq() < claimWidth*claimWidth && math.Abs(p.height-q.height) < overhead {
				return true
			}
		}
	}
	return false
}

// nextHaven is the first point from i on at which the car may wait, or 0 if the road ends first.
func (t *Traffic) nextHaven(c *car, i int) int {
	for ; i-c.first < trackPoints-unfinished-2*smoothing && c.reach(i, t.roads, t.random); i++ {
		if c.point(i).haven {
			return i
		}
	}
	return 0
}

// extend claims run after run, until the car has room to brake or something is in the way.
func (t *Traffic) extend(c *car) Reason {
	c.wanted = 0
	defer c.frame()
	for c.point(c.last).along < c.along+noseRoom+c.Speed*c.Speed/(2*braking)+c.Speed+3 {
		last := t.nextHaven(c, c.last+1)
		if last == 0 {
			return Arriving
		}
		if reason := t.objection(c, c.last+1, last); reason != Driving {
			if reason == GivingWay {
				c.wanted = last
			}
			return reason
		}
		c.last = last
	}
	return Driving
}

// objection says why a car may not claim a run of points, or is Driving.
func (t *Traffic) objection(c *car, first, last int) Reason {
	box := geom.BoxOf()
	for i := first; i <= last; i++ {
		p := c.point(i)
		if box = box.With(p.at()); p.light != none && t.Lights[p.light].Aspect(t.time) != Green {
			return AtLights
		}
	}
	if reason := t.otherCars(c, first, last, box); reason != Driving {
		return reason
	}
	if c.waited < patience {
		box = box.Grow(walkerBerth)
		for i := range t.walkers {
			if w := &t.walkers[i]; w.Crossing && box.Overlaps(geom.BoxOf(w.A, w.B)) && c.meets(first, last, w.Segment, w.Height, walkerBerth) != none {
				return ForWalkers
			}
		}
	}
	return Driving
}

func (t *Traffic) otherCars(c *car, first, last int, box geom.Box) Reason {
	for i := range t.cars {
		other := &t.cars[i]
		if other == c || !other.Present || !other.box.Overlaps(box) {
			continue
		}
		if overlaps(&c.track, first, last, other, other.first, other.last) {
			if other.Reason == AtLights || other.Reason == Queueing {
				return Queueing
			}
			return GivingWay
		}
		// One that has waited long goes next, unless this one is what it waits for.
		if first < last && c.waited < patience && other.waited > patience && overlaps(&c.track, first, last, other, other.last+1, other.wanted) &&
			!overlaps(&c.track, c.first, c.last, other, other.last+1, other.wanted) {
			return GivingWay
		}
	}
	return Driving
}

// meets is the first point of a run that is within berth of a line, or none.
func (t *track) meets(first, last int, line geom.Segment, height, berth float64) int {
	for i := first; i <= last; i++ {
		if p := t.point(i); line.Dist(p.at()) < berth && math.Abs(p.height-height) < overhead {
			return i
		}
	}
	return none
}

// heedLights gives back what lies beyond a light that has changed, if the car can still stop.
func (t *Traffic) heedLights(c *car) {
	haven := none
	for i := c.first; i <= c.last; i++ {
		p := c.point(i)
		if p.light != none && haven != none && t.Lights[p.light].Aspect(t.time) != Green {
			c.last = haven
			return
		}
		if p.haven && p.along-noseRoom >= c.along+c.Speed*c.Speed/(2*firmBraking)-settled {
			haven = i
		}
	}
}

// Clear reports whether a line can be walked with no car on it or coming to it.
func (t *Traffic) Clear(line geom.Segment, height float64) bool {
	box := geom.BoxOf(line.A, line.B)
	for i := range t.cars {
		if c := &t.cars[i]; c.Present && c.box.Overlaps(box) && c.meets(c.first, c.last, line, height, walkerBerth) != none {
			return false
		}
	}
	return true
}
