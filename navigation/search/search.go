package search

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"

	"pedal/navigation/corridor"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// Searcher is what every algorithm offers.
type Searcher interface {
	// Find gives a path whose slices are the searcher's own, and last until its
	// next query. From a cell to itself the path is that cell, of length 0.
	Find(start, goal geom.Pos) (Path, error)
	// Stats describes the last query.
	Stats() Stats
	// Visited yields the nodes that the last query touched.
	Visited() iter.Seq[grid.Cell]
}

// Stats is the work that one query took.
type Stats struct {
	Expanded int // nodes taken from the open list
	MostOpen int // the longest that the open list was
	Fill     int // nodes touched: expanded, or still open at the end
}

// Measure is Find with its time. Searches never read the clock themselves, so
// that a simulation that uses them repeats exactly.
func Measure(s Searcher, start, goal geom.Pos) (Path, time.Duration, error) {
	began := time.Now()
	path, err := s.Find(start, goal)
	return path, time.Since(began), err
}

// Algorithm is a search's name, as users type it.
type Algorithm string

const (
	Dijkstra  Algorithm = "dijkstra"
	AStar     Algorithm = "astar"
	TOBS      Algorithm = "tobs"  // keeps off edges and turns less; not shortest
	Theta     Algorithm = "theta" // any angle; its path holds only the corners
	JPSPlus   Algorithm = "jps+"
	Corridor  Algorithm = "corridor"  // smooth, and clear of walls; not shortest
	Hierarchy Algorithm = "hierarchy" // a contraction hierarchy over the grid's corners

	// Default is the fastest exact search.
	Default = Hierarchy
)

// Algorithms lists every search.
func Algorithms() []Algorithm {
	return []Algorithm{Dijkstra, AStar, TOBS, Theta, JPSPlus, Corridor, Hierarchy}
}

// ParseAlgorithm reads a name in any letter case. An empty one means Default.
func ParseAlgorithm(name string) (Algorithm, error) {
	if name == "" {
		return Default, nil
	}
	var names []string
	for _, a := range Algorithms() {
		if strings.EqualFold(name, string(a)) {
			return a, nil
		}
		names = append(names, string(a))
	}
	return "", fmt.Errorf("there is no search called %q: choose from %s", name, strings.Join(names, ", "))
}

// Heuristic is A*'s estimate of the distance left.
type Heuristic uint8

const (
	Octile Heuristic = iota // the length by grid moves, were nothing in the way
	Euclidean
	Zero
)

// ParseHeuristic reads a heuristic's name in any letter case.
func ParseHeuristic(name string) (Heuristic, error) {
	h, ok := map[string]Heuristic{"octile": Octile, "euclidean": Euclidean, "zero": Zero}[strings.ToLower(name)]
	if !ok {
		return 0, fmt.Errorf("there is no heuristic called %q: choose octile, euclidean or zero", name)
	}
	return h, nil
}

// Options choose and tune a search. The zero value is the default search.
type Options struct {
	Algorithm Algorithm
	Heuristic Heuristic     // for AStar
	Weights   Weights       // for TOBS; the zero value means LargeTown
	Table     *Table        // for Hierarchy; without it, New prepares one
	Corridors *corridor.Map // for Corridor, built on the same grid; without it, New builds one
	Clearance float64       // for Corridor: metres from walls, where there is room; 0 means two cells
	// MaxNodes, above 0, fixes the memory of Dijkstra, AStar, TOBS and Theta at
	// 44 bytes a node, all taken at once. Nodes go in squares of 16 × 16 cells,
	// so along streets allow three for each cell that a query may touch.
	MaxNodes int
}

// New prepares a search on g.
func New(g *grid.Grid, options Options) (Searcher, error) {
	algorithm, err := ParseAlgorithm(string(options.Algorithm))
	if err != nil {
		return nil, err
	}
	options.Algorithm = algorithm
	switch algorithm {
	case JPSPlus:
		return newJumper(g), nil
	case Corridor:
		return newAlongCorridors(g, options)
	case Hierarchy:
		if options.Table == nil {
			options.Table = Prepare(g)
		}
		if options.Table.terrain.grid != g {
			return nil, errors.New("the search table belongs to another grid: prepare one for this grid")
		}
		return newHierarchy(options.Table), nil
	}
	sliced, err := NewSliced(g, options)
	if err != nil {
		return nil, err
	}
	return sliced, nil
}

// The ways in which a query fails. They are values, so failing allocates nothing.
var (
	ErrNotANumber   = errors.New("the start or the goal is not a number: give both as finite coordinates")
	ErrStartOutside = errors.New("the start is outside the map: choose one inside it")
	ErrGoalOutside  = errors.New("the goal is outside the map: choose one inside it")
	ErrStartBlocked = errors.New("the start is on blocked ground: move it to an open spot")
	ErrGoalBlocked  = errors.New("the goal is on blocked ground: move it to an open spot")
	ErrUnreachable  = errors.New("no way joins the start to the goal: choose places that are connected")
	ErrOutOfNodes   = errors.New("the search used all its nodes before it met the goal: allow it more, or choose a nearer goal")
)

// terrain is what every search knows of its grid.
type terrain struct {
	grid    *grid.Grid
	regions *grid.Regions
}

func newTerrain(g *grid.Grid) terrain { return terrain{g, g.FindRegions()} }

// ends gives the cells of a query, if a path joins them.
func (t terrain) ends(start, goal geom.Pos) (from, to grid.Cell, err error) {
	from, to = t.grid.CellAt(start), t.grid.CellAt(goal)
	switch {
	case !start.Finite() || !goal.Finite():
		err = ErrNotANumber
	case !t.grid.Inside(from):
		err = ErrStartOutside
	case !t.grid.Inside(to):
		err = ErrGoalOutside
	case !t.grid.Open(from):
		err = ErrStartBlocked
	case !t.grid.Open(to):
		err = ErrGoalBlocked
	case !t.regions.Connected(from, to):
		err = ErrUnreachable
	}
	return from, to, err
}
