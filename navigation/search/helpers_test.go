package search

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// drawn makes a grid of 1 m cells from rows in which a dot is open.
func drawn(picture string) *grid.Grid {
	rows := strings.Fields(picture)
	g := must(grid.New(grid.Options{Width: len(rows[0]), Height: len(rows), CellSize: 1}))
	for z, row := range rows {
		for x, ground := range row {
			g.Set(grid.Cell{X: int32(x), Z: int32(z)}, ground == '.')
		}
	}
	return g
}

func at(x, z float64) geom.Pos { return geom.V(x+0.5, z+0.5).On(0) }

// randomWorld mixes noise, open ground, slanting streets and linked levels.
func randomWorld(seed uint64, width, height int) (*grid.Grid, []grid.Cell) {
	random := rand.New(rand.NewPCG(seed, 1))
	g := must(grid.New(grid.Options{Width: width, Height: height, CellSize: 1}))
	point := func() geom.Vec { return geom.V(random.Float64()*float64(width), random.Float64()*float64(height)) }
	levels := geom.Level(1 + random.IntN(3))
	for level := range levels {
		ground := random.IntN(2) == 0
		g.PaintSegment(geom.Segment{}, float64(width+height), level, ground)
		for range 2 + random.IntN(12) {
			a := point()
			g.PaintSegment(geom.Segment{A: a, B: a.Lerp(point(), random.Float64())}, 0.5+4*random.Float64(), level, !ground)
		}
		for range int(float64(width*height) * []float64{0, 0.002, 0.05, 0.4}[random.IntN(4)]) {
			g.Set(g.CellAt(point().On(level)), false)
		}
	}
	for range 6 * (int(levels) - 1) {
		c, other, d := g.CellAt(point().On(geom.Level(random.IntN(int(levels))))), geom.Level(random.IntN(int(levels))), direction(random.IntN(8))
		for step := range 1 + random.Int32N(10) {
			g.Link(d.from(c, step), other)
		}
	}
	var open []grid.Cell
	for level := range levels {
		for i := range width * height {
			if c := (grid.Cell{X: int32(i % width), Z: int32(i / width), Level: level}); g.Open(c) {
				open = append(open, c)
			}
		}
	}
	return g, open
}

// referenceLengths is Dijkstra's answer by plain relaxation, sharing no code
// with the searches.
func referenceLengths(g *grid.Grid, start grid.Cell) map[grid.Cell]float64 {
	lengths := map[grid.Cell]float64{start: 0}
	for work := []grid.Cell{start}; len(work) > 0; work = work[1:] {
		c := work[0]
		relax := func(next grid.Cell) {
			if step, ok := stepLength(g, c, next); ok {
				if old, seen := lengths[next]; !seen || lengths[c]+step < old-1e-9 {
					lengths[next], work = lengths[c]+step, append(work, next)
				}
			}
		}
		for i := range int32(9) {
			relax(grid.Cell{X: c.X + i%3 - 1, Z: c.Z + i/3 - 1, Level: c.Level})
		}
		for _, level := range g.Links(c) {
			relax(c.On(level))
		}
	}
	return lengths
}

func stepLength(g *grid.Grid, a, b grid.Cell) (float64, bool) {
	if a.Level != b.Level {
		return 0, g.Open(b) && a.On(b.Level) == b && slices.Contains(g.Links(a), b.Level)
	}
	length := math.Hypot(float64(a.X-b.X), float64(a.Z-b.Z))
	return length, a != b && length < 1.5 && g.Open(b) && g.Open(grid.Cell{X: a.X, Z: b.Z, Level: a.Level}) && g.Open(grid.Cell{X: b.X, Z: a.Z, Level: a.Level})
}

// checkPath holds a path to legal moves, its ends and its stated length.
func checkPath(g *grid.Grid, a Algorithm, path Path, start, goal grid.Cell) error {
	if path.Cells[0] != start || path.Cells[len(path.Cells)-1] != goal {
		return fmt.Errorf("runs from %v to %v", path.Cells[0], path.Cells[len(path.Cells)-1])
	}
	length, line := 0.0, path.AppendLine(nil, g)
	for i, c := range path.Cells[1:] {
		step, ok := stepLength(g, path.Cells[i], c)
		if a == Theta {
			step, ok = cellsBetween(path.Cells[i], c), g.Sees(g.Centre(path.Cells[i]), g.Centre(c))
		}
		if a == Corridor {
			step, ok = line[i].Dist(line[i+1].Vec)/g.Shape().CellSize, g.Sees(line[i], line[i+1])
		}
		if !ok {
			return fmt.Errorf("steps from %v to %v", path.Cells[i], c)
		}
		length += step
	}
	if math.Abs(length-path.Length) > 1e-6 {
		return fmt.Errorf("is %g long but says %g", length, path.Length)
	}
	return nil
}

// variants are the options of every search.
var variants = []Options{
	{Algorithm: Dijkstra},
	{Algorithm: AStar, Heuristic: Octile}, {Algorithm: AStar, Heuristic: Euclidean}, {Algorithm: AStar, Heuristic: Zero},
	{Algorithm: TOBS}, {Algorithm: Theta}, {Algorithm: JPSPlus}, {Algorithm: Corridor}, {Algorithm: Hierarchy},
}

func eachVariant(t *testing.T, test func(*testing.T, Options)) {
	for _, options := range variants {
		t.Run(string(options.Algorithm), func(t *testing.T) { test(t, options) })
	}
}
