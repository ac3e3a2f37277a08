package render

import (
	"slices"

	"github.com/go-gl/gl/v4.5-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
)

// Body names a skinned mesh, at all its levels of detail, that the Renderer holds.
type Body int32

// Figure is one posed showing of a Body.
type Figure struct {
	Body       Body
	Transform  mgl32.Mat4 // model space to world space
	FirstJoint int32      // in List.Joints; figures may share joints
	Palette    mesh.Palette
	Expression mesh.Expression
	Traits     mesh.Traits
}

const (
	// A figure gives way to its next level of detail at these distances, in metres.
	fineFigures     = 7
	middlingFigures = 24
	// mostFigures is what a placement can name.
	mostFigures = 1 << 16
)

// body is the spans of a Body, the finest first.
type body struct {
	levels [3]span
	bounds box // of any pose
}

// figureBlock is as skin.glsl reads it.
type figureBlock struct {
	firstJoint int32
	palette    mesh.Palette
	expression mesh.Expression
	traits     mesh.Traits
}

// figures skins on the GPU: one call draws all of them, and one all their shadows.
type figures struct {
	pool
	skins  arena[mesh.Skin] // in step with the pool's vertices
	bodies []body

	blocks                   []figureBlock
	shown, cast              []showing
	starts                   []int32 // scratch
	sorted                   []int32 // scratch
	jointBuffer, blockBuffer uint32
}

// showing is a figure at one level of detail: 3 × its body's index + the level.
type showing struct {
	kind int32
	at   placement
}

// AddBody uploads a skinned mesh at three levels of detail, the finest first, for
// as long as the Renderer lives. The zero Body is never returned.
func (r *Renderer) AddBody(levels *[3]mesh.Skinned) Body {
	f := &r.figures
	if f.bodies == nil {
		const room = 2048
		f.jointBuffer, f.blockBuffer = create(gl.CreateBuffers), create(gl.CreateBuffers)
		f.blocks, f.sorted = make([]figureBlock, 0, room), make([]int32, 0, room)
		f.shown, f.cast = make([]showing, 0, room), make([]showing, 0, room)
	}
	var b body
	for i := range levels {
		b.levels[i] = f.add(&levels[i].Mesh).solid
		f.skins.add(levels[i].Skins)
	}
	rest := boxAbout(levels[0].Vertices)
	size := rest.half.Len()
	b.bounds = box{rest.centre, mgl32.Vec3{size, 1.4 * size, size}}
	f.bodies = append(f.bodies, b)
	f.starts = make([]int32, len(f.bodies)*len(b.levels)+1)
	return Body(len(f.bodies))
}

// gatherFigures fills the batches with the figures that show or cast a shadow.
func (r *Renderer) gatherFigures(list *List) {
	c, f := r.camera, &r.figures
	f.blocks, f.shown, f.cast = f.blocks[:0], f.shown[:0], f.cast[:0]
	for i := range min(len(list.Figures), mostFigures) {
		figure := &list.Figures[i]
		if figure.Body < 1 || int(figure.Body) > len(f.bodies) {
			continue
		}
		toLocal := c.toLocal(&figure.Transform, false)
		at := place(&toLocal)
		at.figure = uint16(len(f.blocks))
		f.blocks = append(f.blocks, figureBlock{figure.FirstJoint, figure.Palette, figure.Expression, figure.Traits})

		bounds := f.bodies[figure.Body-1].bounds.placed(&at)
		distance := bounds.centre.Sub(c.head).Len()
		level := int32(2)
		if distance < fineFigures {
			level = 0
		} else if distance < middlingFigures {
			level = 1
		}
		finest := 3 * int32(figure.Body-1)
		if c.sees(&bounds) {
			f.shown = append(f.shown, showing{finest + level, at})
		}
		for cascade := range movingCascades {
			if c.shadows[cascade].touches(&bounds) {
				at.cascade = uint16(cascade)
				f.cast = append(f.cast, showing{finest + min(level+1+int32(cascade), 2), at})
			}
		}
	}
	if len(f.blocks) == 0 {
		return
	}
	f.queue(f.shown, &r.batches[solidFigures])
	f.queue(f.cast, &r.batches[figureCasters])
	stream(f.jointBuffer, list.Joints)
	stream(f.blockBuffer, f.blocks)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, skinsBinding, f.skins.buffer)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, jointsBinding, f.jointBuffer)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, figuresBinding, f.blockBuffer)
}

// queue adds showings kind by kind, by a counting sort, so that they are instanced.
func (f *figures) queue(showings []showing, to *batch) {
	clear(f.starts)
	for i := range showings {
		f.starts[showings[i].kind+1]++
	}
	for kind := 1; kind < len(f.starts); kind++ {
		f.starts[kind] += f.starts[kind-1]
	}
	f.sorted = slices.Grow(f.sorted[:0], len(showings))[:len(showings)]
	for i := range showings {
		next := &f.starts[showings[i].kind]
		f.sorted[*next] = int32(i)
		*next++
	}
	for _, i := range f.sorted {
		s := &showings[i]
		to.add(f.bodies[s.kind/3].levels[s.kind%3], &s.at)
	}
}

func (f *figures) release() {
	f.pool.release()
	destroy(gl.DeleteBuffers, f.skins.buffer, f.jointBuffer, f.blockBuffer)
}
