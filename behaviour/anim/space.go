package anim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// vec and quat are structs, where mgl32 has arrays, because the compiler keeps
// small structs in registers.
type (
	vec  struct{ x, y, z float32 }
	quat struct{ x, y, z, w float32 }
)

var (
	unturned  = quat{w: 1}
	rightward = vec{x: 1}
)

func vecOf(v mgl32.Vec3) vec   { return vec{v[0], v[1], v[2]} }
func quatOf(q mgl32.Quat) quat { return quat{q.V[0], q.V[1], q.V[2], q.W} }

func (a vec) add(b vec) vec             { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec             { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) scale(s float32) vec       { return vec{a.x * s, a.y * s, a.z * s} }
func (a vec) dot(b vec) float32         { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) cross(b vec) vec           { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }
func (a vec) len() float32              { return sqrt(a.dot(a)) }
func (a vec) unit() vec                 { return a.scale(1 / sqrt(a.dot(a)+1e-20)) }
func (a vec) lerp(b vec, t float32) vec { return a.add(b.sub(a).scale(t)) }

// across is the part of a at right angles to a unit vector.
func (a vec) across(axis vec) vec { return a.sub(axis.scale(a.dot(axis))) }

// yawed is a turned to the left by the angle with this sine and cosine.
func (a vec) yawed(sin, cos float32) vec { return vec{a.x*cos + a.z*sin, a.y, a.z*cos - a.x*sin} }

// mul turns by b and then by a.
func (a quat) mul(b quat) quat {
	return quat{
		a.w*b.x + a.x*b.w + a.y*b.z - a.z*b.y, a.w*b.y - a.x*b.z + a.y*b.w + a.z*b.x,
		a.w*b.z + a.x*b.y - a.y*b.x + a.z*b.w, a.w*b.w - a.x*b.x - a.y*b.y - a.z*b.z,
	}
}

func (a quat) inverse() quat      { return quat{-a.x, -a.y, -a.z, a.w} }
func (a quat) dot(b quat) float32 { return a.x*b.x + a.y*b.y + a.z*b.z + a.w*b.w }

func (a quat) unit() quat {
	s := 1 / sqrt(a.dot(a)+1e-20)
	return quat{a.x * s, a.y * s, a.z * s, a.w * s}
}

func (a quat) rotate(v vec) vec {
	x, y, z := 2*(a.y*v.z-a.z*v.y), 2*(a.z*v.x-a.x*v.z), 2*(a.x*v.y-a.y*v.x)
	return vec{v.x + a.w*x + a.y*z - a.z*y, v.y + a.w*y + a.z*x - a.x*z, v.z + a.w*z + a.x*y - a.y*x}
}

// towards goes a share of the short way to b.
func (a quat) towards(b quat, t float32) quat {
	if t == 1 {
		return b
	}
	s := 1 - t
	if a.dot(b) < 0 {
		t = -t
	}
	return quat{a.x*s + b.x*t, a.y*s + b.y*t, a.z*s + b.z*t, a.w*s + b.w*t}.unit()
}

// A positive pitch swings what hangs forwards, a positive yaw turns to the left,
// and a positive roll swings what hangs to the right.
func pitch(angle float32) quat { s, c := sincos(angle / 2); return quat{x: s, w: c} }
func yaw(angle float32) quat   { s, c := sincos(angle / 2); return quat{y: s, w: c} }
func roll(angle float32) quat  { s, c := sincos(angle / 2); return quat{z: s, w: c} }

// frame is the turn that takes X and Y to two unit vectors at right angles.
func frame(x, y vec) quat {
	z := x.cross(y)
	switch {
	case x.x+y.y+z.z > 0:
		return quat{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}.unit()
	case x.x > y.y && x.x > z.z:
		return quat{1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y}.unit()
	case y.y > z.z:
		return quat{y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z}.unit()
	}
	return quat{z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, x.y - y.x}.unit()
}

// sincos is good to 4e-6, and several times as fast as math.Sincos.
func sincos(angle float32) (sin, cos float32) {
	halves := int32(angle*(1/math.Pi)+1024.5) - 1024
	x := angle - float32(halves)*math.Pi
	sign, xx := float32(1-2*(halves&1)), x*x
	sin = x * (1 + xx*(-1.0/6+xx*(1.0/120+xx*(-1.0/5040+xx*(1.0/362880)))))
	cos = 1 + xx*(-1.0/2+xx*(1.0/24+xx*(-1.0/720+xx*(1.0/40320+xx*(-1.0/3628800)))))
	return sign * sin, sign * cos
}

// wave is a sine that repeats each time its argument grows by 1.
func wave(turns float32) float32 {
	sin, _ := sincos(2 * math.Pi * turns)
	return sin
}

func sqrt(x float32) float32       { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32        { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func atan2(y, x float32) float32   { return float32(math.Atan2(float64(y), float64(x))) }
func lerp(a, b, t float32) float32 { return a + (b-a)*t }

// fraction is what follows the point in a number that is not below 0.
func fraction(x float32) float32 { return x - float32(int32(x)) }

// clamp takes what is not a number for low.
func clamp(x, low, high float32) float32 {
	if x > high {
		return high
	} else if x > low {
		return x
	}
	return low
}

// ease is 0 at from and before, and rises smoothly to 1 at to.
func ease(from, to, x float32) float32 {
	t := clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// approach moves a value by at most a step.
func approach(value *float32, target, step float32) {
	*value = clamp(target, *value-step, *value+step)
}

// sign is -1 for Left and 1 for Right.
func sign(side int) float32 { return float32(2*side - 1) }
