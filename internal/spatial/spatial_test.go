package spatial

import (
	"slices"
	"testing"

	"pedal/navigation/geom"
)

func TestIndexListsEachThingOnceRowByRow(t *testing.T) {
	var x Index
	x.AddBox(0, geom.BoxOf(geom.V(-5, 40)))
	x.AddSegment(1, geom.Segment{A: geom.V(-500, -500), B: geom.V(500, 500)})
	x.AddBox(2, geom.BoxOf(geom.V(40, -40)))
	if got := x.Around(geom.V(0, 0), 50); !slices.Equal(got, []int{1, 2, 0}) {
		t.Errorf("round the origin: %v", got)
	}
	if got := x.Around(geom.V(-400, 400), 50); len(got) > 0 {
		t.Errorf("far from the diagonal, but in its box: %v", got)
	}
}

func TestAddAroundReachesOneCellEachWay(t *testing.T) {
	const grid = Grid(4)
	h := Hash[string]{}
	h.AddAround("post", grid.At(geom.V(-0.1, 0)))
	for p, want := range map[geom.Vec]int{{X: -8, Z: -4}: 1, {X: 3.9, Z: 7.9}: 1, {X: 4}: 0, {X: -8.1}: 0} {
		if got := len(h[grid.At(p)]); got != want {
			t.Errorf("at %v: %d things, want %d", p, got, want)
		}
	}
}
