package search

import "pedal/internal/heap"

// queue holds vertices by cost. One that finds a cheaper way is pushed again,
// and its older entries are skipped as they come up.
type (
	queue  = heap.Min[int64, int32]
	queued = heap.Entry[int64, int32]
)

// openEntry is a place in a nodeStore's open list. Unlike a queue, that heap
// tracks each node's slot, so that a cheaper way moves the node's one entry.
type openEntry struct {
	key uint64
	id  nodeID
}

const (
	tieBits  = 22
	tieShift = 9 // estimates break ties to a fifth of a cell
	maxTotal = 1<<(64-tieBits) - 1
)

// rank orders nodes by cost plus estimate, and then by the lower estimate.
func rank(cost, estimate int64) uint64 {
	return uint64(min(cost+estimate, maxTotal))<<tieBits | uint64(min(estimate>>tieShift, 1<<tieBits-1))
}

// offer records a way to a node, and opens it or moves it in the open list.
func (s *nodeStore) offer(id, parent nodeID, cost, estimate int64) {
	n, entry := &s.nodes[id], openEntry{rank(cost, estimate), id}
	n.cost, n.parent = cost, parent
	if !s.touched(id) {
		s.blocks[id/blockNodes].touched[id%blockNodes/64] |= 1 << (id % 64)
		s.stats.Fill++
		n.slot = closed
	}
	switch {
	case n.slot == closed:
		s.open = append(s.open, entry)
		s.stats.MostOpen = max(s.stats.MostOpen, len(s.open))
		s.rise(len(s.open)-1, entry)
	case entry.key <= s.open[n.slot].key:
		s.rise(int(n.slot), entry)
	default:
		s.rise(s.sinkHole(int(n.slot)), entry)
	}
}

// take closes the best open node.
func (s *nodeStore) take() nodeID {
	best, last := s.open[0].id, s.open[len(s.open)-1]
	if s.open = s.open[:len(s.open)-1]; len(s.open) > 0 {
		s.rise(s.sinkHole(0), last)
	}
	s.nodes[best].slot = closed
	s.stats.Expanded++
	return best
}

// sinkHole moves an empty slot down to a leaf. What fills it seldom rises far,
// and the way down needs no branch that the processor could guess wrongly.
func (s *nodeStore) sinkHole(slot int) int {
	open, nodes := s.open, s.nodes
	for child := 2*slot + 1; child < len(open); child = 2*slot + 1 {
		if child+1 < len(open) {
			child += oneIf(open[child+1].key < open[child].key)
		}
		open[slot] = open[child]
		nodes[open[slot].id].slot = int32(slot)
		slot = child
	}
	return slot
}

func (s *nodeStore) rise(slot int, entry openEntry) {
	open, nodes := s.open, s.nodes
	for slot > 0 {
		parent := (slot - 1) >> 1
		if open[parent].key <= entry.key {
			break
		}
		open[slot] = open[parent]
		nodes[open[slot].id].slot = int32(slot)
		slot = parent
	}
	open[slot] = entry
	nodes[entry.id].slot = int32(slot)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
