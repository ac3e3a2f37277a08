package render

import (
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Rank is up to eight copies of a model in a line. They cost about as much as
// one Instance, and cast no shadow.
type Rank struct {
	Model     Model
	Present   uint8      // a bit for each copy, the first lowest
	Transform mgl32.Mat4 // of the first: model space to world space
	Step      mgl32.Vec3 // from each to the next, in world space
}

// gatherRanks adds the ranks that show to the batches of models.
func (r *Renderer) gatherRanks(ranks []Rank) {
	c, m := r.camera, &r.models
	var at placement
	var bounds box
	m.order.reset()
	for i := range ranks {
		rank := &ranks[i]
		if rank.Model < 1 || int(rank.Model) > len(m.shapes) {
			continue
		}
		at.set(&rank.Transform, &c.origin)
		bounds.enclose(&m.shapes[rank.Model-1].bounds, &at)
		for axis, step := range rank.Step {
			bounds.centre[axis] += 3.5 * step
			bounds.half[axis] += 3.5 * abs(step)
		}
		if c.sees(&bounds) {
			m.order.add(uint32(rank.Model), i)
		}
	}
	for _, key := range m.order.sorted() { // so that each model takes one command
		rank := &ranks[uint32(key)]
		shape, solids := &m.shapes[rank.Model-1], &r.batches[solidModels]
		at.set(&rank.Transform, &c.origin)
		x, y, z := at.rows[0][3], at.rows[1][3], at.rows[2][3]
		for present := rank.Present; present != 0; present >>= 1 {
			if present&1 != 0 {
				solids.place(&at)
				// The copy is moved and not at, since to read that whole just after small writes would stall.
				rows := &solids.placements[len(solids.placements)-1].rows
				rows[0][3], rows[1][3], rows[2][3] = x, y, z
			}
			x, y, z = x+rank.Step[0], y+rank.Step[1], z+rank.Step[2]
		}
		solids.showShape(&solidPainters, shape, shape.kinds, bits.OnesCount8(rank.Present))
	}
}

// Reserve makes room for so many instances and copies in a frame, so that none need allocate.
func (r *Renderer) Reserve(copies int) {
	r.models.order.reserve(copies)
	for _, which := range [...]int{solidModels, modelCasters} {
		r.batches[which].placements = slices.Grow(r.batches[which].placements[:0], copies)
	}
}
