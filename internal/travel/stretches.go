package travel

import (
	"cmp"
	"slices"

	"pedal/navigation/route"
)

// stretchesOf finds the hard parts of a line, given the link under each of its points.
func (g *Graph) stretchesOf(r *route.Route, used []linkID) (found []route.Stretch) {
	const bridged = 4 // metres: two stretches of a kind with less between them are one
	for _, kind := range []struct {
		route.StretchKind
		shortest float64 // metres
		holds    func(route.Point, *link) bool
	}{
		{route.OnSteps, 0, func(_ route.Point, l *link) bool { return l.is&steps != 0 }},
		{route.OwnGate, 0, func(_ route.Point, l *link) bool { return l.is&gate != 0 }},
		{route.Pushing, 0, func(_ route.Point, l *link) bool { return l.is&pushing != 0 }},
		{route.InTunnel, 8, func(_ route.Point, l *link) bool { return l.way != none && g.Town.Streets[l.way].InTunnel() }},
		{route.NoPavement, 10, func(p route.Point, _ *link) bool {
			return g.As == route.Walker && g.roadAt(p.Pos) != nil && !crosses(r, p.Along)
		}},
	} {
		var runs []route.Stretch
		for i, p := range r.Points[:len(r.Points)-1] {
			if !kind.holds(p, &g.links[used[i]]) {
				continue
			}
			if len(runs) == 0 || p.Along-runs[len(runs)-1].To > bridged {
				runs = append(runs, route.Stretch{Kind: kind.StretchKind, From: p.Along})
			}
			runs[len(runs)-1].To = r.Points[i+1].Along
		}
		found = append(found, slices.DeleteFunc(runs, func(s route.Stretch) bool { return s.To-s.From < kind.shortest })...)
	}
	slices.SortStableFunc(found, func(a, b route.Stretch) int { return cmp.Compare(a.From, b.From) })
	return found
}

func crosses(r *route.Route, along float64) bool {
	return slices.ContainsFunc(r.Crossings, func(c route.Crossing) bool {
		return along >= c.Along-1 && along <= c.Along+c.From.Dist(c.To.Vec)+1
	})
}
