package route

import (
	"cmp"
	"math"
	"slices"

	"pedal/navigation/geom"
)

// Mark completes a route whose line was laid by another planner: the edges of its streets, its
// checkpoints, its choices and its turns. It keeps any Choices that r has, and adds none within them.
func (s *Streets) Mark(r *Route) {
	for i := range r.Points {
		p := &r.Points[i]
		p.Left, p.Right = s.breadth(p.Pos, geom.Forward(r.Heading(p.Along-spacing, p.Along+spacing)))
	}
	r.Checkpoints = s.checkpoints(r)
	given := r.Choices
	for _, choice := range s.choices(r) {
		covered := slices.ContainsFunc(given, func(c Choice) bool { return c.Dist(choice.Vec) < c.Radius })
		// To go to a corner, cross and come back is no choice of street.
		toCross := choice.Turn == Round && r.crossesNear(choice.Along, choice.Radius+legLength)
		if !covered && !toCross {
			r.Choices = append(r.Choices, choice)
		}
	}
	slices.SortStableFunc(r.Choices, func(a, b Choice) int { return cmp.Compare(a.Along, b.Along) })
	r.Turns = countTurns(r)
}

// breadth is the metres to each edge of the streets that run past p in a direction.
func (s *Streets) breadth(p geom.Pos, forward geom.Vec) (left, right float64) {
	const (
		least    = 2   // metres
		slack    = 1.5 // metres by which p may lie outside a street, or beyond its end
		parallel = 0.7
	)
	left, right = least, least
	for cell := range streetGrid.Around(p.Vec, widestStreet/2) {
		for _, id := range s.edgesNear[cell] {
			edge, line := s.Edges[id], s.Segment(id)
			along := line.B.Sub(line.A).Unit()
			if along.Dot(forward) < 0 {
				along, edge.Left, edge.Right = along.Scale(-1), edge.Right, edge.Left
			}
			foot, _ := line.Nearest(p.Vec)
			offset, beyond := along.Cross(p.Sub(foot)), math.Abs(along.Dot(p.Sub(foot)))
			within := offset < edge.Left+slack && -offset < edge.Right+slack && beyond < slack
			if within && edge.Level == p.Level && along.Dot(forward) > parallel {
				left, right = max(left, edge.Left-offset), max(right, edge.Right+offset)
			}
		}
	}
	return left, right
}

func (r *Route) crossesNear(along, reach float64) bool {
	return slices.ContainsFunc(r.Crossings, func(c Crossing) bool { return math.Abs(c.Along-along) < reach })
}

// streetHeading is Heading, but for the steps that a walker takes across a road. Where there is
// nothing else, it looks farther out in a direction: -1 for back, 1 for on.
func (r *Route) streetHeading(from, to, outwards float64) float64 {
	const (
		approach = 1.5 // metres at each end of a crossing that belong to it
		telling  = 3   // metres
		farthest = 5   // widenings
	)
	var sum geom.Vec
	for range farthest {
		sum = r.At(to).Sub(r.At(from).Vec)
		crossed := false
		for _, c := range r.Crossings {
			if first, last := max(c.Along-approach, from), min(c.Along+c.From.Dist(c.To.Vec)+approach, to); first < last {
				sum, crossed = sum.Sub(r.At(last).Sub(r.At(first).Vec)), true
			}
		}
		if !crossed || sum.Len() >= telling {
			return sum.Heading()
		}
		from, to = from+min(outwards, 0)*telling, to+max(outwards, 0)*telling
	}
	return r.Heading(from, to)
}
