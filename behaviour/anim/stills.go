package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/figure"
	"pedal/assets/mesh"
)

// stills are the ready-made poses that distant people share: for each rig, one
// standing, one seated, and the frames of a walk at each of a few speeds.
type stills []still

type still struct {
	joints [figure.Joints]mgl32.Mat4
	frame  int32 // in which it was last copied to Troupe.Joints
	first  int32 // and where
}

const (
	stillSpeeds    = 3
	stillSpeedStep = 0.65 // m/s
	stillPhases    = 40

	standingStill, seatedStill, firstWalkingStill = 0, 1, 2

	stillsPerRig = firstWalkingStill + stillSpeeds*stillPhases
)

func newStills(t *Troupe, rigs []*Rig) stills {
	all := make(stills, len(rigs)*stillsPerRig)
	for i := range all {
		p := person{rig: rigs[i/stillsPerRig], scale: 1, seat: 0.45, looks: figure.Looks{Girth: 0.4}}
		phase := float32(0)
		if which := i % stillsPerRig; which == seatedStill {
			p.seated = 1
		} else if which -= firstWalkingStill; which >= 0 {
			p.motion.velocity.z, phase = -stillSpeedStep*float32(1+which/stillPhases), (float32(which%stillPhases)+0.5)/stillPhases
		}
		p.steps = p.rig.newStepper()
		p.steps.start(p.motion, phase)
		p.pose(t.scratch, t.library, nil)
		p.rig.skin(t.scratch, t.model[:], all[i].joints[:])
	}
	return all
}

// poseFromAfar keeps only the phase of the walk, so that it carries on unbroken
// as the person comes near.
func (t *Troupe) poseFromAfar(p *person, m *moment, shown *Shown) {
	p.posed = false
	which, motion := standingStill, p.motionOf(m)
	if speed := motion.velocity.len(); m.Seat > 0 && m.Seated > 0.5 {
		which = seatedStill
	} else if speed > 0.2 {
		p.steps.phase = fraction(p.steps.phase + motion.cadence()*m.dt)
		gait := int(clamp(speed/stillSpeedStep-0.5, 0, stillSpeeds-1))
		which = firstWalkingStill + gait*stillPhases + int(clamp(p.steps.phase*stillPhases, 0, stillPhases-1))
	}
	s := &t.stills[p.character*stillsPerRig+which]
	if s.frame != t.frame {
		first, joints := t.newJoints()
		s.frame, s.first = t.frame, first
		copy(joints, s.joints[:])
	}
	shown.FirstJoint, shown.Expression = s.first, mesh.Expression{Smile: 100, Gaze: 128}
}
