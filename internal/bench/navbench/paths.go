package navbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"runtime"
	"slices"
	"time"

	"pedal/navigation/grid"
	"pedal/navigation/movingai"
	"pedal/navigation/search"
)

// PathsOptions name a Moving AI benchmark and what to do with it.
type PathsOptions struct {
	Map, Scenario string
	Search        search.Options
	Sample        int    // queries to run, evenly spread; 0 is all, or comparedQueries in a comparison
	CSV           string // if set, every search is compared in this file
	PNG           string // if set, a query is drawn here: by every search, if they are compared
	Query         int    // the one to draw, from 1; 0 is the last
}

// PathsResult is how one search did on a scenario.
type PathsResult struct {
	SearchResult
	// Lengths are in cells, one for each query, and null where no path exists.
	Lengths    []*float64       `json:"lengths"`
	Comparison []ComparedSearch `json:"comparison,omitempty"`
}

// SearchResult is the cost of a search over many queries, full paths included.
type SearchResult struct {
	Algorithm    string  `json:"algorithm"`
	Queries      int     `json:"queries"`
	Unreachable  int     `json:"unreachable"`
	Published    int     `json:"published_length,omitempty"` // queries that gave the scenario's length
	PrepareMS    float64 `json:"prepare_ms"`
	MemoryMB     float64 `json:"memory_mb"` // kept by the search, beyond the grid
	MeanUS       float64 `json:"mean_us"`
	P50US        float64 `json:"p50_us"`
	P99US        float64 `json:"p99_us"`
	ExpandedMean float64 `json:"expanded_mean"`
	MostOpen     int     `json:"most_open"`
	FillMean     float64 `json:"fill_mean"`
}

// lengthTolerance is in cells, unless the scenario's own rounding is coarser.
const lengthTolerance = 0.001

// Paths times a search on a Moving AI map and scenario.
func Paths(ctx context.Context, o PathsOptions) (*PathsResult, error) {
	g, err := readBenchFile(o.Map, movingai.ReadMap)
	if err != nil {
		return nil, err
	}
	queries, err := readBenchFile(o.Scenario, func(r io.Reader) ([]movingai.Query, error) { return movingai.ReadScenario(r, g) })
	if err != nil {
		return nil, err
	}
	if o.Query < 0 || o.Query > len(queries) {
		return nil, fmt.Errorf("there is no query %d in %s: choose one from 1 to %d", o.Query, o.Scenario, len(queries))
	}
	scenario := pathScenario{name: o.Scenario, grid: g, queries: spreadSample(queries, o.Sample), drawn: queries[cmp.Or(o.Query, len(queries))-1]}
	bench := &PathsResult{}
	chosen := namedSearch{string(cmp.Or(o.Search.Algorithm, search.Default)), o.Search}
	var searcher search.Searcher
	bench.SearchResult, searcher, err = scenario.run(ctx, chosen, func(path search.Path, found bool) {
		bench.Lengths = append(bench.Lengths, nil)
		if found {
			bench.Lengths[len(bench.Lengths)-1] = &path.Length
		}
	})
	switch {
	case err != nil:
	case o.CSV != "":
		scenario.queries = spreadSample(queries, cmp.Or(o.Sample, comparedQueries))
		bench.Comparison, err = scenario.compare(ctx, o.CSV, o.PNG)
	case o.PNG != "":
		err = scenario.drawOne(o.PNG, chosen.name, searcher)
	}
	return bench, err
}

