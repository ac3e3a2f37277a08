package towns

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pedal/internal/words"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/builtin"
	"pedal/world/town/scenery/buildings"
)

// JourneyOptions name a route by its places.
type JourneyOptions struct {
	From, To    string // left out, the built-in town's station and the place named Home
	Via         []string
	FewestTurns bool
	Quietest    bool            // it keeps off main roads, where the way round is not far
	As          route.Traveller // left out, a cyclist
	NoSteps     bool
	// CentreLine plans down the middle of any street, as the first release did. The three above are not read.
	CentreLine bool
}

// Journey is a route through a town, with the places that it joins.
type Journey struct {
	Town     *town.Town
	Streets  *route.Streets
	From, To town.Place
	Via      []town.Place
	request  route.Request
	Route    *route.Route
}

// StreetsOf makes a town ready for planning routes.
func StreetsOf(t *town.Town) *route.Streets { return route.NewStreets(&t.Network, t.Grid) }

// PlanJourney finds the places, and the route between them.
func PlanJourney(t *town.Town, o JourneyOptions) (*Journey, error) {
	j, err := findPlaces(t, o)
	if err != nil {
		return nil, err
	}
	return j, j.plan()
}

func findPlaces(t *town.Town, o JourneyOptions) (*Journey, error) {
	return findPlacesOn(t, StreetsOf(t), o)
}

func findPlacesOn(t *town.Town, streets *route.Streets, o JourneyOptions) (j *Journey, err error) {
	j = &Journey{Town: t, Streets: streets}
	if o.From == "" && t.Credit != "" {
		return nil, errors.New("no start is given: name one with --from PLACE ('pedal town info' lists places)")
	}
	if j.From, err = t.Find(cmp.Or(o.From, builtin.Start)); err != nil {
		return nil, err
	}
	if j.To, err = FindOrHome(t, o.To, "--to"); err != nil {
		return nil, err
	}
	j.request = route.Request{From: j.From.Access, To: j.To.Access, FewestTurns: o.FewestTurns}
	for _, name := range o.Via {
		place, err := t.Find(name)
		if err != nil {
			return nil, err
		}
		j.Via, j.request.Via = append(j.Via, place), append(j.request.Via, place.Access)
	}
	return j, nil
}

// FindOrHome finds the place that a flag names, or with no name the rider's home.
func FindOrHome(t *town.Town, name, flag string) (town.Place, error) {
	if name != "" {
		return t.Find(name)
	}
	if home, marked := HomeOf(t); marked {
		return home, nil
	}
	return town.Place{}, fmt.Errorf("no place is marked as home: name one with %s PLACE, or mark it with 'pedal landmark home'", flag)
}

// HomeKind is the Kind of the place that is marked as home.
const HomeKind = buildings.HomeKind

// HomeOf is the place that is marked as home, if there is one.
func HomeOf(t *town.Town) (home town.Place, marked bool) {
	if i := slices.IndexFunc(t.Places, IsHome); i >= 0 {
		return t.Places[i], true
	}
	return town.Place{}, false
}

// IsHome reports whether a place is marked as the patient's home.
func IsHome(place town.Place) bool {
	return place.Tied && place.Kind == HomeKind
}

func (j *Journey) plan() (err error) {
	j.Route, err = j.Streets.Plan(j.request)
	return j.explain(err)
}

func (j *Journey) explain(err error) error {
	switch {
	case errors.Is(err, route.ErrTooShort):
		return fmt.Errorf("%q and %q are within %d m of each other along the street: choose places farther apart", j.From.Name, j.To.Name, route.ArrivalRadius)
	case err != nil:
		return fmt.Errorf("no route from %q to %q: %w; choose other places, or a map that shows the way between them", j.From.Name, j.To.Name, err)
	}
	return nil
}

// streetAt is the name of the street at p, or "".
func (j *Journey) streetAt(p geom.Pos) string {
	const reach = 15 // metres
	id, found := j.Streets.NearestEdge(p, reach)
	if !found || j.Streets.Edges[id].Way < 0 {
		return ""
	}
	return j.Town.Streets[j.Streets.Edges[id].Way].Name
}

// JunctionLabels names each junction of the route by the streets that meet there.
func (j *Journey) JunctionLabels() []string {
	labels := make([]string, len(j.Route.Choices))
	for i, choice := range j.Route.Choices {
		var names []string
		if junction, _ := j.Streets.JunctionNear(choice.Pos); junction != nil {
			for _, node := range junction.Nodes {
				for _, id := range j.Streets.EdgesAt(node) {
					if way := j.Streets.Edges[id].Way; way >= 0 && j.Town.Streets[way].Name != "" {
						names = append(names, j.Town.Streets[way].Name)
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
func (j *Journey) line() []geom.Pos {
	line := make([]geom.Pos, len(j.Route.Points))
	for i, point := range j.Route.Points {
		line[i] = point.Pos
	}
	return line
}

// JourneyTitle names a route by its places.
func JourneyTitle(from, to string, via []string) string {
	if to == "" {
		return cmp.Or(town.Plain(from), words.Missing)
	}
	name, joint := town.Plain(from)+" to "+town.Plain(to), " via "
	for _, place := range via {
		name, joint = name+joint+town.Plain(place), ", "
	}
	return name
}
