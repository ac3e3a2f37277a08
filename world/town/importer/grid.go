package importer

import (
	"math"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
	"pedal/world/town"
)

func (n *ways) openPassages() {}

// paintGrid opens the ground that can be ridden.
func (n *ways) paintGrid() {
	size := n.Bounds.Size().Scale(1 / grid.DefaultCellSize)
	g, err := grid.New(grid.Options{Origin: n.Bounds.Min, Width: int(math.Ceil(size.X)), Height: int(math.Ceil(size.Z))})
	if err != nil {
		panic(err) // MaxSpan keeps within the grid's limit
	}
	n.Grid = g
	for _, square := range n.squares {
		g.PaintPolygon(square, 0, true)
	}
	for i, p := range n.pieces {
		if p.way != nil {
			line := n.line(i)
			shift := left(line).Scale((p.pavement[0] - p.pavement[1]) / 2)
			g.PaintSegment(geom.Segment{A: line.A.Add(shift), B: line.B.Add(shift)}, p.way.openRadius()+(p.pavement[0]+p.pavement[1])/2, p.Level, true)
		}
	}
	for _, b := range n.Buildings {
		if b.MinHeight == 0 && !b.HasParts {
			g.PaintPolygon(b.Outline, 0, false)
		}
	}
	for i, p := range n.pieces {
		g.PaintSegment(n.line(i), town.MinClearance/2+0.25, p.Level, true)
	}
}
