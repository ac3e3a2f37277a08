package present

import (
	"fmt"

	"pedal/internal/scene/ride/rideview"
	"pedal/navigation/corridor"
	"pedal/navigation/geom"
	"pedal/navigation/search"
)

// overlays are a ride's debug overlays, and the number of the one named. The
// search and the corridors are slow to make, so they are there only if named.
func (r Ride) overlays() (overlays []rideview.Overlay, first int, err error) {
	name := r.Overlay
	overlays = []rideview.Overlay{
		{Name: "route", Draw: r.Journey.Draw},
		{Name: "behaviour", Draw: r.Behaviour, States: true},
	}
	switch name {
	case "":
		return overlays, 0, nil
	case "route":
		return overlays, 1, nil
	case "behaviour":
		return overlays, 2, nil
	case "corridors":
		corridors, err := corridor.Build(r.Journey.Town.Grid)
		if err != nil {
			return nil, 0, err
		}
		overlays = append(overlays, rideview.Overlay{Name: name, Draw: corridors.Draw})
	default:
		algorithm, err := search.ParseAlgorithm(name)
		if err != nil || r.Journey.Route == nil {
			return nil, 0, fmt.Errorf("there is no overlay %q for this ride: choose route, behaviour, corridors or, with a route, the name of a search", name)
		}
		searched, err := r.Journey.SearchGrid(search.Options{Algorithm: algorithm}, true)
		if err != nil {
			return nil, 0, err
		}
		overlays = append(overlays, rideview.Overlay{Name: name, Draw: func(pen geom.Pen, near geom.Box) {
			r.Journey.Draw(pen, near)
			searched.Draw(pen, near, r.Journey.Town.Grid)
		}})
	}
	return overlays, len(overlays), nil
}
