package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/figure"
)

// Rig is a humanoid: the standard joints at one figure's proportions. Every clip
// of the standard skeleton plays on every rig.
type Rig struct {
	skeleton
	legs        float32 // their length, as a share of the standard's
	ankle, ball float32 // metres from the ground up to one, and from it forward to the other
}

var (
	standardLeg = figure.Standard[figure.Thigh].At.Y() - figure.Standard[figure.Foot].At.Y()
	standardRig = newRig(figure.StandardBinding())
)

func newRig(b *figure.Binding) *Rig {
	r := &Rig{skeleton: skeleton{rest: newPose(figure.Joints), unbind: make([]mgl32.Mat4, figure.Joints)}}
	for joint, standard := range figure.Standard {
		r.parents = append(r.parents, int32(standard.Parent))
		r.rest.setVec(joint, translationRow, vecOf(b.Offset[joint]))
		r.unbind[joint] = mgl32.Translate3D(b.At[joint].Elem()).Mul4(b.Turn[joint].Mat4()).Inv()
	}
	r.legs = -(b.Offset[figure.Shin].Y() + b.Offset[figure.Foot].Y()) / standardLeg
	r.ankle, r.ball = b.At[figure.Foot].Y(), -b.Offset[figure.Toes].Z()
	return r
}

// fit gives a pose of the standard figure the rig's proportions.
func (r *Rig) fit(p pose) {
	if r == standardRig {
		return
	}
	moved := p.translation(figure.Hips).sub(standardRig.rest.translation(figure.Hips))
	for i := range p {
		copy(p[i][translationRow:scaleRow], r.rest[i][translationRow:scaleRow])
	}
	p.shift(figure.Hips, moved.scale(r.legs))
}

func (r *Rig) newStepper() stepper {
	return stepper{width: (r.rest.translation(figure.Thigh+Right).x + 0.01) / r.legs}
}

// maskOf is full for some joints of the standard skeleton and all that hang from them.
func maskOf(roots ...int) mask {
	m := make(mask, len(standardRig.rest))
	for _, root := range roots {
		m[root/lanes][root%lanes] = 1
	}
	for joint, standard := range figure.Standard {
		if parent := standard.Parent; parent >= 0 && m[parent/lanes][parent%lanes] == 1 {
			m[joint/lanes][joint%lanes] = 1
		}
	}
	return m
}

// and also gives single joints a share.
func (m mask) and(share float32, joints ...int) mask {
	for _, joint := range joints {
		m[joint/lanes][joint%lanes] = share
	}
	return m
}

var (
	wholeBody = maskOf(figure.Hips)
	upperBody = maskOf(figure.Spine)
	aboveLegs = maskOf(figure.Spine).and(1, figure.Hips)
)
