package importer

import (
	"slices"
	"strings"
	"testing"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/osm"
)

// sketch is a map drawn in metres: x east, z south. Points at one spot are one node.
type sketch struct {
	osm.Map
	projection town.Projection
	ids        map[geom.Vec]int64
}

func sketchAt(centre town.LatLon) *sketch {
	s := &sketch{projection: town.Projection{Centre: centre}, ids: map[geom.Vec]int64{}}
	southWest, northEast := s.projection.LatLon(geom.V(-200, 200)), s.projection.LatLon(geom.V(200, -200))
	s.Bounds = []osm.Bounds{{South: southWest.Lat, West: southWest.Lon, North: northEast.Lat, East: northEast.Lon}}
	return s
}

func newSketch() *sketch { return sketchAt(town.LatLon{Lat: 45, Lon: 9}) }

// tagsOf reads "key=value key=value".
func tagsOf(text string) (tags osm.Tags) {
	for pair := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(pair, "=")
		tags = append(tags, osm.Tag{Key: key, Value: value})
	}
	return tags
}

func (s *sketch) node(tags string, x, z float64) int64 {
	at := geom.V(x, z)
	if s.ids[at] == 0 {
		there := s.projection.LatLon(at)
		s.ids[at] = int64(len(s.Nodes) + 1)
		s.Nodes = append(s.Nodes, osm.Node{ID: s.ids[at], Lat: there.Lat, Lon: there.Lon, Tags: tagsOf(tags)})
	}
	return s.ids[at]
}

func (s *sketch) way(tags string, xz ...float64) int64 {
	w := osm.Way{ID: int64(len(s.Ways) + 1), Tags: tagsOf(tags)}
	for p := range slices.Chunk(xz, 2) {
		w.Nodes = append(w.Nodes, s.node("", p[0], p[1]))
	}
	s.Ways = append(s.Ways, w)
	return w.ID
}

func (s *sketch) box(tags string, west, north, east, south float64) int64 {
	return s.way(tags, west, north, east, north, east, south, west, south, west, north)
}

const road = "highway=residential"

// built is a sketch's town, whose own metres are the sketch's to within a centimetre.
type built struct {
	*town.Town
	t *testing.T
}

func (s *sketch) build(t *testing.T) built {
	t.Helper()
	made, err := Build(t.Context(), &s.Map, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return built{made, t}
}

func ground(x, z float64) geom.Pos { return geom.V(x, z).On(0) }

func (b built) plan(from, to geom.Pos) (*route.Route, error) {
	return route.NewStreets(&b.Network, b.Grid).Plan(route.Request{From: from, To: to})
}

// joined reports whether the grid leads from one point to another.
func (b built) joined(from, to geom.Pos) bool {
	return b.Grid.FindRegions().Connected(b.Grid.CellAt(from), b.Grid.CellAt(to))
}

func (b built) warnings() map[flaw]int {
	counts := map[flaw]int{}
	for _, w := range b.Warnings {
		counts[flaw(w.Kind)] = w.Count
	}
	return counts
}

func (b built) find(name string) town.Place {
	b.t.Helper()
	place, err := b.Find(name)
	if err != nil {
		b.t.Fatal(err)
	}
	return place
}
