package search

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// Status is how far a sliced search has come.
type Status uint8

const (
	Idle       Status = iota // no query, or one that Start refused
	Searching                // call Advance again
	Found                    // Path reaches the goal
	OutOfNodes               // MaxNodes ran out; Path leads towards the goal
)

// Sliced is Dijkstra, A*, TOBS or Theta*: the searches that go cell by cell,
// need no tables, and can stop after any node.
type Sliced struct {
	nodeStore
	terrain terrain
	options Options
	tobs    tobs

	status  Status
	goal    grid.Cell
	nearest nodeID // the expanded node that is nearest to the goal
	gap     int64  // from nearest to the goal
	path    Path
}

// NewSliced makes a search that can run a few nodes at a time. Left unnamed,
// the algorithm is AStar. With MaxNodes set, no query ever allocates.
func NewSliced(g *grid.Grid, options Options) (*Sliced, error) {
	switch options.Algorithm = cmp.Or(options.Algorithm, AStar); options.Algorithm {
	case AStar, TOBS:
	case Dijkstra:
		options.Heuristic = Zero
	case Theta:
		options.Heuristic = Euclidean
	default:
		return nil, fmt.Errorf("the search %q cannot run in slices: choose dijkstra, astar, tobs or theta", options.Algorithm)
	}
	if options.MaxNodes < 0 || options.MaxNodes > math.MaxInt32 {
		return nil, fmt.Errorf("a search cannot have %d nodes: give up to %d, or 0 for no limit", options.MaxNodes, math.MaxInt32)
	}
	tobs, err := newTOBS(g, options.Weights)
	if err != nil {
		return nil, err
	}
	s := &Sliced{nodeStore: newNodeStore(g, options.MaxNodes), terrain: newTerrain(g), options: options, tobs: tobs}
	s.path.Cells = make([]grid.Cell, 0, len(s.nodes))
	return s, nil
}

// Find runs a whole query. With ErrOutOfNodes it gives the best partial path.
func (s *Sliced) Find(start, goal geom.Pos) (Path, error) {
	if err := s.Start(start, goal); err != nil {
		return Path{}, err
	}
	if s.Advance(math.MaxInt) == OutOfNodes {
		return s.Path(), ErrOutOfNodes
	}
	return s.Path(), nil
}

// Start drops the last query and begins another. It takes constant time.
func (s *Sliced) Start(start, goal geom.Pos) error {
	s.reset()
	s.status = Idle
	from, to, err := s.terrain.ends(start, goal)
	if err != nil {
		return err
	}
	s.status, s.goal, s.nearest, s.gap = Searching, to, s.id(from), math.MaxInt64
	s.offer(s.nearest, s.nearest, 0, 0)
	return nil
}

// Advance expands at most maxNodes nodes.
func (s *Sliced) Advance(maxNodes int) Status {
	// The goal is known to be reachable, so the open list cannot run dry.
	for ; maxNodes > 0 && s.status == Searching; maxNodes-- {
		id := s.take()
		c := s.cell(id)
		if s.options.Algorithm == Theta && !s.confirmSight(id, c) {
			continue
		}
		if c == s.goal {
			s.nearest, s.status = id, Found
			break
		}
		if gap := octile(c, s.goal); gap < s.gap {
			s.nearest, s.gap = id, gap
		}
		s.expand(id, c)
	}
	return s.status
}

// Path is the way to the goal once it is Found, and until then the way to the
// node nearest to it. Its cells last until the next call of Path or Find.
func (s *Sliced) Path() Path {
	if s.status == Idle {
		return Path{}
	}
	id := s.nearest
	s.path.begin(s.cell(id))
	for s.nodes[id].parent != id {
		id = s.nodes[id].parent
		c := s.cell(id)
		s.path.Length += cellsBetween(c, s.path.Cells[len(s.path.Cells)-1])
		s.path.Cells = append(s.path.Cells, c)
	}
	slices.Reverse(s.path.Cells)
	return s.path
}

func (s *Sliced) expand(id nodeID, c grid.Cell) {
	directions, linked := s.moves(id)
	cost, anyAngle := s.nodes[id].cost, s.options.Algorithm == Theta
	if !anyAngle && s.options.Algorithm != TOBS {
		directions &^= slackWith(directions, diagonalMove(c, s.cell(s.nodes[id].parent)))
	}
	for ; directions != 0; directions &= directions - 1 {
		d := direction(bits.TrailingZeros8(directions))
		to := d.from(c, 1)
		next := s.neighbour(id, c, to)
		switch {
		case next == noNode:
			s.status = OutOfNodes
		case anyAngle:
			s.offerShortcut(id, next, to)
		case s.improves(next, cost+stepCost[d&1]):
			s.offer(next, id, cost+stepCost[d&1], s.estimate(id, to, d))
		}
	}
	if linked {
		s.expandLinks(id, c)
	}
}

func (s *Sliced) expandLinks(id nodeID, c grid.Cell) {
	for _, level := range s.grid.Links(c) {
		to := c.On(level)
		if !s.grid.Open(to) {
			continue
		}
		switch next, cost := s.id(to), s.nodes[id].cost; {
		case next == noNode:
			s.status = OutOfNodes
		case s.options.Algorithm == Theta:
			s.offerShortcut(id, next, to)
		case s.improves(next, cost):
			s.offer(next, id, cost, s.estimate(id, to, nowhere))
		}
	}
}

// estimate is the cost left from a cell that is entered in direction d.
func (s *Sliced) estimate(from nodeID, c grid.Cell, d direction) int64 {
	switch {
	case s.options.Algorithm == TOBS:
		before := towards(s.cell(s.nodes[from].parent), s.cell(from))
		return s.tobs.estimate(c, s.goal, before, d, s.stats.Expanded)
	case s.options.Heuristic == Octile:
		return octile(c, s.goal)
	case s.options.Heuristic == Euclidean:
		return euclidean(c, s.goal)
	}
	return 0
}
