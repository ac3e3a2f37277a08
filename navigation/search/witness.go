package search

import (
	"slices"

	"pedal/navigation/grid"
)

// witnessLimit is how many corners a search for witnesses may expand. Giving up
// only adds a shortcut that was not needed.
const witnessLimit = 200

// witnessSearch looks for ways round a corner that make shortcuts through it needless.
type witnessSearch struct {
	targets []target
	marks   []witnessMark // by corner
	touched []int32
	queue   queue
}

// target is a shortcut that has no witness yet, and where it ends.
type target struct {
	edge
	x, z int32
}

type witnessMark struct {
	x, z   int32
	cost   uint32 // from the source, or unreached
	needed uint32 // at a target's end, 1 + its cost; else 0
}

func newWitnessSearch(corners []grid.Cell) witnessSearch {
	w := witnessSearch{marks: make([]witnessMark, len(corners))}
	for i, c := range corners {
		w.marks[i] = witnessMark{x: c.X, z: c.Z, cost: unreached}
	}
	return w
}

func (w *witnessSearch) reset() {
	for _, t := range w.targets {
		w.marks[t.to].needed = 0
	}
	for _, corner := range w.touched {
		w.marks[corner].cost = unreached
	}
	w.targets, w.touched = w.targets[:0], w.touched[:0]
}

// challenge adds a shortcut to those that run tries to do without.
func (w *witnessSearch) challenge(shortcut edge) {
	mark := &w.marks[shortcut.to]
	mark.needed = 1 + shortcut.cost
	w.targets = append(w.targets, target{shortcut, mark.x, mark.z})
}

// run gives the shortcuts from source that no way round the avoided corner can
// match. It enters only corners from which some target could still be met in time.
func (w *witnessSearch) run(edges [][]edge, source, avoided int32) []target {
	marks := w.marks
	marks[avoided].cost, marks[source].cost = 0, 0
	w.touched = append(w.touched, avoided, source)
	w.queue = append(w.queue[:0], queued{Value: source})
	for expanded := 0; len(w.targets) > 0 && len(w.queue) > 0 && expanded < witnessLimit; {
		at := w.queue.PopBottomUp().Value
		from := int64(marks[at].cost)
		if w.lateness(&marks[at]) > 0 {
			continue
		}
		expanded++
		for _, e := range edges[at] {
			mark, cost := &marks[e.to], from+int64(e.cost)
			if cost >= int64(mark.cost) {
				continue
			}
			if mark.cost == unreached {
				w.touched = append(w.touched, e.to)
			}
			if mark.cost = uint32(cost); mark.cost < mark.needed {
				mark.needed = 0
				w.targets = slices.DeleteFunc(w.targets, func(t target) bool { return t.to == e.to })
			}
			if late := w.lateness(mark); late <= 0 {
				w.queue.Push(late<<16-cost>>10, e.to) // ties go to the corner further on
			}
		}
	}
	return w.targets
}

// lateness is the least by which a way through a corner must overrun a target's cost.
func (w *witnessSearch) lateness(at *witnessMark) int64 {
	least := int64(farAway)
	for i := range w.targets {
		t := &w.targets[i]
		least = min(least, octileOver(t.x-at.x, t.z-at.z)-int64(t.cost))
	}
	return int64(at.cost) + least
}
