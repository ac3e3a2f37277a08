package importer

import (
	"bytes"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pedal/internal/spatial"
	"pedal/internal/testenv"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/builtin"
	"pedal/world/town/osm"
)

func expect(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %q", err, words)
	}
}

func TestFlawsAreCountedAndTheRestIsBuilt(t *testing.T) {
	s := newSketch()
	s.way(road, -150, 0, 150, 0)
	s.Ways[0].Nodes = append(s.Ways[0].Nodes, 999)
	s.way("building=yes", 0, 20, 30, 40, 30, 20, 0, 30, 0, 20)
	s.box("building=yes height=tall", 50, 20, 60, 30)
	s.way("building=yes", 70, 20, 80, 20, 80, 30)
	s.Relations = []osm.Relation{{ID: 1, Tags: tagsOf("type=multipolygon building=yes"), Members: []osm.Member{
		{Way: s.way("", -100, 20, -60, 20, -60, 60)}, {Way: s.way("", -100, 20, -100, 60, -60, 60)},
		{Way: s.box("", -90, 30, -70, 50), Inner: true}, {Way: 999},
	}}}
	b := s.build(t)
	if want := (map[flaw]int{missingNodes: 1, selfCrossing: 1, unreadableHeight: 1, openOutline: 1, clippedRelation: 1}); !maps.Equal(b.warnings(), want) {
		t.Errorf("warnings %v, want %v", b.warnings(), want)
	}
	if len(b.Buildings) != 3 || math.Abs(spatial.Area(b.Buildings[0].Outline)-1200) > 1 || !b.Grid.OpenAt(ground(0, 0)) {
		t.Errorf("built %+v", b.Buildings)
	}
}

func TestATownIsTheSameAnywhereOnEarth(t *testing.T) {
	for _, centre := range []town.LatLon{{}, {Lat: -16.8, Lon: 180}, {Lat: 78.2, Lon: 15.6}, {Lat: -77.8, Lon: -179.999}} {
		for _, bounded := range []bool{true, false} {
			s := sketchAt(centre)
			s.way(road, -150, 0, 150, 0)
			if !bounded {
				s.Bounds = nil
			}
			s.node("natural=tree", 17000, 0) // a stray
			b := s.build(t)
			if length := b.Network.Nodes[0].Dist(b.Network.Nodes[1]); math.Abs(length-300) > 0.3 || b.Bounds.Size().X > 1010 {
				t.Errorf("at %v: the street is %.2f m in a town of %v", centre, length, b.Bounds.Size())
			}
		}
	}
}

func TestTrafficSideComesFromThePlace(t *testing.T) {
	for centre, left := range map[town.LatLon]bool{{Lat: 51.5, Lon: -0.1}: true, {Lat: 50.95, Lon: 1.85}: false, {Lat: 35.7, Lon: 139.7}: true, {Lat: 40.7, Lon: -74}: false} {
		s := sketchAt(centre)
		s.way(road, -150, 0, 150, 0)
		if s.build(t).LeftHand != left {
			t.Errorf("at %v: want left-hand %v", centre, left)
		}
	}
}

func TestARegionIsRefusedWholeButGivesAPart(t *testing.T) {
	s := newSketch()
	s.Bounds = nil
	_, err := Build(t.Context(), &s.Map, Options{})
	expect(t, err, "no streets")
	s.way(road, -20000, 0, 0, 0, 20000, 0)
	_, err = Build(t.Context(), &s.Map, Options{})
	expect(t, err, "limit of 30 km")
	_, err = Build(t.Context(), &s.Map, Options{Part: &Circle{Centre: town.LatLon{Lat: 9, Lon: 45}, Radius: 200}})
	expect(t, err, "latitude comes first")

	part := Circle{Centre: s.projection.Centre, Radius: 200}
	made, err := Build(t.Context(), &s.Map, Options{Part: &part})
	if err != nil || made.Bounds.Size().X != 1000 || !made.Grid.Sees(ground(-490, 0), ground(490, 0)) {
		t.Fatalf("the part is not 1 km of open street: %v", err)
	}
	for metres, want := range map[float64]bool{490: true, 510: false} {
		if at := s.projection.LatLon(geom.V(metres, -metres)); part.Within()(at.Lat, at.Lon) != want {
			t.Errorf("%v m out: want within %v", metres, want)
		}
	}
}

// checkPromises checks what routes and rides rely on.
func checkPromises(t *testing.T, made *town.Town) {
	for i, e := range made.Network.Edges {
		if line := made.Network.Segment(route.EdgeID(i)); !made.Grid.Sees(line.A.On(e.Level), line.B.On(e.Level)) {
			t.Fatalf("the edge %+v is blocked", e)
		}
	}
	for _, j := range made.Network.Junctions {
		if j.Radius > maxJunctionRadius || len(j.Exits) < 3 {
			t.Fatalf("junction %+v", j)
		}
	}
	for _, p := range made.Places {
		if p.Tied && !made.Grid.OpenAt(p.Access) {
			t.Fatalf("%s is tied to closed ground", p.ID)
		}
	}
	var file, again bytes.Buffer
	if err := made.Write(&file, town.WriteOptions{}); err != nil {
		t.Fatal(err)
	}
	stored, err := town.Read(bytes.NewReader(file.Bytes()))
	if err != nil || stored.Write(&again, town.WriteOptions{}) != nil || !bytes.Equal(file.Bytes(), again.Bytes()) || stored.Digest() != made.Digest() {
		t.Errorf("the town changed in its file: %v", err)
	}
}

func TestBuiltInTownIsCompleteAndAlwaysTheSame(t *testing.T) {
	made, err := Build(t.Context(), builtin.Map(), Options{Invented: true})
	if err != nil {
		t.Fatal(err)
	}
	checkPromises(t, made)
	if size := made.Mapped.Size(); size.X < 800 || size.X > 1300 || len(made.Warnings) > 0 {
		t.Errorf("%v across, with warnings %v", size, made.Warnings)
	}
	b := built{made, t}
	home := b.find("home")
	for _, kind := range []string{"place_of_worship", "square", "bakery", "park"} {
		i := slices.IndexFunc(made.Places, func(p town.Place) bool { return p.Kind == kind })
		if i < 0 {
			t.Fatalf("it has no %s", kind)
		}
		if _, err := b.plan(made.Places[i].Access, home.Access); err != nil {
			t.Errorf("from the %s: %v", kind, err)
		}
	}
	if again, _ := Build(t.Context(), builtin.Map(), Options{Invented: true}); again.Digest() != made.Digest() {
		t.Error("a second import differs")
	}
}

func TestRealMaps(t *testing.T) {
	pattern := "osm/[jv]?-*" // the two smallest
	if testenv.Long() {
		pattern = "osm/*-*"
	}
	for _, path := range testenv.Data(t, pattern) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file, _ := os.ReadFile(path)
			source, err := osm.Read(t.Context(), bytes.NewReader(file), osm.Options{})
			if err != nil {
				t.Fatal(err)
			}
			made, err := Build(t.Context(), source, Options{})
			if err != nil {
				t.Fatal(err)
			}
			checkPromises(t, made)
		})
	}
}