func readBenchFile[T any](path string, read func(io.Reader) (T, error)) (value T, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		value, err = read(file)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return value, fmt.Errorf("cannot read %s: %w; give a Moving AI .map file and then its .scen file", path, pathErr.Err)
	} else if err != nil {
		return value, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

func spreadSample(queries []movingai.Query, count int) []movingai.Query {
	if count <= 0 || count >= len(queries) {
		return queries
	}
	sample := make([]movingai.Query, count)
	for i := range sample {
		sample[i] = queries[(2*i+1)*len(queries)/(2*count)]
	}
	return sample
}

type pathScenario struct {
	name    string
	grid    *grid.Grid
	queries []movingai.Query
	drawn   movingai.Query
}

type namedSearch struct {
	name    string
	options search.Options
}

// run prepares a search and gives each query's path to each, outside the timing.
func (s pathScenario) run(ctx context.Context, named namedSearch, each func(path search.Path, found bool)) (SearchResult, search.Searcher, error) {
	tally, err := prepareTally(s.grid, named)
	if err != nil {
		return SearchResult{}, nil, err
	}
	for _, q := range s.queries {
		if ctx.Err() != nil {
			return SearchResult{}, nil, errBenchStopped
		}
		path, took, err := search.Measure(tally.searcher, q.Start, q.Goal)
		switch {
		case errors.Is(err, search.ErrUnreachable):
			tally.Unreachable++
		case err != nil:
			return SearchResult{}, nil, fmt.Errorf("%s: line %d: %w", s.name, q.Line, err)
		case math.Abs(path.Length-q.Length) <= max(lengthTolerance, q.Rounding):
			tally.Published++
		}
		tally.add(took)
		each(path, err == nil)
	}
	return tally.total(), tally.searcher, nil
}

var errBenchStopped = errors.New("the benchmark was interrupted: run it again, with fewer queries if it takes too long")

// searchTally adds up a SearchResult.
type searchTally struct {
	SearchResult
	times    []time.Duration
	heapWas  uint64
	searcher search.Searcher
}

func prepareTally(g *grid.Grid, named namedSearch) (*searchTally, error) {
	tally := &searchTally{heapWas: liveHeapBytes()}
	began := time.Now()
	searcher, err := search.New(g, named.options)
	tally.Algorithm, tally.PrepareMS, tally.searcher = named.name, time.Since(began).Seconds()*1e3, searcher
	runtime.GC() // so that preparation's garbage is not collected during a query
	return tally, err
}

func liveHeapBytes() uint64 {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}

func (t *searchTally) add(took time.Duration) {
	stats := t.searcher.Stats()
	t.times = append(t.times, took)
	t.MeanUS += took.Seconds() * 1e6
	t.ExpandedMean += float64(stats.Expanded)
	t.FillMean += float64(stats.Fill)
	t.MostOpen = max(t.MostOpen, stats.MostOpen)
}

func (t *searchTally) total() SearchResult {
	b, count := t.SearchResult, len(t.times)
	slices.Sort(t.times)
	percentile := func(p int) float64 { return float64(t.times[(count*p+99)/100-1].Nanoseconds()) / 1e3 }
	b.Queries, b.P50US, b.P99US = count, percentile(50), percentile(99)
	b.MeanUS, b.ExpandedMean, b.FillMean = b.MeanUS/float64(count), b.ExpandedMean/float64(count), b.FillMean/float64(count)
	b.MemoryMB = max(float64(liveHeapBytes())-float64(t.heapWas), 0) / 1e6
	runtime.KeepAlive(t.searcher)
	return b
}

// WriteText prints the figures.
func (b SearchResult) WriteText(w io.Writer) {
	fmt.Fprintf(w, "%s: prepared in %.0f ms, keeps %.1f MB\n", b.Algorithm, b.PrepareMS, b.MemoryMB)
	fmt.Fprintf(w, "%d queries: mean %.1f µs, median %.1f µs, p99 %.1f µs\n", b.Queries, b.MeanUS, b.P50US, b.P99US)
	fmt.Fprintf(w, "nodes: %.0f expanded and %.0f touched on average, %d open at most\n", b.ExpandedMean, b.FillMean, b.MostOpen)
	if b.Unreachable > 0 {
		fmt.Fprintf(w, "queries whose goal cannot be reached: %d\n", b.Unreachable)
	}
}

// WriteText prints the figures, and the comparison if there is one.
func (b *PathsResult) WriteText(w io.Writer) {
	b.SearchResult.WriteText(w)
	fmt.Fprintf(w, "%d of %d paths have the published shortest length\n", b.Published, b.Queries)
	writeSearchComparison(w, b.Comparison)
}
