package search

import (
	"iter"
	"math"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// hierarchy joins the start and the goal to the corners around them, climbs
// from both by A* until they meet, and unfolds the shortcuts into cells.
type hierarchy struct {
	*Table
	labels  [][2]label // by vertex and side
	touched []int32
	queues  [2]queue
	ends    [2]grid.Cell

	best    int64 // the cheapest whole path so far
	summit  int32 // where its two sides meet
	reached []int32
	useful  []int32 // arcs of the vertex that is being expanded
	climbed []int32 // arcs from the summit down to the start
	path    Path
	stats   Stats
}

// The two sides of a query.
const (
	fromStart = iota
	fromGoal
)

type label struct {
	slack  int64 // how far its cost is below farAway, so that 0 means untouched
	parent int32
	arc    int32 // from parent, or noArc for a corner beside the side's end
	back   uint8 // the moves that lead back along the way that it came
}

const farAway = math.MaxInt64 / 4

func (l *label) cost() int64 { return farAway - l.slack }

func newHierarchy(t *Table) *hierarchy {
	most := 0
	for v := range t.vertexOf {
		most = max(most, len(t.arcsOf(int32(v))))
	}
	return &hierarchy{Table: t, labels: make([][2]label, len(t.vertexOf)), useful: make([]int32, most)}
}

func (h *hierarchy) Find(start, goal geom.Pos) (Path, error) {
	for _, v := range h.touched {
		h.labels[v] = [2]label{}
	}
	h.touched, h.stats = h.touched[:0], Stats{}
	from, to, err := h.terrain.ends(start, goal)
	if err != nil {
		return Path{}, err
	}
	h.path.begin(from)
	if h.corners.direct(from, to) {
		h.path.extend(to, true)
		return h.path, nil
	}
	h.ends, h.best = [2]grid.Cell{from, to}, farAway
	h.enter(fromStart)
	h.enter(fromGoal)
	h.climb()
	h.stats.Fill = len(h.touched)
	if h.best == farAway {
		return Path{}, errTableDamaged
	}
	h.unfoldPath()
	return h.path, nil
}

// enter opens the corners that one end reaches directly.
func (h *hierarchy) enter(side int) {
	end := h.ends[side]
	h.queues[side] = h.queues[side][:0]
	h.reached = h.corners.appendCorner(h.corners.appendReached(h.reached[:0], end, true), end)
	for _, corner := range h.reached {
		v := h.vertexOf[corner]
		c := h.vertices[v].cell
		h.offer(side, v, label{farAway - octile(end, c), noVertex, noArc, straightMove(c, end)})
	}
}

func (h *hierarchy) offer(side int, v int32, l label) {
	labels, cost := &h.labels[v], l.cost()
	if labels[fromStart].slack|labels[fromGoal].slack == 0 {
		h.touched = append(h.touched, v)
	}
	labels[side&1] = l
	if whole := cost + labels[^side&1].cost(); whole < h.best {
		h.best, h.summit = whole, v
	}
	if total := cost + h.estimate(side, v); total < h.best {
		h.queues[side&1].Push(total, v)
	}
}

func (h *hierarchy) estimate(side int, v int32) int64 {
	return octile(h.vertices[v].cell, h.ends[^side&1])
}

// climb takes the sides in turn, until neither can beat the best path.
func (h *hierarchy) climb() {
	for busy := true; busy; {
		busy = false
		h.stats.MostOpen = max(h.stats.MostOpen, len(h.queues[fromStart])+len(h.queues[fromGoal]))
		for side := range h.queues {
			if q := &h.queues[side]; len(*q) > 0 && (*q)[0].Key < h.best {
				busy = true
				h.expand(side, q.PopBottomUp())
			}
		}
	}
}

func (h *hierarchy) expand(side int, entry queued) {
	v, labels := entry.Value, h.labels
	cost := labels[v][side&1].cost()
	if cost+h.estimate(side, v) < entry.Key {
		return
	}
	h.stats.Expanded++
	// Which arcs are of use cannot be predicted, so they are picked without a branch.
	first, useful, count := h.vertices[v].firstArc, h.useful, 0
	slack := slackWith(h.vertices[v].moves, labels[v][side&1].back)
	for i, a := range h.arcsOf(v) {
		useful[count] = first + int32(i)
		count += oneIf(a.leaves&slack == 0) & oneIf(cost+int64(a.cost) < labels[a.head][side&1].cost())
	}
	for _, i := range useful[:count] {
		a := h.arcs[i]
		h.offer(side, a.head, label{farAway - cost - int64(a.cost), v, i, a.arrives})
	}
}

func (h *hierarchy) unfoldPath() {
	h.climbed = h.climbed[:0]
	v := h.summit
	for ; h.labels[v][fromStart].arc != noArc; v = h.labels[v][fromStart].parent {
		h.climbed = append(h.climbed, h.labels[v][fromStart].arc)
	}
	h.path.extend(h.vertices[v].cell, true)
	for i := len(h.climbed) - 1; i >= 0; i-- {
		h.unfoldUp(h.climbed[i], h.arcs[h.climbed[i]].head)
	}
	for v = h.summit; h.labels[v][fromGoal].arc != noArc; v = h.labels[v][fromGoal].parent {
		h.unfoldDown(h.labels[v][fromGoal].arc, h.labels[v][fromGoal].parent)
	}
	h.path.extend(h.ends[fromGoal], false)
}

// unfoldUp extends the path along an arc, from its tail to its head.
func (h *hierarchy) unfoldUp(arc, head int32) {
	f := h.folds[arc]
	for ; !f.plain(); f = h.folds[f.toHead] {
		h.unfoldDown(f.toTail, f.middle)
	}
	h.path.extend(h.vertices[head].cell, f.middle == diagonalAtTail)
}

// unfoldDown extends the path along an arc, from its head to its tail.
func (h *hierarchy) unfoldDown(arc, tail int32) {
	if f := h.folds[arc]; f.plain() {
		h.path.extend(h.vertices[tail].cell, f.middle == diagonalAtHead)
	} else {
		h.unfoldDown(f.toHead, f.middle)
		h.unfoldUp(f.toTail, tail)
	}
}

func (h *hierarchy) Stats() Stats { return h.stats }

func (h *hierarchy) Visited() iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for _, v := range h.touched {
			if !yield(h.vertices[v].cell) {
				return
			}
		}
	}
}
