package mesh

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestShapesAreClosedAndFaceOutwards(t *testing.T) {
	a, b := mgl32.Vec3{1, 2, 3}, mgl32.Vec3{3, 5, 9} // 7 m apart
	for name, c := range map[string]struct {
		build  func(*Mesh)
		volume float64
	}{
		"box":       {func(m *Mesh) { m.Box(Paint{}, a, b) }, 36},
		"beam":      {func(m *Mesh) { m.Beam(Paint{}, a, b, 2, 3) }, 42},
		"post":      {func(m *Mesh) { m.Beam(Paint{}, a, mgl32.Vec3{1, 0, 3}, 2, 3) }, 12},
		"cylinder":  {func(m *Mesh) { m.Cylinder(Paint{}, a, b, 1, 1, 64) }, 7 * math.Pi},
		"cone":      {func(m *Mesh) { m.Cylinder(Paint{}, a, b, 1, 0, 64) }, 7 * math.Pi / 3},
		"ellipsoid": {func(m *Mesh) { m.Ellipsoid(Paint{}, b, a, 64) }, 8 * math.Pi},
	} {
		var m Mesh
		c.build(&m)
		volume := 0.0
		for i := range slices.Chunk(m.Indices, 3) {
			p, q, r := m.Vertices[i[0]], m.Vertices[i[1]].Position, m.Vertices[i[2]].Position
			volume += float64(p.Position.Dot(q.Cross(r))) / 6
			normal := mgl32.Vec3{float32(p.Normal[0]), float32(p.Normal[1]), float32(p.Normal[2])}
			if normal.Dot(q.Sub(p.Position).Cross(r.Sub(p.Position))) <= 0 {
				t.Fatalf("%s: the normal of triangle %v points behind it", name, i)
			}
		}
		if math.Abs(volume/c.volume-1) > 0.01 {
			t.Errorf("%s: holds %g m³, want %g", name, volume, c.volume)
		}
	}
}
