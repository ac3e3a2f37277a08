package clinic

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"pedal/internal/record"
	"pedal/internal/record/report"
	"pedal/world/town"
)

// RouteChoice names routes for a plan: saved ones, and then one by its places.
type RouteChoice struct {
	Kept  []record.Journey // from an earlier plan; they come first
	Saved []string
	Town  string
	JourneyOptions
}

func (c RouteChoice) byPlaces() bool {
	return c.Town != "" || c.From != "" || c.To != "" || len(c.Via) > 0
}

// chooser opens the choice's map once, and gives its routes for any patient:
// their own landmarks and home count as places. The code "" is nobody.
func (c RouteChoice) chooser(store *record.Store) (func(code string) ([]record.Journey, error), error) {
	saved := slices.Clone(c.Kept)
	for _, name := range c.Saved {
		route, err := store.SavedRoute(name)
		if err != nil {
			return nil, err
		}
		saved = append(saved, route.Journey)
	}
	if !c.byPlaces() {
		return func(string) ([]record.Journey, error) { return saved, nil }, nil
	}
	mapped, err := OpenTown(c.Town)
	return func(code string) ([]record.Journey, error) {
		own, err := patientsTown(store, code, mapped)
		if err != nil {
			return nil, err
		}
		way, err := journeyThrough(own.Town, townVersion(mapped), c.JourneyOptions)
		return append(saved[:len(saved):len(saved)], way), err
	}, err
}

func (c RouteChoice) journeys(store *record.Store, code string) ([]record.Journey, error) {
	choose, err := c.chooser(store)
	if err != nil {
		return nil, err
	}
	return choose(code)
}

// journeyThrough plans a route now, so that a mistake is refused before the patient comes.
func journeyThrough(t *town.Town, version record.Town, o JourneyOptions) (record.Journey, error) {
	j, err := planJourney(t, o)
	if err != nil {
		return record.Journey{}, err
	}
	// A place is kept by the map's name for it, where that finds it again.
	name := func(place town.Place, typed string) string {
		if again, err := t.Find(place.Name); err == nil && again.Access == place.Access {
			return place.Name
		}
		return cmp.Or(typed, t.Projection.LatLon(place.At).String())
	}
	way := record.Journey{Town: version, From: name(j.from, o.From), To: name(j.to, o.To), FewestTurns: o.FewestTurns, Grade: j.route.Grade()}
	for i, place := range j.via {
		way.Via = append(way.Via, name(place, o.Via[i]))
	}
	return way, nil
}

func describeJourney(j record.Journey) string {
	return oneLine(fmt.Sprintf("%s (%s, grade %d)", report.Journey(j.From, j.To, j.Via), j.Town.Name, j.Grade))
}

// SaveRouteOptions name a route, to put it in plans later.
type SaveRouteOptions struct {
	Data, Name string
	Town       string
	JourneyOptions
}

// SavedRoute is a route that the clinic keeps under a name.
type SavedRoute struct{ record.SavedRoute }

// SaveRoute keeps a route, with its town.
func SaveRoute(o SaveRouteOptions) (SavedRoute, error) {
	return withRecords(o.Data, func(store *record.Store) (SavedRoute, error) {
		t, err := OpenTown(o.Town)
		if err != nil {
			return SavedRoute{}, err
		}
		way, err := journeyThrough(t, townVersion(t), o.JourneyOptions)
		if err != nil {
			return SavedRoute{}, err
		}
		saved := record.SavedRoute{Name: o.Name, Journey: way}
		return SavedRoute{saved}, store.SaveRoute(saved)
	})
}

func (r SavedRoute) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Saved %s: %s.\n", oneLine(r.Name), describeJourney(r.Journey))
	fmt.Fprintln(w, "Put it in a plan with --route.")
}

// ForgottenRoute is a saved route that is gone.
type ForgottenRoute struct {
	Name string `json:"name"`
}

// ForgetRoute deletes a saved route. Plans that took it keep it.
func ForgetRoute(data, name string) (ForgottenRoute, error) {
	return withRecords(data, func(store *record.Store) (ForgottenRoute, error) {
		return ForgottenRoute{name}, store.ForgetRoute(name)
	})
}

func (r ForgottenRoute) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Forgot %s. Plans that took it keep it.\n", oneLine(r.Name))
}
