package planning

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"pedal/internal/library"
	"pedal/internal/record"
	"pedal/internal/therapy"
	"pedal/internal/towns"
	"pedal/internal/words"
	"pedal/navigation/route"
	"pedal/world/town"
)

// Affected is a route that would be drawn otherwise today. It is ridden as it was until it is updated.
type Affected struct {
	Code    string          `json:"code"`
	Route   int             `json:"route"` // from 1, as the plan numbers them
	Title   string          `json:"title"`
	Home    bool            `json:"home"`           // their home has changed
	Streets bool            `json:"streets"`        // a street was closed or opened, or the map is newer
	Hills   bool            `json:"hills,omitzero"` // its town has gained heights, or has other ones
	Door    bool            `json:"door,omitzero"`  // the home is the same, and its door has moved
	Steps   bool            `json:"steps,omitzero"` // it takes steps, which they cannot
	As      route.Traveller `json:"as,omitzero"`    // how they travel, if it was laid for another way
	Map     string          `json:"map,omitzero"`   // the file to update it from, if the route does not know it
}

// Why says what has changed.
func (a Affected) Why() string {
	var changes []string
	if a.Home {
		changes = append(changes, "their home has changed")
	}
	if a.Door {
		changes = append(changes, "their door has moved")
	}
	if a.As != "" {
		changes = append(changes, "they now travel "+MannerOf(a.As))
	}
	if a.Steps {
		changes = append(changes, "it takes steps, which are ruled out for them")
	}
	if a.Streets {
		changes = append(changes, "its streets have changed")
	}
	if a.Hills {
		changes = append(changes, "its town has new hills")
	}
	return strings.Join(changes, ", and ")
}

// EndsElsewhere reports whether the route misses the door that is now theirs, so that they cannot be asked for it.
func (a Affected) EndsElsewhere() bool { return a.Home || a.Door }

// Review lists the routes that changes have affected.
type Review struct {
	Affected []Affected `json:"affected,omitempty"`
}

// Of is what has affected the route with a number, or nil.
func (r Review) Of(route int) *Affected {
	if i := slices.IndexFunc(r.Affected, func(a Affected) bool { return a.Route == route }); i >= 0 {
		return &r.Affected[i]
	}
	return nil
}

func (r Review) WriteText(w io.Writer) {
	for _, a := range r.Affected {
		command := fmt.Sprint("pedal plan update ", a.Code, " ", a.Route)
		if a.Map != "" {
			command += ` --town "` + a.Map + `"`
		}
		fmt.Fprintf(w, "Route %d of %s, %s, is out of date: %s. It is ridden as it was; '%s' makes a new route of it.\n",
			a.Route, a.Code, words.OneLine(a.Title), a.Why(), command)
	}
}

// reviewer compares routes with their towns as they are now, opening each town once.
type reviewer struct {
	store  *record.Store
	files  map[string]*town.Town // nil for one that does not open
	stored func(record.Town) (*town.Town, error)
}

func newReviewer(store *record.Store) *reviewer {
	return &reviewer{store, map[string]*town.Town{}, towns.StoredOpener(store)}
}

func (r *reviewer) open(path string) *town.Town {
	if _, tried := r.files[path]; !tried && path != "" {
		r.files[path], _ = towns.Open(context.Background(), path) // a route needs no map but the records' copy
	}
	return r.files[path]
}

// fileOf is the map that a route's town is kept up to date in, or "".
func (r *reviewer) fileOf(way record.Journey) string {
	if way.Source == "" {
		return ""
	}
	if file := towns.SourceFile(r.store.Dir(), way.Source); file != "" {
		return file
	}
	// A route of format 1 knows only its town's own name, and a town may be kept under another.
	shelf := library.Towns(r.store.Dir())
	names, _ := shelf.Names() // with none to compare, the route is as it was
	for _, name := range names {
		file, _ := shelf.Path(name)
		if kept := r.open(file); kept != nil && kept.Name == way.Town.Name && kept.Projection.Centre == way.Town.Centre {
			return file
		}
	}
	return ""
}

// latestMap is the newest version of a route's town that is to be had. Unchanged, it is the records' copy, which the ride will share.
func (r *reviewer) latestMap(way record.Journey) (*town.Town, record.Town, error) {
	if now := r.open(r.fileOf(way)); now != nil && now.Digest() != way.Town.Digest {
		return now, towns.Version(now), nil
	}
	then, err := r.stored(way.Town)
	return then, way.Town, err
}

// latestTown is latestMap with a patient's landmarks in it.
func (r *reviewer) latestTown(code string, way record.Journey) (*town.Town, record.Town, error) {
	mapped, version, err := r.latestMap(way)
	if err != nil {
		return nil, version, err
	}
	own, err := towns.WithLandmarks(r.store, code, mapped)
	return own.Town, version, err
}

func (r *reviewer) townChanges(way record.Journey) (streets, hills bool, err error) {
	now := r.open(r.fileOf(way))
	if now == nil || now.Digest() == way.Town.Digest {
		return false, false, nil
	}
	then, err := r.stored(way.Town)
	if err != nil {
		return false, false, err
	}
	return towns.Rerouted(then, now, way), towns.HasNewHills(then, now, way), nil
}

// patient reviews one patient's routes.
func (r *reviewer) patient(code string, routes []record.Journey) (review Review, err error) {
	travel, err := patientsTravel(r.store, code)
	if err != nil {
		return Review{}, err
	}
	own := map[string]*town.Town{} // by source and digest, since putting landmarks in a town is slow
	for i, way := range routes {
		if way.Removed || way.RouteKey == "" {
			continue
		}
		a := travel.affects(way)
		a.Code, a.Route, a.Title = code, i+1, titleOf(way)
		if a.Streets, a.Hills, err = r.townChanges(way); err != nil {
			return Review{}, err
		}
		if key := way.Source + way.Town.Digest; slices.ContainsFunc(way.Stops, towns.IsHomeStop) {
			if own[key] == nil {
				if own[key], _, err = r.latestTown(code, way); err != nil {
					return Review{}, err
				}
			}
			a.Home, a.Door = homeChanges(own[key], way)
		}
		if a.Why() != "" {
			review.Affected = append(review.Affected, a)
		}
	}
	return review, nil
}

