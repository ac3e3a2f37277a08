package anim

import "pedal/assets/figure"

// The parameters of the gait's tree.
const (
	byForward = iota // m/s
	bySideways
	byTurn // radians a second
)

// gaitTree blends walks by speed and signed turn, with side steps and turns on the spot.
func gaitTree() tree {
	moving := func(forward, sideways, turn float32) tree {
		return tree{clip: gaitClip(motion{vec{x: sideways, z: -forward}, turn})}
	}
	turning := func(forward, turn float32) tree {
		return tree{parameter: byTurn, branches: []branch{{-turn, moving(forward, 0, -turn)}, {0, moving(forward, 0, 0)}, {turn, moving(forward, 0, turn)}}}
	}
	onTheSpot := tree{parameter: bySideways, branches: []branch{{-0.6, moving(0, -0.6, 0)}, {0, turning(0, 2)}, {0.6, moving(0, 0.6, 0)}}}
	return tree{parameter: byForward, branches: []branch{
		{-0.7, moving(-0.7, 0, 0)}, {0, onTheSpot}, {0.6, turning(0.6, 1.8)}, {1.4, turning(1.4, 1.5)}, {2.2, turning(2.2, 1.2)},
	}}
}

func (m motion) parameters() [3]float32 {
	return [3]float32{byForward: -m.velocity.z, bySideways: m.velocity.x, byTurn: m.turnRate}
}

func (m motion) stride() float32 { return clamp(-m.velocity.z/1.3, 0, 1) }

// author records a clip of the standard figure, from a relaxed stance.
func author(seconds float32, spans int, fill func(p pose, phase float32)) *Clip {
	return record(standardRig.rest, seconds, spans, func(p pose, phase float32) {
		for side := range 2 {
			p.setRotation(figure.UpperArm+side, roll(0.13*sign(side)).mul(pitch(-0.04)).mul(yaw(0.25*sign(side))))
			p.setRotation(figure.Forearm+side, pitch(0.24))
			p.curl(side, 0.3, 1)
		}
		p.setVec(figure.Phone, scaleRow, vec{})
		p.setVec(figure.Card, scaleRow, vec{})
		fill(p, phase)
	})
}

// gaitClip is one cycle of a steady motion.
func gaitClip(m motion) *Clip {
	forward := -m.velocity.z
	vigour := clamp(forward/1.4, -0.4, 1.3)
	busy := clamp(m.velocity.len()*2+abs(m.turnRate)/2, 0, 1)
	c := author(1/m.cadence(), 24, func(p pose, phase float32) {
		ahead := wave(phase + 0.27) // 1 with the left leg ahead
		over := wave(phase - 0.05)  // 1 with the weight on the left leg
		bank := 0.035 * forward * m.turnRate
		p.shift(figure.Hips, vec{-0.02 * busy * over, -0.016 * sqrt(abs(vigour)) * (1 + wave(2*phase+0.17)), 0})
		p.turn(figure.Hips, yaw(-0.10*vigour*ahead).mul(roll(bank-0.035*busy*over)))
		p.turn(figure.Spine, yaw(0.08*vigour*ahead+0.03*m.turnRate).mul(roll(0.045*busy*over-0.05*m.velocity.x)).mul(pitch(-0.035*forward)))
		p.turn(figure.Chest, yaw(0.09*vigour*ahead+0.05*m.turnRate))
		p.turn(figure.Neck, yaw(-0.06*vigour*ahead+0.06*m.turnRate).mul(pitch(0.02*forward)))
		p.turn(figure.Head, yaw(0.1*m.turnRate).mul(roll(-0.6*bank)))
		for side := range 2 {
			swing := func(lag float32) float32 { return sign(side) * vigour * wave(phase+0.25-lag) }
			p.turn(figure.UpperArm+side, pitch(0.27*swing(0)-0.04*abs(vigour)))
			p.turn(figure.Forearm+side, pitch(0.17*swing(0.06)+0.14*vigour*vigour))
			p.turn(figure.Hand+side, pitch(0.08*swing(0.14)))
		}
		s := standardRig.newStepper()
		s.start(m, phase)
		// The legs are kept, but not the hips' drop: that depends on where the feet really are.
		hips := p.translation(figure.Hips)
		s.plant(p, standardRig, footing{stride: m.stride()})
		p.setVec(figure.Hips, translationRow, hips)
	})
	c.cues = []cue{{0, LeftFootfall}, {0.5, RightFootfall}}
	return c
}

