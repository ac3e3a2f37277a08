package planning

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"pedal/internal/record"
	"pedal/internal/towns"
	"pedal/internal/words"
	"pedal/world/town"
)

// RouteChoice names routes for a plan: saved ones, and then one by its places.
type RouteChoice struct {
	Kept  []record.Journey // from an earlier plan; they come first
	Saved []string
	Town  string
	towns.JourneyOptions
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
	mapped, err := towns.Open(context.Background(), c.Town)
	return func(code string) ([]record.Journey, error) {
		own, err := towns.WithLandmarks(store, code, mapped)
		if err != nil {
			return nil, err
		}
		way, err := journeyThrough(own.Town, towns.Version(mapped), c.JourneyOptions)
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
func journeyThrough(t *town.Town, version record.Town, o towns.JourneyOptions) (record.Journey, error) {
	j, err := towns.PlanJourney(t, o)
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
	way := record.Journey{Town: version, From: name(j.From, o.From), To: name(j.To, o.To), FewestTurns: o.FewestTurns, Grade: j.Route.Grade()}
	for i, place := range j.Via {
		way.Via = append(way.Via, name(place, o.Via[i]))
	}
	return way, nil
}

func describeJourney(j record.Journey) string {
	return words.OneLine(fmt.Sprintf("%s (%s, grade %d)", towns.JourneyTitle(j.From, j.To, j.Via), j.Town.Name, j.Grade))
}

// SaveRouteOptions name a route, to put it in plans later.
type SaveRouteOptions struct {
	Name string
	Town string
	towns.JourneyOptions
}

// SavedRoute is a route that the clinic keeps under a name.
type SavedRoute struct{ record.SavedRoute }

// SaveRoute keeps a route, with its town.
func SaveRoute(store *record.Store, o SaveRouteOptions) (SavedRoute, error) {
	t, err := towns.Open(context.Background(), o.Town)
	if err != nil {
		return SavedRoute{}, err
	}
	way, err := journeyThrough(t, towns.Version(t), o.JourneyOptions)
	if err != nil {
		return SavedRoute{}, err
	}
	saved := record.SavedRoute{Name: o.Name, Journey: way}
	return SavedRoute{saved}, store.SaveRoute(saved)
}

func (r SavedRoute) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Saved %s: %s.\n", words.OneLine(r.Name), describeJourney(r.Journey))
	fmt.Fprintln(w, "Put it in a plan with --route.")
}

// ForgottenRoute is a saved route that is gone.
type ForgottenRoute struct {
	Name string `json:"name"`
}

// ForgetRoute deletes a saved route. Plans that took it keep it.
func ForgetRoute(store *record.Store, name string) (ForgottenRoute, error) {
	return ForgottenRoute{name}, store.ForgetRoute(name)
}

func (r ForgottenRoute) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Forgot %s. Plans that took it keep it.\n", words.OneLine(r.Name))
}
