package market

import (
	"slices"

	"pedal/navigation/corridor"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// cellSize is in metres. A search costs in proportion to the cells along the walls that it passes.
const cellSize = 0.2

func (m *Market) findWays(ps *Problems) {
	var err error
	if m.Inward, err = m.waysThrough(WayIn | Turnstile); err == nil {
		m.Onward, err = m.waysThrough(WayOut)
	}
	if err != nil {
		ps.add(whole, "%v", err)
	}
}

// waysThrough maps the floor for those who may pass some of the rules.
func (m *Market) waysThrough(passes Stuff) (Ways, error) {
	g, err := m.gridThrough(passes, cellSize)
	if err != nil {
		return Ways{}, err
	}
	ways, err := corridor.Build(g)
	return Ways{g, ways}, err
}

// Obstacles makes a fine grid of what is solid, for someone who need keep no rule.
func (m *Market) Obstacles() (*grid.Grid, error) { return m.gridThrough(Rules, cellSize/2) }

func (m *Market) gridThrough(passes Stuff, cell float64) (*grid.Grid, error) {
	size := m.Grounds.Size()
	g, err := grid.New(grid.Options{Origin: m.Grounds.Min, Width: int(size.X / cell), Height: int(size.Z / cell), CellSize: cell})
	if err != nil {
		return nil, err
	}
	g.PaintPolygon(geom.Polygon{Rect{Frame{m.Grounds.Centre(), North.Forward()}, size.X, size.Z}.Ring()}, 0, true)
	for _, s := range m.Solids {
		if s.Stuff&passes == 0 {
			// Anything thinner could slip between the cells' centres.
			s.Width, s.Depth = max(s.Width+touch, cell+touch), max(s.Depth+touch, cell+touch)
			g.PaintPolygon(geom.Polygon{s.Ring()}, 0, false)
		}
	}
	return g, nil
}

// reacher tells whether a body of a radius can get from one point to another.
func (w Ways) reacher(radius float64) func(from, to geom.Vec) bool {
	finder := w.Map.NewFinder()
	var path []geom.Pos
	return func(from, to geom.Vec) bool {
		const near = 0.45 // metres by which an end may move away from a wall
		var err error
		path, err = finder.Find(path[:0], corridor.Query{From: from.On(0), To: to.On(0), Radius: radius})
		return err == nil && path[len(path)-1].Dist(to) < near
	}
}

// checkWays follows a shopper with a cart through a whole visit.
func (m *Market) checkWays(ps *Problems) {
	const remedy = "clear a way %g m wide"
	l, inward, onward := m.Layout, m.Inward.reacher(WayRadius), m.Onward.reacher(WayRadius)
	street := m.Grounds.Min.Add(geom.V(1, 1))
	for i, d := range m.Doorways {
		reaches, outside := inward, d.Point(0, -1)
		if l.Doors[i].Exit {
			reaches, outside = onward, d.Point(0, 1)
		}
		if !reaches(street, outside) || !reaches(d.Point(0, -1), d.Point(0, 1)) {
			ps.add(object{"door", i, l.Doors[i].Label}, "a shopper with a cart cannot pass it: "+remedy, minWay)
		}
	}
	for i, g := range m.Gateways {
		of := object{"gate", i, l.Gates[i].Label}
		switch before := g.Point(0, -1); {
		case !inward(street, g.Beyond()) || !inward(before, g.Beyond()):
			ps.add(of, "a shopper with a cart cannot get to it from an entrance, and 3 m beyond it: "+remedy, minWay)
		case onward(before, g.Beyond()):
			ps.add(of, "shoppers can walk round it, and so leave without paying: close the gaps beside it and the counters with rails")
		case onward(street, g.Beyond()):
			ps.add(of, "it leads to an exit and not to the shelves: turn it round, or move the exit")
		}
	}
	for i, d := range l.Deposits {
		if slices.ContainsFunc(m.Rows, func(r Row) bool {
			return r.Deposit == i && (d.Use != ReturnOnly && !inward(street, r.Approach()) || d.Use != TakeOnly && !onward(street, r.Approach()))
		}) {
			ps.add(object{"carts", i, d.Label}, "shoppers cannot reach it on their way in or out: put it outside, or between the doors and the gate")
		}
	}
	if *ps != nil {
		return
	}
	inside := m.Gateways[0].Beyond()
	for i, g := range m.Gateways {
		if !onward(inside, g.Beyond()) {
			ps.add(object{"gate", i, l.Gates[i].Label}, "it does not lead to the same floor as the first gate: "+remedy, minWay)
		}
	}
	for _, f := range m.Faces {
		for right := -f.Length/2 + 0.15; right < f.Length/2; right += 1 {
			if !onward(inside, f.Point(right, MinAisle/2)) {
				ps.add(object{"shelf", f.Unit, l.Shelves[f.Unit].Label}, "a shopper with a cart cannot reach its %s from the gate: "+remedy, f.Side, minWay)
				break
			}
		}
	}
	for i, c := range m.Checkouts {
		of := object{"counter", i, l.Counters[i].Label}
		if lane := m.Lanes[i]; !onward(inside, lane.Mouth()) || !onward(inside, lane.Point(0, -lane.length()-1.4)) {
			ps.add(of, "a shopper with a cart cannot reach the end of its queue from the gate: leave 2 m behind it, give it fewer places, or turn it round")
		} else if !onward(street, c.Point(0, laneEnd+1.6)) {
			ps.add(of, "a shopper with a cart cannot get from it to an exit: leave 3.2 m beyond its desk, and "+remedy, minWay)
		}
	}
	for i, lane := range m.Lanes[len(m.Checkouts):] {
		if !onward(inside, lane.Point(0, -lane.length()-1.4)) || !onward(inside, lane.Point(0, lineHead+1.6)) {
			ps.add(object{"queue", i, l.Queues[i].Label}, "a shopper with a cart cannot get in at its tail and out at its head: leave 2.5 m behind it and 3.7 m ahead")
		}
	}
	m.measureSalesFloor(inside)
}

func (m *Market) measureSalesFloor(inside geom.Vec) {
	const step = 0.5 // metres between samples
	g := m.Onward.Grid
	regions, start := g.FindRegions(), g.CellAt(inside.On(0))
	for z := step / 2; z < m.Floor.Max.Z; z += step {
		for x := step / 2; x < m.Floor.Max.X; x += step {
			if regions.Connected(start, g.CellAt(geom.V(x, z).On(0))) {
				m.SalesArea += step * step
			}
		}
	}
}
