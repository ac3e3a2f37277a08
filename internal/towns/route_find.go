package towns

import (
	"context"
	"fmt"
	"io"

	"pedal/navigation/route"
	"pedal/world/town"
)

// FindRoutesOptions ask for routes of one grade that end at one place.
type FindRoutesOptions struct {
	Town  string
	To    string // left out, home
	Grade int
	Count int
	Seed  uint64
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
	if o.Grade < 1 || o.Grade > route.HardestGrade {
		return nil, fmt.Errorf("there is no grade %d: choose 1 (easiest) to %d", o.Grade, route.HardestGrade)
	}
	to, err := FindOrHome(t, o.To, "--to")
	if err != nil {
		return nil, err
	}
	found := &Routes{Credit: t.Credit}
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
			j := Journey{Town: t, Streets: streets, From: places[offer.Start], To: to, Route: offer.Route}
			described := j.describe()
			if _, err := t.Find(j.From.Name); err != nil { // a chain's name would not say which shop
				described.From = fmt.Sprint(j.From.Name, " @", t.Projection.LatLon(j.From.At))
			}
			found.Routes = append(found.Routes, described)
		}
		if len(found.Routes) > 0 {
			return found, nil
		}
	}
	return nil, fmt.Errorf("no place in this town has a route of grade %d to %q: try another grade, or a larger map", o.Grade, to.Name)
}

func (r *Routes) WriteText(w io.Writer) {
	for _, offer := range r.Routes {
		fmt.Fprintln(w, offer.summary())
	}
	if r.Credit != "" {
		fmt.Fprintln(w, r.Credit)
	}
}
