package desk

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/device/action"
)

// Control is a key, or a set of keys, that acts for as long as it is held.
type Control uint32

const (
	Forward Control = 1 << iota
	Brake
	Left
	Right
)

const (
	steerRate    = 4.0                    // full locks a second: a tap is a nudge, not a swerve
	lookPerPixel = 0.004                  // radians
	maxYaw       = 2.6                    // radians: a look over the shoulder
	maxPitch     = 1.2                    // radians
	lookReturn   = 0.25                   // seconds for a released look to come most of the way back
	staleAfter   = 500 * time.Millisecond // with no events pumped, a release would go unseen
)

// Pad is a gamepad at one moment.
type Pad struct {
	Steer        float32 // the left stick: -1 left, 1 right
	Go, Brake    float32 // 0 to 1
	LookX, LookY float32 // the right stick: 1 is right, and down
}

// Desk is the keyboard, mouse and gamepad. The zero value is ready.
// Poll, Head and Mouse belong to the frame thread, the rest to the event thread.
type Desk struct {
	held, tapped, pressed atomic.Uint32
	pumps                 atomic.Uint32

	dragging     atomic.Bool
	dragX, dragY atomicFloat // pixels from where the drag began

	mouse mouse

	padSteer, padGo, padBrake, padLookX, padLookY atomicFloat

	typed         [32]rune // a ring
	written, read atomic.Uint32

	// The frame thread's own.
	steer      float64
	yaw, pitch float64 // radians: positive is left, and up
	lastPumps  uint32
	unpumped   time.Duration
}

// Hold reports every control that is now held down.
func (d *Desk) Hold(controls Control) {
	d.held.Store(uint32(controls))
	d.tapped.Or(uint32(controls))
}

// Press reports buttons that went down.
func (d *Desk) Press(buttons action.Buttons) { d.pressed.Or(uint32(buttons)) }

// Type reports a character. Each reaches a frame of its own, in order.
func (d *Desk) Type(character rune) {
	if next := d.written.Load(); next-d.read.Load() < uint32(len(d.typed)) {
		d.typed[next%uint32(len(d.typed))] = character
		d.written.Store(next + 1)
	}
}

// Drag reports how far the mouse is, in pixels, from where its button went down.
func (d *Desk) Drag(x, y float64) {
	d.dragX.store(x)
	d.dragY.store(y)
	d.dragging.Store(true)
}

// Drop reports that the mouse button came up.
func (d *Desk) Drop() { d.dragging.Store(false) }

// Pumped reports that events are still being read, and what the gamepad says.
func (d *Desk) Pumped(pad Pad) {
	d.padSteer.store(action.Stick(pad.Steer))
	d.padGo.store(action.Stick(pad.Go))
	d.padBrake.store(action.Stick(pad.Brake))
	d.padLookX.store(action.Stick(pad.LookX))
	d.padLookY.store(action.Stick(pad.LookY))
	d.pumps.Add(1)
}

// Poll adds to input what happened in the time elapsed since the last Poll.
func (d *Desk) Poll(input *action.State, elapsed time.Duration) {
	input.Pressed |= action.Buttons(d.pressed.Swap(0))
	if next := d.read.Load(); next != d.written.Load() {
		input.Typed = d.typed[next%uint32(len(d.typed))]
		d.read.Store(next + 1)
	}

	d.mouse.poll(elapsed)
	d.unpumped += elapsed
	if pumps := d.pumps.Load(); pumps != d.lastPumps {
		d.lastPumps, d.unpumped = pumps, 0
	}
	if d.unpumped > staleAfter {
		d.steer = 0
		return
	}
	d.ride(input, elapsed.Seconds())
	d.look(elapsed.Seconds())
}

func (d *Desk) ride(input *action.State, seconds float64) {
	controls := Control(d.held.Load() | d.tapped.Swap(0))
	down := func(control Control) float64 {
		if controls&control != 0 {
			return 1
		}
		return 0
	}
	reach := steerRate * seconds
	d.steer += clamp(down(Right)-down(Left)-d.steer, reach)
	input.Drive(down(Forward)*action.FullSpeed, d.steer, down(Brake))
	input.Drive(d.padGo.load()*action.FullSpeed, d.padSteer.load(), d.padBrake.load())
	input.Stride(down(Forward)-down(Brake), d.steer)
	input.Stride(d.padGo.load()-d.padBrake.load(), d.padSteer.load())
}

// look follows a drag exactly, and otherwise eases to where the stick points,
// which at rest is straight ahead.
func (d *Desk) look(seconds float64) {
	if d.dragging.Load() {
		d.yaw = clamp(-d.dragX.load()*lookPerPixel, maxYaw)
		d.pitch = clamp(-d.dragY.load()*lookPerPixel, maxPitch)
		return
	}
	ease := 1 - math.Exp(-seconds/lookReturn)
	d.yaw += (-d.padLookX.load()*math.Pi/2 - d.yaw) * ease
	d.pitch += (-d.padLookY.load()*maxPitch/2 - d.pitch) * ease
}

// Head is where the mouse or the right stick has turned a seated head.
func (d *Desk) Head() action.Pose {
	head := action.Seated()
	head.Orientation = mgl32.QuatRotate(float32(d.yaw), mgl32.Vec3{0, 1, 0}).
		Mul(mgl32.QuatRotate(float32(d.pitch), mgl32.Vec3{1, 0, 0}))
	return head
}

func clamp(value, limit float64) float64 { return max(-limit, min(limit, value)) }

type atomicFloat struct{ bits atomic.Uint64 }

func (f *atomicFloat) store(value float64) { f.bits.Store(math.Float64bits(value)) }
func (f *atomicFloat) load() float64       { return math.Float64frombits(f.bits.Load()) }
