package anim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/figure"
)

// DrillJoints is the size of the skeleton in ozz-animation's samples.
const DrillJoints = 67

// Drill is the work by which animation libraries are compared. For each character
// it samples two clips, blends them, bends one arm to a target, and finds every
// joint in model space.
type Drill struct {
	parents []int32
	clips   [2]*Clip
	all     mask
	pose    pose
	phases  []float32
	models  []mgl32.Mat4
}

// NewDrill extends the standard skeleton with chains of finger joints.
func NewDrill(characters int) *Drill {
	d := &Drill{parents: slices.Clone(standardRig.parents), pose: newPose(DrillJoints), models: make([]mgl32.Mat4, characters*DrillJoints)}
	for extra := 0; len(d.parents) < DrillJoints; extra++ {
		parent := int32(len(d.parents) - 1)
		if extra%4 == 0 {
			parent = int32(figure.Hand + extra/4%2)
		}
		d.parents = append(d.parents, parent)
	}
	d.all = make(mask, len(d.pose))
	for joint := range DrillJoints {
		d.all.and(1, joint)
	}
	for i, speed := range [...]float32{1.2, 2.2} {
		gait := gaitClip(motion{velocity: vec{z: -speed}})
		d.clips[i] = record(d.pose, gait.seconds, keyRate, func(p pose, phase float32) {
			gait.layer(p[:gait.blocks], phase, 1, d.all)
			for joint := figure.Joints; joint < DrillJoints; joint++ {
				p.setRotation(joint, roll(0.3*wave(phase+float32(joint)/9)))
				p.setVec(joint, translationRow, vec{y: -0.03})
			}
		})
	}
	for i := range characters {
		d.phases = append(d.phases, float32(i)/float32(characters))
	}
	return d
}

// Frame poses every character a time later.
func (d *Drill) Frame(seconds float64) {
	for i := range d.phases {
		d.phases[i] = fraction(d.phases[i] + float32(seconds))
		d.clips[0].layer(d.pose, d.phases[i], 1, d.all)
		d.clips[1].layer(d.pose, d.phases[i], 0.5, d.all)
		arm(Left).bend(d.pose, d.pose.child(d.pose.chest(), figure.Collar), placing{unturned, vec{-0.2, 1.2, -0.3}}, vec{y: -1}, 1)
		toModel(d.models[i*DrillJoints:][:DrillJoints], d.pose, d.parents)
	}
}
