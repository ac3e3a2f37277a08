package market

import (
	"cmp"
	"slices"

	"pedal/navigation/geom"
)

// Heights, in metres.
const (
	Ceiling    = 4.2
	RailHeight = 1.0
)

// furnish turns the layout's objects into solids, and the places that belong to them.
func (m *Market) furnish(problems *Problems) {
	l := m.Layout
	m.addShell(problems)
	for i, w := range l.Walls {
		solid := Solid{span(w.From, w.To, WallThickness), Partition, Ceiling, object{w.kind(), i, w.Label}}
		if w.Rail {
			solid.Width, solid.Height = railThickness, RailHeight
		}
		m.Solids = append(m.Solids, solid)
	}
	for i, g := range l.Gates {
		gate := Opening{Frame{g.At, g.Facing.Forward()}, g.Width}
		m.Gateways = append(m.Gateways, gate)
		m.Solids = append(m.Solids, Solid{Rect{gate.Frame, g.Width, railThickness}, Turnstile, 0, object{"gate", i, g.Label}})
	}
	for i, d := range l.Deposits {
		area := Rect{Frame{d.At, d.Facing.Forward()}, float64(d.Rows) * RowWidth, RowDepth}
		m.Solids = append(m.Solids, Solid{area, CartRows, RailHeight, object{"carts", i, d.Label}})
		for row := range d.Rows {
			m.Rows = append(m.Rows, Row{area.Moved((float64(row)+0.5)*RowWidth-area.Width/2, -RowDepth/2), d.Use, i})
		}
	}
	m.addShelves()
	m.addCounters()
}

func (w Wall) kind() string {
	if w.Rail {
		return "rail"
	}
	return "wall"
}

// addShell builds the outer walls, just outside the floor, with gaps for the doors.
func (m *Market) addShell(problems *Problems) {
	const snap = 0.3 // metres that a door may be off its wall
	type gap struct{ from, to float64 }
	var gaps [4][]gap
	walls := m.outerWalls()
	for i, d := range m.Layout.Doors {
		of, side := object{"door", i, d.Label}, m.nearestWall(d.At)
		wall := walls[side]
		foot, _ := wall.Nearest(d.At)
		along, inward := foot.Dist(wall.A), wall.B.Sub(wall.A).Unit().Left()
		if foot.Dist(d.At) > snap || along < d.Width/2 || foot.Dist(wall.B) < d.Width/2 {
			problems.add(of, "it is not wholly in an outer wall: put it where x is 0 or %g, or z is 0 or %g, away from the corners", m.Floor.Max.X, m.Floor.Max.Z)
		}
		gaps[side] = append(gaps[side], gap{along - d.Width/2, along + d.Width/2})
		door, stuff := Opening{Frame{foot.Sub(inward.Scale(WallThickness / 2)), inward}, d.Width}, WayIn
		if d.Exit {
			door.Forward, stuff = inward.Scale(-1), WayOut
		}
		m.Doorways = append(m.Doorways, door)
		m.Solids = append(m.Solids, Solid{Rect{door.Frame, d.Width, WallThickness}, stuff, 0, of})
	}
	for side, wall := range walls {
		line := Frame{wall.A, wall.B.Sub(wall.A).Unit()}.Moved(WallThickness/2, 0)
		slices.SortFunc(gaps[side], func(a, b gap) int { return cmp.Compare(a.from, b.from) })
		from := -WallThickness
		for _, g := range append(gaps[side], gap{from: wall.A.Dist(wall.B)}) {
			if g.from > from {
				piece := span(line.Point(0, from), line.Point(0, g.from), WallThickness)
				m.Solids = append(m.Solids, Solid{piece, OuterWall, Ceiling, object{"shop", -1, m.Layout.Shop.Label}})
			}
			from = max(from, g.to)
		}
	}
}

// Approach is the point on the free floor from which a row is used.
func (r Row) Approach() geom.Vec { return r.Point(0, -1.2) }

// Beyond is the point at which someone with a cart is well through an opening.
func (o Opening) Beyond() geom.Vec { return o.Point(0, 2.2) }
