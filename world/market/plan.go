package market

import (
	"image/color"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
	"pedal/navigation/plot"
)

var (
	shelfInk = color.RGBA{120, 125, 135, 255}
	laneInk  = color.RGBA{255, 240, 205, 255}
	goodsInk = color.RGBA{0, 100, 180, 255}
)

// Plan draws a layout from above, side pixels along its longer side, and marks the objects that have problems.
// It needs no more than values that are in range, so it can show a layout that Build refuses.
func Plan(l *Layout, side int, problems Problems) (*plot.Plot, error) {
	var unfit Problems
	l.checkValues(&unfit)
	if unfit != nil {
		return nil, unfit
	}
	m := &Market{Layout: l, Floor: geom.Box{Max: l.Shop.Size}}
	m.Grounds = m.Floor.Grow(Forecourt)
	m.furnish(&unfit)
	p, err := m.drawing(side)
	if err != nil {
		return nil, err
	}
	m.label(p)
	for _, problem := range problems {
		for _, s := range m.Solids {
			if problem.Index >= 0 && s.of.kind == problem.Kind && s.of.index == problem.Index {
				outline(p, s.Rect, plot.Route)
			}
		}
	}
	p.Title(l.Shop.Name)
	p.ScaleBar()
	return p, nil
}

func (m *Market) drawing(side int) (*plot.Plot, error) {
	g, err := m.Obstacles()
	if err != nil {
		return nil, err
	}
	window := m.Floor
	for _, s := range m.Solids {
		window = window.With(s.At)
	}
	p := plot.New(g, plot.Options{Window: window.Grow(2.5), Side: side})
	fill := func(r Rect, ink color.RGBA) {
		box := geom.BoxOf(r.Ring()...)
		first, last := g.CellAt(box.Min.On(0)), g.CellAt(box.Max.On(0))
		p.Cells(func(yield func(grid.Cell) bool) {
			for c := first; c.Z <= last.Z; c.Z++ {
				for c.X = first.X; c.X <= last.X; c.X++ {
					if r.Dist(g.Centre(c).Vec) < touch && !yield(c) {
						return
					}
				}
			}
		}, ink)
	}
	for _, lane := range m.Lanes {
		fill(lane.Area, laneInk)
		for place := range lane.Places {
			geom.Circle(p, lane.Place(place).At.On(0), 0.25, geom.InkAxis)
		}
	}
	for _, s := range m.Solids {
		if s.Stuff&(Furniture|CartRows) != 0 {
			fill(s.Rect, shelfInk)
		}
	}
	for _, f := range m.Faces {
		fill(Rect{f.Moved(0, -0.1), f.Length, 0.2}, goodsInk)
	}
	return p, nil
}

func (m *Market) label(p *plot.Plot) {
	for i, d := range m.Doorways {
		if m.Layout.Doors[i].Exit {
			p.Marker(d.At.On(0), plot.Goal, "out")
		} else {
			p.Marker(d.At.On(0), plot.Start, "in")
		}
	}
	for _, g := range m.Gateways {
		p.Marker(g.At.On(0), plot.Start, "gate")
	}
	for _, d := range m.Layout.Deposits {
		p.Marker(d.At.On(0), plot.Checkpoint, "carts")
	}
}

func outline(p *plot.Plot, r Rect, ink color.RGBA) {
	var points []geom.Pos
	for _, corner := range r.Ring() {
		points = append(points, corner.On(0))
	}
	p.Path(append(points, points[0]), ink)
}
