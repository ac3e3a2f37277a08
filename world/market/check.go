package market

import (
	"math"
	"slices"

	"pedal/navigation/geom"
)

// Limits, all well above real use.
const (
	maxSide    = 200  // metres
	maxObjects = 2000 // in one layout
	maxRows    = 12   // in one deposit
	maxPlaces  = 30   // in one queue

	lowestBoard, highestBoard = 0.15, 1.55 // metres: what everyone can reach
)

var whole = object{index: -1}

// checkValues looks at each object alone.
func (l *Layout) checkValues(ps *Problems) {
	if n := len(l.Walls) + len(l.Doors) + len(l.Gates) + len(l.Deposits) + len(l.Shelves) + len(l.Queues) + len(l.Counters); n > maxObjects {
		ps.add(whole, "the layout has %d objects: keep to %d", n, maxObjects)
		return
	}
	within := func(o object, what string, v, low, high float64) {
		if !(v >= low && v <= high) {
			ps.add(o, "its %s is %g: give %g to %g", what, v, low, high)
		}
	}
	placed := func(o object, facing Bearing, points ...geom.Vec) {
		within(o, "facing", float64(facing), -360, 360)
		for _, p := range points {
			within(o, "x", p.X, -Forecourt, maxSide+Forecourt)
			within(o, "z", p.Z, -Forecourt, maxSide+Forecourt)
		}
	}
	shop := object{"shop", -1, l.Shop.Label}
	within(shop, "width in metres", l.Shop.Size.X, 6, maxSide)
	within(shop, "depth in metres", l.Shop.Size.Z, 6, maxSide)
	within(shop, "stock in percent", l.Shop.Stock, 0, 100)
	for i, w := range l.Walls {
		o := object{w.kind(), i, w.Label}
		placed(o, 0, w.From, w.To)
		within(o, "length in metres", w.From.Dist(w.To), 0.05, 2*maxSide)
	}
	for i, d := range l.Doors {
		o := object{"door", i, d.Label}
		placed(o, 0, d.At)
		within(o, "width in metres", d.Width, minWay, 8)
	}
	for i, g := range l.Gates {
		o := object{"gate", i, g.Label}
		placed(o, g.Facing, g.At)
		within(o, "width in metres", g.Width, minWay, 8)
	}
	for i, d := range l.Deposits {
		o := object{"carts", i, d.Label}
		placed(o, d.Facing, d.At)
		within(o, "number of rows", float64(d.Rows), 1, maxRows)
		oneOf(ps, o, "use", d.Use, []DepositUse{TakeAndReturn, TakeOnly, ReturnOnly})
	}
	for i, s := range l.Shelves {
		o := object{"shelf", i, s.Label}
		placed(o, s.Facing, s.At)
		oneOf(ps, o, "kind", s.Kind, ShelfKinds)
		length, depth := s.leastSize()
		within(o, "length in metres", s.Size.X, length, 50)
		within(o, "depth in metres", s.Size.Z, depth, 5)
		for _, goods := range s.Goods {
			if goods != "" {
				oneOf(ps, o, "department", goods, Departments)
			}
		}
		for b, height := range s.Boards {
			within(o, "board's height in metres", height, lowestBoard, highestBoard)
			if b > 0 && height-s.Boards[b-1] < Headroom-1e-9 {
				ps.add(o, "its board at %g m follows one at %g m: list boards from the lowest up, at least %g m apart", height, s.Boards[b-1], Headroom)
			}
		}
	}
	for i, q := range l.Queues {
		o := object{"queue", i, q.Label}
		placed(o, 0, q.Head, q.Tail)
		within(o, "length in metres", q.Head.Dist(q.Tail), Spacing, (maxPlaces-1)*Spacing)
		if !slices.ContainsFunc(l.Counters, func(c Counter) bool { return l.queueNamed(c.Queue) == i }) {
			ps.add(o, "it feeds no counter: give it a name of its own, and add that name after the word queue on each of its counters")
		}
	}
	for i, c := range l.Counters {
		o := object{"counter", i, c.Label}
		placed(o, c.Facing, c.At)
		within(o, "number of places", float64(c.Places), 1, maxPlaces)
		if c.Queue != "" && l.queueNamed(c.Queue) < 0 {
			ps.add(o, "no queue is named %q: add one, or leave the counter its own", c.Queue)
		}
	}
	l.checkNothingLacks(ps)
}

// leastSize leaves every stocked side room for its goods.
func (s Shelf) leastSize() (length, depth float64) {
	centimetres := [2]int{30, 30}
	for _, side := range []Side{Left, Right} {
		if s.Goods[side] != "" {
			centimetres[0] += 30
		}
	}
	if s.Goods[Front] != "" && s.Goods[Back] != "" {
		centimetres[1] += 30
	}
	return float64(centimetres[0]) / 100, float64(centimetres[1]) / 100
}

func oneOf[T ~string](ps *Problems, o object, what string, v T, known []T) {
	if !slices.Contains(known, v) {
		ps.add(o, "%q is not a known %s: use %s", v, what, either(known))
	}
}

