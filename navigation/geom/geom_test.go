package geom

import (
	"math"
	"testing"
)

func near(a, b Vec) bool { return a.Dist(b) < 1e-12 }

func TestHeadingsStartNorthAndTurnLeft(t *testing.T) {
	north, west := V(0, -1), V(-1, 0)
	if !near(Forward(0), north) || !near(Forward(90*Degree), west) || north.Left() != west || north.Cross(west) != 1 {
		t.Error("west is not to the left of north")
	}
	for heading := -9.0; heading < 9; heading += 0.7 {
		if turned := north.Rotate(heading); !near(turned, Forward(heading)) || math.Abs(turned.Heading()-Wrap(heading)) > 1e-12 {
			t.Errorf("north turned by %g is %v", heading, turned)
		}
	}
}

func TestSegmentsEndAtTheirEnds(t *testing.T) {
	s := Segment{V(0, 0), V(4, 0)}
	if at, along := s.Nearest(V(1, 3)); at != V(1, 0) || along != 0.25 || s.Dist(V(7, 4)) != 5 || (Segment{}).Dist(V(3, 4)) != 5 {
		t.Errorf("nearest is %v, %g along", at, along)
	}
	if at, ok := s.Crossing(Segment{V(0, -1), V(2, 1)}); !ok || at != V(1, 0) {
		t.Errorf("the crossing is %v, %v", at, ok)
	}
	for _, other := range []Segment{{V(5, -1), V(5, 1)}, {V(1, 1), V(1, 2)}, s} {
		if _, ok := s.Crossing(other); ok {
			t.Errorf("%v crosses", other)
		}
	}
}

func TestAHoleRunsClockwiseAndIsOutside(t *testing.T) {
	yard := Polygon{{V(0, 0), V(0, 3), V(3, 3), V(3, 0)}, {V(1, 1), V(2, 1), V(2, 2), V(1, 2)}}
	if yard[0].Area() != 9 || yard[1].Area() != -1 {
		t.Errorf("the areas are %g and %g", yard[0].Area(), yard[1].Area())
	}
	if !yard.Contains(V(0.5, 1)) || yard.Contains(V(1.5, 1.5)) || yard.Contains(V(-1, 1)) {
		t.Error("inside and outside are confused")
	}
}
