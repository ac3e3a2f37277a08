package anim

import (
	"math"

	"pedal/assets/figure"
)

// motion is how a body moves, in its own space and at the standard figure's size.
type motion struct {
	velocity vec
	turnRate float32
}

// cadence is the cycles a second, of two steps each, that suit a motion. People
// go faster by quicker and by longer steps, and sideways only by short ones.
func (m motion) cadence() float32 {
	speed := m.velocity.len()
	return 0.68 + (0.14+0.075*speed)*speed + 0.9*abs(m.velocity.x) + 0.3*clamp(m.velocity.z, 0, 2) + 0.1*abs(m.turnRate)
}

func (m motion) still() bool { return m.velocity.dot(m.velocity) < 0.04*0.04 && abs(m.turnRate) < 0.1 }

const (
	duty  = 0.6  // of a cycle, for which a foot is down
	over  = 0.96 // the phase by which it is over its place again, and only comes down
	lead  = 0.34 // of its time down, before the body passes over the foot
	splay = 0.1  // radians by which toes point out

	longestTrail   = 0.56 // metres that a foot may be left behind
	quickestCycles = 2.4  // a second
	heelBack       = 0.055
)

// foot is in the body's space, so a planted one moves against the body's motion.
type foot struct {
	spot vec     // on the ground, under the ankle of a flat foot
	yaw  float32 // from the body's heading
}

// stepper decides where feet fall. A foot that is down stays where it is in the
// world, whatever the body does; one in the air makes for where the body will be.
// The left heel lands at phase 0, and the right at 0.5.
type stepper struct {
	phase   float32
	feet    [2]foot
	width   float32 // from the middle to each foot of one who stands
	resting bool
}

func (s *stepper) phaseOf(side int) float32 { return fraction(s.phase + 0.5*float32(side)) }

// home is where a foot belongs a time from now, if the motion goes on.
func (s *stepper) home(side int, m motion, cadence, seconds float32) foot {
	turned := clamp(m.turnRate*seconds, -0.9, 0.9)
	// A walk narrows the track, and side steps widen it so that the feet never cross.
	width := s.width*(1-0.22*clamp(-m.velocity.z, 0, 1)) + 0.22*abs(m.velocity.x)/cadence
	spot := m.velocity.scale(seconds).yawed(sincos(turned / 2)).add(vec{x: sign(side) * width}.yawed(sincos(turned)))
	return foot{spot, turned - sign(side)*splay}
}

// start puts the feet where they would be after a long time in this motion.
func (s *stepper) start(m motion, phase float32) {
	if s.phase, s.resting = phase, m.still(); s.resting {
		s.phase = 0
	}
	cadence := m.cadence()
	for side := range s.feet {
		phase := s.phaseOf(side)
		f := s.home(side, m, cadence, (lead*duty-phase)/cadence)
		if phase > duty {
			f.approach(s.home(side, m, cadence, (1+lead*duty-phase)/cadence), ease(duty, over, phase))
		}
		s.feet[side] = f
	}
}

func (f *foot) approach(to foot, share float32) {
	f.spot, f.yaw = f.spot.lerp(to.spot, share), lerp(f.yaw, to.yaw, share)
}

