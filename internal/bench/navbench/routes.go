package navbench

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"runtime"

	"pedal/internal/towns"
	"pedal/navigation/geom"
	"pedal/navigation/search"
	"pedal/world/town"
)

// RoutesOptions ask for random routes of one length in a town.
type RoutesOptions struct {
	Town   string
	Search search.Options
	Routes int     // above 0
	Length float64 // metres, above 0
	Seed   uint64
}

// RoutesResult is how a search did on a town's own grid.
type RoutesResult struct {
	SearchResult
	Cells     int     `json:"cells"`
	OpenCells int     `json:"open_cells"`
	LengthM   float64 `json:"length_m"` // the routes' mean
	// AllocatedMB is all that preparation took, garbage too, so it bounds the peak.
	AllocatedMB float64 `json:"prepare_allocated_mb"`
}

const (
	routeLengthSlack = 0.1 // of the length asked for, either way
	triesPerRoute    = 20_000
)

// Routes prepares a search on a town afresh, and times seeded routes.
func Routes(ctx context.Context, o RoutesOptions) (*RoutesResult, error) {
	t, err := towns.Open(context.Background(), o.Town)
	if err != nil {
		return nil, err
	}
	routes, err := pickBenchRoutes(ctx, t, o)
	if err != nil {
		return nil, err
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	tally, err := prepareTally(t.Grid, namedSearch{string(cmp.Or(o.Search.Algorithm, search.Default)), o.Search})
	if err != nil {
		return nil, err
	}
	runtime.ReadMemStats(&after)
	shape := t.Grid.Shape()
	bench := &RoutesResult{Cells: shape.Width * shape.Height, OpenCells: t.Grid.OpenCells(), AllocatedMB: float64(after.TotalAlloc-before.TotalAlloc) / 1e6}
	for _, ends := range routes {
		if ctx.Err() != nil {
			return nil, errBenchStopped
		}
		path, took, err := search.Measure(tally.searcher, ends[0], ends[1])
		if err != nil {
			return nil, err
		}
		tally.add(took)
		bench.LengthM += path.Length * shape.CellSize / float64(len(routes))
	}
	bench.SearchResult = tally.total()
	runtime.KeepAlive(t) // or freeing it would lower the search's measured memory
	return bench, nil
}

// pickBenchRoutes draws pairs of street points until enough are the right way apart.
func pickBenchRoutes(ctx context.Context, t *town.Town, o RoutesOptions) ([][2]geom.Pos, error) {
	judge, err := search.New(t.Grid, search.Options{Table: t.SearchTable()})
	if err != nil {
		return nil, err
	}
	random, edges := rand.New(rand.NewPCG(o.Seed, 0)), t.Network.Edges
	point := func() geom.Pos {
		edge := edges[random.IntN(len(edges))]
		return t.Network.Nodes[edge.From].On(edge.Level)
	}
	var routes [][2]geom.Pos
	for tries := 0; len(routes) < o.Routes; tries++ {
		if ctx.Err() != nil {
			return nil, errBenchStopped
		}
		if len(edges) == 0 || tries > triesPerRoute*(len(routes)+1) {
			return nil, fmt.Errorf("the town has too few routes of about %g m: ask for another length", o.Length)
		}
		from, to := point(), point()
		if from.Dist(to.Vec) > o.Length*(1+routeLengthSlack) {
			continue
		}
		if path, err := judge.Find(from, to); err == nil && math.Abs(path.Length*t.Grid.Shape().CellSize/o.Length-1) <= routeLengthSlack {
			routes = append(routes, [2]geom.Pos{from, to})
		}
	}
	return routes, nil
}

// WriteText prints the figures.
func (b *RoutesResult) WriteText(w io.Writer) {
	fmt.Fprintf(w, "%.1f million cells, %.1f million open; routes of %.0f m on average\n", float64(b.Cells)/1e6, float64(b.OpenCells)/1e6, b.LengthM)
	b.SearchResult.WriteText(w)
	fmt.Fprintf(w, "preparation allocated %.0f MB in all\n", b.AllocatedMB)
}
