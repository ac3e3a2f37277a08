package buildings

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/world/town"
)

// Options are what a Builder needs besides the town.
type Options struct {
	Dressing Dressing
}

// Dressing is what one patient's edits put on buildings.
type Dressing struct {
	Pictures []image.Image // named by the Style of mesh.Picture
}

// Builder makes the buildings of one town. Any goroutine may use it.
type Builder struct {
	town *town.Town
}

// New prepares to build the buildings of t.
func New(t *town.Town, options Options) *Builder { return &Builder{town: t} }

// Build makes one of the town's Buildings, in world space.
func (b *Builder) Build(index int) []mesh.Part {
	building := &b.town.Buildings[index]
	if building.HasParts {
		return nil
	}
	part := mesh.Part{Shadow: true}
	paint := mesh.Paint{Colour: mesh.RGB(0xe0d0b0)}
	low, high := float32(building.MinHeight), float32(building.Height)
	for _, ring := range building.Outline {
		for i := range ring {
			e := ring.Edge(i)
			out := e.A.Sub(e.B).Unit().Left()
			at := func(x, z float64, y float32) mesh.Vertex {
				return paint.Vertex(mgl32.Vec3{float32(x), y, float32(z)}, mgl32.Vec3{float32(out.X), 0, float32(out.Z)}, mgl32.Vec2{})
			}
			part.Fan(at(e.A.X, e.A.Z, low), at(e.B.X, e.B.Z, low), at(e.B.X, e.B.Z, high), at(e.A.X, e.A.Z, high))
		}
	}
	return []mesh.Part{part}
}
