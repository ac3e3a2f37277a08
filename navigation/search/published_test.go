package search

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/internal/testenv"
	"pedal/navigation/grid"
	"pedal/navigation/movingai"
)

func readPublished(file string) (*grid.Grid, []movingai.Query) {
	g := must(movingai.ReadMap(bytes.NewReader(must(os.ReadFile(file)))))
	return g, must(movingai.ReadScenario(bytes.NewReader(must(os.ReadFile(file+".scen"))), g))
}

// Each search takes every so many queries, and with PEDAL_LONG all of them.
func TestPublishedLengths(t *testing.T) {
	for _, file := range testenv.Data(t, "movingai/*.map") {
		g, queries := readPublished(file)
		for a, stride := range map[Algorithm]int{Hierarchy: 3, JPSPlus: 20, AStar: 400, Dijkstra: 5000} {
			if a == Hierarchy && strings.Contains(file, "random") && !testenv.Long() {
				continue // noise takes seconds to prepare
			}
			stride = testenv.Runs(stride, 1)
			s := must(New(g, Options{Algorithm: a}))
			for i := len(queries) - 1; i >= 0; i -= stride {
				q := queries[i]
				path := must(s.Find(q.Start, q.Goal))
				if err := checkPath(g, a, path, g.CellAt(q.Start), g.CellAt(q.Goal)); err != nil || math.Abs(path.Length-q.Length) > max(0.001, q.Rounding) {
					t.Fatalf("%s on %s, line %d: length %g against %g, error %v", a, file, q.Line, path.Length, q.Length, err)
				}
			}
		}
	}
}

func BenchmarkFind(b *testing.B) {
	for _, file := range testenv.Data(b, "movingai/*.map") {
		for _, a := range Algorithms() {
			b.Run(filepath.Base(file)+"/"+string(a), func(b *testing.B) {
				g, queries := readPublished(file)
				s, expanded := must(New(g, Options{Algorithm: a})), 0
				for i := 0; b.Loop(); i++ {
					const stride = 7919 // scenarios run from short to long
					q := queries[i*stride%len(queries)]
					must(s.Find(q.Start, q.Goal))
					expanded += s.Stats().Expanded
				}
				b.ReportMetric(float64(expanded)/float64(b.N), "expanded/op")
			})
		}
	}
}

func BenchmarkPrepare(b *testing.B) {
	for _, file := range testenv.Data(b, "movingai/*.map") {
		b.Run(filepath.Base(file), func(b *testing.B) {
			g, _ := readPublished(file)
			var t *Table
			for b.Loop() {
				t = Prepare(g)
			}
			b.ReportMetric(float64(len(t.vertexOf)), "corners")
			b.ReportMetric(float64(len(t.arcs)), "arcs")
		})
	}
}
