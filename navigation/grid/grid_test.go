package grid

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pedal/navigation/geom"
)

func blank(t testing.TB, shape Options) *Grid {
	g, err := New(shape)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// speckled has two linked levels of noise, over several tiles, off the origin.
func speckled(t testing.TB, seed uint64) (*Grid, *rand.Rand) {
	random := rand.New(rand.NewPCG(seed, 0))
	g := blank(t, Options{Origin: geom.V(-20, 7), Width: 1 + random.IntN(140), Height: 1 + random.IntN(80)})
	density := []float64{0.02, 0.6, 0.99}[seed%3]
	for _, c := range cellsOf(g, -1, 0) {
		g.Set(c, random.Float64() < density)
		if random.IntN(200) == 0 {
			g.Link(c, -1-c.Level)
		}
	}
	return g, random
}

func cellsOf(g *Grid, levels ...geom.Level) (cells []Cell) {
	for _, level := range levels {
		for i := range g.shape.Width * g.shape.Height {
			cells = append(cells, Cell{int32(i % g.shape.Width), int32(i / g.shape.Width), level})
		}
	}
	return cells
}

func anywhere(g *Grid, random *rand.Rand) geom.Vec {
	return g.shape.Origin.Add(geom.V(random.Float64()*float64(g.shape.Width), random.Float64()*float64(g.shape.Height)).Scale(g.shape.CellSize))
}

func TestImpossibleShapesAreRefused(t *testing.T) {
	for want, shapes := range map[string][]Options{
		"no area": {
			{}, {Width: -1, Height: 1}, {Width: 1, Height: 1, CellSize: math.NaN()},
			{Width: 1, Height: 1, CellSize: math.Inf(1)}, {Width: 1, Height: 1, Origin: geom.V(math.NaN(), 0)},
		},
		"past the limit": {{Width: MaxSide + 1, Height: 1}, {Width: MaxSide, Height: MaxSide}, {Width: math.MaxInt, Height: math.MaxInt}},
	} {
		for _, shape := range shapes {
			if _, err := New(shape); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%+v: got %v, want %q", shape, err, want)
			}
		}
	}
}

func TestNothingOutsideIsOpen(t *testing.T) {
	g := blank(t, Options{Width: 70, Height: 3})
	g.PaintSegment(geom.Segment{}, 1e6, 0, true)
	g.Set(Cell{X: 70}, true)
	g.PaintSegment(geom.Segment{A: geom.V(math.NaN(), 0)}, math.NaN(), 1, true)
	if g.OpenCells() != 210 {
		t.Errorf("%d cells are open, want 210", g.OpenCells())
	}
	for _, p := range []geom.Vec{geom.V(-0.01, 0), geom.V(35, 0), geom.V(0, 1.5), geom.V(1e300, -1e300), geom.V(math.NaN(), 0)} {
		if g.OpenAt(p.On(0)) {
			t.Errorf("%v is open", p)
		}
	}
}

func TestTilesExistOnlyWhereSomethingIsOpen(t *testing.T) {
	g := blank(t, Options{Width: 60_000, Height: 60_000})
	g.PaintSegment(geom.Segment{A: geom.V(8, 16), B: geom.V(88, 16)}, 3, 0, true)
	g.PaintSegment(geom.Segment{A: geom.V(500, 500)}, 100, 0, false)
	if g.TileCount() != 1+3 {
		t.Errorf("a street across three tiles made %d", g.TileCount()-1)
	}
}

func TestPaintCoversJustTheCentresInside(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		g := blank(t, Options{Origin: geom.V(3, -9), Width: 150, Height: 70})
		point := func() geom.Vec { return anywhere(g, random).Scale(1.2) }
		street, radius := geom.Segment{A: point(), B: point()}, 6*random.Float64()
		yard := geom.Polygon{{point(), point(), point(), point(), point()}}
		g.PaintSegment(street, radius, 2, true)
		g.PaintPolygon(yard, 3, true)
		for _, c := range cellsOf(g, 2) {
			p := g.Centre(c).Vec
			if g.Open(c) != (street.Dist(p) <= radius) || g.Open(c.On(3)) != yard.Contains(p) {
				t.Fatalf("seed %d: %v is painted wrongly", seed, c)
			}
		}
	}
}