func (l *Layout) checkNothingLacks(ps *Problems) {
	for _, need := range []struct {
		met        bool
		what, line string
	}{
		{slices.ContainsFunc(l.Doors, func(d Door) bool { return !d.Exit }), "door to come in by", "door at X Z use in"},
		{slices.ContainsFunc(l.Doors, func(d Door) bool { return d.Exit }), "door to leave by", "door at X Z use out"},
		{len(l.Gates) > 0, "entrance gate", "gate at X Z facing north"},
		{slices.ContainsFunc(l.Deposits, func(d Deposit) bool { return d.Use != ReturnOnly }), "place to take a cart", "carts at X Z facing north"},
		{slices.ContainsFunc(l.Deposits, func(d Deposit) bool { return d.Use != TakeOnly }), "place to return a cart", "carts at X Z facing north"},
		{slices.ContainsFunc(l.Shelves, func(s Shelf) bool { return s.Goods != [4]Department{} }), "shelf with goods", "shelf at X Z size 4 1 facing north front tins"},
		{len(l.Counters) > 0, "counter", "counter at X Z facing south"},
	} {
		if !need.met {
			ps.add(object{"shop", -1, l.Shop.Label}, "it has no %s: add a line such as `%s`", need.what, need.line)
		}
	}
}

// touch is how many metres things may overlap, so that rounded numbers do no harm.
const touch = 0.02

// checkRoom looks at where the objects stand among each other.
func (m *Market) checkRoom(ps *Problems) {
	reported := map[[2]object]bool{}
	for i, s := range m.Solids {
		bounds, where := m.Floor.Grow(touch), "building"
		if s.Stuff&(CartRows|Partition|OuterWall|WayIn|WayOut) != 0 {
			bounds, where = m.Grounds, "grounds"
		}
		if slices.ContainsFunc(s.Ring(), func(p geom.Vec) bool { return !bounds.Contains(p) }) {
			if key := [2]object{s.of}; !reported[key] {
				reported[key] = true
				ps.add(s.of, "%s reaches outside the %s: move it in, or make the shop larger", s.part(), where)
			}
			continue
		}
		for _, o := range m.Solids[:i] {
			if key := [2]object{s.of, o.of}; s.of != o.of && m.clash(s, o) && !reported[key] {
				reported[key] = true
				ps.add(s.of, "%s overlaps %s by %.2f m: move one of them", s.part(), o.cited(), s.Overlap(o.Rect))
			}
		}
	}
	if *ps == nil {
		m.checkAisles(ps)
	}
}

func (s Solid) isQueueOfCounter() bool { return s.Stuff == InLine && s.of.kind == "counter" }

func (s Solid) part() string {
	if s.isQueueOfCounter() {
		return "its lane or queue"
	}
	return "it"
}

func (s Solid) cited() string {
	if s.isQueueOfCounter() {
		return "the lane or queue of " + s.of.cited()
	}
	return s.of.cited()
}

// clash reports whether two solids overlap where they may not. Walls may join
// each other, and the edges of anything but a shelf.
func (m *Market) clash(a, b Solid) bool {
	const walls = OuterWall | Partition
	allowed := touch
	if either := a.Stuff | b.Stuff; either&^walls == 0 {
		return false
	} else if either&Partition != 0 && a.of.kind != "shelf" && b.of.kind != "shelf" {
		allowed += WallThickness / 2
	}
	return a.Overlap(b.Rect) > allowed
}

// checkAisles finds what stands too near in front of goods, or of a row of carts.
func (m *Market) checkAisles(ps *Problems) {
	for _, f := range m.Faces {
		of := object{"shelf", f.Unit, m.Layout.Shelves[f.Unit].Label}
		if s, width, found := m.firstBefore(f.Frame, f.Length, MinAisle); found {
			ps.add(of, "the aisle between its %s and %s is too narrow, at %.2f m: leave %g m, or take the goods off that side", f.Side, s.cited(), width, MinAisle)
		}
	}
	const roomToTurn = 3.0
	for i, d := range m.Layout.Deposits {
		back := Frame{d.At, d.Facing.Forward().Scale(-1)}.Moved(0, RowDepth/2)
		if s, width, found := m.firstBefore(back, float64(d.Rows)*RowWidth, roomToTurn); found {
			ps.add(object{"carts", i, d.Label}, "%s is %.2f m behind it, so no cart can be drawn out: leave %g m, or turn it round", s.cited(), width, roomToTurn)
		}
	}
}

// firstBefore finds the nearest solid in front of an edge, within a depth.
func (m *Market) firstBefore(edge Frame, length, depth float64) (first Solid, distance float64, found bool) {
	strip := func(depth float64) Rect { return Rect{edge.Moved(0, depth/2), length, depth} }
	distance = math.Inf(1)
	for _, s := range m.Solids {
		if strip(depth).Overlap(s.Rect) <= touch {
			continue
		}
		free, blocked := 0.0, depth
		for blocked-free > 0.001 {
			if middle := (free + blocked) / 2; strip(middle).Overlap(s.Rect) > 0 {
				blocked = middle
			} else {
				free = middle
			}
		}
		if free < distance {
			first, distance, found = s, free, true
		}
	}
	return first, distance, found
}
