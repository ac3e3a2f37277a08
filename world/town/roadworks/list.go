package roadworks

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"pedal/world/town"
)

// Limits on one town's changes.
const (
	maxWorks  = 500
	maxPoints = 100  // of one path
	maxLength = 2000 // metres of one path
	MaxName   = 80   // letters
	MaxBytes  = 8 << 20
)

const version = 1

// Kind is what a change does.
type Kind string

const (
	Close Kind = "close" // a barrier across the street at the one point
	Open  Kind = "open"  // a path through the points, from one street to another
)

// Work is one change.
type Work struct {
	Number int          `json:"number"` // never used twice in a list, so an undo cannot take the wrong one
	Kind   Kind         `json:"kind"`
	Name   string       `json:"name,omitempty"` // of the new path, or of the street that was closed
	Points [][2]float64 `json:"points"`         // [lon, lat]
}

// List is a town's changes, oldest first. The zero List is empty.
type List struct {
	Made  int    `json:"made"` // how many there have ever been
	Works []Work `json:"changes"`
}

// Add puts w at the end, and gives it its number.
func (l *List) Add(w Work) {
	l.Made++
	w.Number = l.Made
	l.Works = append(l.Works, w)
}

type stored struct {
	Version int `json:"version"`
	List
}

// Unmarshal reads what Marshal wrote.
func Unmarshal(data []byte) (List, error) {
	var s stored
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &s)
	switch {
	case s.Version > version:
		return List{}, fmt.Errorf("the changes to the streets were saved by a newer Pedal (format %d; this one reads %d): update Pedal", s.Version, version)
	case err == nil && s.Version < 1:
		err = errors.New("no version")
	case err == nil:
		err = s.check()
	}
	if err != nil {
		return List{}, fmt.Errorf("the changes to the streets are damaged (%v): put back a copy of the file, or delete it to have the streets as mapped", err)
	}
	return s.List, nil
}

// Marshal gives the bytes to store.
func (l List) Marshal() ([]byte, error) {
	if err := l.check(); err != nil {
		return nil, err
	}
	data, err := json.Marshal(stored{version, l})
	return append(data, '\n'), err
}

func (l List) check() error {
	if len(l.Works) > maxWorks {
		return fmt.Errorf("a town can have at most %d changes to its streets: undo some", maxWorks)
	}
	for _, w := range l.Works {
		if err := w.Check(); err != nil {
			return err
		}
	}
	return nil
}

// Check says what is wrong with a change's own values, whatever the town.
func (w Work) Check() error {
	offEarth := func(p [2]float64) bool { return !(math.Abs(p[0]) <= 180 && math.Abs(p[1]) <= 90) }
	switch {
	case w.Kind != Close && w.Kind != Open:
		return fmt.Errorf("%.40q is no kind of change", w.Kind)
	case w.Kind == Close && len(w.Points) != 1:
		return errors.New("a street is closed at one spot: give one")
	case w.Kind == Open && (len(w.Points) < 2 || len(w.Points) > maxPoints):
		return fmt.Errorf("a path has 2 to %d points: give its two ends, and any bends between them", maxPoints)
	case slices.ContainsFunc(w.Points, offEarth):
		return errors.New("a point is not on the Earth")
	case utf8.RuneCountInString(w.Name) > MaxName || !utf8.ValidString(w.Name) || strings.ContainsFunc(w.Name, unicode.IsControl):
		return fmt.Errorf("a name is one line of at most %d letters: give a shorter, plainer one", MaxName)
	}
	return nil
}

func (w Work) id() town.ID { return town.ID(fmt.Sprintf("%s/%d", w.Kind, w.Number)) }
