package render

import (
	"github.com/go-gl/gl/v4.5-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/internal/glprogram"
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
	Faded      float32 // 0 to 1: the share of its pixels that show what is behind
}

const (
	// A figure has given way to its next level of detail by these distances, in
	// metres, or sooner in a crowd, so that no more than so many are nearer.
	fineFigures, mostFine         = 6, 12
	middlingFigures, mostMiddling = 22, 70
	levelCount                    = 3
	// mostFigures is what a placement can name.
	mostFigures = 1 << 16
)

// body is the spans of a Body, the finest first.
type body struct {
	levels [levelCount]span
	bounds box // of any pose
}

// figureBlock is as skin.glsl reads it.
type figureBlock struct {
	firstJoint int32
	palette    mesh.Palette
	expression mesh.Expression
	traits     mesh.Traits
}

// figures skins on the GPU: one call draws them, one those that are fading, and one all their shadows.
type figures struct {
	pool
	skins  arena[mesh.Skin] // in step with the pool's vertices
	bodies []body

	blocks                   []figureBlock
	shown, fading, cast      []showing
	order                    order // scratch
	jointBuffer, blockBuffer uint32
}

// showing is a figure that is to be drawn.
type showing struct {
	kind     int32 // levelCount × its body's index, plus its level once that is chosen
	distance float32
	faded    float32
	at       placement
}

// AddBody uploads a skinned mesh at three levels of detail, the finest first, for
// as long as the Renderer lives. The zero Body is never returned.
func (r *Renderer) AddBody(levels *[3]mesh.Skinned) Body {
	f := &r.figures
	if f.bodies == nil {
		const room = 2048
		f.order.reserve(room)
		f.jointBuffer, f.blockBuffer = create(gl.CreateBuffers), create(gl.CreateBuffers)
		f.blocks = make([]figureBlock, 0, room)
		f.shown, f.fading, f.cast = make([]showing, 0, room), make([]showing, 0, room), make([]showing, 0, room)
	}
	var b body
	for i := range levels {
		shape := f.add(&levels[i].Mesh)
		b.levels[i] = shape.solid()
		f.skins.add(levels[i].Skins)
	}
	rest := boxAbout(levels[0].Vertices)
	size := rest.half.Len()
	b.bounds = box{rest.centre, mgl32.Vec3{size, 1.4 * size, size}}
	f.bodies = append(f.bodies, b)
	f.order.countBelow(len(f.bodies) * levelCount)
	return Body(len(f.bodies))
}

// gatherFigures fills the batches with the figures that show, or whose shadows do.
func (r *Renderer) gatherFigures(list *List) {
	c, f := r.camera, &r.figures
	f.blocks, f.shown, f.cast = f.blocks[:0], f.shown[:0], f.cast[:0]
	shadowReach := c.cascade[movingCascades-1][0]
	shadowLength := mgl32.Vec2{c.sun[0], c.sun[2]}.Len() / abs(c.sun[1]) // for each metre of height
	var crowd crowding
	for i := range min(len(list.Figures), mostFigures) {
		figure := &list.Figures[i]
		if figure.Body < 1 || int(figure.Body) > len(f.bodies) {
			continue
		}
		s := showing{kind: levelCount * int32(figure.Body-1), faded: min(max(figure.Faded, 0), 1)}
		var bounds box
		s.at.set(&figure.Transform, &c.origin)
		bounds.enclose(&f.bodies[figure.Body-1].bounds, &s.at)
		s.distance, s.at.figure = bounds.centre.Sub(c.head).Len(), uint16(len(f.blocks))
		queued := len(f.shown) + len(f.cast)
		if c.sees(&bounds) {
			f.shown = append(f.shown, s)
			crowd.add(s.distance)
		}
		if s.faded <= 0.5 && s.distance < shadowReach+2*bounds.half[1]*shadowLength {
			f.castShadow(c, s, &bounds)
		}
		if len(f.shown)+len(f.cast) > queued {
			f.blocks = append(f.blocks, figureBlock{figure.FirstJoint, figure.Palette, figure.Expression, figure.Traits})
		}
	}
	if len(f.blocks) == 0 {
		return
	}
	fine, middling := crowd.limit(fineFigures*c.quality.Detail, mostFine), crowd.limit(middlingFigures*c.quality.Detail, mostMiddling)
	f.chooseLevels(fine, middling)
	for i := range f.cast {
		f.cast[i].kind += 1 + int32(coarsening(f.cast[i].distance, fine))
	}
	f.queue(f.shown, &r.batches[shownFigures], glprogram.Figure)
	f.queue(f.fading, &r.batches[shownFigures], glprogram.FigureFading)
	f.queue(f.cast, &r.batches[figureCasters], glprogram.FigureShadow)
}

