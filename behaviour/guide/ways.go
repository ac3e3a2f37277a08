package guide

import (
	"math"

	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// A way along pavements or lanes is kept to closely: a cut corner would lead over the road.

func (w *wayBack) findOnWays(rider Rider) {
	w.path, w.next = w.ways.Way(w.path[:0], rider.At, rider.Heading, w.goal.Pos), 0
	if len(w.path) == 0 {
		w.path = append(w.path, w.goal.Pos)
	}
}

// followOnWays moves on past each point that the rider has drawn level with. It is false if they have left the way.
func (w *wayBack) followOnWays(at geom.Pos) bool {
	const passed, strayed = 1, 3 // metres
	leg := func(to int) geom.Segment { return geom.Segment{A: w.path[max(to-1, 0)].Vec, B: w.path[to].Vec} }
	for w.next+1 < len(w.path) && (at.Dist(w.path[w.next].Vec) < passed || leg(w.next+1).Dist(at.Vec) <= leg(w.next).Dist(at.Vec)) {
		w.next++
	}
	usedUp := w.next+1 == len(w.path)
	return leg(w.next).Dist(at.Vec) < strayed && !usedUp
}

// turnOnWays looks past the next bend, since a turn is chosen before it is reached.
func (w *wayBack) turnOnWays(rider Rider) geom.Vec {
	const near, step, farthest = 3.0, 1.0, 7.0 // metres
	facing := func(way geom.Vec) float64 { return math.Abs(geom.Wrap(way.Heading() - rider.Heading)) }
	way := w.ahead(rider.At, near).Sub(rider.At.Vec)
	for metres := step; metres <= farthest && facing(way) < 50*geom.Degree; metres += step {
		if leg := w.ahead(rider.At, metres+near).Sub(w.ahead(rider.At, metres)); leg.Len() > near/2 {
			way = leg
		}
	}
	return rider.At.Add(way)
}

// beforeBend is the farthest point of a line, up to leadAhead, that can be made for without cutting a corner.
func beforeBend(pointAt func(metres float64) geom.Pos) geom.Pos {
	const nearest, mostCut = 2.0, 0.4 // metres
	from, metres := pointAt(0), nearest
	for metres < leadAhead && from.Dist(pointAt(metres+1).Vec) > metres+1-mostCut {
		metres++
	}
	return pointAt(metres)
}

// skipsGoal moves the goal on along the route if the way to it has ended outside the route's street,
// as a lane may before the very start.
func (w *wayBack) skipsGoal(at geom.Pos, r *route.Route) bool {
	const near, onward = 8, 10 // metres
	if w.ways == nil || at.Dist(w.goal.Vec) > near || at.Dist(w.path[len(w.path)-1].Vec) > near/2 || w.goal.Along+onward > r.Length() {
		return false
	}
	w.goal.Along += onward
	w.goal.Pos = r.At(w.goal.Along)
	return true
}
