package towns

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"pedal/internal/record"
	"pedal/internal/travel"
	"pedal/internal/words"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/builtin"
	"pedal/world/town/scenery/buildings"
	"pedal/world/town/scenery/site"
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
	*travel.Ways
	From, To town.Place
	Via      []town.Place
	options  JourneyOptions // its names are not read
	Route    *route.Route
}

// StreetsOf makes a town ready for planning routes.
func StreetsOf(t *town.Town) *route.Streets { return route.NewStreets(&t.Network, t.Grid) }

// PlanJourney finds the places, and the route between them.
func PlanJourney(t *town.Town, o JourneyOptions) (*Journey, error) { return PlanOn(travel.New(t), o) }

// PlanOn is PlanJourney, on ways that are at hand.
func PlanOn(ways *travel.Ways, o JourneyOptions) (*Journey, error) {
	j, err := findPlacesOn(ways, o)
	if err != nil {
		return nil, err
	}
	return j, j.plan(nil)
}

func findPlaces(t *town.Town, o JourneyOptions) (*Journey, error) {
	return findPlacesOn(travel.New(t), o)
}

func findPlacesOn(ways *travel.Ways, o JourneyOptions) (j *Journey, err error) {
	t := ways.Town
	j = &Journey{Ways: ways, options: o}
	if o.From == "" && t.Credit != "" {
		return nil, errors.New("no start is given: name one with --from PLACE ('pedal town info' lists places)")
	}
	if j.From, err = t.Find(cmp.Or(o.From, builtin.Start)); err != nil {
		return nil, err
	}
	if j.To, err = FindOrHome(t, o.To, "--to"); err != nil {
		return nil, err
	}

	for _, name := range o.Via {
		place, err := t.Find(name)
		if err != nil {
			return nil, err
		}
		j.Via = append(j.Via, place)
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

// streetAt is the name of the street that the route runs along at some metres, or "".
func (j *Journey) streetAt(along float64) string {
	const reach, span = 15, 6 // metres
	p, forward := j.Route.At(along), geom.Forward(j.Route.Heading(along-span, along+span))
	name, least := "", math.Inf(1)
	for each := range j.Site().SpansWithin(site.Around(p.Vec, reach)) {
		street := each.Street
		outside := each.Dist(p.Vec) - each.Reach(p.Vec)
		// A pavement takes its road's name, and a road that is only being crossed comes last.
		cost := max(outside, 0) + reach*(1-math.Abs(each.Ahead().Dot(forward)))/2
		if cost < least && outside < reach && street.Level == p.Level && (street.Kind != route.Beside || street.Name != "") {
			name, least = town.FirstName(street.Name), cost
		}
	}
	return name
}

// StreetEntered is the name of the street that the route turns into at one of its junctions, or "" if it keeps to the same.
func (j *Journey) StreetEntered(choice route.Choice) string {
	const clear = 12 // metres
	if name := j.streetAt(j.Route.ChoiceEnd(choice) + clear); name != j.streetAt(choice.Along-choice.Radius-clear) {
		return name
	}
	return ""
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
						names = append(names, town.FirstName(j.Town.Streets[way].Name))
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

// Describe writes the journey into a session's record.
func (j *Journey) Describe(entry *record.Session) {
	entry.From, entry.Route = j.From.Name, j.Route
	if j.Route == nil {
		return
	}
	entry.To, entry.Junctions = j.To.Name, j.JunctionLabels()
	for _, place := range j.Via {
		entry.Via = append(entry.Via, place.Name)
	}
}
