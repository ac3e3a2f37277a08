package search

import (
	"math"
	"math/bits"

	"pedal/navigation/grid"
)

// Theta* lets a node's parent be any cell in sight. This is its lazy form: it
// assumes sight when a node is offered, and traces one line when it is taken.

// offerShortcut offers next, at c, the parent of its neighbour from.
func (s *Sliced) offerShortcut(from, next nodeID, c grid.Cell) {
	if s.touched(next) && s.nodes[next].slot == closed {
		return
	}
	parent := s.nodes[from].parent
	if cost := s.nodes[parent].cost + euclidean(s.cell(parent), c); s.improves(next, cost) {
		s.offer(next, parent, cost, euclidean(c, s.goal))
	}
}

// confirmSight reports whether a node sees its parent. If not, the node goes
// back in the open list behind its best closed neighbour. Waiting its turn
// again is what keeps the path no longer than the shortest by grid moves.
func (s *Sliced) confirmSight(id nodeID, c grid.Cell) bool {
	if p := s.cell(s.nodes[id].parent); s.grid.SeesCell(c, p) || linked(s.grid, c, p) {
		return true
	}
	parent, cost := noNode, int64(math.MaxInt64)
	consider := func(other nodeID, step int64) {
		if other != noNode && s.touched(other) && s.nodes[other].slot == closed && s.nodes[other].cost+step < cost {
			parent, cost = other, s.nodes[other].cost+step
		}
	}
	for directions, _ := s.moves(id); directions != 0; directions &= directions - 1 {
		d := direction(bits.TrailingZeros8(directions))
		consider(s.neighbour(id, c, d.from(c, 1)), stepCost[d&1])
	}
	for _, level := range s.grid.Links(c) {
		if s.grid.Open(c.On(level)) {
			consider(s.id(c.On(level)), 0)
		}
	}
	s.offer(id, parent, cost, euclidean(c, s.goal))
	return false
}