// advance follows a body that has turned, and then moved in its new space.
func (s *stepper) advance(m motion, moved vec, turned, dt float32) {
	sin, cos := sincos(-turned)
	cadence := m.cadence()
	rate, worst := cadence, 0
	var astray [2]float32
	for side := range s.feet {
		f := &s.feet[side]
		f.spot, f.yaw = f.spot.yawed(sin, cos).sub(moved), f.yaw-turned
		offset, twisted := f.spot.sub(vec{x: sign(side) * s.width}), abs(f.yaw+sign(side)*splay)
		if astray[side] = offset.len() + 0.2*twisted; astray[side] > astray[worst] {
			worst = side
		}
		// A foot about to be left too far behind hurries the other one down.
		if phase, speed := s.phaseOf(side), m.velocity.len(); phase < duty && speed > 0.1 {
			room := clamp(longestTrail+offset.dot(m.velocity)/speed, 0.01, 9)
			rate = clamp((duty-phase)*speed/room, rate, max(quickestCycles, rate))
		}
	}
	if astray[worst] > 1.2 { // The body has jumped.
		s.start(m, s.phase)
		return
	}
	settled := m.still() && astray[worst] < 0.06
	if settled && s.phaseOf(Left) <= duty && s.phaseOf(Right) <= duty {
		s.resting = true
		return
	}
	if s.resting {
		if toSide := m.velocity.x - 0.3*m.turnRate; abs(toSide) > 0.05 {
			worst = int(clamp(toSide*100, 0, 1)) // Open the stance; never step across.
		}
		s.resting, s.phase = false, fraction(duty+0.5*float32(worst))
	}

	before := [2]float32{s.phaseOf(Left), s.phaseOf(Right)}
	step := clamp(rate*dt, 0, 0.4)
	s.phase = fraction(s.phase + step)
	for side, from := range before {
		if to := clamp(from+step, 0, 1); to > duty {
			done := ease(duty, over, from)
			landing := s.home(side, m, cadence, (1-from-step)/rate+lead*duty/cadence)
			s.feet[side].approach(landing, clamp((ease(duty, over, to)-done)/(1-done+1e-9), 0, 1))
		}
	}
}

// footing is what else shapes the legs.
type footing struct {
	stride float32 // 0 shuffles flat-footed, 1 rolls from heel to toe
	tiptoe float32 // radians by which both heels are raised
	seated float32 // 0 to 1
	dangle float32 // metres from the ground up to the feet, on a seat that is too high
}

// rollAt is a striding foot's pitch and its height above the ground.
func rollAt(phase float32) (pitch, lift float32) {
	const strike, pushOff = 0.28, -0.95
	if phase < duty {
		late := clamp((phase-0.24)/(duty-0.24), 0, 1)
		return strike*ease(0.11, 0, phase) + pushOff*late*late, 0
	}
	swing := (phase - duty) / (1 - duty)
	return lerp(pushOff, strike, ease(0.05, 0.95, swing)), wave(swing/2) * (1.2 - 0.7*swing)
}

// plant puts a pose's feet where the stepper has them, lowering the hips as far
// as the legs need.
func (s *stepper) plant(p pose, r *Rig, f footing) {
	var ankles [2]placing
	var toes [2]float32
	hips, drop := p.hips(), float32(-0.002)
	for side, foot := range s.feet {
		phase := s.phaseOf(side)
		tilt, lift := rollAt(phase)
		tilt = tilt*f.stride - f.tiptoe
		pivot := vec{z: heelBack}
		if tilt < 0 {
			pivot.z, toes[side] = -r.ball, -tilt*ease(duty+0.15, duty, phase)
		}
		heading, tilted := yaw(foot.yaw), pitch(tilt)
		ankle := heading.rotate(tilted.rotate(vec{y: r.ankle}.sub(pivot)).add(pivot)).add(foot.spot.scale(r.legs))
		ankle.y += 0.045*lift*r.legs + f.dangle
		ankles[side] = placing{heading.mul(tilted), ankle}

		toHip := hips.at.add(hips.turn.rotate(p.translation(figure.Thigh + side))).sub(ankle)
		length := 0.998 * r.legs * standardLeg
		short := toHip.y - sqrt(clamp(length*length-toHip.x*toHip.x-toHip.z*toHip.z, 0.04*length*length, math.MaxFloat32))
		drop = softMax(drop, short)
	}
	drop *= 1 - f.seated
	p.shift(figure.Hips, vec{y: -drop})
	hips.at.y -= drop
	for side, ankle := range ankles {
		knee := yaw(0.7 * s.feet[side].yaw).rotate(vec{0.06 * sign(side), 0.15 + 0.6*f.seated, -1})
		leg(side).bend(p, hips, ankle, knee, 1)
		p.setRotation(figure.Toes+side, pitch(toes[side]))
	}
}

// softMax rounds the corner where one leg takes over from the other.
func softMax(a, b float32) float32 {
	const reach = 0.008
	near := clamp(reach-abs(a-b), 0, reach)
	return (a+b+abs(a-b))/2 + near*near/(4*reach)
}
