package buildings

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/font"
	"pedal/assets/mesh"
	"pedal/internal/spatial"
	"pedal/internal/testenv"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/importer"
	"pedal/world/town/look"
	"pedal/world/town/osm"
)

// ring takes pairs of metres east and north.
func ring(numbers ...float64) (r geom.Ring) {
	for pair := range slices.Chunk(numbers, 2) {
		r = append(r, geom.V(pair[0], -pair[1]))
	}
	return r
}

func block(id town.ID, west, east float64, tags town.Tags) town.Building {
	return town.Building{ID: id, Type: "house", Outline: geom.Polygon{ring(west, 0, east, 0, east, 10, west, 10)}, Height: 9, Tags: tags}
}

// street is a town whose one street runs 8 m south of Z = 0.
func street(buildings ...town.Building) *town.Town {
	return &town.Town{Buildings: buildings, Projection: town.Projection{Centre: town.LatLon{Lat: 48, Lon: 15}},
		Network: route.Network{Nodes: []geom.Vec{{X: -99, Z: 8}, {X: 99, Z: 8}}, Edges: []route.Edge{{To: 1, Left: 4, Right: 4, Way: -1}}}}
}

// cast gives the first corner of the nearest triangle that faces a ray, and how far along the ray it is.
func cast(m *mesh.Mesh, from, along mgl32.Vec3) (hit mesh.Vertex, distance float64) {
	distance = math.Inf(1)
	for corners := range slices.Chunk(m.Indices, 3) {
		a := m.Vertices[corners[0]]
		ab, ac, ao := m.Vertices[corners[1]].Position.Sub(a.Position), m.Vertices[corners[2]].Position.Sub(a.Position), from.Sub(a.Position)
		area := ab.Dot(along.Cross(ac))
		u, v, t := ao.Dot(along.Cross(ac))/area, along.Dot(ao.Cross(ab))/area, float64(ac.Dot(ao.Cross(ab))/area)
		if area > 1e-6 && u >= -1e-4 && v >= -1e-4 && u+v <= 1+1e-4 && t >= 0 && t < distance {
			hit, distance = a, t
		}
	}
	return hit, distance
}

// leak is how far a shell is from closed, in m²: the faces of a solid, less its floor, sum to that floor.
func leak(m *mesh.Mesh, floor float64) float64 {
	sum := mgl32.Vec3{0, -float32(floor), 0}
	for corners := range slices.Chunk(m.Indices, 3) {
		a, b, c := m.Vertices[corners[0]].Position, m.Vertices[corners[1]].Position, m.Vertices[corners[2]].Position
		sum = sum.Add(b.Sub(a).Cross(c.Sub(a)).Mul(0.5))
	}
	return float64(sum.Len())
}

func TestEveryRoofClosesEveryOutline(t *testing.T) {
	for name, outline := range map[string]geom.Polygon{
		"oblong":    {ring(0, 0, 14, 0, 14, 8, 0, 8)},
		"triangle":  {ring(0, 0, 14, 0, 3, 9)},
		"L":         {ring(0, 0, 16, 0, 16, 6, 6, 6, 6, 15, 0, 15)},
		"courtyard": {ring(0, 0, 24, 0, 24, 20, 0, 20), ring(7, 7, 7, 13, 17, 13, 17, 7)},
		"round":     {spatial.Circle(geom.Vec{}, 6, 24)},
	} {
		for shape := range strings.FieldsSeq("gabled hipped pyramidal skillion dome onion spire mansard round flat nonsense") {
			b := town.Building{ID: "way/1", Type: "office", Outline: outline, Height: 31, Tags: town.Tags{"roof:shape": shape, "height": "31", "roof:height": "4"}}
			shell := &New(street(b), Options{}).Build(0)[0].Mesh
			var top, eave float32 = 0, 99
			for _, v := range shell.Vertices {
				top = max(top, v.Position[1])
				if v.Material >= mesh.TileRoof {
					eave = min(eave, v.Position[1])
				}
			}
			wantEave := float32(27)
			if shape == "flat" || shape == "nonsense" {
				wantEave = 31 - parapet
			}
			if gap := leak(shell, spatial.Area(outline)); gap > 0.1 || mgl32.Abs(top-31) > 0.01 || mgl32.Abs(eave-wantEave) > 0.01 {
				t.Errorf("%s roof on %s: %.2f m² open, from %.2f to %.2f m", shape, name, gap, eave, top)
			}
		}
	}
}

