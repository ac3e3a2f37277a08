package navbench

import (
	"encoding/csv"
	"encoding/json"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// walledBench has a wall with a gap at its south end, and a cell that is shut in.
func walledBench(t *testing.T, scenario string) PathsOptions {
	folder := t.TempDir()
	o := PathsOptions{Map: filepath.Join(folder, "a.map"), Scenario: filepath.Join(folder, "a.scen")}
	for path, text := range map[string]string{o.Map: "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@@\n.....\n", o.Scenario: scenario} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return o
}

func TestBenchPathsGivesEachLengthAndComparesEverySearch(t *testing.T) {
	o := walledBench(t, "0 a 5 3 0 0 0 0 0\n0 a 5 3 0 0 4 0 0\n0 a 5 3 0 0 0 2 7\n0 a 5 3 0 0 2 0 6\n")
	o.CSV, o.PNG = o.Map+".csv", o.Map+".png"
	bench, err := Paths(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	if lengths, _ := json.Marshal(bench.Lengths); string(lengths) != "[0,null,2,6]" || bench.Unreachable != 1 || bench.Published != 2 {
		t.Errorf("lengths %s, %+v", lengths, bench.SearchResult)
	}
	table, _ := os.ReadFile(o.CSV)
	rows, err := csv.NewReader(strings.NewReader(string(table))).ReadAll()
	if err != nil || len(rows) != 1+len(comparedSearches()) || strings.Join(rows[1][:4], " ") != "dijkstra 4 2 2.667" {
		t.Errorf("error %v in\n%s", err, table)
	}
	picture, _ := os.ReadFile(o.PNG)
	if _, err := png.Decode(strings.NewReader(string(picture))); err != nil {
		t.Error(err)
	}
}

func TestBenchPathsNamesTheLineOfABadQuery(t *testing.T) {
	for query, want := range map[string]string{
		"0 a 5 3 1 0 0 0 1":    "line 2: the start is on blocked ground",
		"0 a 5 3 0 0 0 -1 1":   "line 2: the goal is outside the map",
		"0 a 5 3 1e99 0 0 0 1": "line 2: the start is outside the map",
		"0 a 5 3 0 0 x 0 1":    `line 2: the goal x, "x", is not a number`,
	} {
		if _, err := Paths(t.Context(), walledBench(t, "version 1\n"+query)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", query, err, want)
		}
	}
}

func TestBenchRoutesTimesRoutesOfTheLengthAskedFor(t *testing.T) {
	bench, err := Routes(t.Context(), RoutesOptions{Routes: 20, Length: 300})
	if err != nil || bench.Queries != 20 || math.Abs(bench.LengthM-300) > 30 {
		t.Fatalf("got %+v, %v", bench, err)
	}
	if _, err := Routes(t.Context(), RoutesOptions{Routes: 1, Length: 1e6}); err == nil || !strings.Contains(err.Error(), "too few routes") {
		t.Errorf("an impossible length gave %v", err)
	}
}
