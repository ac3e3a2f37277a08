package towns

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pedal/internal/travel"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// traveller is whom the line is for, or empty for the middle of the streets.
func (o JourneyOptions) traveller() route.Traveller {
	if o.CentreLine {
		return ""
	}
	return cmp.Or(o.As, route.Cyclist)
}

func (j *Journey) places() []town.Place {
	return slices.Concat([]town.Place{j.From}, j.Via, []town.Place{j.To})
}

// plan finds the route. Given a path from a grid search, it takes the streets that that took.
func (j *Journey) plan(trace []geom.Pos) (err error) {
	if j.options.CentreLine {
		j.Route, err = j.centreLine(trace)
	} else {
		j.Route, err = j.planWith(j.For(j.options.traveller()).NewSearch(), trace)
	}
	return j.explain(err)
}

func (j *Journey) centreLine(trace []geom.Pos) (*route.Route, error) {
	request := route.Request{From: j.From.Access, To: j.To.Access, FewestTurns: j.options.FewestTurns, Trace: trace}
	for _, place := range j.Via {
		request.Via = append(request.Via, place.Access)
	}
	return j.Streets.Plan(request)
}

func (j *Journey) planWith(search *travel.Search, trace []geom.Pos) (*route.Route, error) {
	request := travel.Request{NoSteps: j.options.NoSteps, Quietest: j.options.Quietest}
	for i, place := range j.places() {
		onTheWay := i > 0 && i <= len(j.Via)
		request.Stops = append(request.Stops, travel.Stop{Place: place, Own: IsHome(place) || MayBeHome(place) && !onTheWay})
	}
	plain, err := search.Plan(request)
	if err != nil || trace == nil && !j.options.FewestTurns {
		return plain, err
	}
	// Turns are between streets, and a pavement has many more. So the streets are chosen first.
	if request.Along, err = j.centreLine(trace); err != nil {
		return plain, nil
	}
	kept, err := search.Plan(request)
	if err != nil || trace == nil && kept.Turns >= plain.Turns {
		return plain, nil
	}
	return kept, nil
}

// MayBeHome reports whether a place is the home, or a bare address or position, which stands for it.
func MayBeHome(place town.Place) bool {
	return IsHome(place) || place.Kind == "address" || place.Kind == town.Position
}

func (j *Journey) canBeWalked() bool {
	onFoot := *j
	onFoot.options = JourneyOptions{As: route.Walker}
	_, err := onFoot.planWith(j.For(route.Walker).NewSearch(), nil)
	return err == nil
}

func (j *Journey) explain(err error) error {
	onlySteps, isSteps := errors.AsType[travel.OnlySteps](err)
	switch {
	case err == nil:
		return nil
	case isSteps:
		return fmt.Errorf("only steps lead to %q on this map, and steps are ruled out: allow steps, or if there is a ramp or a lift, open a path there on the town's map", onlySteps.Place.Name)
	case errors.Is(err, route.ErrTooShort):
		return fmt.Errorf("%q and %q are within %d m of each other along the street: choose places farther apart", j.From.Name, j.To.Name, route.ArrivalRadius)
	}
	if j.options.traveller() == route.Cyclist && errors.Is(err, route.ErrNoWay) && j.canBeWalked() {
		return fmt.Errorf("no route from %q to %q for a cyclist, though one can be walked: plan it for a walker, or choose other places", j.From.Name, j.To.Name)
	}
	whom := ""
	if !j.options.CentreLine {
		whom = " for a " + string(j.options.traveller())
	}
	return fmt.Errorf("no route from %q to %q%s: %w; choose other places, or a map that shows the way between them", j.From.Name, j.To.Name, whom, err)
}
