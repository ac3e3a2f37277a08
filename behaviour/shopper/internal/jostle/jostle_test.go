package jostle

import (
	"testing"

	"pedal/navigation/geom"
	"pedal/world/market"
)

var east, west = geom.V(1, 0), geom.V(-1, 0)

// aisle runs along X, between z = 0 and a width.
func aisle(width float64) *Floor {
	wall := func(z float64) market.Solid {
		return market.Solid{Rect: market.Rect{Frame: market.Frame{At: geom.V(0, z), Forward: east}, Width: 1, Depth: 60}, Stuff: market.Furniture}
	}
	return New(&market.Market{Grounds: geom.Box{}.Grow(40), Solids: []market.Solid{wall(-0.5), wall(width + 0.5)}}, 8)
}

func cart(weight float64) Body { return Body{0.3, 1.05, Manner{Weight: weight}} }

// drive steps the floor with a wish for each of its first bodies, and fails on any overlap.
func drive(t *testing.T, f *Floor, seconds int, wishes ...geom.Vec) {
	t.Helper()
	for range 90 * seconds {
		for id, wish := range wishes {
			f.Wish(ID(id), wish, 3*f.Frame(ID(id)).Forward.Cross(wish))
		}
		f.Step(1.0 / 90)
		for id := range wishes {
			if !f.Fits(Body{Radius: f.bodies[id].radius - deepest - 1e-9, Length: 2 * f.bodies[id].halfDepth}, f.Frame(ID(id)), ID(id), none) {
				t.Fatalf("%d overlaps at %.2f", id, f.Frame(ID(id)).At)
			}
		}
	}
}

func TestOneHeavyBodyBacksUpAFileOfLightOnes(t *testing.T) {
	f := aisle(0.7)
	f.Put(0, cart(3), market.Frame{At: geom.V(0, 0.35), Forward: east})
	for id := ID(1); id <= 4; id++ {
		f.Put(id, cart(1), market.Frame{At: geom.V(2*float64(id), 0.35), Forward: west})
	}
	drive(t, f, 20, east, west, west, west, west)
	if f.Frame(0).At.X < 3 {
		t.Errorf("it got to %.1f", f.Frame(0).At)
	}
}

func TestThreeWedgedAbreastComeFree(t *testing.T) {
	f := aisle(1.8)
	for id, weight := range []float64{100, 1, 30} {
		f.Put(ID(id), cart(weight), market.Frame{At: geom.V(0, 0.3+0.6*float64(id)), Forward: east})
	}
	drive(t, f, 8, east, geom.Vec{}, geom.Vec{})
	if f.Frame(0).At.X < 3 {
		t.Errorf("it got to %.1f", f.Frame(0).At)
	}
}

func TestNothingMovesABodyOfNoWeight(t *testing.T) {
	f, parked := aisle(0.7), market.Frame{At: geom.V(3, 0.35), Forward: east}
	f.Put(0, cart(1000), market.Frame{At: geom.V(0, 0.35), Forward: east})
	f.Put(1, cart(0), parked)
	drive(t, f, 5, east, east)
	if f.Frame(1) != parked {
		t.Errorf("it is at %.2f", f.Frame(1).At)
	}
}

func TestTwoWhoMeetBothBearRight(t *testing.T) {
	f := aisle(3)
	f.Put(0, cart(1), market.Frame{At: geom.V(0, 1.5), Forward: east})
	f.Put(1, cart(1), market.Frame{At: geom.V(3.2, 1.5), Forward: west})
	for id, wish := range []geom.Vec{east, west} {
		if way := f.Steer(ID(id), wish, Sight, 0); wish.Cross(way) >= 0 {
			t.Errorf("%d steers %.2f", id, way)
		}
	}
}

func TestSlideFollowsAWallAndIsNeverPushed(t *testing.T) {
	f := aisle(2)
	f.Put(0, Body{Radius: 0.25}, market.Frame{At: geom.V(0, 0.3), Forward: east})
	f.Slide(0, geom.V(0.6, -0.4))
	if f.Frame(0).At.Dist(geom.V(0.6, 0.25)) > 0.001 {
		t.Errorf("it slid to %.3f", f.Frame(0).At)
	}
	at := f.Frame(0).At
	f.Put(1, Body{Radius: 0.25}, market.Frame{At: at.Add(geom.V(0.51, 0)), Forward: east})
	f.Slide(0, at)
	if f.Frame(0).At != at {
		t.Errorf("a neighbour moved it to %.3f", f.Frame(0).At)
	}
}