// idleClip breathes, shifts its weight and glances about.
func idleClip() *Clip {
	return author(12, 48, func(p pose, phase float32) {
		shift, breath := clamp(1.6*wave(phase), -1, 1), wave(3*phase)
		p.shift(figure.Hips, vec{0.022 * shift, -0.002, 0})
		p.turn(figure.Hips, roll(0.03*shift).mul(yaw(0.03*shift)))
		p.turn(figure.Spine, roll(-0.035*shift))
		p.turn(figure.Chest, pitch(0.012*breath).mul(roll(-0.01*shift)))
		p.turn(figure.Head, yaw(0.22*clamp(2*wave(2*phase+0.1), -1, 1)*wave(phase/2)).mul(roll(0.03*shift)).mul(pitch(-0.012*breath)))
		for side := range 2 {
			p.turn(figure.Collar+side, roll(0.012*breath*sign(side)))
		}
	})
}

// sitClip goes from standing to sitting, all but the path of the hips, which
// depends on the seat.
func sitClip() *Clip {
	return author(SitTime, 16, func(p pose, phase float32) {
		bow := wave(ease(0, 1, phase) / 2)
		p.turn(figure.Hips, pitch(-0.45*bow+0.1*phase))
		p.turn(figure.Spine, pitch(-0.22*bow-0.08*phase))
		p.turn(figure.Neck, pitch(0.35*bow))
		for side := range 2 {
			lap := placing{handFrame(side, vec{-0.25 * sign(side), -0.25, -1}, vec{y: -1}), vec{0.11 * sign(side), 0.955, -0.25}}
			p.placePalm(side, lap, 0.5, ease(0, 0.7, phase))
		}
	})
}

// reachTree blends four ways to reach with one hand, by the target's height.
func reachTree(side int) tree {
	stance := func(down, back, tilt, bow, shrug float32) tree {
		return tree{clip: author(1, 1, func(p pose, _ float32) {
			p.shift(figure.Hips, vec{0, -down, back})
			p.turn(figure.Hips, pitch(-tilt))
			p.turn(figure.Spine, pitch(-0.6*bow))
			p.turn(figure.Chest, pitch(-0.4*bow).mul(yaw(0.2*sign(side))))
			p.turn(figure.Neck, pitch(0.3*(tilt+bow)))
			p.turn(figure.Collar+side, roll(shrug*sign(side)).mul(yaw(0.2*sign(side))))
			other := 1 - side
			p.turn(figure.UpperArm+other, pitch(0.6*(tilt+bow)))
			if down > 0.1 { // The other hand rests on its knee.
				knee := vec{0.11 * sign(other), 0.64 - 0.32*down, -0.09 - 0.4*down}
				p.placePalm(other, placing{handFrame(other, vec{-0.4 * sign(other), -0.6, -1}, vec{y: -1}), knee}, 0.9, 1)
			}
		})}
	}
	return tree{branches: []branch{
		{0.15, stance(0.52, 0.23, 0.55, 0.45, -0.15)},  // crouch
		{0.68, stance(0.10, 0.16, 0.50, 0.26, 0)},      // bend
		{1.20, stance(0, 0, 0.02, 0.03, 0)},            // stand
		{1.90, stance(-0.06, -0.05, 0.06, -0.04, 0.3)}, // stretch
	}}
}
