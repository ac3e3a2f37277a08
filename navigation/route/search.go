package route

import (
	"math"
	"slices"

	"pedal/internal/heap"
	"pedal/internal/spatial"
	"pedal/navigation/geom"
)

// leg is a stretch of one edge, in the direction of travel.
type leg struct {
	geom.Segment
	edge EdgeID
}

// tastes put a price on edges and turns. No price is below the metres ridden,
// so the straight distance never overestimates.
type tastes struct {
	indifferent bool // only metres count
	fewestTurns bool
	trace       trail
}

// A person rides the street before its pavement, and cuts through no car park to save a few metres.
var reluctance = [...]float64{Street: 1, Path: 1.04, Across: 1.04, Beside: 1.3, Driveway: 1.2}

const (
	sharpTurn     = 40 * geom.Degree
	turnPrice     = 4   // metres: enough to prefer a plain way to a staircase of the same length
	dearTurnPrice = 400 // metres, when the fewest turns are asked for
	offTraceRate  = 4
	closedRate    = 200 // a way that is closed is taken only where no other leads
)

func (t tastes) rate(s *Streets, id EdgeID) float64 {
	switch {
	case s.Edges[id].closed():
		return closedRate
	case t.indifferent:
		return 1
	case t.trace != nil && !t.trace.covers(s.Segment(id)):
		return offTraceRate * reluctance[s.Edges[id].Kind]
	}
	return reluctance[s.Edges[id].Kind]
}

func (t tastes) turn(from, to geom.Vec) float64 {
	switch {
	case t.indifferent:
		return 0
	case from.Dot(to) < math.Cos(sharpTurn)*from.Len()*to.Len():
		if t.fewestTurns {
			return dearTurnPrice
		}
		return turnPrice
	}
	return 0
}

// dart is an edge with a direction. Searching darts and not nodes lets a turn have a price.
type dart int32

func (s *Streets) leaving(node NodeID, id EdgeID) dart {
	if s.Edges[id].From == node {
		return dart(2 * id)
	}
	return dart(2*id + 1)
}

func (d dart) edge() EdgeID { return EdgeID(d / 2) }

func (s *Streets) head(d dart) NodeID {
	if d%2 == 0 {
		return s.Edges[d.edge()].To
	}
	return s.Edges[d.edge()].From
}

func (s *Streets) legOf(d dart) leg {
	return leg{geom.Segment{A: s.Nodes[s.head(d^1)], B: s.Nodes[s.head(d)]}, d.edge()}
}

// snapReach is the farthest, in metres, that a stop may be from a street.
const snapReach = 100

// search is A* from one point on the network to another.
func (s *Streets) search(from, to geom.Pos, taste tastes) ([]leg, error) {
	first, fromFound := s.NearestEdge(from, snapReach)
	last, toFound := s.NearestEdge(to, snapReach)
	if !fromFound || !toFound {
		return nil, ErrOffNetwork
	}
	start, _ := s.Segment(first).Nearest(from.Vec)
	goal, _ := s.Segment(last).Nearest(to.Vec)
	if first == last {
		return []leg{{geom.Segment{A: start, B: goal}, first}}, nil
	}

	// The first and last edges are ridden only in part.
	part := func(d dart) leg {
		l := s.legOf(d)
		if l.edge == first {
			l.A = start
		} else if l.edge == last {
			l.B = goal
		}
		return l
	}
	const none = dart(-1)
	came := map[dart]dart{}
	var open heap.Min[float64, lead]
	reach := func(d, previous dart, spent float64) {
		l := part(d)
		spent += l.A.Dist(l.B) * taste.rate(s, l.edge)
		open.Push(spent+l.B.Dist(goal), lead{d, previous, spent})
	}
	reach(dart(2*first), none, 0)
	reach(dart(2*first+1), none, 0)

	for len(open) > 0 {
		best := open.Pop().Value
		if _, settled := came[best.dart]; settled {
			continue
		}
		came[best.dart] = best.previous
		if best.edge() == last {
			var legs []leg
			for d := best.dart; d != none; d = came[d] {
				legs = append(legs, part(d))
			}
			slices.Reverse(legs)
			return legs, nil
		}
		node, in := s.head(best.dart), part(best.dart)
		for _, id := range s.edgesAt[node] {
			if id != best.edge() && id != first {
				next := s.leaving(node, id)
				out := part(next)
				reach(next, best.dart, best.spent+taste.turn(in.B.Sub(in.A), out.B.Sub(out.A)))
			}
		}
	}
	return nil, ErrNoWay
}

// lead is a dart waiting in the frontier.
type lead struct {
	dart
	previous dart
	spent    float64
}

// trail is the ground that a traced path runs over, in squares wide enough to
// reach from a pavement to the middle of its street.
type trail spatial.Hash[struct{}]

const trailGrid = spatial.Grid(8)

func newTrail(path []geom.Pos) trail {
	if len(path) < 2 {
		return nil
	}
	t := spatial.Hash[struct{}]{}
	for i := 1; i < len(path); i++ {
		a, b := path[i-1].Vec, path[i].Vec
		steps := math.Ceil(a.Dist(b)/float64(trailGrid)) + 1
		for step := 0.0; step <= steps; step++ {
			t.AddAround(struct{}{}, trailGrid.At(a.Lerp(b, step/steps)))
		}
	}
	return trail(t)
}

func (t trail) covers(s geom.Segment) bool {
	return t[trailGrid.At(s.A)] != nil && t[trailGrid.At(s.B)] != nil && t[trailGrid.At(s.A.Lerp(s.B, 0.5))] != nil
}
