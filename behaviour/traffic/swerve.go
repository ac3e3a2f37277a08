package traffic

import (
	"math"

	"pedal/navigation/geom"
)

// Lengths are in metres.
const (
	longestRamp = 7
	steepest    = 0.6 // sideways, for each metre on
	pastRider   = 4
	overKerb    = 0.4 // that a car's flank may reach
)

// swerve bends a car's track round a rider who is standing in it, or coming along it.
func (t *Traffic) swerve(c *car) {
	const foresight = 2 // seconds
	front := c.axle() + 1
	line, near := t.riderLine(foresight), wideBerth-0.1
	if t.rider.OnFoot && !t.walker.onRoad {
		line, near = t.rider.Outline(), walkerBerth+0.1
	}
	meeting := c.meets(front+1, t.sighted(c), line, t.rider.Height, near)
	if meeting == none {
		return
	}
	p := c.point(meeting)
	motion := geom.Forward(t.rider.Heading).Scale(t.rider.Speed)
	crossing, followed := math.Abs(motion.Dot(p.left)) > 1.2, motion.Cross(p.left) > 0.5
	if t.rider.OnFoot {
		crossing, followed = t.walker.steppingOut && math.Abs(geom.Forward(t.rider.Heading).Dot(p.left)) > 0.5, false
	}
	if crossing || followed {
		return
	}
	beside := meeting
	for beside < t.sighted(c) && t.rider.At.Sub(c.point(beside).smooth).Cross(c.point(beside).left) > 0 {
		beside++
	}
	p = c.point(beside)
	rider := t.rider.Outline()
	a, b := rider.A.Sub(p.smooth).Dot(p.left), rider.B.Sub(p.smooth).Dot(p.left)
	for _, berth := range [2]float64{wideBerth, riderBerth} {
		shifts := [2]float64{max(a, b) + berth, min(a, b) - berth}
		if math.Abs(shifts[1]-p.shift) < math.Abs(shifts[0]-p.shift) {
			shifts[0], shifts[1] = shifts[1], shifts[0]
		}
		for _, shift := range shifts {
			if math.Abs(shift-p.shift) < 0.05 && c.passing > c.along || t.shift(c, front, beside, shift) {
				return
			}
		}
	}
}

// shift moves the track sideways, from after point front until past point
// beside. It leaves it as it was, and returns false, if there is no room.
func (t *Traffic) shift(c *car, front, beside int, shift float64) bool {
	start, p := c.point(front), c.point(beside)
	ramp := min(p.along-start.along-discRadius, longestRamp)
	if math.Abs(shift-start.shift) > steepest*ramp/max(1, c.Speed/calmSpeed) ||
		math.Abs(p.lane.offset+shift)+halfWidth > p.lane.street.Width/2+overKerb {
		return false
	}
	end := beside + pastRider + longestRamp
	if !c.reach(end, t.roads, t.random) {
		return false
	}
	// On the other side of the road it must be sure of getting back. On its own, it can go bit by bit.
	last := c.last
	if overtaking := shift*p.lane.offset < 0 && isTwoWay(p.lane.street); overtaking {
		if last = t.nextHaven(c, max(end, c.last)); last == 0 {
			return false
		}
	}

	var was [trackPoints]float64
	open := true
	for i := front + 1; i <= end; i++ {
		q := c.point(i)
		in, out := min((q.along-start.along)/ramp, 1), min(float64(end-i)/longestRamp, 1)
		was[i-front], q.shift = q.shift, (start.shift+(shift-start.shift)*ease(in))*ease(out)
		open = open && t.site.Grid.OpenAt(q.at().Add(q.left.Scale(math.Copysign(halfWidth/2, shift))).On(q.lane.street.Level))
	}
	if !open || !t.isFree(run{c, front + 1, min(last, end)}) || last > c.last && t.objection(c, c.last+1, last) != Driving {
		for i := front + 1; i <= end; i++ {
			c.point(i).shift = was[i-front]
		}
		return false
	}
	t.take(c, last)
	c.passing = p.along
	return true
}

func ease(t float64) float64 { return t * t * (3 - 2*t) }
