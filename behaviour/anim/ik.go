package anim

import "pedal/assets/figure"

// limb is two bones that hang straight down at rest, with a hinge between them.
type limb struct {
	upper, lower, end int
	fold              float32 // 1 if the lower bone swings forwards, as an arm's does; -1 if back
}

func arm(side int) limb {
	return limb{figure.UpperArm + side, figure.Forearm + side, figure.Hand + side, 1}
}

func leg(side int) limb {
	return limb{figure.Thigh + side, figure.Shin + side, figure.Foot + side, -1}
}

const (
	// The share of a limb's length that it reaches. One quite straight would snap.
	straightest = 0.9995
	tightest    = 0.12
)

// bend turns a limb, by a weight, so that its end takes a placing, or comes as
// near as it can. The middle joint goes towards the pole, and is set by an angle
// about its hinge alone, so it can never bend backwards. All is in model space.
func (l limb) bend(p pose, parent, target placing, pole vec, weight float32) {
	toParent := parent.turn.inverse()
	way := toParent.rotate(target.at.sub(parent.at)).sub(p.translation(l.upper))
	a, b := -p.translation(l.lower).y, -p.translation(l.end).y
	distance := way.len()
	if distance < 1e-5 {
		way, distance = vec{y: -1}, 1
	}
	way = way.scale(1 / distance)
	distance = clamp(distance, abs(a-b)+tightest*(a+b), straightest*(a+b))

	out := toParent.rotate(pole).across(way)
	if out.dot(out) < 1e-8 { // The pole is in line with the limb.
		out = vec{way.y, way.z, -way.x}.across(way).add(vec{z: 1e-3}.across(way))
	}
	out = out.unit()
	cosUpper := (a*a + distance*distance - b*b) / (2 * a * distance)
	bone := way.scale(cosUpper).add(out.scale(sqrt(clamp(1-cosUpper*cosUpper, 0, 1))))
	upper := frame(out.cross(way).scale(l.fold), bone.scale(-1))

	cosFold := (distance*distance - a*a - b*b) / (2 * a * b)
	lower := quat{x: l.fold * sqrt((1-cosFold)/2), w: sqrt((1 + cosFold) / 2)}
	end := upper.mul(lower).inverse().mul(toParent).mul(target.turn)
	if l.fold > 0 { // The forearm takes half of the hand's twist, so the wrist does not wring.
		twist := unturned.towards(quat{y: end.y, w: end.w}.unit(), 0.5)
		lower, end = lower.mul(twist), twist.inverse().mul(end)
	}
	p.setRotation(l.upper, p.rotation(l.upper).towards(upper, weight))
	p.setRotation(l.lower, p.rotation(l.lower).towards(lower, weight))
	p.setRotation(l.end, p.rotation(l.end).towards(end, weight))
}

// The placings of a humanoid's trunk.
func (p pose) hips() placing  { return placing{p.rotation(figure.Hips), p.translation(figure.Hips)} }
func (p pose) chest() placing { return p.child(p.child(p.hips(), figure.Spine), figure.Chest) }

// palmOffset is the middle of what a hand holds, in the hand's space.
func palmOffset(side int) vec { return vec{-0.03 * sign(side), -0.075, 0} }

// handFrame is the turn of a hand whose fingers point one way, and whose palm
// faces as near as it can to another.
func handFrame(side int, fingers, palm vec) quat {
	fingers = fingers.unit()
	return frame(palm.across(fingers).unit().scale(-sign(side)), fingers.scale(-1))
}

// wristFor is where the wrist must be for the palm to take a placing.
func wristFor(side int, palm placing) placing {
	return placing{palm.turn, palm.at.sub(palm.turn.rotate(palmOffset(side)))}
}

// placePalm brings a palm to a placing. The elbow is behind a hanging arm, under
// one held out and before a raised one, and flare takes it out to the side.
func (p pose) placePalm(side int, palm placing, flare, weight float32) {
	chest, wrist := p.chest(), wristFor(side, palm)
	collar := p.child(chest, figure.Collar+side)
	way := wrist.at.sub(p.child(collar, figure.UpperArm+side).at).unit()
	pole := way.cross(chest.turn.rotate(rightward)).add(chest.turn.rotate(vec{flare * sign(side), -0.35, 0.1}))
	arm(side).bend(p, collar, wrist, pole, weight)
}

// leanFor bends the back towards a palm's placing, by as much as the arm falls
// short of it, and no further than a person could without a step.
func (p pose) leanFor(side int, palm placing, weight float32) {
	const (
		comfortable = 0.97 // of the arm's length
		mostLean    = 0.7  // radians
	)
	hips := p.hips()
	spine := p.child(hips, figure.Spine)
	shoulder := p.child(p.child(p.child(spine, figure.Chest), figure.Collar+side), figure.UpperArm+side).at.sub(spine.at)
	target := wristFor(side, palm).at.sub(spine.at)
	length := -comfortable * (p.translation(figure.Forearm+side).y + p.translation(figure.Hand+side).y)
	if gap := target.sub(shoulder); gap.dot(gap) <= length*length {
		return
	}
	s, t, axis := shoulder.len(), target.len(), shoulder.cross(target)
	cos := clamp((s*s+t*t-length*length)/(2*s*t), -1, 1)
	angle := clamp(atan2(axis.len(), shoulder.dot(target))-atan2(sqrt(1-cos*cos), cos), 0, mostLean)
	sinHalf, cosHalf := sincos(angle * weight / 2)
	axis = hips.turn.inverse().rotate(axis.unit()).scale(sinHalf)
	p.turn(figure.Spine, quat{axis.x, axis.y, axis.z, cosHalf}.unit())
}

// curl closes a hand, from 0 flat to 1 round a handle.
func (p pose) curl(side int, amount, weight float32) {
	inward := -sign(side) * amount
	for joint, q := range [...]quat{roll(1.0 * inward), roll(1.3 * inward), yaw(-0.9 * inward).mul(roll(0.35 * inward))} {
		joint = figure.Fingers + 2*joint + side
		p.setRotation(joint, p.rotation(joint).towards(q, weight))
	}
}

// lookAt turns the neck and head, by a weight, to face left and up by two angles
// in model space.
func (p pose) lookAt(left, up, weight float32) {
	p.turn(figure.Chest, yaw(0.2*left*weight))
	wanted := p.chest().turn.inverse().mul(yaw(left)).mul(pitch(up))
	neck := unturned.towards(wanted, 0.45)
	p.setRotation(figure.Neck, p.rotation(figure.Neck).towards(neck, weight))
	p.setRotation(figure.Head, p.rotation(figure.Head).towards(neck.inverse().mul(wanted), weight))
}