func TestARoofThatCannotBeBuiltIsFlat(t *testing.T) {
	b := block("way/1", 0, 1, town.Tags{"roof:shape": "hipped"})
	b.Outline = geom.Polygon{spatial.Circle(geom.Vec{}, 200, 220), ring(0, 0, 0, 9, 9, 9, 9, 0)}
	if roof, _ := cast(&New(street(b), Options{}).Build(0)[0].Mesh, mgl32.Vec3{150, 99, 0}, up.Mul(-1)); roof.Material != mesh.FlatRoof {
		t.Errorf("the roof is %+v", roof)
	}
}

func TestASkillionFallsTheWayItIsTagged(t *testing.T) {
	shell := &New(street(block("way/1", 0, 8, town.Tags{"roof:shape": "skillion", "roof:direction": "E"})), Options{}).Build(0)[0].Mesh
	if roof, _ := cast(shell, mgl32.Vec3{4, 99, -5}, up.Mul(-1)); roof.Normal[0] < 20 || roof.Normal[2] != 0 {
		t.Errorf("it faces %v", roof.Normal)
	}
}

func TestATerraceHasBlankPartyWallsAndOneRidge(t *testing.T) {
	gabled := town.Tags{"roof:shape": "gabled", "building:colour": "#123456", "building:material": "brick"}
	shell := &New(street(block("way/1", -6, 0, gabled), block("way/2", 0, 6, gabled), block("way/3", 6, 12, gabled)), Options{}).Build(1)[0].Mesh
	front, _ := cast(shell, mgl32.Vec3{3, 2, 5}, mgl32.Vec3{0, 0, -1})
	side, _ := cast(shell, mgl32.Vec3{-1, 2, -5}, mgl32.Vec3{1, 0, 0})
	roof, _ := cast(shell, mgl32.Vec3{1, 99, -2}, up.Mul(-1))
	if front.Colour != (mesh.Colour{R: 0x12, G: 0x34, B: 0x56, A: 2}) || front.Material != mesh.BrickWall || front.Opening() == mesh.Blank {
		t.Errorf("the front is %+v", front)
	}
	if side.Colour.A != 0 || roof.Normal[0] != 0 || roof.Normal[2] <= 0 {
		t.Errorf("%d storeys of windows face the neighbour, and the roof faces %v", side.Colour.A, roof.Normal)
	}
	for _, v := range shell.Vertices {
		if v.Opening() != mesh.Blank && v.Position[1] == 0 && v.Normal[2] != 0 && v.UV[0] != float32(math.Round(float64(v.UV[0]))) {
			t.Errorf("a wall ends in bay %v", v.UV[0])
		}
	}
}

func TestAPassageInTwoPiecesIsOpenAndLined(t *testing.T) {
	b := block("way/1", 0, 20, nil)
	b.Passages = []town.Passage{{Segment: geom.Segment{A: geom.V(10, 8), B: geom.V(10, -4)}, Width: 3}, {Segment: geom.Segment{A: geom.V(10, -4), B: geom.V(10, -20)}, Width: 3}}
	shell := &New(street(b), Options{}).Build(0)[0].Mesh
	if _, d := cast(shell, mgl32.Vec3{11.3, 2.9, 8}, mgl32.Vec3{0, 0, -1}); !math.IsInf(d, 1) {
		t.Errorf("it is shut after %.1f m", d)
	}
	for z := float32(-0.5); z > -10; z-- {
		for _, c := range []struct {
			way  mgl32.Vec3
			want float64
		}{{mgl32.Vec3{1, 0, 0}, 1.5}, {mgl32.Vec3{-1, 0, 0}, 1.5}, {up, 2.2}} {
			if _, d := cast(shell, mgl32.Vec3{10, 1.5, z}, c.way); math.Abs(d-c.want) > 0.5 {
				t.Errorf("at z %v the lining towards %v is %.2f m off", z, c.way, d)
			}
		}
	}
}

