package traffic

import (
	"math"

	"pedal/behaviour/crowd"
	"pedal/navigation/geom"
	"pedal/world/town/scenery/site"
)

// Lengths are in metres, and times in seconds.
const (
	claimWidth  = 2.0 // between the points of two claims
	longestStep = 2.0 // between two points of a track
	overhead    = 2.5 // of height, at which two things pass each other
	// walkerBerth is how near to a track a walker's centre may be.
	walkerBerth = discRadius + crowd.BodyRadius + 0.05

	// After patience, a car no longer waits for people to step out, and those that came later wait for it.
	patience = 3.0
)

// claim is the part of its track that a car is sure of getting to the end of.
type claim struct {
	first, last int      // points
	box         geom.Box // holds them, and those that it wants
	wanted      int      // the last point of a run that other cars have kept from it; 0 for none
	wantedFrom  int      // and the first
	mayStopAt   int      // the point before a green light that may yet stop it, or none
	junction    float64  // how far along the track the last run through one ends
}

func (c *car) frame() {
	c.box = geom.BoxOf()
	for i := c.first; i <= max(c.last, c.wanted); i++ {
		c.box = c.box.With(c.point(i).at())
	}
	c.box = c.box.Grow(claimWidth)
}

// run is some points of a car's track, first to last.
type run struct {
	*car
	first, last int
}

func (c *car) claimed() run { return run{c, c.first, c.last} }

// berth is where a car will stand if it can claim no more.
func (c *car) berth() run { return c.berthAt(c.last) }

func (c *car) berthAt(last int) run {
	i := last
	for i > c.first && c.point(i).along > c.point(last).along-noseRoom-halfAxis-1 {
		i--
	}
	return run{c, i, last}
}

// mayStandIn reports whether the car might have to wait on some part of a run.
func (c *car) mayStandIn(r run) bool {
	return r.overlaps(c.berth()) || c.mayStopAt != none && r.overlaps(c.berthAt(c.mayStopAt)) || c.Reason == ForRider && r.overlaps(c.claimed())
}

// overlap is the first point of r that comes too near to another run, or none.
// With byTurn, only what the other claimed earlier counts.
func (r run) overlap(other run, byTurn bool) int {
	for i := r.first; i <= r.last; i++ {
		p := r.point(i)
		at := p.at()
		for j := other.first; j <= other.last && other.box.Contains(at); j++ {
			q := other.point(j)
			if q.at().Sub(at).LenSq() < claimWidth*claimWidth && math.Abs(p.height-q.height) < overhead && (!byTurn || q.turn < p.turn) {
				return i
			}
		}
	}
	return none
}

func (r run) overlaps(other run) bool { return r.overlap(other, false) != none }

// take claims a car's track as far as a point.
func (t *Traffic) take(c *car, last int) {
	t.turns++
	for c.last < last {
		c.last++
		c.point(c.last).turn = t.turns
	}
}

// giveBack shortens a claim, and those of the cars that were to follow through where this one will now stand.
// Otherwise it could not claim its way on, and they would wait for each other.
func (t *Traffic) giveBack(c *car, last int) {
	c.last, c.wanted = last, 0
	if c.mayStopAt >= last {
		c.mayStopAt = none
	}
	for i := range t.cars {
		if other := &t.cars[i]; other != c && other.Present && other.box.Overlaps(c.box) {
			if met := (run{other, other.axle() + 1, other.last}).overlap(c.berth(), true); met != none {
				t.giveBack(other, met-1)
			}
		}
	}
}

// nextHaven is the first point from i on at which the car may wait, or 0 if the road ends first.
func (t *Traffic) nextHaven(c *car, i int) int {
	for ; i-c.first < horizon && c.reach(i, t.roads, t.random); i++ {
		if c.point(i).haven {
			return i
		}
	}
	return 0
}

// extend claims run after run, until the car has room to brake or something is in the way.
func (t *Traffic) extend(c *car) Reason {
	// Beyond a junction it claims on, so that others have room to follow it through.
	const queueRoom = 24 // metres
	c.wanted, c.waitsFor = 0, nil
	if c.heldBack {
		return heldBack
	}
	for {
		end := c.point(c.last).along
		needed := end < c.along+noseRoom+c.brakingDistance(braking)+c.Speed+3
		if !needed && end > c.junction+queueRoom {
			return Driving
		}
		last := t.nextHaven(c, c.last+1)
		if !needed && last != c.last+1 {
			return Driving
		}
		if last == 0 {
			return Arriving
		}
		if reason := t.objection(c, c.last+1, last); reason != Driving && !needed {
			return Driving
		} else if reason != Driving {
			return reason
		}
		if last > c.last+1 {
			c.junction = c.point(last).along
		}
		t.take(c, last)
	}
}

