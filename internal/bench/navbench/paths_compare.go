package navbench

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"text/tabwriter"

	"pedal/internal/safefile"
	"pedal/navigation/geom"
	"pedal/navigation/plot"
	"pedal/navigation/search"
)

const (
	// comparedQueries keeps a comparison, Dijkstra and all, to about a minute.
	comparedQueries = 200

	sheetColumns = 3
	sheetSide    = 400 // pixels for each search
)

// comparedSearches are every algorithm, with each setting worth a row.
func comparedSearches() []namedSearch {
	var all []namedSearch
	for _, a := range search.Algorithms() {
		switch a {
		case search.AStar:
			all = append(all,
				namedSearch{"astar euclidean", search.Options{Algorithm: a, Heuristic: search.Euclidean}},
				namedSearch{"astar octile", search.Options{Algorithm: a}})
		case search.TOBS:
			all = append(all,
				namedSearch{"tobs small", search.Options{Algorithm: a, Weights: search.SmallTown}},
				namedSearch{"tobs large", search.Options{Algorithm: a, Weights: search.LargeTown}},
				namedSearch{"tobs swapped", search.Options{Algorithm: a, Weights: search.LargeTownSwapped}})
		default:
			all = append(all, namedSearch{string(a), search.Options{Algorithm: a}})
		}
	}
	return all
}

// ComparedSearch adds to a search's cost what its paths are like, on average.
type ComparedSearch struct {
	SearchResult
	LengthCells    float64 `json:"length_cells"`
	Turns          float64 `json:"turns"`
	TurningDeg     float64 `json:"turning_deg"`
	ClearanceCells float64 `json:"clearance_cells"`
}

// compare runs every search, and writes the table and, if asked, the pictures.
func (s pathScenario) compare(ctx context.Context, csvPath, pngPath string) ([]ComparedSearch, error) {
	var rows []ComparedSearch
	var plots []*plot.Plot
	for _, named := range comparedSearches() {
		var row ComparedSearch
		bench, searcher, err := s.run(ctx, named, func(path search.Path, _ bool) {
			shape := path.Shape(s.grid)
			row.LengthCells += path.Length
			row.Turns += float64(shape.Turns)
			row.TurningDeg += shape.Turning / geom.Degree
			row.ClearanceCells += shape.Clearance
		})
		if err != nil {
			return nil, err
		}
		found := float64(max(bench.Queries-bench.Unreachable, 1))
		rows = append(rows, ComparedSearch{bench, row.LengthCells / found, row.Turns / found, row.TurningDeg / found, row.ClearanceCells / found})
		if pngPath != "" && named.options.Weights != search.LargeTownSwapped { // nine fill the sheet
			picture, err := s.draw(named.name, searcher, sheetSide)
			if err != nil {
				return nil, err
			}
			plots = append(plots, picture)
		}
	}
	err := safefile.Write(csvPath, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(searchTable(rows)) })
	if err == nil && pngPath != "" {
		err = safefile.Write(pngPath, func(w io.Writer) error { return plot.WriteSheet(w, sheetColumns, plots...) })
	}
	return rows, err
}

func (s pathScenario) drawOne(path, name string, searcher search.Searcher) error {
	picture, err := s.draw(name, searcher, 0)
	if err != nil {
		return err
	}
	return safefile.Write(path, picture.WritePNG)
}

func (s pathScenario) draw(name string, searcher search.Searcher, side int) (*plot.Plot, error) {
	path, err := searcher.Find(s.drawn.Start, s.drawn.Goal)
	title := fmt.Sprintf("%s: length %.1f, %d expanded", name, path.Length, searcher.Stats().Expanded)
	if errors.Is(err, search.ErrUnreachable) {
		title = name + ": no path"
	} else if err != nil {
		return nil, fmt.Errorf("%s: line %d: %w", s.name, s.drawn.Line, err)
	}
	picture := plot.New(s.grid, plot.Options{Side: side})
	picture.Nodes(searcher.Visited())
	picture.Path(path.AppendLine(nil, s.grid), plot.Route)
	picture.Marker(s.drawn.Start, plot.Start, "")
	picture.Marker(s.drawn.Goal, plot.Goal, "")
	picture.Title(title)
	return picture, nil
}

func searchTable(rows []ComparedSearch) [][]string {
	table := [][]string{{
		"algorithm", "queries", "published_length", "length_cells", "turns", "turning_deg", "clearance_cells",
		"expanded_mean", "most_open", "fill_mean", "mean_us", "p99_us", "prepare_ms", "memory_mb",
	}}
	fixed := func(v float64, decimals int) string { return strconv.FormatFloat(v, 'f', decimals, 64) }
	for _, r := range rows {
		table = append(table, []string{
			r.Algorithm, strconv.Itoa(r.Queries), strconv.Itoa(r.Published),
			fixed(r.LengthCells, 3), fixed(r.Turns, 1), fixed(r.TurningDeg, 0), fixed(r.ClearanceCells, 2),
			fixed(r.ExpandedMean, 0), strconv.Itoa(r.MostOpen), fixed(r.FillMean, 0),
			fixed(r.MeanUS, 1), fixed(r.P99US, 1), fixed(r.PrepareMS, 1), fixed(r.MemoryMB, 1),
		})
	}
	return table
}

func writeSearchComparison(w io.Writer, rows []ComparedSearch) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(w, "\nMeans of %d queries; lengths are in cells:\n", rows[0].Queries)
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(columns, "search\tlength\tturns\tclearance\texpanded\tµs\t")
	for _, r := range rows {
		fmt.Fprintf(columns, "%s\t%.1f\t%.1f\t%.1f\t%.0f\t%.1f\t\n", r.Algorithm, r.LengthCells, r.Turns, r.ClearanceCells, r.ExpandedMean, r.MeanUS)
	}
	columns.Flush()
}
