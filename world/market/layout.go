package market

import (
	"fmt"
	"strings"

	"pedal/navigation/geom"
)

// Layout is a layout file as a value. Lengths are metres from the north-west
// corner of the building, X to the east and Z to the south.
type Layout struct {
	Shop     Shop
	Walls    []Wall
	Doors    []Door
	Gates    []Gate
	Deposits []Deposit
	Shelves  []Shelf
	Queues   []Queue
	Counters []Counter
}

// Label is how a problem names an object.
type Label struct {
	Name string // may be empty
	Line int    // in the file; 0 if it came from none
}

// Bearing is in degrees clockwise from north, as on a compass.
type Bearing float64

const (
	North Bearing = 90 * iota
	East
	South
	West
)

// Forward is the unit vector of b.
func (b Bearing) Forward() geom.Vec { return geom.Forward(-float64(b) * geom.Degree) }

// Shop is the building: a rectangle with a wall on each side.
type Shop struct {
	Label
	Size  geom.Vec
	Stock float64 // percent of the goods that are on the shelves
}

// Wall is a wall inside the building, or a waist-high rail.
type Wall struct {
	Label
	From, To geom.Vec
	Rail     bool
}

// Door is a pair of sliding leaves in an outer wall.
type Door struct {
	Label
	At    geom.Vec
	Width float64
	Exit  bool // else it is an entrance
}

// Gate lets shoppers on to the sales floor, in the way that it faces.
type Gate struct {
	Label
	At     geom.Vec
	Width  float64
	Facing Bearing
}

// DepositUse says who may use a deposit.
type DepositUse string

const (
	TakeAndReturn DepositUse = "both"
	TakeOnly      DepositUse = "take"
	ReturnOnly    DepositUse = "return"
)

// Deposit is rows of nested carts, side by side. It faces the way that they point.
type Deposit struct {
	Label
	At     geom.Vec // its middle
	Facing Bearing
	Rows   int
	Use    DepositUse
}

// Side is one side of a shelf, as the shelf itself would name it.
type Side int

const (
	Front Side = iota
	Back
	Left
	Right
)

func (s Side) String() string { return [...]string{"front", "back", "left", "right"}[s] }

// Shelf is a piece of furniture with goods on up to four sides.
type Shelf struct {
	Label
	Kind   ShelfKind
	At     geom.Vec // its middle
	Size   geom.Vec // X along its front, Z from front to back
	Facing Bearing
	Goods  [4]Department // by Side; empty for a bare one
	Boards []float64     // heights, rising; none means those usual for its kind
}

// ShelfKind decides how a shelf looks, and its usual boards.
type ShelfKind string

const (
	Gondola ShelfKind = "gondola" // the tall shelving of an aisle
	Rack    ShelfKind = "rack"    // the same, against a wall
	Chiller ShelfKind = "chiller" // an open, lit, cold cabinet
	Freezer ShelfKind = "freezer" // an open chest
	Table   ShelfKind = "table"   // crates of fruit or loaves
	Stand   ShelfKind = "stand"   // a low island of offers
)

// ShelfKinds lists every kind.
var ShelfKinds = []ShelfKind{Gondola, Rack, Chiller, Freezer, Table, Stand}

// boards are the heights that a kind has unless the layout gives others.
func (k ShelfKind) boards() []float64 {
	switch k {
	case Chiller:
		return []float64{0.4, 0.76, 1.12, 1.48}
	case Freezer:
		return []float64{0.7}
	case Table:
		return []float64{0.85}
	case Stand:
		return []float64{0.3, 0.65, 1}
	}
	return []float64{0.2, 0.52, 0.84, 1.16, 1.48}
}

// Queue is a single line that feeds several counters.
type Queue struct {
	Label
	Head, Tail geom.Vec
}

// Counter is a checkout. It faces the way that shoppers pass, with its desk on their left.
type Counter struct {
	Label
	At     geom.Vec // the middle of lane and desk together
	Facing Bearing
	Places int    // in its own queue
	Queue  string // the name of the single line that feeds it, if any
}

// Problem is one reason why a layout cannot be used.
type Problem struct {
	Kind    string `json:"kind"`   // the word that starts the object's line
	Index   int    `json:"index"`  // in the Layout's list of that kind; -1 if it is about no one object
	Object  string `json:"object"` // as a person would name it
	Line    int    `json:"line"`   // 0 if unknown
	Message string `json:"message"`
}

func (p Problem) String() string {
	words := p.Message
	if p.Object != "" {
		words = p.Object + ": " + words
	}
	if p.Line > 0 {
		words = fmt.Sprintf("line %d: %s", p.Line, words)
	}
	return words
}

// Problems is the error of Parse and Build, in the order of the file.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// object points at one entry of a Layout.
type object struct {
	kind  string
	index int
	Label
}

func (o object) String() string {
	switch {
	case o.Name != "":
		return fmt.Sprintf("%s %q", o.kind, o.Name)
	case o.index < 0:
		return o.kind
	}
	return fmt.Sprintf("%s %d", o.kind, o.index+1)
}

// cited names an object inside a message about another.
func (o object) cited() string {
	switch {
	case o.kind == "shop":
		return "the outer wall"
	case o.Line > 0:
		return fmt.Sprintf("%s (line %d)", o, o.Line)
	}
	return o.String()
}

// maxProblems keeps the report on a file that is no layout at all short.
const maxProblems = 50

func (ps *Problems) add(o object, format string, args ...any) {
	if len(*ps) < maxProblems {
		*ps = append(*ps, Problem{o.kind, o.index, o.String(), o.Line, fmt.Sprintf(format, args...)})
	}
}
