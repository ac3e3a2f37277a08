package anim

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/figure"
	"pedal/assets/gltf"
)

const (
	// maxClipSeconds is the longest clip that is read.
	maxClipSeconds = 300

	keyRate = 30 // keys a second
)

// NewRig prepares a user's character.
func NewRig(c *figure.Character) *Rig { return newRig(c.Binding) }

// recordGLTF makes a clip from an animation. fill is given a copy of the model as
// the animation poses it.
func recordGLTF(model *gltf.Model, animation *gltf.Animation, rest pose, fill func(pose, *gltf.Model)) (*Clip, error) {
	seconds := max(animation.Duration(), 1.0/keyRate)
	if !(seconds <= maxClipSeconds) {
		return nil, fmt.Errorf("its clip %q is longer than the limit of %d seconds; export a part of it", animation.Name, maxClipSeconds)
	}
	posed, transforms := &gltf.Model{Nodes: append([]gltf.Node(nil), model.Nodes...)}, make([]gltf.Transform, len(model.Nodes))
	for i, node := range model.Nodes {
		transforms[i] = node.Transform
	}
	return record(rest, seconds, int(math.Ceil(float64(seconds)*keyRate-1e-3)), func(p pose, phase float32) {
		animation.Sample(phase*seconds, transforms)
		for i, t := range transforms {
			posed.Nodes[i].Transform = t
		}
		fill(p, posed)
	}), nil
}

// turnOf is the rotation in a placing.
func turnOf(m mgl32.Mat4) quat {
	x := vecOf(m.Col(0).Vec3()).unit()
	y := vecOf(m.Col(1).Vec3()).across(x).unit()
	return frame(x, y)
}

// Retarget makes one of a humanoid's animations a clip of the standard skeleton,
// and so of every Rig. Each joint turns, in model space, as its bone does from rest.
func Retarget(h *figure.Humanoid, animation *gltf.Animation) (*Clip, error) {
	binding, rest := h.Binding(), h.Model.Placings()
	legs := newRig(binding).legs
	middle := func(placings []mgl32.Mat4) vec {
		sum := placings[h.Nodes[figure.Thigh]].Col(3).Add(placings[h.Nodes[figure.Thigh+1]].Col(3))
		return vecOf(h.Upright.Mul4x1(sum.Mul(0.5)).Vec3())
	}
	// A rig may rest with its knees bent, so heights are taken from the ground.
	standing := vec{y: binding.Offset[figure.Hips].Y() + binding.Offset[figure.Thigh].Y()}
	return recordGLTF(h.Model, animation, standardLibrary().idle.key(0), func(p pose, posed *gltf.Model) {
		placings := posed.Placings()
		var turns [figure.Joints]quat
		for joint, standard := range figure.Standard {
			parent := unturned
			if standard.Parent >= 0 {
				parent = turns[standard.Parent]
			}
			turns[joint] = parent
			if node := h.Nodes[joint]; node != gltf.None {
				change := turnOf(h.Upright.Mul4(placings[node])).mul(turnOf(h.Upright.Mul4(rest[node])).inverse())
				turns[joint] = change.mul(quatOf(binding.Turn[joint]))
			}
			p.setRotation(joint, parent.inverse().mul(turns[joint]).unit())
		}
		thighs := vec{y: standardRig.rest.translation(figure.Thigh).y}
		hips := standardRig.rest.translation(figure.Hips).add(thighs).sub(turns[figure.Hips].rotate(thighs))
		p.setVec(figure.Hips, translationRow, hips.add(middle(placings).sub(standing).scale(1/legs)))
	})
}
