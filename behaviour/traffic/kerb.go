package traffic

import (
	"math"

	"pedal/navigation/geom"
)

// Figure is what the pedestrian lights show on a line from kerb to kerb.
func (t *Traffic) Figure(crossing geom.Segment) Figure {
	if c := t.roads.crossingBy(crossing); c != nil {
		return c.figure
	}
	return NoFigure
}

// SignalsAllow reports whether people may start over a crossing: it shows the green figure, or has no lights.
func (t *Traffic) SignalsAllow(crossing geom.Segment) bool {
	figure := t.Figure(crossing)
	return figure == NoFigure || figure == GreenFigure
}

// TimeToCar is the least seconds in which a car would reach a line, at the speed
// that it had before it braked for the rider. It is 0 while a car drives over the line, and infinite if none is coming.
// A car that is stopping short of it by the rules, as at a red light or a zebra, is not coming.
func (t *Traffic) TimeToCar(crossing geom.Segment, height float64) float64 {
	least := math.Inf(1)
	for i := range t.cars {
		c := &t.cars[i]
		if point, metres := c.approach(crossing, height); point != none && t.isComing(c, point) {
			least = min(least, metres/c.freeSpeed)
		}
	}
	return least
}

// SafeToCross reports whether someone may start from kerb to kerb, at a pace in
// metres a second. Lights must show the green figure. Elsewhere no car may be able to come
// before they are over, but for those that have stopped at a zebra.
func (t *Traffic) SafeToCross(crossing geom.Segment, height, pace float64) bool {
	const (
		margin  = 3 // seconds, to set off and to spare
		inDoubt = 6 // seconds from a zebra, within which a car must be seen to stop
	)
	if figure := t.Figure(crossing); figure != NoFigure {
		return figure == GreenFigure
	}
	needed := crossing.A.Dist(crossing.B)/pace + margin
	for i := range t.cars {
		c := &t.cars[i]
		point, metres := c.approach(crossing, height)
		switch {
		case point == none:
		case !c.keepsShortOf(point):
			if max(soonest(metres, c.freeSpeed), t.redWait(c, point)) < needed {
				return false
			}
		case !c.heldBack && c.Speed > crawl && metres < inDoubt*c.Speed && c.Reason != Queueing:
			return false
		}
	}
	return true
}

// approach is the point at which a car's track meets a line, or none, and the metres from its nose to there.
func (c *car) approach(line geom.Segment, height float64) (point int, metres float64) {
	if !c.Present {
		return none, 0
	}
	if point = c.meets(c.first, c.finished-1, line, height, walkerBerth); point == none {
		return none, 0
	}
	return point, max(c.point(point).along-c.along-Length/2, 0)
}

// isComing reports whether a car would drive on to a point of its track, but for the rider.
func (t *Traffic) isComing(c *car, point int) bool {
	return c.freeSpeed > crawl && !c.keepsShortOf(point) && t.redWait(c, point) == 0
}

// keepsShortOf reports whether a lull or a zebra stops the car before a point, whatever the rider does next.
func (c *car) keepsShortOf(point int) bool {
	return c.heldBack && c.last < point || c.zebra != none && c.zebra <= point
}

// redWait is the seconds for which lights will keep a car from a point of its track.
func (t *Traffic) redWait(c *car, point int) float64 {
	for i := c.last + 1; i <= point; i++ {
		if p := c.point(i); t.isStopLight(p) {
			return t.Lights[p.light()].untilGreen(t.time)
		}
	}
	// A crossing is closed to cars that turn into it, too.
	for i := c.last + 1; i <= min(point+1, c.finished-1); i++ {
		if over := c.point(i).crossing; over != nil && over.closed {
			return afterClearing
		}
	}
	return 0
}

// soonest is the least seconds in which a car can cover some metres.
func soonest(metres, speed float64) float64 {
	reached := min(math.Sqrt(speed*speed+2*acceleration*metres), townSpeed)
	return (reached-speed)/acceleration + (metres-(reached*reached-speed*speed)/(2*acceleration))/townSpeed
}
