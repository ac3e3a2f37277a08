package scenery

import (
	"context"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/font"
	"pedal/assets/mesh"
	"pedal/internal/spatial"
	"pedal/internal/testenv"
	"pedal/internal/testenv/sketch"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/builtin"
	"pedal/world/town/importer"
)

func house(tags string, x, z float64) sketch.Way {
	return sketch.Tagged("building=house "+tags, x, z, x+9, z, x+9, z+8, x, z+8, x, z)
}

// eachTriangle visits what shows from close by, in the tiles that are wanted.
func eachTriangle(s *Scenery, wanted func(Key) bool, visit func(a, b, c mesh.Vertex)) {
	for _, key := range s.Tiles() {
		if key.country || !wanted(key) {
			continue
		}
		for _, part := range s.Build(key).Parts {
			for i := 0; i < len(part.Indices) && part.From == 0; i += 3 {
				visit(part.Vertices[part.Indices[i]], part.Vertices[part.Indices[i+1]], part.Vertices[part.Indices[i+2]])
			}
		}
	}
}

func all(Key) bool { return true }

func plan(v mesh.Vertex) geom.Vec { return geom.V(float64(v.Position[0]), float64(v.Position[2])) }

// areaOf is the square metres that a material covers, seen from above.
func areaOf(t *town.Town, material mesh.Material) (area float64) {
	eachTriangle(New(t, Options{}), all, func(a, b, c mesh.Vertex) {
		if a.Material == material {
			area += plan(b).Sub(plan(a)).Cross(plan(c).Sub(plan(a))) / 2
		}
	})
	return area
}

func TestTheGroundDarkensAllRoundAWall(t *testing.T) {
	// The house stands where four tiles meet.
	drawn := sketch.Draw(t, sketch.Street(-100, -20, 100, -20), house("", -4, -4))
	s, area := New(drawn.Town, Options{}), 0.0
	eachTriangle(s, all, func(a, b, c mesh.Vertex) {
		if a.Material == mesh.Smudge && max(plan(a).Len(), plan(b).Len(), plan(c).Len()) < 8.5 && a.UV[0] == 0 && b.UV[0] == 0 {
			area += plan(b).Sub(plan(a)).Cross(plan(c).Sub(plan(a))) / 2
		}
	})
	if want := 34*1.5 + 2*1.5*1.5; area < want-1 || area > want+1 {
		t.Errorf("%.1f m² are shaded, want %.1f", area, want)
	}
}

func TestAHouseKeepsItsGardenWhenItBecomesHome(t *testing.T) {
	drawn := sketch.Draw(t, sketch.Street(-100, -20, 100, -20), house("addr:housenumber=3 addr:street=Lane", 0, -8))
	edited := drawn.Copy()
	edited.Places = slices.Clone(edited.Places)
	edited.Places[slices.IndexFunc(edited.Places, func(p town.Place) bool { return p.Number == "3" })].Kind = "home"
	if before, after := areaOf(drawn.Town, mesh.Pavers), areaOf(edited, mesh.Pavers); before != after {
		t.Errorf("its paving went from %.0f to %.0f m²", before, after)
	}
}

func TestOnlyLitRoadsGetLamps(t *testing.T) {
	for tags, want := range map[string]bool{"lit=yes": true, "lit=no": false, "": false} {
		drawn, lanterns := sketch.Draw(t, sketch.Tagged("highway=residential "+tags, -100, 0, 100, 0)), 0
		eachTriangle(New(drawn.Town, Options{}), all, func(a, _, _ mesh.Vertex) {
			if a.Material == mesh.Lantern {
				lanterns++
			}
		})
		if lanterns > 0 != want {
			t.Errorf("a country road with %q has %d triangles of lantern", tags, lanterns)
		}
	}
}

