package traffic

import "pedal/navigation/geom"

const (
	// lookWithin is the metres from the end of its claim at which a car can see along the greater road.
	lookWithin = 4.0
	// leastGap is the seconds that a car on the greater road must be away.
	leastGap = 5.0
	// minorPatience is the seconds after which the greater road lets a car out.
	minorPatience = 8.0
)

// giveWayLine is the first such line on a run, or nil.
func (r run) giveWayLine() *stopLine {
	for i := r.first; i <= r.last; i++ {
		if line := r.point(i).line; line != nil && line.light == none {
			return line
		}
	}
	return nil
}

// patience is the seconds that a car waits for a junction before those that came later wait for it.
func (c *car) patience() float64 {
	if (run{c, c.last + 1, c.wanted}).giveWayLine() != nil {
		return minorPatience
	}
	return patience
}

// givesWay reports whether a car must leave a run unclaimed, because it has a
// give-way line and the car has not yet slowed to look, or sees another coming.
func (t *Traffic) givesWay(r run, box geom.Box) bool {
	line := r.giveWayLine()
	if line == nil {
		return false
	}
	if toGo := r.point(r.car.last).along - noseRoom - r.along; toGo > lookWithin || line.stop && r.Speed > crawl {
		return true
	}
	box = box.Grow(leastGap*townSpeed + Length)
	for i := range t.cars {
		if other := &t.cars[i]; other != r.car && other.Present && box.Contains(other.At.Vec) && other.hasPriority(r) {
			r.wantedFrom, r.wanted, r.waitsFor = r.first, r.last, other
			return true
		}
	}
	return false
}

// hasPriority reports whether a car will soon reach another's run, with no give-way line of its own to wait at.
func (c *car) hasPriority(over run) bool {
	if c.Speed < crawl && c.Reason != Driving {
		return false
	}
	// It has passed, or won the right to pass, any line on its claim.
	last := c.last
	for last+1 < c.finished && c.point(last+1).along < c.along+Length/2+leastGap*c.Speed && c.point(last+1).line == nil {
		last++
	}
	if c.meets(c.first, last, over.Axis(), over.Height, halfWidth) != none {
		return false // it is coming up behind
	}
	for i := over.first; i <= over.last; i++ {
		p := over.point(i)
		at := p.at()
		// One that is ahead on the same track is only followed.
		if met := c.meets(c.first, last, geom.Segment{A: at, B: at}, p.height, claimWidth); met != none && (met > c.axle() || c.point(met).left.Dot(p.left) < 0.7) {
			return true
		} else if met != none {
			return false
		}
	}
	return false
}