func TestDoorsAndSignsStandWhereThePlacesAre(t *testing.T) {
	place := street(block("way/1", 0, 28, nil))
	place.Places = []town.Place{
		{ID: "node/1", Name: "12", Kind: "address", Number: "12", Door: geom.V(1.5, 0)},
		{ID: "node/2", Name: "Bread", Kind: "bakery", Door: geom.V(21, 0)},
	}
	parts := New(place, Options{Atlas: font.NewAtlas()}).Build(0)
	for x, want := range map[float32]mesh.Opening{1.5: mesh.FrontDoor, 21: mesh.ShopDoor, 24: mesh.ShopWindow} {
		if hit, _ := cast(&parts[1].Mesh, mgl32.Vec3{x, 1, 5}, mgl32.Vec3{0, 0, -1}); hit.Opening() != want {
			t.Errorf("at %v m is opening %d, want %d", x, hit.Opening(), want)
		}
	}
	var byDoor, overShop int
	for _, v := range parts[2].Vertices {
		if v.Material == mesh.Glyph && v.Position[0] < 3 {
			byDoor++
		} else if v.Material == mesh.Glyph && v.Position[1] > 2.5 {
			overShop++
		}
	}
	if byDoor != 4*len("12") || overShop != 4*len("Bread") {
		t.Errorf("%d and %d corners of letters", byDoor, overShop)
	}
}

func TestTheLookDependsOnTheIdAlone(t *testing.T) {
	alone := New(street(block("way/7", 0, 9, nil)), Options{}).Build(0)
	among := New(street(block("way/1", 50, 59, nil), block("way/7", 0, 9, nil)), Options{}).Build(1)
	other := New(street(block("way/8", 0, 9, nil)), Options{}).Build(0)
	if !reflect.DeepEqual(alone, among) || reflect.DeepEqual(alone, other) {
		t.Error("another import changes it, or another id does not")
	}
}

func TestPartsInOnePlaneGetDifferentLayers(t *testing.T) {
	a, b := block("way/1", 0, 20, nil), block("way/2", 5, 10, nil)
	a.Part, b.Part = true, true
	builder := New(street(a, b), Options{})
	wide, _ := cast(&builder.Build(0)[0].Mesh, mgl32.Vec3{7, 2, 5}, mgl32.Vec3{0, 0, -1})
	narrow, _ := cast(&builder.Build(1)[0].Mesh, mgl32.Vec3{7, 2, 5}, mgl32.Vec3{0, 0, -1})
	if narrow.Layer < wide.Layer+layersEach {
		t.Errorf("layers %d and %d", wide.Layer, narrow.Layer)
	}
}

func TestAChainOfPartsNeverSharesALayerNorAShop(t *testing.T) {
	// Each overlaps only the next, and at an end.
	place := street(block("way/1", 0, 20, nil), block("way/2", 16, 34, nil), block("way/3", 30, 46, nil), block("way/4", 0, 46, nil))
	for i := range 3 {
		place.Buildings[i].Part = true
	}
	place.Buildings[3].HasParts = true
	place.Places = []town.Place{{ID: "node/1", Name: "Bread", Kind: "bakery", Door: geom.V(18, 0), Building: 3}}
	builder, signs := New(place, Options{Atlas: font.NewAtlas()}), 0
	for i := range 3 {
		if layer := builder.survey(i).layer; int(layer) != i*layersEach {
			t.Errorf("part %d has layer %d", i, layer)
		}
		if parts := builder.Build(i); parts[len(parts)-1].To == signRange {
			signs++
		}
	}
	if signs != 1 {
		t.Errorf("the shop has %d signs", signs)
	}
}

