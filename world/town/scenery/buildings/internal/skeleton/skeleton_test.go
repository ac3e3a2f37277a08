package skeleton

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pedal/navigation/geom"
)

// ring takes pairs of metres east and north.
func ring(numbers ...float64) (r geom.Ring) {
	for pair := range slices.Chunk(numbers, 2) {
		r = append(r, geom.V(pair[0], -pair[1]))
	}
	return r
}

func TestOutlinesFullOfTies(t *testing.T) {
	box := ring(0, 0, 10, 0, 10, 6, 0, 6)
	yard := geom.Polygon{ring(0, 0, 20, 0, 20, 20, 0, 20), ring(6, 6, 6, 14, 14, 14, 14, 6)}
	for name, c := range map[string]struct {
		outline     geom.Polygon
		gables      []bool
		limit, rise float64
		flats       int
	}{
		"square":        {geom.Polygon{ring(0, 0, 8, 0, 8, 8, 0, 8)}, nil, 99, 4, 0},
		"ridge across":  {geom.Polygon{box}, []bool{true, false, true, false}, 99, 5, 0},
		"semi-detached": {geom.Polygon{box}, []bool{false, true, false, false}, 99, 3, 0},
		"cross":         {geom.Polygon{ring(4, 0, 8, 0, 8, 4, 12, 4, 12, 8, 8, 8, 8, 12, 4, 12, 4, 8, 0, 8, 0, 4, 4, 4)}, nil, 99, 2, 0},
		"courtyard":     {yard, nil, 99, 3, 0},
		"mansard":       {yard, nil, 1, 1, 1},
	} {
		roof, ok := Raise(c.outline, c.gables, c.limit)
		if !ok || math.Abs(roof.Rise-c.rise) > 0.01 || len(roof.Flats) != c.flats {
			t.Errorf("%s: built %v, rise %.3f, %d flats", name, ok, roof.Rise, len(roof.Flats))
		}
	}
}

// Stepped outlines on a whole-metre grid are the worst case for ties.
func TestEveryFaceLiesInItsOwnPlane(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		steps := 2 + random.IntN(8)
		outline := ring(0, 0, float64(2*steps), 0)
		for x := steps; x > 0; x-- {
			y := float64(2 + 2*random.IntN(4))
			if last := outline[len(outline)-1]; last.Z == -y {
				outline[len(outline)-1].X -= 2
			} else {
				outline = append(outline, ring(float64(2*x), y, float64(2*x-2), y)...)
			}
		}
		roof, ok := Raise(geom.Polygon{outline}, nil, 99)
		if !ok {
			t.Fatalf("no roof on %v", outline)
		}
		for _, face := range roof.Faces {
			inward := face[1].Sub(face[0].Vec).Unit().Left()
			for _, p := range face {
				if in := p.Sub(face[0].Vec).Dot(inward); math.Abs(in-p.Rise) > 0.02 {
					t.Fatalf("%v is %.3f m in on %v", p, in, outline)
				}
			}
		}
	}
}

func TestAnOutlineThatCrossesItselfFails(t *testing.T) {
	if _, ok := Raise(geom.Polygon{ring(0, 0, 10, 8, 10, 0, 0, 6)}, nil, 99); ok {
		t.Error("a bow tie has a roof")
	}
}
