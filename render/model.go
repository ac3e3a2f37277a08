package render

import (
	"math"

	"github.com/go-gl/gl/v4.5-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/internal/glprogram"
)

// models are the meshes that instances show.
type models struct {
	pool
	shapes []shape
	order  order // scratch
}

// AddModel uploads a mesh for as long as the Renderer lives, and keeps no
// reference to it. The zero Model is never returned, and shows nothing.
func (r *Renderer) AddModel(m *mesh.Mesh) Model {
	r.models.shapes = append(r.models.shapes, r.models.add(m))
	r.models.order.countBelow(len(r.models.shapes) + 1)
	return Model(len(r.models.shapes))
}

func (i *Instance) translucent() bool { return i.Tint.A < 255 && i.Tint != mesh.Colour{} }

// gatherInstances fills the batches with the instances that show or cast a shadow.
func (r *Renderer) gatherInstances(instances []Instance) {
	c, m := r.camera, &r.models
	// Solid ones go first, by model, so that they share commands. The rest
	// follow from far to near, so that they blend properly.
	m.order.reset()
	for i := range instances {
		instance := &instances[i]
		if instance.Model < 1 || int(instance.Model) > len(m.shapes) {
			continue
		}
		rank := uint32(instance.Model)
		if instance.translucent() {
			rank = ^math.Float32bits(c.toLocal(&instance.Transform, instance.Seated).Col(3).Vec3().Sub(c.head).Len())
		}
		m.order.add(rank, i)
	}

	var at placement
	var bounds box
	for _, key := range m.order.sorted() {
		instance := &instances[uint32(key)]
		shape := &m.shapes[instance.Model-1]
		if instance.Seated {
			toLocal := c.toLocal(&instance.Transform, true)
			at.set(&toLocal, &mgl32.Vec3{})
		} else {
			at.set(&instance.Transform, &c.origin)
		}
		if instance.Tint != (mesh.Colour{}) {
			at.tint = instance.Tint
		}
		which := solidModels
		if instance.OnTop {
			which = topModels
		} else if instance.translucent() {
			which = clearModels
		}
		bounds.enclose(&shape.bounds, &at)
		if c.sees(&bounds) {
			r.batches[which].place(&at)
			r.batches[which].showShape(&solidPainters, shape, shape.kinds, 1)
		}
		if which == solidModels {
			r.cast(shape.solid(), &bounds, &at)
		}
	}
}

// cast queues a model for each cascade that its shadow may fall in.
func (r *Renderer) cast(s span, bounds *box, at *placement) {
	for i := range movingCascades {
		if r.camera.shadows[i].touches(bounds) {
			casters := &r.batches[modelCasters]
			casters.add(glprogram.Shadow, s, at)
			casters.placements[len(casters.placements)-1].cascade = uint16(i) // in the copy: to read *at just after a small write would stall
		}
	}
}

// lineEnd is as line.vert reads it.
type lineEnd struct {
	position mgl32.Vec3
	colour   mesh.Colour
}

func (r *Renderer) drawLines(lines []Line) {
	if len(lines) == 0 {
		return
	}
	r.lineEnds = r.lineEnds[:0]
	for _, line := range lines {
		r.lineEnds = append(r.lineEnds, lineEnd{line.From.Sub(r.camera.origin), line.Colour}, lineEnd{line.To.Sub(r.camera.origin), line.Colour})
	}
	r.stats.Uploaded += stream(r.shapeBuffer, r.lineEnds)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, shapesBinding, r.shapeBuffer)
	r.drawBare(glprogram.Line, gl.LINES, len(r.lineEnds), int(r.camera.eyes))
}
