package clinic

import "pedal/internal/record"

// RouteStock is the routes that are kept.
type RouteStock struct {
	Saved   []record.SavedRoute
	Plan    string           // that the patient follows; "" for none
	Planned []record.Journey // in that plan
}

// StockOfRoutes lists the clinic's routes, and with a Code those of a patient.
func StockOfRoutes(o PatientOptions) (RouteStock, error) {
	return withRecords(o.Data, func(store *record.Store) (stock RouteStock, err error) {
		if stock.Saved, err = store.SavedRoutes(); err != nil || o.Code == "" {
			return stock, err
		}
		given, err := readProgramme(store, o.Code)
		if given != nil {
			stock.Plan, stock.Planned = given.Name, given.Journeys
		}
		return stock, err
	})
}
