package clinic

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/builtin"
)

// JourneyOptions name a route by its places.
type JourneyOptions struct {
	From, To    string // left out, the built-in town's station and the place named Home
	Via         []string
	FewestTurns bool
}

// journey is a route through a town, with the places that it joins.
type journey struct {
	town     *town.Town
	streets  *route.Streets
	from, to town.Place
	via      []town.Place
	request  route.Request
	route    *route.Route
}

func streetsOf(t *town.Town) *route.Streets { return route.NewStreets(&t.Network, t.Grid) }

// planJourney finds the places, and the route between them.
func planJourney(t *town.Town, o JourneyOptions) (*journey, error) {
	j, err := findPlaces(t, o)
	if err != nil {
		return nil, err
	}
	return j, j.plan()
}

func findPlaces(t *town.Town, o JourneyOptions) (*journey, error) {
	return findPlacesOn(t, streetsOf(t), o)
}

func findPlacesOn(t *town.Town, streets *route.Streets, o JourneyOptions) (j *journey, err error) {
	j = &journey{town: t, streets: streets}
	if o.From == "" && t.Credit != "" {
		return nil, errors.New("no start is given: name one with --from PLACE ('pedal town info' lists places)")
	}
	if j.from, err = t.Find(cmp.Or(o.From, builtin.Start)); err != nil {
		return nil, err
	}
	if j.to, err = findOrHome(t, o.To, "--to"); err != nil {
		return nil, err
	}
	j.request = route.Request{From: j.from.Access, To: j.to.Access, FewestTurns: o.FewestTurns}
	for _, name := range o.Via {
		place, err := t.Find(name)
		if err != nil {
			return nil, err
		}
		j.via, j.request.Via = append(j.via, place), append(j.request.Via, place.Access)
	}
	return j, nil
}

// findOrHome finds the place that a flag names, or with no name the rider's home.
func findOrHome(t *town.Town, name, flag string) (town.Place, error) {
	if name != "" {
		return t.Find(name)
	}
	if i := slices.IndexFunc(t.Places, isHome); i >= 0 {
		return t.Places[i], nil
	}
	return town.Place{}, fmt.Errorf("no place is marked as home: name one with %s PLACE, or mark it with 'pedal landmark home'", flag)
}

func isHome(place town.Place) bool {
	return place.Tied && place.Kind == "home"
}

func (j *journey) plan() (err error) {
	j.route, err = j.streets.Plan(j.request)
	return j.explain(err)
}

func (j *journey) explain(err error) error {
	switch {
	case errors.Is(err, route.ErrTooShort):
		return fmt.Errorf("%q and %q are within %d m of each other along the street: choose places farther apart", j.from.Name, j.to.Name, route.ArrivalRadius)
	case err != nil:
		return fmt.Errorf("no route from %q to %q: %w; choose other places, or a map that shows the way between them", j.from.Name, j.to.Name, err)
	}
	return nil
}

// streetAt is the name of the street at p, or "".
func (j *journey) streetAt(p geom.Pos) string {
	const reach = 15 // metres
	id, found := j.streets.NearestEdge(p, reach)
	if !found || j.streets.Edges[id].Way < 0 {
		return ""
	}
	return j.town.Streets[j.streets.Edges[id].Way].Name
}

// junctionLabels names each junction of the route by the streets that meet there.
func (j *journey) junctionLabels() []string {
	labels := make([]string, len(j.route.Choices))
	for i, choice := range j.route.Choices {
		var names []string
		if junction, _ := j.streets.JunctionNear(choice.Pos); junction != nil {
			for _, node := range junction.Nodes {
				for _, id := range j.streets.EdgesAt(node) {
					if way := j.streets.Edges[id].Way; way >= 0 && j.town.Streets[way].Name != "" {
						names = append(names, j.town.Streets[way].Name)
					}
				}
			}
		}
		slices.Sort(names)
		labels[i] = strings.Join(slices.Compact(names), " / ")
	}
	return labels
}

// line is the route's points.
func (j *journey) line() []geom.Pos {
	line := make([]geom.Pos, len(j.route.Points))
	for i, point := range j.route.Points {
		line[i] = point.Pos
	}
	return line
}
