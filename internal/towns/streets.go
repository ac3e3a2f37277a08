package towns

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"pedal/internal/library"
	"pedal/world/town"
	"pedal/world/town/importer"
	"pedal/world/town/roadworks"
)

func readRoadworks(townPath string) (roadworks.List, error) {
	if townPath == "" {
		return roadworks.List{}, nil
	}
	file, err := os.Open(townPath + library.StreetsEnding)
	if errors.Is(err, fs.ErrNotExist) {
		return roadworks.List{}, nil
	} else if err != nil {
		return roadworks.List{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, roadworks.MaxBytes))
	if err != nil {
		return roadworks.List{}, err
	}
	list, err := roadworks.Unmarshal(data)
	if err != nil {
		err = fmt.Errorf("%s: %w", file.Name(), err)
	}
	return list, err
}

// withRoadworks is a mapped town with the changes that are kept beside a file.
func withRoadworks(mapped *town.Town, path string) (*town.Town, []StreetChange, error) {
	list, err := readRoadworks(path)
	if err != nil || len(list.Works) == 0 {
		return mapped, []StreetChange{}, err
	}
	changed, outcomes := list.Apply(mapped)
	changes := make([]StreetChange, len(outcomes))
	for i, outcome := range outcomes {
		changes[i].Work = list.Works[i]
		if outcome.Err != nil {
			changes[i].Lost = outcome.Err.Error()
		}
	}
	return changed, changes, nil
}

// StreetOptions name the town whose streets are meant.
type StreetOptions struct{ Data, Town string }

// StreetChange is a street that was closed, or a path that was opened.
type StreetChange struct {
	roadworks.Work
	Lost string `json:"lost,omitempty"` // why it does not fit the map any more
}

// Words say what was done.
func (c StreetChange) Words() string {
	if c.Kind == roadworks.Close {
		return "Closed " + cmp.Or(c.Name, "a way with no name")
	}
	return "Opened " + cmp.Or(c.Name, "a path")
}

func (c StreetChange) WriteText(w io.Writer) {
	fmt.Fprintf(w, "%d: %s, at %v", c.Number, c.Words(), town.LatLon{Lon: c.Points[0][0], Lat: c.Points[0][1]})
	if c.Lost != "" {
		fmt.Fprintf(w, " - NOT IN FORCE on this map: %s", c.Lost)
	}
	fmt.Fprintln(w)
}

// CloseStreet puts a barrier across the street at a place. A street's name means its middle.
func CloseStreet(o StreetOptions, where string) (StreetChange, error) {
	return o.add(roadworks.Work{Kind: roadworks.Close}, []string{where})
}

// OpenPath lays a path through places, of which the first and the last are on streets.
func OpenPath(o StreetOptions, name string, through []string) (StreetChange, error) {
	return o.add(roadworks.Work{Kind: roadworks.Open, Name: strings.TrimSpace(name)}, through)
}

// add tries a change on the town, and keeps it only if it works.
func (o StreetOptions) add(work roadworks.Work, places []string) (StreetChange, error) {
	return o.change(func(list *roadworks.List) (roadworks.Work, error) {
		mapped, err := openMapped(context.Background(), o.Town, importer.Options{})
		if err != nil {
			return work, err
		}
		for _, text := range places {
			at, notPosition := town.ParseLatLon(text)
			if notPosition != nil {
				place, err := mapped.Find(text)
				if err != nil {
					return work, err
				}
				at = mapped.Projection.LatLon(place.Access.Vec)
			}
			work.Points = append(work.Points, at.GeoJSON())
		}
		if err := work.Check(); err != nil {
			return work, err
		}
		list.Add(work)
		_, outcomes := list.Apply(mapped)
		added, outcome := &list.Works[len(outcomes)-1], outcomes[len(outcomes)-1]
		added.Name = cmp.Or(added.Name, fmt.Sprintf("%.*s", roadworks.MaxName, outcome.Street))
		return *added, outcome.Err
	})
}

func (o StreetOptions) change(edit func(*roadworks.List) (roadworks.Work, error)) (StreetChange, error) {
	if o.Town == "" {
		return StreetChange{}, errors.New("the streets of the built-in town cannot be changed: change a copy of it, which 'pedal town keep NAME' makes")
	}
	if _, err := os.Stat(o.Town); err != nil {
		return StreetChange{}, fmt.Errorf("cannot read %s: %w; give the path of a map or a .town file", o.Town, errors.Unwrap(err))
	}
	unlock, err := library.Towns(o.Data).LockFile(o.Town + library.StreetsEnding)
	if err != nil {
		return StreetChange{}, err
	}
	defer unlock()
	list, err := readRoadworks(o.Town)
	if err != nil {
		return StreetChange{}, err
	}
	work, err := edit(&list)
	if err != nil {
		return StreetChange{}, err
	}
	data, err := list.Marshal()
	if err != nil {
		return StreetChange{}, err
	}
	return StreetChange{Work: work}, library.Towns(o.Data).Write(o.Town+library.StreetsEnding, library.Writing(data))
}

// StreetUndone is a change that was taken back.
type StreetUndone struct{ StreetChange }

// UndoStreet takes back the change with a number, or with 0 the latest.
func UndoStreet(o StreetOptions, number int) (StreetUndone, error) {
	undone, err := o.change(func(list *roadworks.List) (roadworks.Work, error) {
		i := len(list.Works) - 1
		if number != 0 {
			i = slices.IndexFunc(list.Works, func(w roadworks.Work) bool { return w.Number == number })
		}
		if i < 0 {
			return roadworks.Work{}, errors.New("there is no such change to undo: it may have been undone already; see the list of changes")
		}
		work := list.Works[i]
		list.Works = slices.Delete(list.Works, i, i+1)
		return work, nil
	})
	return StreetUndone{undone}, err
}

func (u StreetUndone) WriteText(w io.Writer) {
	fmt.Fprint(w, "Undid ")
	u.StreetChange.WriteText(w)
}

// StreetChanges are all of one town's, oldest first.
type StreetChanges struct {
	Changes []StreetChange `json:"changes"`
}

// ListStreets lists a town's changes, and whether each still fits its map.
func ListStreets(o StreetOptions) (StreetChanges, error) {
	mapped, err := openMapped(context.Background(), o.Town, importer.Options{})
	if err != nil {
		return StreetChanges{}, err
	}
	_, changes, err := withRoadworks(mapped, o.Town)
	return StreetChanges{changes}, err
}

func (all StreetChanges) WriteText(w io.Writer) {
	if len(all.Changes) == 0 {
		fmt.Fprintln(w, "The streets are as mapped: see 'pedal street --help'.")
	}
	for _, change := range all.Changes {
		change.WriteText(w)
	}
}
