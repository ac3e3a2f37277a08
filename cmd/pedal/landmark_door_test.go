package main

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/internal/towns"
	"pedal/world/town"
)

// metresApart is the distance between two GeoJSON positions.
func metresApart(a, b [2]float64) float64 {
	return town.Projection{Centre: town.LatLon{Lon: a[0], Lat: a[1]}}.Local(town.LatLon{Lon: b[0], Lat: b[1]}).Len()
}

func TestTheDoorIsPlacedPaintedAndUndone(t *testing.T) {
	t.Parallel()
	v := newVillage(t, t.TempDir())
	v.do("patient add B")
	v.run("landmark door --colour red --town Village --patient B").refuses("mark their home")
	v.learner("A")
	v.run("landmark door --town Village --patient A").refuses("place", "colour")
	v.run("landmark door --colour blurple --town Village --patient A").refuses("blurple")
	v.run("landmark door --colour red/white --town Village --patient A").refuses("one colour")
	door := func(args ...string) *towns.Door {
		return decoded[towns.LandmarkAdded](t, v.mark("A", "door", append(args, "--json")...)).Door
	}
	painted := door("--colour", " Magenta ")
	if moved := door("--along", "-1"); painted.Colour != "purple" || moved.Colour != "purple" || int(10*metresApart(painted.At, moved.At)+0.5) != 10 {
		t.Errorf("it was %+v, and a metre along is %+v", painted, moved)
	}

	shot := filepath.Join(t.TempDir(), "door.png")
	for code, want := range map[string]bool{"A": true, "B": false} {
		v.do("town picture Village --size 96x64 --patient "+code, "--towards", "12 High Road", "-o", shot)
		data, _ := os.ReadFile(shot)
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		seen := false
		for i := range 96 * 64 {
			r, g, b, _ := picture.At(i%96, i/96).RGBA()
			seen = seen || min(r, b) > 2*g+0x1000
		}
		if seen != want {
			t.Errorf("patient %s sees a magenta door: %v", code, seen)
		}
	}

	v.says(v.mark("A", "door", "Bakery"), "purple", "Route 1 of A")
	v.mark("A", "undo")
	if kept := decoded[towns.Landmarks](t, v.mark("A", "list", "--json")).Landmarks; len(kept) != 3 || kept[1].Detail != "painted Magenta" {
		t.Errorf("the record holds %v", kept)
	}
}

func TestAnOldTownSaysWhatANewImportWouldAdd(t *testing.T) {
	for file, want := range map[string]bool{"version1-steps.town": true, "version2.town": false} {
		path, _ := filepath.Abs(filepath.Join("..", "..", "world", "town", "testdata", file))
		if said := program(t, t.TempDir(), "town", "info", path).succeeds(); strings.Contains(said, towns.OutdatedNote) != want {
			t.Errorf("%s:\n%s", file, said)
		}
	}
}
