package towns

import (
	"context"
	"fmt"
	"io"

	"pedal/internal/record"
	"pedal/navigation/route"
	"pedal/world/town"
)

// FindRoutesOptions ask for routes of one grade that end at one place.
type FindRoutesOptions struct {
	Town    string
	To      string // left out, home
	Grade   int
	Count   int
	Seed    uint64
	As      route.Traveller // left out, a cyclist
	NoSteps bool
}

// Routes is a list of routes to choose from.
type Routes struct {
	Routes []*Route `json:"routes"`
	Credit string   `json:"credit,omitzero"`
}

// FindRoutes offers routes that start at named places.
func FindRoutes(o FindRoutesOptions) (*Routes, error) {
	t, err := Open(context.Background(), o.Town)
	if err != nil {
		return nil, err
	}
	return FindRoutesIn(t, o)
}

// FindRoutesIn is FindRoutes in a town that is open.
func FindRoutesIn(t *town.Town, o FindRoutesOptions) (*Routes, error) {
	to, err := FindOrHome(t, o.To, "--to")
	if err != nil {
		return nil, err
	}
	journeys, err := findJourneys(t, to, o)
	found := &Routes{Credit: t.Credit}
	for _, j := range journeys {
		described := j.describe()
		described.From = reference(t, j.From)
		found.Routes = append(found.Routes, described)
	}
	return found, err
}

// FindLike offers routes that end where a kept one would now. The To of o is not read.
func FindLike(t *town.Town, way record.Journey, o FindRoutesOptions) ([]*Journey, error) {
	places, err := placesNow(t, way)
	if err != nil {
		return nil, err
	}
	return findJourneys(t, places[len(places)-1], o)
}

func findJourneys(t *town.Town, to town.Place, o FindRoutesOptions) (found []*Journey, err error) {
	if o.Grade < 1 || o.Grade > route.HardestGrade {
		return nil, fmt.Errorf("there is no grade %d: choose 1 (easiest) to %d", o.Grade, route.HardestGrade)
	}
	streets := StreetsOf(t)
	// A shop or a church is a start that a patient knows; an address is the last resort.
	for _, addresses := range []bool{false, true} {
		var places []town.Place
		wanted := route.Wanted{To: to.Access, Grade: o.Grade, Count: o.Count, Seed: o.Seed}
		for _, place := range t.Places {
			if place.Tied && (place.Kind == "address") == addresses {
				places, wanted.Starts = append(places, place), append(wanted.Starts, place.Access)
			}
		}
		for _, offer := range streets.Find(wanted) {
			if from := places[offer.Start]; reference(t, from) != "" {
				found = append(found, &Journey{Town: t, Streets: streets, From: from, To: to, Route: offer.Route})
			}
		}
		if len(found) > 0 {
			return found, nil
		}
	}
	return nil, fmt.Errorf("no place in this town has a route of grade %d to %q: try another grade, or a larger map", o.Grade, to.Name)
}

// reference is words that find a place again, and no other of its name; or "" if none do.
func reference(t *town.Town, place town.Place) string {
	for _, text := range []string{place.Name, fmt.Sprint(place.Name, " @", t.Projection.LatLon(place.At))} {
		if found, err := t.Find(text); err == nil && found.Access == place.Access {
			return text
		}
	}
	return ""
}

func (r *Routes) WriteText(w io.Writer) {
	for _, offer := range r.Routes {
		fmt.Fprintln(w, offer.summary())
	}
	if r.Credit != "" {
		fmt.Fprintln(w, r.Credit)
	}
}
