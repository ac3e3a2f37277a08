package search

import (
	"cmp"
	"slices"

	"pedal/navigation/grid"
)

// Table is the Hierarchy search's preparation for one grid. It is read-only, so
// any number of searchers and goroutines may share it.
type Table struct {
	terrain  terrain
	corners  cornerMap
	vertexOf []int32  // by corner
	vertices []vertex // the corners, least important first, and one to end the arcs
	arcs     []arc
	folds    []fold // by arc
}

type vertex struct {
	cell     grid.Cell
	firstArc int32
}

// arc leads to a more important vertex, or within the core.
type arc struct {
	head int32
	cost uint32
}

// fold says what a shortcut stands for. A plain arc's middle is noVertex.
type fold struct {
	middle         int32
	toTail, toHead int32 // arcs from the middle
}

const noArc = -1

// Prepare makes the table for a grid. It takes seconds for a large town, so
// store the result with MarshalBinary.
func Prepare(g *grid.Grid) *Table {
	t := newTable(g)
	edges := cornerGraph(&t.corners)
	order := contract(edges)
	count := 0
	for v, corner := range order {
		t.place(int32(v), corner)
		count += len(edges[corner])
	}
	t.reserve(count)
	for v, corner := range order {
		slices.SortFunc(edges[corner], func(a, b edge) int { return cmp.Compare(t.vertexOf[a.to], t.vertexOf[b.to]) })
		for _, e := range edges[corner] {
			f := fold{middle: noVertex}
			if e.via != noVertex {
				f = t.foldAt(t.vertexOf[e.via], int32(v), t.vertexOf[e.to])
			}
			t.arcs, t.folds = append(t.arcs, arc{t.vertexOf[e.to], e.cost}), append(t.folds, f)
		}
		t.vertices[v+1].firstArc = int32(len(t.arcs))
	}
	return t
}

func newTable(g *grid.Grid) *Table {
	t := &Table{terrain: newTerrain(g), corners: newCornerMap(g)}
	t.vertexOf, t.vertices = make([]int32, len(t.corners.cells)), make([]vertex, len(t.corners.cells)+1)
	return t
}

func (t *Table) place(v, corner int32) {
	t.vertexOf[corner], t.vertices[v].cell = v, t.corners.cells[corner]
}

func (t *Table) reserve(arcs int) {
	t.arcs, t.folds = make([]arc, 0, arcs), make([]fold, 0, arcs)
}

// arcsOf lists a vertex's arcs, in order of their heads.
func (t *Table) arcsOf(v int32) []arc {
	return t.arcs[t.vertices[v].firstArc:t.vertices[v+1].firstArc]
}

func (t *Table) arcBetween(tail, head int32) int32 {
	at, found := slices.BinarySearchFunc(t.arcsOf(tail), head, func(a arc, head int32) int { return cmp.Compare(a.head, head) })
	if !found {
		return noArc
	}
	return t.vertices[tail].firstArc + int32(at)
}

func (t *Table) foldAt(middle, tail, head int32) fold {
	return fold{middle, t.arcBetween(middle, tail), t.arcBetween(middle, head)}
}
