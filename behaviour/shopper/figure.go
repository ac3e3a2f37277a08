package shopper

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/behaviour/anim"
	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// figure is how a shopper or a cashier stands, and what their right hand does.
type figure struct {
	seed    uint32
	at      geom.Vec
	offset  geom.Vec // of at from the body on the floor; it eases to lean
	heading float64  // it eases to facing
	arm     arm

	// Set in each step.
	lean     geom.Vec
	facing   geom.Vec
	activity anim.Activity
	through  float32 // 0 to 1, of the activity
	look     anim.Aim
}

// arm moves the palm from one point to the next.
type arm struct {
	busy  bool
	from  mgl32.Vec3 // in the body's space, so that a hand at rest goes with it
	goal  mgl32.Vec3 // in the world's
	lift  float32    // metres by which the way between them arches
	share float64    // of that way, in time
	grip  float32
	load  mgl32.Vec3 // from the palm to the middle of what it holds
	hangs bool       // that swings round to below the palm
}

// Points in a body's space: X to the right, Y up, Z ahead.
var (
	armRest  = mgl32.Vec3{0.22, 0.95, 0.2}
	armCarry = mgl32.Vec3{0.15, 1.1, 0.32}
)

func (f *figure) armDown() mgl32.Vec3 {
	return mgl32.Vec3{0.29, 0.425 * float32(anim.BuildOf(f.seed).Stature), 0.02}
}

func (f *figure) frame() market.Frame {
	return market.Frame{At: f.at, Forward: geom.Forward(f.heading)}
}

func (f *figure) world(p mgl32.Vec3) mgl32.Vec3 {
	return spatial.Lift(f.frame().Point(float64(p.X()), float64(p.Z())), float64(p.Y()))
}

func (f *figure) local(p mgl32.Vec3) mgl32.Vec3 {
	right, ahead := f.frame().Local(spatial.Flat(p))
	return mgl32.Vec3{float32(right), p.Y(), float32(ahead)}
}

func point(p mgl32.Vec3) anim.Point3 { return anim.Above(spatial.Flat(p), float64(p.Y())) }

// palm is where the right hand is.
func (f *figure) palm() mgl32.Vec3 {
	a, from := &f.arm, f.world(f.arm.from)
	t := float32(a.share * a.share * (3 - 2*a.share))
	return from.Add(a.goal.Sub(from).Mul(t)).Add(mgl32.Vec3{0, a.lift * 4 * t * (1 - t), 0})
}

// reach moves the palm to a goal over so many seconds, and is true in the step that it arrives.
// A hand that was at rest takes long enough for the drawn one to catch up.
func (f *figure) reach(goal mgl32.Vec3, seconds float64, lift float32, dt float64) bool {
	a := &f.arm
	if !a.busy {
		*a = arm{busy: true, from: armRest}
	}
	f.activity = anim.Reach
	f.gaze(goal)
	a.goal, a.lift = goal, lift
	if a.share += dt / seconds; a.share < 1 {
		return false
	}
	a.from, a.share = f.local(goal), 0
	return true
}

// grasp closes the hand on an item.
func (f *figure) grasp(middle mgl32.Vec3, hangs bool) {
	f.arm.grip, f.arm.load, f.arm.hangs = 1, middle.Sub(f.palm()), hangs
}

func (f *figure) gaze(at mgl32.Vec3) { f.look = anim.Aim{At: point(at), Weight: 1} }

// faces reports whether the body has come round to its facing.
func (f *figure) faces() bool { return math.Abs(wrap(f.facing.Heading()-f.heading)) < 0.25 }

// act moves the figure on, over a body that stands at a point, and shows it as an actor.
func (f *figure) act(actor *anim.Actor, at geom.Vec, dt float64) {
	const (
		leanTime = 0.25 // seconds
		turnTime = 0.12
		turnRate = 3.6 // radians a second
	)
	f.offset = f.offset.Lerp(f.lean, dt/leanTime)
	at = at.Add(f.offset)
	turn := geom.Clamp(wrap(f.facing.Heading()-f.heading)/turnTime, -turnRate, turnRate)
	*actor = anim.Actor{
		Present: true, Seed: f.seed, At: at, Velocity: at.Sub(f.at).Scale(1 / dt), Heading: wrap(f.heading + turn*dt), TurnRate: turn,
		Activity: f.activity, Progress: f.through, Look: f.look,
	}
	f.at, f.heading = at, actor.Heading
	if f.arm.busy {
		actor.Hands[anim.Right] = anim.Hand{Aim: anim.Aim{At: point(f.palm()), Weight: 1}, Grip: f.arm.grip}
	}
}

// carry keeps an item in the hand.
func (f *figure) carry(item *Item, dt float64) {
	const swingTime = 0.15 // seconds
	if ease := float32(dt / swingTime); f.arm.hangs {
		below := mgl32.Vec3{0, -float32(market.Products[item.Product].Height / 2), 0}
		f.arm.load = f.arm.load.Add(below.Sub(f.arm.load).Mul(ease))
		item.Heading += float32(geom.Wrap(f.heading+math.Pi-float64(item.Heading))) * ease
	}
	item.At = f.palm().Add(f.arm.load)
}