func TestAShopMappedOutsideAnyBuildingStillHasASign(t *testing.T) {
	drawn, atlas := sketch.Draw(t, sketch.Street(-100, -20, 100, -20), house("", 0, -8)), font.NewAtlas()
	for _, c := range []struct{ shop, sign geom.Vec }{{geom.V(4, -11), geom.V(4, -8)}, {geom.V(60, -5), geom.V(60, -14)}} {
		edited, letters := drawn.Copy(), 0
		edited.Places = []town.Place{{Name: "Baker", Kind: "bakery", At: c.shop}}
		edited.TiePlaces()
		eachTriangle(New(edited, Options{Atlas: atlas}), all, func(a, _, _ mesh.Vertex) {
			if a.Material == mesh.Glyph && plan(a).Dist(c.sign) < 2.5 {
				letters++
			}
		})
		if letters < 2*len("Baker") {
			t.Errorf("a shop at %v has %d triangles of letters at %v", c.shop, letters, c.sign)
		}
	}
}

func millbrook(t testing.TB) *town.Town {
	built, err := importer.Build(context.Background(), builtin.Map(), importer.Options{Invented: true})
	if err != nil {
		t.Fatal(err)
	}
	return built
}

func TestATileIsTheSameWhateverWasBuiltBefore(t *testing.T) {
	built, key := millbrook(t), keyAt(geom.V(10, 70), false)
	first, second := New(built, Options{}), New(built, Options{})
	second.Build(keyAt(geom.V(-10, 70), false))
	if tile := first.Build(key); len(tile.Parts) < 4 || !reflect.DeepEqual(tile, second.Build(key)) {
		t.Errorf("two builds of its %d parts differ", len(tile.Parts))
	}
}

func TestNothingStandsOnARoute(t *testing.T) {
	built := sketch.Import(t, builtin.Map())
	sweep(t, built, []*route.Route{built.Route(t, 180, -95, -3, 40, -280, 275), built.Route(t, -188, -69, 187, 176)})
	if testenv.Long() {
		sketch.EachReal(t, sweep)
	}
}

// sweep moves a rider's chest along routes, and fails where it meets a triangle.
func sweep(t *testing.T, real sketch.Town, routes []*route.Route) {
	steps := map[Key][][2]mgl32.Vec3{}
	for _, r := range routes {
		for metres := 0.0; metres+1 < r.Length(); metres++ {
			from, to := r.At(metres), r.At(metres+1)
			step := [2]mgl32.Vec3{spatial.Lift(from.Vec, real.Height(from)+1.4), spatial.Lift(to.Vec, real.Height(to)+1.4)}
			steps[keyAt(from.Vec, false)] = append(steps[keyAt(from.Vec, false)], step)
		}
	}
	struck := map[[2]mgl32.Vec3]mesh.Material{}
	eachTriangle(New(real.Town, Options{}), func(key Key) bool { return steps[key] != nil }, func(a, b, c mesh.Vertex) {
		for _, step := range steps[keyAt(plan(a), false)] {
			if pierces(step, a.Position, b.Position, c.Position) {
				struck[step] = a.Material
			}
		}
	})
	for step, material := range struck {
		t.Errorf("the rider goes through material %d at %v", material, step[0])
	}
}

// pierces reports whether a line goes through a triangle.
func pierces(line [2]mgl32.Vec3, a, b, c mgl32.Vec3) bool {
	normal := b.Sub(a).Cross(c.Sub(a))
	from, to := normal.Dot(line[0].Sub(a)), normal.Dot(line[1].Sub(a))
	if from*to >= 0 {
		return false
	}
	p := line[0].Add(line[1].Sub(line[0]).Mul(from / (from - to)))
	within := func(a, b mgl32.Vec3) bool { return b.Sub(a).Cross(p.Sub(a)).Dot(normal) > 0 }
	return within(a, b) && within(b, c) && within(c, a)
}

func BenchmarkBuiltInTown(b *testing.B) {
	built, atlas, bytes := millbrook(b), font.NewAtlas(), 0
	for b.Loop() {
		s := New(built, Options{Atlas: atlas})
		bytes = 0
		for _, key := range s.Tiles() {
			for _, part := range s.Build(key).Parts {
				bytes += 32*len(part.Vertices) + 4*len(part.Indices)
			}
		}
	}
	b.ReportMetric(float64(bytes)/1e6, "GPU-MB")
}
