package planning

import (
	"fmt"
	"slices"

	"pedal/internal/record"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/towns"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/builtin"
)

// PinRoutes gives lines to the routes that a patient's plan has from records
// of format 1. It must come before their landmarks change, since those routes have only names.
func PinRoutes(store *record.Store, code string) error {
	_, err := readAssignment(store, code)
	return err
}

// pin stores the line of a route that has none. If none can be found, the route
// stays as it is, and riding it says why.
func pin(store *record.Store, code string, way *record.Journey, rides []scoring.Ride) error {
	if way.RouteKey != "" {
		return nil
	}
	found, err := findLine(store, code, *way, rides)
	if err != nil {
		return nil
	}
	*way = found
	return store.PinJourney(found)
}

// findLine completes a route of format 1. Its line is that of its latest ride,
// and with none, the line that its names give.
func findLine(store *record.Store, code string, way record.Journey, rides []scoring.Ride) (record.Journey, error) {
	mapped, err := towns.Stored(store, way.Town)
	if err != nil {
		return way, err
	}
	own, err := towns.WithLandmarks(store, code, mapped)
	if err != nil {
		return way, err
	}
	way.Source = way.Town.Name
	if way.Town.Credit == "" && way.Town.Name == "Millbrook" && towns.SourceFile(store.Dir(), way.Source) == "" {
		way.Source = ""
	}
	if ride, ridden := latestRide(rides); ridden {
		line, err := store.Route(ride.RouteKey)
		if err != nil {
			return way, err
		}
		way.Stops = stopsOn(line, way, own.Town, mapped)
		way.Stops[0].Name, way.Stops[len(way.Stops)-1].Name = ride.From, ride.To
		err = way.SetRoute(line)
		return way, err
	}
	names := towns.JourneyOptions{From: way.From, To: way.To, Via: way.Via, FewestTurns: way.FewestTurns, CentreLine: true}
	planned, err := journeyThrough(own.Town, way.Town, way.Source, names)
	if err != nil { // a later landmark may have taken one of its names
		planned, err = journeyThrough(mapped, way.Town, way.Source, names)
	}
	if err != nil {
		return way, fmt.Errorf("%s was kept by the names of its places, and one of them is lost: remove the route, and draw it again", titleOf(way))
	}
	planned.From, planned.To, planned.Via = way.From, way.To, way.Via
	planned.ID, planned.Shared, planned.Removed, planned.Rank = way.ID, way.Shared, way.Removed, way.Rank
	return planned, nil
}

// latestRide prefers a ride of the patient's own that counts.
func latestRide(rides []scoring.Ride) (latest scoring.Ride, found bool) {
	counts := func(ride scoring.Ride) bool { return !ride.Simulated() && ride.Void == "" }
	for _, ride := range rides {
		if ride.RouteKey != "" && (!found || counts(ride) || !counts(latest)) {
			latest, found = ride, true
		}
	}
	return latest, found
}

// stopsOn finds a ridden route's places. A name that no longer leads to the
// line, in any of the towns, labels a point of the line.
func stopsOn(line *route.Route, way record.Journey, in ...*town.Town) (stops []record.Stop) {
	const reach = 15 // metres
	names := slices.Concat([]string{way.From}, way.Via, []string{way.To})
	for i, name := range names {
		at, stretch := line.At(line.Length()*float64(i)/float64(len(names)-1)), line.Points
		if i == 0 {
			stretch = stretch[:1]
		} else if i == len(names)-1 {
			stretch = stretch[len(stretch)-1:]
		}
		stop := record.Stop{Name: name, Kind: town.Position, At: at.Vec, Door: at.Vec, Access: at}
		if name == builtin.End {
			stop.Kind = towns.HomeKind
		}
		for _, t := range in {
			place, err := t.Find(name)
			if err == nil && slices.ContainsFunc(stretch, func(p route.Point) bool { return p.Dist(place.Access.Vec) < reach }) {
				stop = towns.StopAt(place)
				break
			}
		}
		stops = append(stops, stop)
	}
	return stops
}
