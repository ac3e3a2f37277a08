package towns

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"pedal/internal/travel"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/scenery/site"
)

// warnings are what a therapist should know of a route, in order along it.
func (j *Journey) warnings() []RouteWarning {
	r, found := j.Route, []RouteWarning{}
	warn := func(kind string, along float64, text string) {
		found = append(found, RouteWarning{kind, along, j.Town.Projection.LatLon(r.At(along).Vec).GeoJSON(), text})
	}
	if r.As != "" && j.Town.Outdated() {
		warn("old_town", 0, OutdatedNote)
	}
	if straight := j.straightLength(); r.Length() > detourRatio*straight && r.Length() > straight+leastDetour {
		warn("detour", 0, fmt.Sprintf("The route is %.0f m, where a straight line is %.0f m. Is a way missing from the map?", r.Length(), straight))
	}
	for _, c := range r.Crossings {
		if road := j.roadCrossed(c); c.Kind == route.Unmarked && travel.IsMainRoad(road) {
			warn("main_road", c.Along, fmt.Sprintf("It crosses %s, a main road, where the map has no marked crossing.", cmp.Or(town.FirstName(road.Name), "a road with no name")))
		}
	}
	for _, s := range r.Stretches {
		warn(string(s.Kind), s.From, j.stretchWords(s))
	}
	for _, s := range j.SteepStretches() {
		warn("steep", s.From, j.steepWords(s))
	}
	for _, along := range r.UTurns() {
		warn("u_turn", along, "It turns back on itself here.")
	}
	for i, label := range j.JunctionLabels() {
		if choice := r.Choices[i]; choice.Turn != route.Straight && choice.Turn != route.Roundabout && !j.standsOut(choice) {
			warn("no_landmark", choice.Along, turnWords(choice, label)+" has nothing to recognise. Add a landmark there.")
		}
	}
	if short := r.End().Dist(j.To.Door); r.As != "" && short > j.To.Door.Dist(j.To.Access.Vec)+shortOfDoor {
		warn("short_of_door", r.Length(), fmt.Sprintf("It ends %.0f m from the door, since the map has no way for a %s that leads nearer.", short, r.As))
	}
	slices.SortStableFunc(found, func(a, b RouteWarning) int { return cmp.Compare(a.Along, b.Along) })
	return found
}

const (
	detourRatio = 2.2
	leastDetour = 200 // metres
	shortOfDoor = 15  // metres
)

func (j *Journey) straightLength() (metres float64) {
	places := j.places()
	for i := 1; i < len(places); i++ {
		metres += places[i].Door.Dist(places[i-1].Door)
	}
	return metres
}

func turnWords(choice route.Choice, streets string) string {
	turn := cmp.Or(map[route.Turn]string{route.Left: "The left turn", route.Right: "The right turn", route.Round: "The turn"}[choice.Turn], "The fork")
	if streets == "" {
		return fmt.Sprintf("%s after %.0f m", turn, choice.Along)
	}
	return turn + " at " + streets
}

// streetsAlong names the streets that a stretch runs along, in order.
func (j *Journey) streetsAlong(s route.Stretch) (names []string) {
	const step = 25 // metres
	count := math.Ceil(max(s.To-s.From, 1) / step)
	for k := 0.5; k < count; k++ {
		if name := j.streetAt(s.From + (s.To-s.From)*k/count); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (j *Journey) stretchWords(s route.Stretch) string {
	metres, names := fmt.Sprintf("%.0f m", max(s.To-s.From, 1)), j.streetsAlong(s)
	street := cmp.Or(strings.Join(names, " and "), "a way with no name")
	switch s.Kind {
	case route.OnSteps:
		return fmt.Sprintf("It takes %s of steps, %.0f m from the start.", metres, s.From)
	case route.NoPavement:
		return "There is no pavement for " + metres + " of " + street + "."
	case route.InTunnel:
		return "It goes through a tunnel for " + metres + "."
	case route.Pushing:
		return "They must push the bicycle for " + metres + " of " + street + ", since no way that they may ride leads there."
	}
	return "It passes a private gate, which is taken to be their own."
}

// roadCrossed is the carriageway under a crossing's middle.
func (j *Journey) roadCrossed(c route.Crossing) *town.Street {
	const reach = 10 // metres
	road := j.Site().Nearest(c.From.Lerp(c.To.Vec, 0.5), reach, func(s *town.Street) bool { return site.IsRoad(s) && s.Level == c.From.Level })
	if road == nil {
		return new(town.Street)
	}
	return road.Street
}

// standsOut reports whether a junction has a named place or a monument in view.
func (j *Journey) standsOut(choice route.Choice) bool {
	reach := choice.Radius + 20 // metres
	return slices.ContainsFunc(j.Town.Places, func(p town.Place) bool {
		return p.Tied && p.Door.Dist(choice.Vec) < reach && (IsHome(p) || p.Kind != "address" && p.Name != "")
	}) || slices.ContainsFunc(j.Town.Props, func(p town.Prop) bool {
		return (p.Kind == "statue" || p.Kind == "fountain") && p.At.Dist(choice.Vec) < reach
	})
}
