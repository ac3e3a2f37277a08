package footway

import (
	"math"
	"math/rand/v2"
	"testing"

	"pedal/behaviour/crowd"
	"pedal/internal/testenv/sketch"
	"pedal/navigation/geom"
	"pedal/world/town/scenery/furniture"
	"pedal/world/town/scenery/site"
)

// The test town is one street along the x axis, with a pavement on each side.
const kerb, pavement = 3.5, 4.5 // metres from its centre line

var zebra = furniture.Crossing{Segment: geom.Segment{A: geom.V(0, -kerb), B: geom.V(0, kerb)}, Marked: true}

func street(t *testing.T, layout furniture.Layout) *Map {
	town := sketch.Draw(t, sketch.Tagged("highway=residential width=7 sidewalk=both", -60, 0, 60, 0))
	return New(site.New(town.Town), &layout)
}

func spotNear(t *testing.T, m *Map, x, z float64) SpotID {
	t.Helper()
	id := m.Nearest(geom.V(x, z).On(0), 3)
	if id == None {
		t.Fatalf("there is no spot near %v, %v", x, z)
	}
	return id
}

func TestSpotsLieOnThePavementsAndLinksGoRoundFurniture(t *testing.T) {
	tree := geom.V(10, pavement)
	m := street(t, furniture.Layout{Trees: []furniture.Item{{At: tree}}})
	for _, spot := range m.Spots {
		if math.Abs(spot.Z) < kerb {
			t.Errorf("a spot lies in the road, at %v", spot.Vec)
		}
	}
	goal := spotNear(t, m, 25, pavement)
	spots := m.NewPlanner().Towards(spotNear(t, m, -5, pavement), goal).Spots
	if spots[len(spots)-1] != goal {
		t.Fatalf("the walk ends at %v", m.Spots[spots[len(spots)-1]].Vec)
	}
	for i := 1; i < len(spots); i++ {
		if step := (geom.Segment{A: m.Spots[spots[i-1]].Vec, B: m.Spots[spots[i]].Vec}); step.Dist(tree) < crowd.BodyRadius {
			t.Errorf("the step %v runs into the tree", step)
		}
	}
}

func TestTheRoadIsCrossedOnlyAtACrossing(t *testing.T) {
	for _, crossings := range [][]furniture.Crossing{nil, {zebra}} {
		m := street(t, furniture.Layout{Crossings: crossings})
		goal := spotNear(t, m, 15, -pavement)
		spots := m.NewPlanner().Towards(spotNear(t, m, 15, pavement), goal).Spots
		if arrived := spots[len(spots)-1] == goal; arrived != (crossings != nil) {
			t.Errorf("with %d crossings, arrived: %v", len(crossings), arrived)
		}
		for i := 1; i < len(spots); i++ {
			if a, b := m.Spots[spots[i-1]], m.Spots[spots[i]]; a.Z*b.Z < 0 && max(math.Abs(a.X), math.Abs(b.X)) > 1 {
				t.Errorf("it crosses from %v to %v", a.Vec, b.Vec)
			}
		}
	}
}

func TestAStrollFollowsItsBearingAndStopsAtTheKerb(t *testing.T) {
	m := street(t, furniture.Layout{Crossings: []furniture.Crossing{zebra}})
	planner, random, from := m.NewPlanner(), rand.New(rand.NewPCG(1, 2)), spotNear(t, m, -3, pavement)
	end := func(leg Leg) geom.Vec { return m.Spots[leg.Spots[len(leg.Spots)-1]].Vec }
	for _, east := range []float64{1, -1} {
		if leg := planner.Wander(Stroll{from, geom.V(east, 0), None}, random); leg.Crossing == None && end(leg).X*east < 25 {
			t.Errorf("heading %v east, it ends at %v", east, end(leg))
		}
	}
	for shunned, want := range map[int32]bool{None: true, 0: false, Any: false} {
		crossed := false
		for range 20 {
			leg := planner.Wander(Stroll{from, geom.V(0, -1), shunned}, random)
			if end(leg).Z < kerb || leg.Crossing != None && m.Spots[leg.Beyond].Z > -kerb {
				t.Fatalf("the leg %+v ends at %v", leg, end(leg))
			}
			crossed = crossed || leg.Crossing != None
		}
		if crossed != want {
			t.Errorf("shunning crossing %d, crossed: %v", shunned, crossed)
		}
	}
}

func TestABenchOffersItsSeatsFromOneSpot(t *testing.T) {
	bench := furniture.Item{At: geom.V(0, pavement+2), Heading: geom.V(0, -1).Heading()}
	m := street(t, furniture.Layout{Benches: []furniture.Item{bench}})
	offers := 0
	for _, spot := range m.Spots {
		if spot.Bench != None {
			offers++
		}
	}
	if offers != 1 || len(m.Seats) != SeatsPerBench || m.Fits(bench.At.On(0)) {
		t.Fatalf("%d spots offer %d seats; a body fits in the bench: %v", offers, len(m.Seats), m.Fits(bench.At.On(0)))
	}
	for _, seat := range m.Seats {
		if seat.Location.Dist(bench.At) > 1 || seat.Access.Z >= bench.At.Z || !m.Fits(seat.Access) {
			t.Errorf("got %+v", seat)
		}
	}
}

func TestPlanningAllocatesNothing(t *testing.T) {
	m := street(t, furniture.Layout{Crossings: []furniture.Crossing{zebra}})
	planner, random := m.NewPlanner(), rand.New(rand.NewPCG(1, 2))
	from, goal := spotNear(t, m, -50, pavement), spotNear(t, m, 50, -pavement)
	allocations := testing.AllocsPerRun(3, func() {
		planner.Towards(from, goal)
		planner.Wander(Stroll{from, geom.V(1, 0), None}, random)
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
