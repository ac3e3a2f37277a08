package sketch

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pedal/internal/testenv"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/osm"
)

// Way is a line on a sketch. Ways join where they share a point.
type Way struct {
	Tags   string // "key=value key=value"
	Points []geom.Vec
}

// Street is a residential way through x, z, x, z...
func Street(xz ...float64) Way { return Tagged("highway=residential", xz...) }

// Tagged is any way through x, z, x, z...
func Tagged(tags string, xz ...float64) Way { return Way{tags, Line(xz...)} }

// Line pairs x, z, x, z... into points.
func Line(xz ...float64) (points []geom.Vec) {
	for pair := range slices.Chunk(xz, 2) {
		points = append(points, geom.V(pair[0], pair[1]))
	}
	return points
}

// Town is a town with its streets indexed.
type Town struct {
	*town.Town
	Ways *route.Streets
}

var projection = town.Projection{Centre: town.LatLon{Lat: 1, Lon: 1}}

// Map makes a map of ways, with its nodes in the order that they are first met.
func Map(ways ...Way) *osm.Map {
	const reach = 600
	low, high := projection.LatLon(geom.V(-reach, reach)), projection.LatLon(geom.V(reach, -reach))
	m := &osm.Map{Bounds: []osm.Bounds{{South: low.Lat, West: low.Lon, North: high.Lat, East: high.Lon}}}
	ids := map[geom.Vec]int64{}
	for i, way := range ways {
		drawn := osm.Way{ID: int64(i + 1)}
		for tag := range strings.FieldsSeq(way.Tags) {
			key, value, _ := strings.Cut(tag, "=")
			drawn.Tags = append(drawn.Tags, osm.Tag{Key: key, Value: value})
		}
		for _, point := range way.Points {
			if ids[point] == 0 {
				ids[point] = int64(len(ids) + 1)
				at := projection.LatLon(point)
				m.Nodes = append(m.Nodes, osm.Node{ID: ids[point], Lat: at.Lat, Lon: at.Lon})
			}
			drawn.Nodes = append(drawn.Nodes, ids[point])
		}
		m.Ways = append(m.Ways, drawn)
	}
	return m
}

// Draw imports ways as a map, whose metres are the town's. They must keep within 600 m of the origin.
func Draw(t testing.TB, ways ...Way) Town {
	t.Helper()
	drawn := Import(t, Map(ways...))
	if shift := drawn.Projection.Local(projection.Centre); shift.Len() > 0.1 {
		t.Fatalf("the town's origin is %v from the sketch's: draw it evenly about 0, 0", shift)
	}
	return drawn
}

// Import builds a town from a map.
func Import(t testing.TB, m *osm.Map) Town {
	t.Helper()
	return importOn(t, m, nil)
}

// Route plans a route at ground level through x, z, x, z...
func (s Town) Route(t testing.TB, xz ...float64) *route.Route {
	t.Helper()
	var stops []geom.Pos
	for _, point := range Line(xz...) {
		stops = append(stops, point.On(0))
	}
	return s.plan(t, route.Request{From: stops[0], Via: stops[1 : len(stops)-1], To: stops[len(stops)-1]})
}

func (s Town) plan(t testing.TB, request route.Request) *route.Route {
	t.Helper()
	r, err := s.Ways.Plan(request)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// EachReal is EachPair with a route for each pair.
func EachReal(t *testing.T, test func(*testing.T, Town, []*route.Route)) {
	EachPair(t, func(t *testing.T, real Town, pairs [][2]string) {
		var routes []*route.Route
		for _, pair := range pairs {
			routes = append(routes, real.plan(t, route.Request{From: real.find(t, pair[0]), To: real.find(t, pair[1])}))
		}
		test(t, real, routes)
	})
}

// EachPair runs a subtest in each real town, with the names of its pairs of places.
// All but two need PEDAL_LONG.
func EachPair(t *testing.T, test func(*testing.T, Town, [][2]string)) {
	list := testenv.Data(t, "osm/PAIRS.tsv")[0]
	text, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	var files []string
	places := map[string][][2]string{}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		files, places[fields[0]] = append(files, fields[0]), append(places[fields[0]], [2]string{fields[1], fields[4]})
	}
	for _, name := range slices.Compact(files) {
		t.Run(name, func(t *testing.T) {
			if !strings.Contains(name, "dulwich") && !strings.Contains(name, "krems") {
				testenv.LongOnly(t)
			}
			test(t, Import(t, readMap(t, filepath.Join(filepath.Dir(list), name))), places[name])
		})
	}
}

func readMap(t testing.TB, path string) *osm.Map {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	m, err := osm.Read(t.Context(), file, osm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func (s Town) find(t testing.TB, name string) geom.Pos {
	place, err := s.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return place.Access
}

// Reread is a town as its file gives it back.
func Reread(t testing.TB, written *town.Town) *town.Town {
	t.Helper()
	var file bytes.Buffer
	if err := written.Write(&file, town.WriteOptions{}); err != nil {
		t.Fatal(err)
	}
	read, err := town.Read(&file)
	if err != nil {
		t.Fatal(err)
	}
	return read
}