func (r *Renderer) uploadFigures(list *List) {
	f := &r.figures
	if len(f.blocks) == 0 {
		return
	}
	r.stats.Uploaded += stream(f.jointBuffer, list.Joints) + stream(f.blockBuffer, f.blocks)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, skinsBinding, f.skins.buffer)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, jointsBinding, f.jointBuffer)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, figuresBinding, f.blockBuffer)
}

// castShadow queues a figure for each cascade in which its shadow may be seen.
func (f *figures) castShadow(c *camera, s showing, bounds *box) {
	fall := c.sun.Mul(-bounds.half[1] / c.sun[1]) // half of the way from its top to its shadow's end
	fall[1] = 0
	shadow := box{bounds.centre.Add(fall), bounds.half.Add(mgl32.Vec3{abs(fall[0]), 0, abs(fall[2])})}
	if !c.sees(&shadow) {
		return
	}
	const blendsFrom = 0.75 // as CASCADE_BLEND in light.glsl
	nearest, farthest := shadow.reach(&c.head)
	for i := range movingCascades {
		if nearest < c.cascade[i][0] && (i == 0 || farthest > blendsFrom*c.cascade[i-1][0]) {
			s.at.cascade = uint16(i)
			f.cast = append(f.cast, s)
		}
	}
}

// crowding counts the figures in view in each quarter metre of distance.
type crowding [4 * middlingFigures]int32

func (c *crowding) add(distance float32) {
	if distance < middlingFigures {
		c[int(4*distance)]++
	}
}

// limit is a distance, or a lesser one, within which there are at most so many.
func (c *crowding) limit(distance float32, most int32) float32 {
	for i, count := range c[:int(4*distance)] {
		if most -= count; most < 0 {
			return float32(i) / 4
		}
	}
	return distance
}

// coarsening is how far a figure is through the fade to its next level, which ends at a limit.
func coarsening(distance, limit float32) float32 {
	if distance >= limit {
		return 1
	}
	return max(1-(1-distance/limit)/(2*fadeSpread), 0)
}

// chooseLevels gives each shown figure its level of detail. One that is between
// two moves to fading, once for each, and the two share its pixels' samples.
func (f *figures) chooseLevels(fine, middling float32) {
	solid := f.shown[:0]
	f.fading = f.fading[:0]
	for _, s := range f.shown {
		level := coarsening(s.distance, fine) + coarsening(s.distance, middling)
		s.kind += int32(level)
		share := level - float32(int32(level))
		if share == 0 && s.faded == 0 {
			solid = append(solid, s)
			continue
		}
		s.at.from, s.at.to = share*(1-s.faded), 1-s.faded
		f.fading = append(f.fading, s)
		if share > 0 {
			s.kind, s.at.from, s.at.to = s.kind+1, 0, s.at.from
			f.fading = append(f.fading, s)
		}
	}
	f.shown = solid
}

// queue adds showings kind by kind, so that they are instanced.
func (f *figures) queue(showings []showing, to *batch, program glprogram.ID) {
	f.order.reset()
	for i := range showings {
		f.order.add(uint32(showings[i].kind), i)
	}
	for _, key := range f.order.sorted() {
		s := &showings[uint32(key)]
		to.add(program, f.bodies[s.kind/levelCount].levels[s.kind%levelCount], &s.at)
	}
}

func (f *figures) release() {
	f.pool.release()
	destroy(gl.DeleteBuffers, f.skins.buffer, f.jointBuffer, f.blockBuffer)
}
