package traffic

import (
	"math"
	"slices"

	"pedal/navigation/avoid"
	"pedal/navigation/geom"
	"pedal/world/town/scenery/site"
)

const (
	// A car starts this many points along its track, which shows whether a junction lies just behind.
	startPoint = 14
	notNearer  = 20 // metres from the rider

	// A car leaves after so many seconds in the rider's way, in a jam, or in a jam out of sight.
	longestObstruction           = 6
	longestJam, longestUnseenJam = 45, 15
	fadeTime                     = 1.5
)

// tryToAppear throws one dart at the roads round the rider.
func (t *Traffic) tryToAppear(evenInSight bool) {
	const dartReach = 10 // metres
	dart := t.rider.At.Add(geom.V(2*t.random.Float64()-1, 2*t.random.Float64()-1).Scale(t.options.AppearWithin))
	var hit *lane
	hits := 0
	for i := range t.roads.index.Within(site.Around(dart, dartReach)) {
		if l := &t.roads.lanes[i]; l.endless == t.roads.looping && l.Dist(dart) < dartReach {
			if hits++; t.random.IntN(hits) == 0 {
				hit = l
			}
		}
	}
	if hit == nil {
		return
	}
	slot := 0
	for slot < len(t.cars) && t.cars[slot].Present {
		slot++
	}
	t.cars = t.cars[:max(len(t.cars), slot+1)]
	c := &t.cars[slot]
	on, _ := hit.Nearest(dart)
	if !t.park(c, hit, on.Dist(hit.A)) {
		return
	}
	if dist := c.At.Dist(t.rider.At.Vec); dist < notNearer || dist > t.options.AppearWithin || !evenInSight && t.rider.Sees(t.site, c.At, Length/2) {
		return
	}
	if t.near = t.bodies.Near(t.near[:0], c.At, Length/2+discRadius); len(t.near) > 0 {
		return
	}
	for i := range c.discs {
		// There is room, and the place is on the map.
		c.discs[i], _ = t.bodies.Add(avoid.Body{Radius: discRadius, MaxSpeed: townSpeed, Driven: true}, c.disc(i))
	}
	c.Present, c.Seed = true, t.random.Uint32()
	t.present++
	c.reach(c.first+horizon, t.roads, t.random)
	t.heedLull(c)
}

// park stands an absent car a little way on from a point of a lane, if it may wait there.
func (t *Traffic) park(c *car, l *lane, along float64) bool {
	c.begin(l, along)
	last := startPoint + 6
	if !c.reach(last+1, t.roads, t.random) || slices.ContainsFunc(c.points[startPoint:last+1], func(p point) bool { return !p.haven }) {
		return false
	}
	c.Car, c.claim = Car{Reason: Driving}, claim{first: startPoint, last: startPoint - 1, junction: math.Inf(-1)}
	t.take(c, last)
	c.along, c.passing, c.waited, c.obstructed = c.point(startPoint).along+halfAxis, 0, 0, 0
	c.jammedAt, c.jammed = c.along, 0
	c.stopAt, c.edging, c.limit, c.pinned = c.along, 0, 0, false
	c.freeSpeed, c.hindered, c.heldBack, c.goesFirst, c.zebra = 0, false, false, false, none
	c.pose(c.along)
	c.frame()
	return t.isFree(c.claimed())
}

// maybeLeave takes a car away once it is not wanted and not seen. One that
// blocks the way for good fades out even in sight.
func (t *Traffic) maybeLeave(c *car, thinking bool, dt float64) {
	const touching, headway = 1.5, 1.5 // metres
	switch {
	case c.Speed > 0.3 || !t.rider.HeldUp || c.Gap(t.rider.Outline().B) > touching:
		c.obstructed = 0
	case c.Reason == ForRider:
		c.obstructed += dt
	default: // it will probably move by itself
		c.obstructed += dt / 3
	}
	if c.along > c.jammedAt+headway {
		c.jammedAt, c.jammed = c.along, 0
	} else if !c.Reason.Excused() && c.Reason != Arriving {
		c.jammed += dt
	}
	if c.obstructed > longestObstruction || c.jammed > longestJam || c.Faded > 0 {
		if c.Faded += dt / fadeTime; c.Faded >= 1 {
			t.Withdrawn++
			t.leave(c)
		}
		return
	}
	unwanted := t.present > t.options.Cars || c.At.Dist(t.rider.At.Vec) > t.options.LeaveBeyond || c.Reason == Arriving && c.waited > patience
	if thinking && (unwanted || c.jammed > longestUnseenJam) && !t.rider.Sees(t.site, c.At, Length/2) {
		if !unwanted {
			t.Withdrawn++
		}
		t.leave(c)
	}
}

func (t *Traffic) leave(c *car) {
	for _, id := range c.discs {
		t.bodies.Remove(id)
	}
	c.Present = false
	t.present--
}
