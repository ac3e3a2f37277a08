package plot

import (
	"bytes"
	"image/color"
	"image/png"
	"math"
	"slices"
	"testing"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

func crossing(t *testing.T) *grid.Grid {
	g, err := grid.New(grid.Options{Origin: geom.V(-50, -50), Width: 200, Height: 200})
	if err != nil {
		t.Fatal(err)
	}
	g.PaintSegment(geom.Segment{A: geom.V(-50, 0), B: geom.V(50, 0)}, 5, 0, true)
	g.PaintSegment(geom.Segment{A: geom.V(20, -30), B: geom.V(20, 30)}, 3, 1, true)
	g.PaintSegment(geom.Segment{A: geom.V(-20, -30), B: geom.V(-20, 30)}, 3, -1, true)
	return g
}

func TestEachThingIsDrawnInItsPlaceAndColour(t *testing.T) {
	g := crossing(t)
	p := New(g, Options{Side: 400})
	p.Cells(slices.Values([]grid.Cell{g.CellAt(geom.V(40, -3).On(0))}), visited)
	p.Path([]geom.Pos{geom.V(-1e9, 2).On(0), geom.V(10, 2).On(0), geom.V(math.NaN(), 0).On(0)}, Route)
	p.Marker(geom.V(0, -30).On(0), Goal, "Café")
	p.Title("Title")
	p.Credit("© Credit")
	p.ScaleBar()
	var file bytes.Buffer
	if err := p.WritePNG(&file); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[geom.Vec]color.RGBA{
		geom.V(0, -2): ground, geom.V(0, 20): blocked, geom.V(20, 0): bridge, geom.V(-20, 20): underpass,
		geom.V(40, -3): visited, geom.V(-40, 2): Route, geom.V(0, -30): Goal,
	} {
		if got := picture.At(int(4*(at.X+50)), int(4*(at.Z+50))).(color.RGBA); !alike(got, want) {
			t.Errorf("at %v: got %v, want %v", at, got, want)
		}
	}
}

func TestOddWindowsStillGiveAPicture(t *testing.T) {
	one := geom.V(3, 3).On(0)
	for _, points := range [][]geom.Pos{nil, {one}, {one, geom.V(3, 5000).On(0)}} {
		size := New(crossing(t), Options{Window: Around(points), Side: 100}).image.Rect.Size()
		if max(size.X, size.Y) != 100 || min(size.X, size.Y) < 50 {
			t.Errorf("around %v: %v", points, size)
		}
	}
}
