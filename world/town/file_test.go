package town

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

// version1 was imported from osm/testdata/lane.osm. Never make it again: it stands for users' files.
func version1(t testing.TB) ([]byte, *Town) {
	file, err := os.ReadFile("testdata/version1.town")
	if err != nil {
		t.Fatal(err)
	}
	town, err := Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return file, town
}

func TestVersion1Opens(t *testing.T) {
	_, town := version1(t)
	cafe, err := town.Find("cafe noel")
	if err != nil || cafe.Building != 0 || !town.Grid.OpenAt(cafe.Access) || len(town.Network.Junctions) != 1 || math.Abs(town.Buildings[0].Height-174.96) > 0.01 {
		t.Errorf("%v: %+v", err, town)
	}
}

func TestDamagedAndNewerFilesAreRefused(t *testing.T) {
	file, _ := version1(t)
	for i := 0; i < len(file); i += 1 + len(file)/100 {
		flipped := slices.Clone(file)
		flipped[i] ^= 4
		for _, bad := range [][]byte{file[:i], flipped} {
			if _, err := Read(bytes.NewReader(bad)); err == nil || !strings.Contains(err.Error(), "import") {
				t.Fatalf("at byte %d: %v", i, err)
			}
		}
	}
	file[len(Magic)] = Version + 1
	if _, err := Read(bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), "update Pedal") {
		t.Errorf("a newer file: %v", err)
	}
}

func TestGeoJSONPutsBuildingsBackOnTheEarth(t *testing.T) {
	_, town := version1(t)
	var out bytes.Buffer
	if err := town.WriteGeoJSON(&out); err != nil {
		t.Fatal(err)
	}
	var collection struct {
		Attribution string
		Features    []struct {
			Properties properties
			Geometry   struct{ Coordinates json.RawMessage }
		}
	}
	var rings [][]position
	if err := json.Unmarshal(out.Bytes(), &collection); err != nil || json.Unmarshal(collection.Features[0].Geometry.Coordinates, &rings) != nil {
		t.Fatalf("%v in %s", err, &out)
	}
	if about := collection.Features[0].Properties; about.OSMID != 20 || about.HeightM != 174.96 || !strings.Contains(collection.Attribution, "OpenStreetMap") {
		t.Errorf("%+v, by %q", about, collection.Attribution)
	}
	if want := []position{{0.0005, 48.0001}, {0.0007, 48.0001}, {0.0007, 48.0002}, {0.0005, 48.0002}, {0.0005, 48.0001}}; !slices.Equal(rings[0], want) {
		t.Errorf("outline %v", rings)
	}
}

// FuzzContent gets behind the checksums, which would stop nearly every change to a whole file.
func FuzzContent(f *testing.F) {
	_, town := version1(f)
	f.Add(town.encode((*codec).content))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, town := codec{data: data, reading: true}, New()
		c.content(town)
		if !c.damaged {
			town.IndexHeights()
			if err := town.WriteGeoJSON(new(bytes.Buffer)); err != nil {
				t.Error(err)
			}
		}
	})
}
