package scenery

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/internal/spatial"
	"pedal/internal/testenv/sketch"
	"pedal/navigation/geom"
	"pedal/world/town"
)

func TestStepsHaveTreadsOnTheirRampAndNoneInTheRoad(t *testing.T) {
	for name, beyond := range map[string]string{"level": "highway=footway", "to a bridge": "highway=footway bridge=yes layer=1"} {
		drawn := sketch.Draw(t, sketch.Street(-30, -100, -30, 0, -30, 100), sketch.Street(0, -100, 0, 100),
			sketch.Tagged("highway=steps", -30, 0, -12, 0), sketch.Tagged(beyond, -12, 0, 60, 0))
		treads, highest := 0, 0.0
		eachTriangle(New(drawn.Town, Options{}), all, func(a, _, _ mesh.Vertex) {
			at := plan(a)
			if a.Material != mesh.Marking || a.Style != mesh.SolidLine || a.Normal[1] < 100 || math.Abs(math.Abs(at.Z)-1.5) > 0.05 || at.X > -12 {
				return
			}
			ramp := max(drawn.Height(geom.V(at.X, 0).On(0)), drawn.Height(geom.V(at.X, 0).On(1)))
			if off := float64(a.Position[1]) - ramp; at.X < -25.6 || off < -0.3 || off > 0.5 {
				t.Errorf("%s: a tread at %v is %.2f m above its ramp", name, at, off)
			}
			treads, highest = treads+1, max(highest, float64(a.Position[1]))
		})
		if treads /= 2; treads < 25 || highest > 3 != (name != "level") {
			t.Errorf("%s: %d treads, up to %.1f m", name, treads, highest)
		}
	}
}

func TestAGateIsShutUnlessTheRouteGoesThrough(t *testing.T) {
	drawn := sketch.Draw(t, sketch.Tagged("highway=footway", -100, 0, 100, 0))
	through := drawn.Route(t, -50, 0, 50, 0)
	for _, kind := range []string{"gate", "wall", "fence", "hedge"} {
		gated := drawn.Copy()
		gated.Lines = []town.Line{{Kind: town.Barrier, Points: sketch.Line(10.2, -1.5, 10.2, 1.5), Tags: town.Tags{"barrier": kind}}}
		for _, options := range []Options{{}, {Route: through}} {
			struck := false
			eachTriangle(New(gated, options), all, func(a, b, c mesh.Vertex) {
				for height := 0.2; height < 1; height += 0.04 {
					line := [2]mgl32.Vec3{spatial.Lift(geom.V(5, 0.3), height), spatial.Lift(geom.V(15, 0.3), height)}
					struck = struck || pierces(line, a.Position, b.Position, c.Position)
				}
			})
			if struck != (options.Route == nil) {
				t.Errorf("a %s is in the way: %v; on the route: %v", kind, struck, options.Route != nil)
			}
		}
	}
}

func TestEveryHouseHasAPathToItsDoor(t *testing.T) {
	drawn := sketch.Draw(t, sketch.Street(-100, -20, 100, -20), house("addr:housenumber=3 addr:street=Lane", 0, -8), house("", 15, -8))
	s := New(drawn.Town, Options{})
	for i := range drawn.Buildings {
		doors := s.buildings.Doors(i)
		if len(doors) != 1 || s.ground.Clear(doors[0].Add(geom.V(0, -3)), 0) || !s.ground.Clear(doors[0].Add(geom.V(1, -3)), 0) {
			t.Errorf("house %d has doors at %v, and no path straight from one", i, doors)
		}
	}
}
