package market

import (
	"cmp"
	"slices"

	"pedal/navigation/corridor"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// The sizes of things, in metres.
const (
	Forecourt     = 11.0 // of open ground on every side of the building
	WallThickness = 0.2
	railThickness = 0.06

	// A cart's own place is the point on the floor under the middle of its handle.
	CartLength   = 0.83
	CartWidth    = 0.52 // at the handle
	CartNose     = 0.42 // its width at the front
	HandleHeight = 1.0
	BasketFloor  = 0.72 // a shallow basket, from BasketStart to the front
	BasketRim    = 0.94
	BasketStart  = 0.08

	RowWidth = 1.3  // of each row of a deposit
	RowDepth = 2.4  // from the last cart's handle to the back of the hood
	RowHood  = 1.15 // the covered far end, where carts come from and go
	NestStep = 0.25 // between nested carts

	Spacing  = 1.8 // between people with carts in a line
	MinAisle = 1.8 // in front of goods: a parked cart, and two that pass it
	minWay   = 1.6 // of a door, a gate or any gap that shoppers must use
)

// Market is a layout that passed its checks, and all that derives from it.
// Nothing in it changes, so any goroutine may read it.
type Market struct {
	Layout  *Layout
	Floor   geom.Box // inside the outer walls
	Grounds geom.Box // with the forecourt

	Solids    []Solid
	Doorways  []Opening // as Layout.Doors
	Gateways  []Opening // as Layout.Gates
	Rows      []Row
	Units     []Unit // as Layout.Shelves
	Faces     []Face
	Slots     []Slot
	Checkouts []Checkout // as Layout.Counters
	Lanes     []Lane     // first each counter's own queue, then the single lines

	Inward Ways // from the street to the sales floor
	Onward Ways // over the sales floor, and from the counters to the street

	SalesArea float64 // square metres on which shoppers can walk among the shelves
}

// Capacity is how many shoppers fit.
func (m *Market) Capacity() int {
	const areaEach = 7.0 // square metres
	return max(int(m.SalesArea/areaEach), 1)
}

// Stuff is what a solid is made of. The last four are no more than rules,
// which keep out shoppers who have no business there.
type Stuff uint8

const (
	OuterWall Stuff = 1 << iota
	Partition       // an inner wall or a rail
	Furniture       // a shelf or a desk
	CartRows
	WayIn
	Turnstile
	WayOut
	InLine // a queue, or the lane past a counter

	Rules = WayIn | Turnstile | WayOut | InLine
)

// Solid is a piece of floor that is not free to all.
type Solid struct {
	Rect
	Stuff  Stuff
	Height float64 // 0 for a rule
	of     object
}

// Opening is a door or a gate. It faces the way that people pass.
type Opening struct {
	Frame
	Width float64
}

// Row is one row of a deposit. Its frame is the place of its last cart.
type Row struct {
	Frame
	Use     DepositUse
	Deposit int
}

// Ways is the floor as it is for shoppers at one stage of their visit.
type Ways struct {
	Grid *grid.Grid
	Map  *corridor.Map
}

// WayRadius is the radius to plan with. It is about twice a cart's, so that no path uses a gap where two cannot pass.
const WayRadius = 0.59

// Build checks a layout, and derives a market from it. Its error is Problems.
// The layout must not change afterwards.
func Build(l *Layout) (*Market, error) {
	m := &Market{Layout: l, Floor: geom.Box{Max: l.Shop.Size}}
	m.Grounds = m.Floor.Grow(Forecourt)
	// Each stage relies on those before it, and would only echo their problems.
	for _, stage := range []func(*Problems){l.checkValues, m.furnish, m.checkRoom, m.findWays, m.checkWays} {
		var problems Problems
		stage(&problems)
		if problems != nil {
			slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
			return nil, problems
		}
	}
	m.fillShelves()
	return m, nil
}

// Street is the point of the grounds' edge that lies straight out from p, away from the building.
func (m *Market) Street(p geom.Vec) geom.Vec {
	const kerb = 1.0
	side := m.outerWalls()[m.nearestWall(p)]
	foot, _ := side.Nearest(p)
	return foot.Sub(side.B.Sub(side.A).Unit().Left().Scale(Forecourt - kerb))
}

// outerWalls have the inside to their left.
func (m *Market) outerWalls() [4]geom.Segment {
	size := m.Floor.Max
	corners := geom.Ring{{}, {Z: size.Z}, size, {X: size.X}}
	return [4]geom.Segment{corners.Edge(0), corners.Edge(1), corners.Edge(2), corners.Edge(3)}
}

func (m *Market) nearestWall(p geom.Vec) (nearest int) {
	walls := m.outerWalls()
	for i, wall := range walls {
		if wall.Dist(p) < walls[nearest].Dist(p) {
			nearest = i
		}
	}
	return nearest
}
