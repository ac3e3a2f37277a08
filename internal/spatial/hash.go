// Package spatial finds what lies near what among things that never move, and
// adds to geom. Routes and towns depend on the order in which it lists things.
package spatial

import (
	"iter"
	"math"

	"pedal/navigation/geom"
)

// Grid divides the ground into square cells. Its value is their side in metres.
type Grid float64

// Cell names one square of a Grid.
type Cell struct{ X, Z int32 }

// At is the cell that holds p.
func (g Grid) At(p geom.Vec) Cell {
	return Cell{int32(math.Floor(p.X / float64(g))), int32(math.Floor(p.Z / float64(g)))}
}

// Under yields the cells that a box touches, row by row.
func (g Grid) Under(box geom.Box) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		first, last := g.At(box.Min), g.At(box.Max)
		for z := first.Z; z <= last.Z; z++ {
			for x := first.X; x <= last.X; x++ {
				if !yield(Cell{x, z}) {
					return
				}
			}
		}
	}
}

// Around yields the cells that may hold a point within reach of p.
func (g Grid) Around(p geom.Vec, reach float64) iter.Seq[Cell] {
	return g.Under(geom.Box{Min: p, Max: p}.Grow(reach))
}

// Along yields, perhaps more than once, every cell within margin of s. It goes
// in steps of at most so many metres, so that a long diagonal does not fill its box.
func (g Grid) Along(s geom.Segment, margin, step float64) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		steps := math.Floor(s.A.Dist(s.B)/step) + 1
		for i := 0.0; i < steps; i++ {
			for cell := range g.Under(geom.BoxOf(s.A.Lerp(s.B, i/steps), s.A.Lerp(s.B, (i+1)/steps)).Grow(margin)) {
				if !yield(cell) {
					return
				}
			}
		}
	}
}

// Hash lists what lies in each cell, in the order of adding. Any goroutine may read it.
type Hash[T any] map[Cell][]T

// Add lists a thing in a cell.
func (h Hash[T]) Add(thing T, cell Cell) { h[cell] = append(h[cell], thing) }

// AddAround lists a thing in a cell and the eight around it, so that one
// look-up finds all that lies within a cell's side.
func (h Hash[T]) AddAround(thing T, middle Cell) {
	for i := range int32(9) {
		h.Add(thing, Cell{middle.X + i%3 - 1, middle.Z + i/3 - 1})
	}
}