func TestRowAgreesWithOpenAcrossTiles(t *testing.T) {
	g, _ := speckled(t, 1)
	for x := int32(-70); x < 150; x++ {
		row := g.Row(Cell{X: x})
		for bit := range int32(TileSize) {
			if row>>bit&1 != 0 != g.Open(Cell{X: x + bit}) {
				t.Fatalf("bit %d of the row at %d is wrong", bit, x)
			}
		}
	}
}

func TestRegionsAgreeWithAFloodFill(t *testing.T) {
	for seed := range uint64(18) {
		g, random := speckled(t, seed)
		cells := cellsOf(g, -1, 0)
		start := cells[random.IntN(len(cells))]
		g.Set(start, true)
		reached := map[Cell]bool{}
		for work := []Cell{start}; len(work) > 0; work = work[1:] {
			if c := work[0]; g.Open(c) && !reached[c] {
				reached[c] = true
				work = append(work, Cell{c.X - 1, c.Z, c.Level}, Cell{c.X + 1, c.Z, c.Level}, Cell{c.X, c.Z - 1, c.Level}, Cell{c.X, c.Z + 1, c.Level})
				for _, level := range g.Links(c) {
					work = append(work, c.On(level))
				}
			}
		}
		regions := g.FindRegions()
		for _, c := range cells {
			if regions.Connected(start, c) != reached[c] {
				t.Fatalf("seed %d: from %v to %v, the fill says %v", seed, start, c, reached[c])
			}
		}
	}
}

// nearestSquare measures from p to every cell of one kind, and to the ring outside the grid.
func nearestSquare(g *Grid, p geom.Pos, open bool) float64 {
	least, at := math.Inf(1), g.inCells(p.Vec)
	for z := -1.0; z <= float64(g.shape.Height); z++ {
		for x := -1.0; x <= float64(g.shape.Width); x++ {
			if g.Open(Cell{int32(x), int32(z), p.Level}) == open {
				least = min(least, at.Dist(geom.V(geom.Clamp(at.X, x, x+1), geom.Clamp(at.Z, z, z+1))))
			}
		}
	}
	return least * g.shape.CellSize
}

func TestClearanceAndNearestOpenAgreeWithMeasuringEveryCell(t *testing.T) {
	for seed := range uint64(18) {
		g, random := speckled(t, seed)
		for _, c := range cellsOf(g, 0) {
			g.Set(c.On(5), g.Open(c)) // a level without links
		}
		for range 15 {
			p, reach := anywhere(g, random).On(5), 40*random.Float64()*random.Float64()
			if got, want := g.Clearance(p, reach), min(nearestSquare(g, p, false), reach); math.Abs(got-want) > 1e-9 {
				t.Fatalf("seed %d: clearance at %v is %g, want %g", seed, p, got, want)
			}
			gap := nearestSquare(g, p, true)
			found, ok := g.NearestOpen(p, reach)
			if ok != (gap < reach) || ok && (!g.OpenAt(found) || found.Dist(p.Vec) > gap+g.shape.CellSize/math.Sqrt2+1e-9) {
				t.Fatalf("seed %d: nearest to %v within %g is %v, %v, but the gap is %g", seed, p, reach, found, ok, gap)
			}
		}
	}
}

// crosses reports whether a line passes through a cell's square.
func crosses(g *Grid, line geom.Segment, c Cell) bool {
	half := g.shape.CellSize / 2
	centre := g.Centre(c).Vec
	diagonals := [2]geom.Vec{geom.V(half, half), geom.V(half, -half)}
	return c == g.CellAt(line.A.On(c.Level)) || c == g.CellAt(line.B.On(c.Level)) || slices.ContainsFunc(diagonals[:], func(d geom.Vec) bool {
		_, ok := line.Crossing(geom.Segment{A: centre.Sub(d), B: centre.Add(d)})
		return ok
	})
}

