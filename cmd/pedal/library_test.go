package main

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"pedal/internal/library"
	"pedal/internal/testenv"
	"pedal/internal/towns"
)

func TestALibraryTakesNamesAndNeverPaths(t *testing.T) {
	data := t.TempDir()
	program(t, data, "town", "keep", "Café (old)", testenv.LaneMap()).succeeds()
	program(t, data, "town", "keep", "CAFÉ (OLD)").refuses("already a town")
	for _, name := range []string{"../out", `a\b`, "nul", ".hidden", "ends."} {
		program(t, data, "layout", "keep", name).refuses("cannot be the name")
	}
	if info := decoded[towns.Info](t, program(t, data, "town", "info", "café (old)", "--json").succeeds()); info.Buildings != 1 {
		t.Errorf("by its name, it is %+v", info)
	}
	program(t, data, "town", "forget", "../towns/Café (old)").refuses("has no town")
	program(t, data, "town", "forget", "café (old)").succeeds()
	if list := decoded[library.Listing](t, program(t, data, "town", "list", "--json").succeeds()); len(list.Names) > 0 {
		t.Errorf("it still holds %q", list.Names)
	}
}

func TestARegionIsCutByAName(t *testing.T) {
	data := t.TempDir()
	cut := func(around string) *process {
		return program(t, data, "town", "import", testenv.LaneMap(), "--around", around, "--radius", "60", "-o", filepath.Join(data, "cut.town"), "--json")
	}
	if info := decoded[towns.Info](t, cut("cafe noel, Testham").succeeds()); math.Abs(info.Centre[0]-0.0006) > 1e-4 || info.Buildings != 1 {
		t.Errorf("the town is not round the café: %+v", info)
	}
	cut("Nowhere").refuses("nothing in the map is called")
}

func TestAClosedStreetOutlivesANewImportUntilItIsUndone(t *testing.T) {
	data, mapped := t.TempDir(), filepath.Join(t.TempDir(), "mapped.town")
	program(t, data, "town", "keep", "Mine").succeeds()
	program(t, data, "town", "import", filepath.Join(data, "towns", "Mine.town"), "-o", mapped).succeeds()
	route := func() towns.Route {
		return decoded[towns.Route](t, program(t, data, "route", "--town", "Mine", "--json").succeeds())
	}
	before := route()
	middle := before.Path[len(before.Path)/2]
	program(t, data, "street", "close", fmt.Sprintf("%f,%f", middle[1], middle[0]), "--town", "Mine").succeeds()
	program(t, data, "town", "import", mapped, "--keep", "Mine", "--replace").succeeds()
	if slices.Contains(route().Path, middle) {
		t.Error("the route passes the barrier")
	}
	program(t, data, "street", "undo", "--town", "Mine").succeeds()
	if !slices.Equal(route().Path, before.Path) {
		t.Error("undoing did not bring the old route back")
	}
}

func TestComparedSearchesAgreeOnTheShortestWay(t *testing.T) {
	compared := decoded[towns.Comparison](t, program(t, t.TempDir(), "route", "compare", "--json").succeeds())
	dijkstra, astar := compared.Searches[0], compared.Searches[1]
	if math.Abs(dijkstra.Length-astar.Length) > 0.01 || astar.Expanded >= dijkstra.Expanded {
		t.Errorf("%+v against %+v", dijkstra.GridSearch, astar.GridSearch)
	}
	for _, raster := range []towns.Raster{compared.Grid, dijkstra.Visited} {
		pixels := 0
		for _, run := range raster.Runs {
			pixels += run
		}
		if pixels != raster.Width*raster.Height || len(raster.Runs) < 100 {
			t.Errorf("%d runs hold %d pixels of %d by %d", len(raster.Runs), pixels, raster.Width, raster.Height)
		}
	}
}
