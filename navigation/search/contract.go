package search

import (
	"cmp"
	"math"
	"slices"
)

// Contraction takes corners out of the graph, least important first, and adds a
// shortcut wherever that would make a shortest path longer. Then any shortest
// path can be found by climbing from both ends towards more important corners.

var (
	// witnessLimit is how many corners a search for another way may expand.
	// Giving up only adds a shortcut that was not needed.
	witnessLimit = 200
	// coreDegree keeps preparation short on maps like noise, whose last corners
	// grow ever denser. Those stay as they are, and queries cross them as A*.
	coreDegree  = 100
	levelWeight = 1000
	edgeWeight  = 2000
	hopWeight   = 1000
)

// edge joins two corners, and is listed at both.
type edge struct {
	to   int32
	via  int32 // the corner that a shortcut passes, or noVertex
	cost uint32
	hops uint32 // the plain edges that it stands for
}

const noVertex = -1

type shortcut struct {
	from int32
	edge
}

type contraction struct {
	edges     [][]edge // by corner: to those that remain, or remained when it went
	depth     []int32  // by corner: the longest chain of contracted corners below it
	shortcuts []shortcut

	marks   []witnessMark
	touched []int32
	queue   queue
}

type witnessMark struct {
	cost   uint32 // from the source, or unreached
	needed uint32 // for a target without a witness: 1 + its cost through the corner that goes
}

const unreached = math.MaxUint32

// cornerGraph joins the corners that reach each other directly, and links.
func cornerGraph(m *cornerMap) [][]edge {
	var reached []int32
	first := make([]int, len(m.cells)+1)
	for corner, c := range m.cells {
		reached = m.appendReached(reached, c, false)
		for _, level := range m.grid.Links(c) {
			reached = m.appendCorner(reached, c.On(level))
		}
		first[corner+1] = len(reached)
	}
	edges, all := make([][]edge, len(m.cells)), make([]edge, 0, len(reached))
	for corner, c := range m.cells {
		for _, to := range reached[first[corner]:first[corner+1]] {
			// A way that only one end finds brushes an obstacle, whose corner serves.
			if slices.Contains(reached[first[to]:first[to+1]], int32(corner)) {
				all = append(all, edge{to, noVertex, uint32(octile(c, m.cells[to])), 1})
			}
		}
		edges[corner], all = slices.Clip(all), all[len(all):]
	}
	return edges
}

// contract gives the corners from least to most important, and leaves each
// with only its edges upwards. The last, the core, keep edges both ways.
func contract(edges [][]edge) (order []int32) {
	c := contraction{edges: edges, depth: make([]int32, len(edges)), marks: make([]witnessMark, len(edges))}
	waiting := make(queue, 0, len(edges))
	for corner := range c.marks {
		c.marks[corner].cost = unreached
	}
	for corner := range int32(len(edges)) {
		waiting.push(c.plan(corner), corner)
	}
	order = make([]int32, 0, len(edges))
	var core []int32
	for len(waiting) > 0 {
		corner := waiting.pop().vertex
		switch importance := c.plan(corner); {
		case len(waiting) > 0 && importance > waiting[0].key:
			waiting.push(importance, corner)
		case importance == inCore:
			core = append(core, corner)
		default:
			c.remove(corner)
			order = append(order, corner)
		}
	}
	return append(order, core...)
}

const inCore = math.MaxInt64

// plan finds the shortcuts that removing a corner needs, and its importance.
func (c *contraction) plan(corner int32) int64 {
	edges := c.edges[corner]
	c.shortcuts = c.shortcuts[:0]
	if len(edges) > coreDegree {
		return inCore
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Or(cmp.Compare(b.cost, a.cost), cmp.Compare(a.to, b.to)) })
	if len(edges) > 1 && int64(edges[0].cost)+int64(edges[1].cost) >= unreached {
		return inCore
	}
	hopsRemoved, hopsAdded := int64(1), int64(0)
	for i, in := range edges {
		hopsRemoved += int64(in.hops)
		c.findWitnesses(corner, in, edges[i+1:])
	}
	for _, s := range c.shortcuts {
		hopsAdded += int64(s.hops)
	}
	return int64(levelWeight)*int64(c.depth[corner]) + int64(edgeWeight*len(c.shortcuts)/max(len(edges), 1)) + int64(hopWeight)*hopsAdded/hopsRemoved
}

// findWitnesses looks for ways round a corner, from the end of one of its edges
// to the ends of others, dearest first. It plans a shortcut for each that has none.
func (c *contraction) findWitnesses(corner int32, in edge, outs []edge) {
	marks := c.marks
	for _, out := range outs {
		marks[out.to].needed = 1 + in.cost + out.cost
	}
	marks[corner].cost, marks[in.to].cost = 0, 0
	c.touched = append(c.touched[:0], corner, in.to)
	c.queue = append(c.queue[:0], queued{0, in.to})
	for left, expanded := outs, 0; len(left) > 0 && len(c.queue) > 0 && expanded < witnessLimit; {
		at, bound := c.queue.pop(), int64(in.cost+left[0].cost)
		if at.key > bound {
			break
		}
		if at.key > int64(marks[at.vertex].cost) {
			continue
		}
		expanded++
		for _, e := range c.edges[at.vertex] {
			mark, cost := &marks[e.to], at.key+int64(e.cost)
			if cost > bound || cost >= int64(mark.cost) {
				continue
			}
			if mark.cost == unreached {
				c.touched = append(c.touched, e.to)
			}
			if mark.cost = uint32(cost); mark.cost < mark.needed {
				mark.needed = 0
			}
			c.queue.push(cost, e.to)
		}
		for len(left) > 0 && marks[left[0].to].needed == 0 {
			left = left[1:]
		}
	}
	for _, out := range outs {
		if marks[out.to].needed != 0 {
			marks[out.to].needed = 0
			c.shortcuts = append(c.shortcuts, shortcut{in.to, edge{out.to, corner, in.cost + out.cost, in.hops + out.hops}})
		}
	}
	for _, vertex := range c.touched {
		marks[vertex].cost = unreached
	}
}

// remove takes out the corner that was planned last.
func (c *contraction) remove(corner int32) {
	for _, e := range c.edges[corner] {
		list := c.edges[e.to]
		list[edgeTo(list, corner)] = list[len(list)-1]
		c.edges[e.to] = list[:len(list)-1]
		c.depth[e.to] = max(c.depth[e.to], c.depth[corner]+1)
	}
	for _, s := range c.shortcuts {
		c.add(s.from, s.edge)
		s.from, s.to = s.to, s.from
		c.add(s.from, s.edge)
	}
}

func (c *contraction) add(from int32, e edge) {
	if i := edgeTo(c.edges[from], e.to); i >= 0 {
		c.edges[from][i] = e
	} else {
		c.edges[from] = append(c.edges[from], e)
	}
}

func edgeTo(edges []edge, to int32) int {
	return slices.IndexFunc(edges, func(e edge) bool { return e.to == to })
}
