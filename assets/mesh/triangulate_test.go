package mesh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func ringArea(ring []Point) float64 {
	twice := 0.0
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		twice += a.Z*b.X - a.X*b.Z
	}
	return twice / 2
}

// covered is the area of the triangles, all of which must face up.
func covered(t *testing.T, rings [][]Point) float64 {
	t.Helper()
	points, sum := slices.Concat(rings...), 0.0
	for c := range slices.Chunk(Triangulate(rings), 3) {
		area := ringArea([]Point{points[c[0]], points[c[1]], points[c[2]]})
		if area < -1e-9 {
			t.Fatalf("triangle %v faces down", c)
		}
		sum += area
	}
	return sum
}

func square(x, z, side float64) []Point {
	return []Point{{x, z}, {x + side, z}, {x + side, z + side}, {x, z + side}}
}

func star(random *rand.Rand, x, z, radius float64, points int) []Point {
	ring := make([]Point, points)
	for i := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(points))
		r := radius * (0.6 + 0.4*random.Float64())
		ring[i] = Point{x + r*cos, z + r*sin}
	}
	return ring
}

func TestTriangulateAwkwardPolygons(t *testing.T) {
	for name, c := range map[string]struct {
		rings [][]Point
		area  float64
	}{
		"nothing":            {nil, 0},
		"a line":             {[][]Point{{{0, 0}, {1, 1}, {2, 2}}}, 0},
		"repeated points":    {[][]Point{{{0, 0}, {0, 0}, {2, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}}}, 16},
		"a spike":            {[][]Point{{{0, 0}, {4, 0}, {9, 0}, {4, 0}, {4, 4}, {0, 4}}}, 16},
		"not a number":       {[][]Point{{{0, 0}, {4, 0}, {math.NaN(), 1}, {4, 4}, {0, 4}}}, 16},
		"hole outside":       {[][]Point{square(0, 0, 4), square(6, 1, 1)}, 16},
		"hole on a corner":   {[][]Point{square(0, 0, 4), {{4, 4}, {2, 3}, {3, 2}}}, 14.5},
		"hole on a side":     {[][]Point{square(0, 0, 4), {{4, 2}, {2, 3}, {2, 1}}}, 14},
		"holes that touch":   {[][]Point{square(0, 0, 4), square(1, 1, 1), square(2, 2, 1)}, 14},
		"holes side by side": {[][]Point{square(0, 0, 4), square(1, 1, 1), square(2, 1, 1)}, 14},
	} {
		if got := covered(t, c.rings); math.Abs(got-c.area) > 1e-9 {
			t.Errorf("%s: covers %g, want %g", name, got, c.area)
		}
	}
}

func TestTriangulateCoversPolygonsWithHoles(t *testing.T) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 0))
		rings := [][]Point{star(random, 0, 0, 100, 12+random.IntN(200))}
		want := math.Abs(ringArea(rings[0]))
		for cell := range 36 {
			x, z := float64(cell%6*10-25), float64(cell/6*10-25)
			hole := star(random, x, z, 4, 3+random.IntN(9))
			if seed%2 == 0 {
				hole = square(x, z, 5) // in rows, so that rays meet corners
			}
			if random.IntN(2) == 0 {
				rings, want = append(rings, hole), want-math.Abs(ringArea(hole))
			}
		}
		if got := covered(t, rings); math.Abs(got-want) > 1e-6 {
			t.Fatalf("seed %d: covers %g, want %g", seed, got, want)
		}
	}
}

func TestTriangulateEndsOnScribbles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 3000 {
		rings := make([][]Point, 1+random.IntN(3))
		for i := range rings {
			for range random.IntN(12) {
				rings[i] = append(rings[i], Point{float64(random.IntN(5)), float64(random.IntN(5))})
			}
		}
		covered(t, rings)
	}
}

func BenchmarkTriangulate5000(b *testing.B) {
	rings := [][]Point{star(rand.New(rand.NewPCG(1, 0)), 0, 0, 100, 5000)}
	for b.Loop() {
		Triangulate(rings)
	}
}