func TestSightIsStoppedByJustTheCellsUnderTheLine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	g := blank(t, Options{Width: 140, Height: 80})
	var blocked []Cell
	for _, c := range cellsOf(g, 0) {
		g.Set(c, random.IntN(100) > 0)
		if !g.Open(c) {
			blocked = append(blocked, c)
		}
	}
	seen := 0
	for range 1000 {
		line := geom.Segment{A: anywhere(g, random), B: anywhere(g, random)}
		want := !slices.ContainsFunc(blocked, func(c Cell) bool { return crosses(g, line, c) })
		if g.Sees(line.A.On(0), line.B.On(0)) != want {
			t.Fatalf("sight along %v should be %v", line, want)
		}
		if want {
			seen++
		}
	}
	if seen < 100 || seen > 900 {
		t.Errorf("%d of 1000 lines are clear, which tests too little", seen)
	}
}

func TestSightDoesNotSlipPastACorner(t *testing.T) {
	g := blank(t, Options{Width: 2, Height: 2})
	g.PaintSegment(geom.Segment{}, 9, 0, true)
	if !g.SeesCell(Cell{}, Cell{X: 1, Z: 1}) {
		t.Error("an open diagonal is not seen along")
	}
	g.Set(Cell{X: 1}, false)
	if g.SeesCell(Cell{}, Cell{X: 1, Z: 1}) {
		t.Error("the line touches a blocked corner")
	}
}

// bridge is a street that goes up at x = 10 m and down at 30 m, over another at 20 m.
func bridge(t testing.TB) *Grid {
	g := blank(t, Options{Width: 80, Height: 40})
	strip := func(west, north, east, south float64, level geom.Level) {
		g.PaintPolygon(geom.Polygon{{geom.V(west, north), geom.V(west, south), geom.V(east, south), geom.V(east, north)}}, level, true)
	}
	strip(0, 8, 10.5, 12, 0)
	strip(10, 8, 30.5, 12, 1)
	strip(30, 8, 40, 12, 0)
	strip(18, 0, 22, 20, 0)
	for z := int32(16); z < 24; z++ {
		g.Link(Cell{X: 20, Z: z}, 1)
		g.Link(Cell{X: 60, Z: z}, 1)
	}
	return g
}

func TestABridgeJoinsItsEndsAndNotTheStreetBelow(t *testing.T) {
	g := bridge(t)
	west, deck, below, east := geom.V(2, 10).On(0), geom.V(20, 10).On(1), geom.V(20, 10).On(0), geom.V(38, 10).On(0)
	if !g.Sees(west, deck) || !g.Sees(west, east) || g.Sees(west, below) || g.Sees(deck, below) {
		t.Error("sight does not keep to the bridge")
	}
	if regions := g.FindRegions(); !regions.Connected(g.CellAt(west), g.CellAt(east)) || regions.Connected(g.CellAt(deck), g.CellAt(below)) {
		t.Error("regions do not keep to the bridge")
	}
	if got := g.Clearance(geom.V(9.9, 10).On(0), 5); got != 2 {
		t.Errorf("clearance at the foot of the bridge is %g m, want half the street", got)
	}
}

func TestQuestionsAllocateNothing(t *testing.T) {
	g := bridge(t)
	regions, a, b := g.FindRegions(), geom.V(9.9, 10).On(0), geom.V(38, 10).On(0)
	if n := testing.AllocsPerRun(5, func() {
		g.Sees(a, b)
		g.Clearance(a, 5)
		g.NearestOpen(geom.V(5, 1).On(0), 20)
		regions.Connected(g.CellAt(a), g.CellAt(b))
	}); n != 0 {
		t.Errorf("%g allocations", n)
	}
}
