package towns

import (
	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// Draw shows the route, its checkpoints, and the edges of the grid's open cells.
func (j *Journey) Draw(pen geom.Pen, near geom.Box) {
	if r := j.Route; r != nil {
		for i := 1; i < len(r.Points); i++ {
			pen.Line(r.Points[i-1].Pos, r.Points[i].Pos, geom.InkPath)
		}
		for _, checkpoint := range r.Checkpoints {
			geom.Circle(pen, checkpoint.Pos, checkpoint.Radius, geom.InkObstacle)
		}
	}
	g := j.Town.Grid
	half := g.Shape().CellSize / 2
	first, last := g.CellAt(near.Min.On(0)), g.CellAt(near.Max.On(0))
	for z := first.Z; z <= last.Z; z++ {
		for x := first.X; x <= last.X; x++ {
			cell := grid.Cell{X: x, Z: z}
			open, corner := g.Open(cell), g.Centre(cell).Add(geom.V(half, half)).On(0)
			if open != g.Open(grid.Cell{X: x + 1, Z: z}) {
				pen.Line(corner, corner.Sub(geom.V(0, 2*half)).On(0), geom.InkWall)
			}
			if open != g.Open(grid.Cell{X: x, Z: z + 1}) {
				pen.Line(corner, corner.Sub(geom.V(2*half, 0)).On(0), geom.InkWall)
			}
		}
	}
}

// Draw shows the search's own path, and a tick on each node that it visited.
func (s *GridSearch) Draw(pen geom.Pen, near geom.Box, g *grid.Grid) {
	geom.Polyline(pen, s.path, geom.InkVelocity)
	tick := geom.V(1, 1).Scale(g.Shape().CellSize / 5)
	for _, cell := range s.visited {
		if at := g.Centre(cell); near.Contains(at.Vec) {
			pen.Line(at.Sub(tick).On(at.Level), at.Add(tick).On(at.Level), geom.InkFaint)
		}
	}
}