// affects says in what a route does not fit a way of travelling.
func (t Travel) affects(way record.Journey) Affected {
	a := Affected{Steps: t.barsSteps(way)}
	if t.differs(way) {
		a.As = t.As
	}
	return a
}

// homeChanges tells a new home from a new door to the old one.
func homeChanges(own *town.Town, way record.Journey) (home, door bool) {
	if !towns.HomeMoved(own, way) {
		return false, false
	}
	now, marked := towns.HomeOf(own)
	door = marked && now.ID != "" && slices.ContainsFunc(way.Stops, func(stop record.Stop) bool {
		return towns.IsHomeStop(stop) && stop.Place == now.ID && stop.At == now.At
	})
	return !door, door
}

// Outdated says in what a route no longer fits a patient or their home.
// The town is the route's own, with their landmarks.
func Outdated(own *town.Town, settings therapy.Settings, way record.Journey) Affected {
	a := Travel{settings.As, settings.NoSteps}.affects(way)
	a.Home, a.Door = homeChanges(own, way)
	return a
}

// Reviewed adds the routes that are out of date. It opens their towns, so it is not quick.
func (s Progress) Reviewed(store *record.Store) (_ Progress, err error) {
	s.Review, err = newReviewer(store).patient(s.Code, s.Routes)
	return s, err
}

// ReviewPatient lists the routes of a patient's plan that are out of date.
func ReviewPatient(store *record.Store, code string) (Review, error) {
	given, err := readAssignment(store, code)
	if given == nil {
		return Review{}, err
	}
	return newReviewer(store).patient(code, given.routes)
}

// ReviewRoute says in what one of a patient's routes is out of date, if in anything.
func ReviewRoute(store *record.Store, code string, way record.Journey) (Affected, error) {
	review, err := newReviewer(store).patient(code, []record.Journey{way})
	if len(review.Affected) == 0 {
		return Affected{}, err
	}
	return review.Affected[0], nil
}

// ReviewStreets lists everyone's routes that the changes to one map have affected.
func ReviewStreets(store *record.Store, path string) (review Review, err error) {
	everyone, err := store.Patients()
	if err != nil || path == "" {
		return review, err
	}
	r, source := newReviewer(store), towns.SourceOf(store.Dir(), path)
	for _, patient := range everyone {
		given, err := readAssignment(store, patient.Code)
		if err != nil {
			return Review{}, err
		} else if given == nil {
			continue
		}
		for i, way := range given.routes {
			if way.Removed || way.RouteKey == "" {
				continue
			}
			a := Affected{Code: patient.Code, Route: i + 1, Title: titleOf(way)}
			if way.Source != "" && r.fileOf(way) == "" { // its map is lost, and may be this one
				if named := r.open(path); named != nil && named.Name == way.Town.Name {
					way.Source, a.Map = source, path
				}
			}
			if towns.SourceOf(store.Dir(), r.fileOf(way)) != source {
				continue
			}
			if a.Streets, a.Hills, err = r.townChanges(way); err != nil {
				return Review{}, err
			} else if a.Why() != "" {
				review.Affected = append(review.Affected, a)
			}
		}
	}
	return review, nil
}

// UpdateRoute replaces a route that is out of date with a new one, which starts
// from its first ride. The map may be "" for the one that the route came from.
func UpdateRoute(o Options, number int, mapFile string) (Progress, error) {
	return o.amend(func(store *record.Store, id int64, s Progress) error {
		old, err := s.route(number)
		if err != nil {
			return err
		}
		r := newReviewer(store)
		if mapFile != "" {
			if _, err := towns.Open(context.Background(), mapFile); err != nil {
				return err
			}
			old.Source = towns.SourceOf(store.Dir(), mapFile)
		}
		if review, err := r.patient(o.Code, []record.Journey{old}); err != nil {
			return err
		} else if len(review.Affected) == 0 && old.Source != "" && r.fileOf(old) == "" {
			return fmt.Errorf("the map of route %d is not in the library, so its streets cannot be compared: add the town again, or name its file with --town", number)
		} else if len(review.Affected) == 0 {
			return fmt.Errorf("neither the home nor the streets of route %d have changed, and it fits how they travel, so it stays as it is", number)
		}
		way, err := r.replan(o.Code, old)
		if err != nil {
			return fmt.Errorf("route %d cannot be updated: %w", number, err)
		}
		s.Routes = slices.Clone(s.Routes)
		s.Routes[number-1].Removed = true
		if same := numberOf(way, s.Routes); same > 0 {
			return fmt.Errorf("route %d would become route %d, which the plan has already: remove route %[1]d instead", number, same)
		}
		return store.RemoveJourney(id, old, &way)
	})
}

func (r *reviewer) replan(code string, old record.Journey) (record.Journey, error) {
	own, version, err := r.latestTown(code, old)
	if err != nil {
		return record.Journey{}, err
	}
	travel, err := patientsTravel(r.store, code)
	if err != nil {
		return record.Journey{}, err
	}
	j, err := towns.Replan(own, travel.askedOf(old))
	if err != nil {
		return record.Journey{}, err
	}
	way, err := j.Keep(version, old.Source)
	if err != nil {
		return way, err
	}
	way.ControlFor = old.ControlFor
	return way, try(own, way)
}
