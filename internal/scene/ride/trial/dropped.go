package trial

import (
	"cmp"
	"errors"
	"slices"

	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/towns"
	"pedal/internal/travel"
	"pedal/navigation/route"
	"pedal/world/town"
)

// In metres.
const (
	nearest, farthest = 30, 120 // from the taught streets, in a straight line
	longestApproach   = 200     // along the streets, before the way joins them
	leastFromEnd      = 100
	leastShared       = 30 // of the taught route, so that what they learned is of use
)

// dropped starts in a street near the taught route, and lays a route that joins it.
func (l *layer) dropped() (*towns.Journey, error) {
	const mostTries = 40
	starts := l.nearbyStreets()
	l.random.Shuffle(len(starts), func(i, j int) { starts[i], starts[j] = starts[j], starts[i] })
	slices.SortStableFunc(starts, func(a, b start) int { return cmp.Compare(a.drawbacks, b.drawbacks) })
	for _, start := range starts[:min(len(starts), mostTries)] {
		j, err := l.plan(l.search, start.Place, l.Taught.To)
		if err == nil && l.joinsSoon(j.Route) && l.isNoHarder(j.Route) && len(j.Route.Choices) > 0 && ridesim.Try(j.Ways, j.Route) == nil {
			return j, nil
		}
	}
	return nil, errors.New("no street near it leads onto it; choose another trial or route")
}

// start is a place to begin at.
type start struct {
	town.Place
	drawbacks int // a main road is no place to stand and think, and a way with no name may be a yard
}

// nearbyStreets has a start in the middle of each piece of street that is near the taught route, and clear of it and of junctions.
func (l *layer) nearbyStreets() (starts []start) {
	const clear = 8 // metres from a junction's edge
	t, streets, taught := l.Taught.Town, l.Taught.Streets, l.Taught.Route
	for id, edge := range streets.Edges {
		line := streets.Segment(route.EdgeID(id))
		at := line.A.Lerp(line.B, 0.5).On(edge.Level)
		if toEnd := at.Dist(taught.End().Vec); edge.Kind != route.Street || edge.Level != 0 || edge.Way < 0 || toEnd < leastFromEnd || toEnd > taught.Length()+farthest {
			continue
		}
		follower := taught.Follow()
		if aside := follower.Move(at).Off; aside < nearest || aside > farthest {
			continue
		}
		if junction, dist := streets.JunctionNear(at); junction != nil && dist < junction.Radius+clear {
			continue
		}
		street := &t.Streets[edge.Way]
		name := town.FirstName(street.Name)
		s := start{Place: town.Place{Name: cmp.Or(name, "A nearby street"), Kind: town.Position, At: at.Vec, Door: at.Vec, Access: at, Building: -1, Tied: true}}
		for _, drawback := range [...]bool{name == "", travel.IsMainRoad(street)} {
			if drawback {
				s.drawbacks++
			}
		}
		starts = append(starts, s)
	}
	return starts
}

// joinsSoon reports whether a way starts off the taught streets, soon comes to them, and then follows them for a while.
func (l *layer) joinsSoon(way *route.Route) bool {
	asides := l.asides(way)
	joins := slices.IndexFunc(asides, func(aside float64) bool { return aside <= 0 })
	return joins > 0 && asides[0] >= nearest/2 && way.Points[joins].Along <= min(longestApproach, way.Length()-leastShared)
}
