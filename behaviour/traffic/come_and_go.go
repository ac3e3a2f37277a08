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
	// Or after a whole turn of the lights in a queue out of sight, or one slow junction would gather all the cars.
	longestUnseenQueue = 60
	fadeTime           = 1.5
)

// lacksCars reports whether more are wanted, passers apart.
func (t *Traffic) lacksCars() bool {
	return t.present < t.options.Cars && t.present-t.passers < t.options.Cars-t.passersWanted()
}

// tryToAppear throws one dart at the roads round the rider.
func (t *Traffic) tryToAppear(evenInSight bool) {
	const dartReach = 10 // metres
	dart := t.rider.At.Add(geom.V(2*t.random.Float64()-1, 2*t.random.Float64()-1).Scale(t.options.AppearWithin))
	hit := t.pickLane(dart, dartReach)
	if hit == nil {
		return
	}
	on, _ := hit.Nearest(dart)
	if c := t.spareCar(); t.park(c, cursor{lane: hit, onLane: on.Dist(hit.A)}) {
		t.appear(c, evenInSight)
	}
}

// pickLane is any lane within reach of a point that leads somewhere, or nil.
func (t *Traffic) pickLane(p geom.Vec, reach float64) (picked *lane) {
	found := 0
	for i := range t.roads.index.Within(site.Around(p, reach)) {
		if l := &t.roads.lanes[i]; l.endless == t.roads.looping && l.Dist(p) < reach {
			if found++; t.random.IntN(found) == 0 {
				picked = l
			}
		}
	}
	return picked
}

// spareCar is the first that is absent. Fewer than MaxCars must be present.
func (t *Traffic) spareCar() *car {
	slot := 0
	for slot < len(t.cars) && t.cars[slot].Present {
		slot++
	}
	t.cars = t.cars[:max(len(t.cars), slot+1)]
	t.cars[slot].slot = slot
	return &t.cars[slot]
}

// appear makes a parked car present, unless the rider would see that or someone is in its way.
func (t *Traffic) appear(c *car, evenInSight bool) bool {
	if dist := c.At.Dist(t.rider.At.Vec); dist < notNearer || dist > t.options.AppearWithin || !evenInSight && t.rider.Sees(t.site, c.At, Length/2) {
		return false
	}
	if t.near = t.bodies.Near(t.near[:0], c.At, Length/2+discRadius); len(t.near) > 0 {
		return false
	}
	for i := range c.discs {
		// There is room, and the place is on the map.
		c.discs[i], _ = t.bodies.Add(avoid.Body{Radius: discRadius, MaxSpeed: townSpeed, Driven: true}, c.disc(i))
	}
	c.Present, c.Seed = true, t.random.Uint32()
	t.present++
	c.reach(c.first+horizon, t.roads, t.random)
	t.heedLull(c)
	return true
}

// park stands an absent car a little way on from the start of a new track, if it may wait there.
func (t *Traffic) park(c *car, start cursor) bool {
	c.begin(start)
	last := startPoint + 6
	if !c.reach(last+1, t.roads, t.random) || slices.ContainsFunc(c.points[startPoint:last+1], func(p point) bool { return !p.haven }) {
		return false
	}
	c.Car, c.claim = Car{Reason: Driving}, claim{first: startPoint, last: startPoint - 1, mayStopAt: none, junction: math.Inf(-1)}
	t.take(c, last)
	c.along, c.passing, c.waited, c.obstructed = c.point(startPoint).along+halfAxis, 0, 0, 0
	c.jammedAt, c.jammed, c.movedAt = c.along, 0, t.time
	c.stopAt, c.edging, c.limit, c.pinned = c.along, 0, 0, false
	c.freeSpeed, c.hindered, c.heldBack, c.goesFirst, c.zebra = 0, false, false, false, none
	c.passesAt, c.waitsFor, c.cutOff = 0, nil, false
	c.pose(c.along)
	c.twinLevel = c.At.Level
	c.frame()
	return t.isFree(c.claimed())
}

// maybeLeave takes a car away once it is not wanted and not seen. One that
// blocks the way for good fades out even in sight.
func (t *Traffic) maybeLeave(c *car, thinking bool, dt float64) {
	const touching, headway = 1.5, 1.5 // metres
	switch {
	case c.Speed < crawl && c.Reason == ForRider && c.zebra == none && t.walker.byRoad && t.rider.Speed < crawl:
		c.obstructed += dt // it cannot get by a walker who is waiting for it to
	case c.Speed > 0.3 || !t.rider.HeldUp || c.Gap(t.rider.Outline().B) > touching:
		c.obstructed = 0
	case c.Reason == ForRider:
		c.obstructed += dt
	default: // it will probably move by itself
		c.obstructed += dt / 2
	}
	if c.along > c.jammedAt+headway {
		c.jammedAt, c.jammed, c.movedAt = c.along, 0, t.time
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
	unwanted := t.present > t.options.Cars || c.At.Dist(t.rider.At.Vec) > t.options.LeaveBeyond || c.Reason == Arriving && c.waited > patience || t.hasPassed(c)
	tired := c.jammed > longestUnseenJam || c.Reason == Queueing && t.time > c.movedAt+longestUnseenQueue
	if thinking && (unwanted || tired) && !t.rider.Sees(t.site, c.At, Length/2) {
		if !unwanted {
			t.Withdrawn++
		}
		t.leave(c)
	}
}

func (t *Traffic) leave(c *car) {
	for i, id := range c.discs {
		c.twins[i].Remove(t.bodies)
		t.bodies.Remove(id)
	}
	c.Present = false
	t.present--
	if c.passesAt > 0 {
		t.passers--
	}
}
