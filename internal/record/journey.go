package record

import (
	"cmp"
	"database/sql"
	"fmt"
	"strings"
)

// Journey is a route to learn, by its places. Its town is kept in the records,
// so it does not matter where the map file goes.
type Journey struct {
	Town        Town     `json:"town"`
	From        string   `json:"from"`
	To          string   `json:"to"`
	Via         []string `json:"via,omitempty"`
	FewestTurns bool     `json:"fewest_turns,omitzero"`
	Grade       int      `json:"grade"`
}

// insertJourneys and readJourneys take the column that names the journeys' owner.
func insertJourneys(tx *sql.Tx, owner string, id int64, journeys []Journey) error {
	for _, j := range journeys {
		if err := keepTown(tx, j.Town); err != nil {
			return err
		}
		_, err := tx.Exec(`INSERT INTO journeys (`+owner+`, town, origin, goal, via, few_turns, grade) VALUES (?, ?, ?, ?, ?, ?, ?)`,
			id, j.Town.Digest, j.From, j.To, asJSON(&j.Via), j.FewestTurns, j.Grade)
		if err != nil {
			return err
		}
	}
	return nil
}

const journeyColumns = "digest, towns.name, credit, lat, lon, origin, goal, via, few_turns, grade"

func (j *Journey) columns() []any {
	t := &j.Town
	return []any{&t.Digest, &t.Name, &t.Credit, &t.Centre.Lat, &t.Centre.Lon, &j.From, &j.To, asJSON(&j.Via), &j.FewestTurns, &j.Grade}
}

func readJourneys(q querier, owner string, id int64) ([]Journey, error) {
	return collect(q, (*Journey).columns, `SELECT `+journeyColumns+` FROM journeys JOIN towns ON digest = town WHERE `+owner+` = ? ORDER BY id`, id)
}

// SavedRoute is a journey that the clinic keeps under a name. It goes
// with the last patient to be erased who had it.
type SavedRoute struct {
	Name string `json:"name"`
	Journey
}

// SaveRoute refuses a name that is taken, in any letter case.
func (s *Store) SaveRoute(r SavedRoute) error {
	r.Name = strings.TrimSpace(r.Name)
	if err := checkGiven("route's name", r.Name, longestName); err != nil {
		return err
	}
	return s.write(func(tx *sql.Tx) error {
		added, err := tx.Exec(`INSERT INTO saved_routes (folded, name) VALUES (?, ?) ON CONFLICT DO NOTHING`, fold(r.Name), r.Name)
		if err := changed(added, err, fmt.Errorf("there is already a route %q: choose another name, or use 'pedal plan forget'", r.Name)); err != nil {
			return err
		}
		id, _ := added.LastInsertId()
		return insertJourneys(tx, "saved", id, []Journey{r.Journey})
	})
}

func (s *Store) readSavedRoutes(where string, args ...any) ([]SavedRoute, error) {
	routes, err := collect(s.db, func(r *SavedRoute) []any { return append(r.columns(), &r.Name) },
		`SELECT `+journeyColumns+`, saved_routes.name FROM saved_routes
		JOIN journeys ON saved = saved_routes.id JOIN towns ON digest = town WHERE `+where+` ORDER BY folded`, args...)
	return routes, s.explain(err)
}

// SavedRoutes lists them all, by name.
func (s *Store) SavedRoutes() ([]SavedRoute, error) { return s.readSavedRoutes("true") }

func noSavedRoute(name string) error {
	return fmt.Errorf("there is no route %.70q: see 'pedal plan list', or save one with 'pedal plan save'", name)
}

// SavedRoute finds one by its name.
func (s *Store) SavedRoute(name string) (SavedRoute, error) {
	found, err := s.readSavedRoutes("folded = ?", fold(name))
	if len(found) == 0 {
		return SavedRoute{}, cmp.Or(err, noSavedRoute(name))
	}
	return found[0], nil
}

// ForgetRoute deletes a saved route. Plans that took it keep their own copy.
func (s *Store) ForgetRoute(name string) error {
	return s.write(func(tx *sql.Tx) error {
		deleted, err := tx.Exec(`DELETE FROM saved_routes WHERE folded = ?`, fold(name))
		if err := changed(deleted, err, noSavedRoute(name)); err != nil {
			return err
		}
		_, err = tx.Exec(dropUnused)
		return err
	})
}