// objection says why a car may not claim a run of points, or is Driving.
func (t *Traffic) objection(c *car, first, last int) Reason {
	box := geom.BoxOf()
	for i := first; i <= last; i++ {
		p := c.point(i)
		box = box.With(p.at())
		if (p.decides || i == first) && t.isStopLight(p) || p.crossing != nil && p.crossing.closed {
			return AtLights
		}
	}
	if reason := t.otherCars(run{c, first, last}, box); reason != Driving {
		return reason
	}
	if t.givesWay(run{c, first, last}, box) {
		return GivingWay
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

// otherCars objects to a run that another car will stand in, or has waited longer for.
func (t *Traffic) otherCars(r run, box geom.Box) Reason {
	junction := r.first < r.last
	for i := range t.cars {
		other := &t.cars[i]
		if other == r.car || !other.Present || !other.box.Overlaps(box) {
			continue
		}
		if other.mayStandIn(r) {
			// While the way out is full it wants only that, so that it holds up no cross traffic.
			const wayOut = 4 // points
			r.wantedFrom, r.wanted = r.first, r.last
			if other.Speed <= 0.5 && other.Reason != Driving {
				r.wantedFrom = max(r.first, r.last-wayOut)
			}
			r.waitsFor = other
			return behind(other)
		}
		// It does not wait for one whose way it is standing in.
		if wanted := (run{other, max(other.wantedFrom, other.last+1), other.wanted}); junction && other.waited > max(r.waited, other.patience()) && r.overlaps(wanted) && !r.berth().overlaps(run{other, other.last + 1, other.wanted}) {
			r.waitsFor = other
			return behind(other)
		}
	}
	return Driving
}

// behind is the reason of a car that waits for another.
func behind(other *car) Reason {
	if other.Reason.Excused() {
		return Queueing
	}
	return GivingWay
}

// isFree reports whether no other car has a claim on a run.
func (t *Traffic) isFree(r run) bool {
	box := site.Around(r.point(r.first).at(), longestStep*float64(r.last-r.first))
	for i := range t.cars {
		if other := &t.cars[i]; other != r.car && other.Present && other.box.Overlaps(box) && r.overlaps(other.claimed()) {
			return false
		}
	}
	return true
}

// waitTurn holds a car short of any part of its claim that another, who claimed it first, has still to pass.
func (t *Traffic) waitTurn(c *car) {
	for i := range t.cars {
		if other := &t.cars[i]; other != c && other.Present && other.box.Overlaps(c.box) {
			if c.stopBefore(run{c, c.axle() + 1, c.last}.overlap(other.claimed(), true), noseRoom+1, behind(other)) {
				c.waitsFor = other
			}
		}
	}
}

// meets is the first point of a run that is within berth of a line, or none.
func (t *track) meets(first, last int, line geom.Segment, height, berth float64) int {
	for i := first; i <= last; i++ {
		p := t.point(i)
		beyond := line.Dist(p.at()) - berth
		if beyond < 0 && math.Abs(p.height-height) < overhead {
			return i
		}
		i += int(max(beyond, 0) / longestStep) // the next few cannot be near enough
	}
	return none
}

// Clear reports whether a line can be walked with no car on it or coming to it.
// A bold walker steps out before cars that are at rest, unless they have waited long or stand in a junction.
func (t *Traffic) Clear(line geom.Segment, height float64, bold bool) bool {
	box := geom.BoxOf(line.A, line.B)
	for i := range t.cars {
		c := &t.cars[i]
		if !c.Present || !c.box.Overlaps(box) {
			continue
		}
		last := c.last
		if c.Speed < 0.5 && (c.Reason == AtLights || bold && c.waited < 2*patience && !c.point(c.first).keepOut) {
			last = c.axle()
		}
		if c.meets(c.first, last, line, height, walkerBerth) != none {
			return false
		}
	}
	return true
}
