package planning

import "pedal/internal/record"

// RouteStock is the routes that are kept.
type RouteStock struct {
	Saved   []record.SavedRoute
	Plan    string           // that the patient follows; "" for none
	Planned []record.Journey // in that plan
}

// StockOfRoutes lists the clinic's routes, and with a code those of a patient.
func StockOfRoutes(store *record.Store, code string) (stock RouteStock, err error) {
	if stock.Saved, err = savedRoutes(store); err != nil || code == "" {
		return stock, err
	}
	given, err := readAssignment(store, code)
	if given != nil {
		stock.Plan, stock.Planned = given.Name, InUse(given.routes)
	}
	return stock, err
}

func savedRoutes(store *record.Store) ([]record.SavedRoute, error) {
	saved, err := store.SavedRoutes()
	for i := 0; i < len(saved) && err == nil; i++ {
		err = pin(store, "", &saved[i].Journey, nil)
	}
	return saved, err
}
