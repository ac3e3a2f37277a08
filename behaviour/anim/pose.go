package anim

import "github.com/go-gl/mathgl/mgl32"

// lanes is how many joints are worked on at once.
const lanes = 8

// block holds eight joints, a component at a time: the four of the rotation, the
// three of the translation and the three of the scale.
type block [10][lanes]float32

const rotationRow, translationRow, scaleRow = 0, 4, 7

// pose is each joint's transform to its parent's space.
type pose []block

func newPose(joints int) pose {
	p := make(pose, (joints+lanes-1)/lanes)
	for joint := range len(p) * lanes {
		p.setRotation(joint, unturned)
		p.setVec(joint, scaleRow, vec{1, 1, 1})
	}
	return p
}

func (p pose) rotation(joint int) quat {
	b, i := &p[uint(joint)/lanes], uint(joint)%lanes
	return quat{b[0][i], b[1][i], b[2][i], b[3][i]}
}

func (p pose) setRotation(joint int, q quat) {
	b, i := &p[uint(joint)/lanes], uint(joint)%lanes
	b[0][i], b[1][i], b[2][i], b[3][i] = q.x, q.y, q.z, q.w
}

func (p pose) translation(joint int) vec {
	b, i := &p[uint(joint)/lanes], uint(joint)%lanes
	return vec{b[translationRow][i], b[translationRow+1][i], b[translationRow+2][i]}
}

func (p pose) setVec(joint, row int, v vec) {
	b, i := &p[uint(joint)/lanes], uint(joint)%lanes
	b[row][i], b[row+1][i], b[row+2][i] = v.x, v.y, v.z
}

// turn adds a turn to a joint, in its parent's space.
func (p pose) turn(joint int, by quat) { p.setRotation(joint, by.mul(p.rotation(joint))) }

// shift moves a joint, in its parent's space.
func (p pose) shift(joint int, by vec) { p.setVec(joint, translationRow, p.translation(joint).add(by)) }

// placing is a joint's space in the model's.
type placing struct {
	turn quat
	at   vec
}

// child is the placing of a joint whose parent has this one. Scales are not heeded.
func (p pose) child(parent placing, joint int) placing {
	return placing{parent.turn.mul(p.rotation(joint)), parent.at.add(parent.turn.rotate(p.translation(joint)))}
}

// mask is how much of a layer each joint takes, from 0 to 1.
type mask [][lanes]float32

// skeleton is joints that a mesh is bound to.
type skeleton struct {
	parents []int32      // each before its children; -1 for none
	unbind  []mgl32.Mat4 // the mesh's space to each joint's
	rest    pose
}

// skin writes the matrices that take the mesh to a pose. model is filled with each
// joint's space in the model's.
func (s *skeleton) skin(p pose, model, out []mgl32.Mat4) {
	toModel(model[:len(s.parents)], p, s.parents)
	multiply(out[:len(s.parents)], model, s.unbind)
}
