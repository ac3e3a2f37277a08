package site

import (
	"iter"
	"math"

	"pedal/internal/random"
	"pedal/navigation/geom"
)

// Index finds the boxes that overlap a box. Its cells are fitted to its bounds,
// and so it lists boxes in another order than a spatial hash would.
type Index struct {
	lattice
	boxes  []geom.Box
	starts []int32 // where each cell's run begins in items
	items  []int32
}

// An Index has at least leastCells along its longer side, and none wider than widestCell metres.
const leastCells, widestCell = 12, 32

// NewIndex indexes count boxes, nearly all of which lie within bounds.
func NewIndex(bounds geom.Box, count int, box func(i int) geom.Box) *Index {
	side := geom.Clamp(max(bounds.Size().X, bounds.Size().Z)/leastCells, 1, widestCell)
	x := &Index{lattice: newLattice(bounds, side), boxes: make([]geom.Box, count)}
	x.starts = make([]int32, x.columns*x.rows+1)
	for i := range x.boxes {
		x.boxes[i] = box(i)
		for cell := range x.cells(x.boxes[i]) {
			x.starts[cell]++
		}
	}
	for cell := 1; cell < len(x.starts); cell++ {
		x.starts[cell] += x.starts[cell-1]
	}
	x.items = make([]int32, x.starts[len(x.starts)-1])
	for i := count - 1; i >= 0; i-- {
		for cell := range x.cells(x.boxes[i]) {
			x.starts[cell]--
			x.items[x.starts[cell]] = int32(i)
		}
	}
	return x
}

// Within visits the number of each box that overlaps box, once.
func (x *Index) Within(box geom.Box) iter.Seq[int] {
	return func(yield func(int) bool) {
		for cell := range x.cells(box) {
			for _, i := range x.items[x.starts[cell]:x.starts[cell+1]] {
				// Only the cell that holds the first corner of the overlap reports it.
				b := &x.boxes[i]
				if b.Overlaps(box) && x.cellAt(geom.V(max(b.Min.X, box.Min.X), max(b.Min.Z, box.Min.Z))) == cell && !yield(int(i)) {
					return
				}
			}
		}
	}
}

// Around is the box that reaches so far from p.
func Around(p geom.Vec, reach float64) geom.Box { return geom.Box{Min: p, Max: p}.Grow(reach) }

// lattice numbers square cells row by row. Those on its rim reach for ever.
type lattice struct {
	origin        geom.Vec
	side          float64
	columns, rows int
}

func newLattice(bounds geom.Box, side float64) lattice {
	size := bounds.Size()
	return lattice{bounds.Min, side, int(max(size.X, 0)/side) + 1, int(max(size.Z, 0)/side) + 1}
}

func (l *lattice) place(p geom.Vec) (column, row int) {
	at := p.Sub(l.origin).Scale(1 / l.side)
	return max(min(int(at.X), l.columns-1), 0), max(min(int(at.Z), l.rows-1), 0)
}

func (l *lattice) cellAt(p geom.Vec) int {
	column, row := l.place(p)
	return row*l.columns + column
}

func (l *lattice) cells(box geom.Box) iter.Seq[int] {
	return func(yield func(int) bool) {
		west, north := l.place(box.Min)
		east, south := l.place(box.Max)
		for row := north; row <= south; row++ {
			for column := west; column <= east; column++ {
				if !yield(row*l.columns + column) {
					return
				}
			}
		}
	}
}

// Dice gives numbers that look random, but are fixed by a place.
type Dice uint64

// DiceAt makes the dice of a place, to the nearest decimetre.
func DiceAt(p geom.Vec) Dice {
	return Dice(uint64(int64(math.Round(p.X*10)))*0x9e3779b97f4a7c15 ^ uint64(int64(math.Round(p.Z*10)))*0xc2b2ae3d27d4eb4f)
}

// Between is the next number, from low up to high.
func (d *Dice) Between(low, high float64) float64 { return (*random.SplitMix)(d).Between(low, high) }

// Chance is true for the given share of throws.
func (d *Dice) Chance(share float64) bool { return d.Between(0, 1) < share }

// Pick is one of count numbers from 0.
func (d *Dice) Pick(count int) int { return int(d.Between(0, float64(count))) }
