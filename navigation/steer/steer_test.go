package steer

import (
	"math"
	"slices"
	"testing"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

const tick = 1.0 / 90

func at(x, z float64) geom.Pos { return geom.V(x, z).On(0) }

// hairpin is a way 2 m wide that goes east, turns, and comes back beside itself.
func hairpin() (*grid.Grid, []geom.Pos) {
	g, _ := grid.New(grid.Options{Width: 60, Height: 20})
	corners := []geom.Pos{at(2, 2), at(25, 2), at(25, 4.5), at(2, 4.5)}
	var path []geom.Pos
	for i, to := range corners[1:] {
		g.PaintSegment(geom.Segment{A: corners[i].Vec, B: to.Vec}, 1, 0, true)
		for along := 0.0; along < to.Dist(corners[i].Vec); along += 0.5 {
			path = append(path, corners[i].Lerp(to.Vec, along/to.Dist(corners[i].Vec)).On(0))
		}
	}
	return g, append(path, corners[3])
}

func TestArriveStopsOnItsTargetWithoutPassingIt(t *testing.T) {
	p, speed := geom.Vec{}, 5.0
	for range 900 {
		v := Arrive(p, geom.V(20, 0), 5, 2)
		if p = p.Add(v.Scale(tick)); p.X > 20 || speed-v.X > 4.2*tick {
			t.Fatalf("at %v the speed went from %.2f to %.2f", p, speed, v.X)
		}
		speed = v.X
	}
	if p.X < 19.999 {
		t.Errorf("stopped at %v", p)
	}
}

func TestSmoothKeepsTheBodyOffCorners(t *testing.T) {
	g, path := hairpin()
	smooth := Smooth(g, slices.Clone(path), 0.4)
	if len(smooth) > 5 || smooth[0] != path[0] || smooth[len(smooth)-1] != path[len(path)-1] {
		t.Errorf("smoothed to %v", smooth)
	}
	for i, to := range smooth[1:] {
		for along := 0.0; along < 1; along += 0.005 {
			if p := smooth[i].Lerp(to.Vec, along).On(0); g.Clearance(p, 1) < 0.39 {
				t.Fatalf("%v is %.2f m from a wall", p, g.Clearance(p, 1))
			}
		}
	}
}

func TestFollowerGoesRoundAHairpinAndAllocatesNothing(t *testing.T) {
	g, path := hairpin()
	f := Follower{Sight: g, Radius: 0.3, Speed: 1.3, LookAhead: 4}
	allocations := testing.AllocsPerRun(1, func() {
		f.Follow(path)
		p := path[0].Vec
		for range 45 * 90 {
			if p = p.Add(f.Wish(p).Scale(tick)); g.Clearance(p.On(0), 1) < 0.25 || f.Lost() {
				t.Fatalf("too near a wall, or lost, at %v", p)
			}
		}
		if p.Dist(geom.V(2, 4.5)) > 0.01 || f.Remaining() > 0.01 {
			t.Errorf("ended at %v with %.2f m to go", p, f.Remaining())
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
	f.Follow(path)
	f.Wish(geom.V(10, 4.5))
	if !f.Lost() {
		t.Error("a body behind the wall is not lost")
	}
}

func TestFollowerChangesLevelAtTheLink(t *testing.T) {
	f := Follower{Speed: 1}
	f.Follow([]geom.Pos{at(0, 0), at(5, 0), geom.V(5, 0).On(1), geom.V(10, 0).On(1)})
	var p geom.Vec
	for range 12 * 90 {
		if p = p.Add(f.Wish(p).Scale(tick)); p.X < 4 && f.Level() != 0 || p.X > 5 && f.Level() != 1 {
			t.Fatalf("on level %d at %v", f.Level(), p)
		}
	}
	if p.X < 9.99 {
		t.Errorf("ended at %v", p)
	}
	f.Follow(nil)
	if f.Wish(p) != (geom.Vec{}) || f.Wish(geom.V(math.NaN(), 0)) != (geom.Vec{}) {
		t.Error("moves with no path")
	}
}

func TestSwerveOverridesOnlyNearAWall(t *testing.T) {
	g, _ := hairpin()
	along, askew := geom.V(2, 0), geom.V(2, 1)
	if got := ByPriority(Swerve(g, at(10, 2), along, 0.3, 3), along); got != along {
		t.Errorf("a clear way became %v", got)
	}
	got := ByPriority(Swerve(g, at(10, 2), askew, 0.3, 3), askew)
	if got.Z < 0 || got.Z > 0.5 || math.Abs(got.Len()-askew.Len()) > 1e-9 {
		t.Errorf("a way into the wall became %v", got)
	}
}
