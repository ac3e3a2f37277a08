package travel

import (
	"math"
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// addDriveways adds a choice where a route turns into a driveway or out of one. The streets do not
// count that as a junction, yet it has to be learnt.
func (g *Graph) addDriveways(r *route.Route, used []linkID) {
	const leg, apart, radius = 8, 15, 4 // metres
	onDriveway := func(i int) bool {
		way := g.links[used[i]].way
		return way != none && g.Town.Streets[way].Kind == route.Driveway
	}
	for i := 1; i < len(r.Points); i++ {
		p := r.Points[i]
		if onDriveway(i) == onDriveway(i-1) || p.Along < leg || p.Along > r.Length()-route.ArrivalRadius-radius {
			continue
		}
		angle := geom.Wrap(r.Heading(p.Along+1, p.Along+leg) - r.Heading(p.Along-leg, p.Along-1))
		known := slices.ContainsFunc(r.Choices, func(c route.Choice) bool { return math.Abs(c.Along-p.Along) < c.Radius+apart })
		// A pavement only passes over the mouth of most.
		stays := onDriveway(i) == onDriveway(min(i+leg, len(used)-1)) && onDriveway(i-1) == onDriveway(max(i-1-leg, 0))
		if turn := route.TurnBy(angle); stays && !known && (turn == route.Left || turn == route.Right) {
			r.Choices = slices.Insert(r.Choices, r.NextChoice(p.Along), route.Choice{Pos: p.Pos, Along: p.Along, Radius: radius, Angle: angle, Turn: turn})
		}
	}
}
