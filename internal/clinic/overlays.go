package clinic

import (
	"fmt"

	"pedal/internal/sim"
	"pedal/internal/view"
	"pedal/navigation/corridor"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
	"pedal/navigation/search"
)

// overlays are a ride's debug overlays, and the number of the one named. The
// search and the corridors are slow to make, so they are there only if named.
func (l *lesson) overlays(scene sim.Scene, name string) (overlays []view.Overlay, first int, err error) {
	overlays = []view.Overlay{
		{Name: "route", Draw: l.drawRoute},
		{Name: "behaviour", Draw: scene.Draw, States: true},
	}
	switch name {
	case "":
		return overlays, 0, nil
	case "route":
		return overlays, 1, nil
	case "behaviour":
		return overlays, 2, nil
	case "corridors":
		corridors, err := corridor.Build(l.town.Grid)
		if err != nil {
			return nil, 0, err
		}
		overlays = append(overlays, view.Overlay{Name: name, Draw: corridors.Draw})
	default:
		algorithm, err := search.ParseAlgorithm(name)
		if err != nil || l.route == nil {
			return nil, 0, fmt.Errorf("there is no overlay %q for this ride: choose route, behaviour, corridors or, with a route, the name of a search", name)
		}
		searched, err := l.searchGrid(search.Options{Algorithm: algorithm}, true)
		if err != nil {
			return nil, 0, err
		}
		overlays = append(overlays, view.Overlay{Name: name, Draw: func(pen geom.Pen, near geom.Box) {
			l.drawRoute(pen, near)
			searched.draw(pen, near, l.town.Grid)
		}})
	}
	return overlays, len(overlays), nil
}

// drawRoute shows the route, its checkpoints, and the edges of the grid's open cells.
func (j *journey) drawRoute(pen geom.Pen, near geom.Box) {
	if r := j.route; r != nil {
		for i := 1; i < len(r.Points); i++ {
			pen.Line(r.Points[i-1].Pos, r.Points[i].Pos, geom.InkPath)
		}
		for _, checkpoint := range r.Checkpoints {
			geom.Circle(pen, checkpoint.Pos, checkpoint.Radius, geom.InkObstacle)
		}
	}
	g := j.town.Grid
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

// draw shows the search's own path, and a tick on each node that it visited.
func (s *GridSearch) draw(pen geom.Pen, near geom.Box, g *grid.Grid) {
	geom.Polyline(pen, s.path, geom.InkVelocity)
	tick := geom.V(1, 1).Scale(g.Shape().CellSize / 5)
	for _, cell := range s.visited {
		if at := g.Centre(cell); near.Contains(at.Vec) {
			pen.Line(at.Sub(tick).On(at.Level), at.Add(tick).On(at.Level), geom.InkFaint)
		}
	}
}