func TestEavesLeaveAShopsSignInSight(t *testing.T) {
	place := street(block("way/1", 0, 9, town.Tags{"building:levels": "1", "roof:shape": "hipped"}))
	place.Buildings[0].Height = 5.5
	place.Places = []town.Place{{ID: "node/1", Name: "Bread", Kind: "bakery", Door: geom.V(4, 0)}}
	parts := New(place, Options{Atlas: font.NewAtlas()}).Build(0)
	for _, v := range parts[2].Vertices {
		if _, distance := cast(&parts[1].Mesh, v.Position.Add(mgl32.Vec3{0, 0, 5}), mgl32.Vec3{0, 0, -1}); distance < 4.99 {
			t.Fatalf("a letter at %v is hidden", v.Position)
		}
	}
}

func TestALongLowHouseInBritainIsATerrace(t *testing.T) {
	place := street(block("way/1", 0, 30, town.Tags{"building:levels": "2"}))
	place.Buildings[0].Type, place.Projection.Centre = "residential", town.LatLon{Lat: 53.4, Lon: -2.2}
	trim, doors := New(place, Options{}).Build(0)[1], 0
	for x := float32(1.5); x < 30; x += 3 {
		if hit, _ := cast(&trim.Mesh, mgl32.Vec3{x, 1, 5}, mgl32.Vec3{0, 0, -1}); hit.Opening() == mesh.FrontDoor {
			doors++
		}
	}
	if doors != 5 {
		t.Errorf("%d front doors in 30 m", doors)
	}
}

func realTown(t testing.TB, path string) *town.Town {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	source, err := osm.Read(context.Background(), file, osm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	real, err := importer.Build(context.Background(), source, importer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return real
}

func TestRealBuildingsAreWholeAndLeaveTheWaysOpen(t *testing.T) {
	maps := "osm/uk-london-clerkenwell*"
	if testenv.Long() {
		maps = "osm/??-*"
	}
	for _, path := range testenv.Data(t, maps) {
		real := realTown(t, path)
		builder := New(real, Options{})
		var pitched, flattened, triangles int
		for i, b := range real.Buildings {
			s := builder.survey(i)
			if s == nil || b.HasParts || s.use == canopy {
				continue
			}
			wanted := s.shape
			s.raise()
			if wanted != look.Flat {
				pitched++
			}
			if s.shape != wanted {
				flattened++
			}
			floor := spatial.Area(s.outline)
			if b.MinHeight > 0 {
				floor = 0
			}
			if gap := leak(s.shell, floor); len(b.Passages) == 0 && gap > 1 {
				t.Errorf("%s: %.1f m² open", b.ID, gap)
			}
			for _, p := range b.Passages {
				along := spatial.Lift(p.B.Sub(p.A).Unit(), 0)
				if _, d := cast(s.shell, spatial.Lift(p.A, max(p.Floor, 0)+2.2), along); d < p.A.Dist(p.B) {
					t.Errorf("%s stands across the way %v, %.1f m along it", b.ID, p, d)
				}
			}
			for _, part := range builder.Build(i) {
				triangles += len(part.Indices) / 3
				if slices.ContainsFunc(part.Vertices, func(v mesh.Vertex) bool { return !(v.Position.Len()+v.UV.Len() < 1e6) }) {
					t.Errorf("%s has a vertex that is nowhere", b.ID)
				}
			}
		}
		t.Logf("%s: %d of %d pitched roofs fell back to flat; %d triangles without lettering", filepath.Base(path), flattened, pitched, triangles)
		if flattened > pitched/100 || triangles > 300*len(real.Buildings) {
			t.Fail()
		}
	}
}

func BenchmarkDensestTown(b *testing.B) {
	real, atlas := realTown(b, testenv.Data(b, "osm/uk-london-clerkenwell*")[0]), font.NewAtlas()
	triangles := map[float32]int{}
	for b.Loop() {
		clear(triangles)
		builder := New(real, Options{Atlas: atlas})
		for i := range real.Buildings {
			for _, part := range builder.Build(i) {
				triangles[part.To] += len(part.Indices) / 3
			}
		}
	}
	b.ReportMetric(float64(triangles[0]), "shell-triangles")
	b.ReportMetric(float64(triangles[trimRange]), "trim-triangles")
	b.ReportMetric(float64(triangles[signRange]), "sign-triangles")
}
