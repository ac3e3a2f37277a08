package desk

import (
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/device/action"
)

// A click holds the trigger long enough to show what it took.
const clickHold = 300 * time.Millisecond

// mouse is the pointer, as a hand.
type mouse struct {
	x, y   atomicFloat // 0 to 1 across the window, and down it
	inside atomic.Bool
	down   atomic.Bool
	clicks atomic.Uint32

	// The frame thread's own.
	seen    uint32
	holding time.Duration
	wasDown bool
}

// Field is what a flat view spans, as tangents from straight ahead.
type Field struct{ Side, Up, Down float64 }

// Point reports where the pointer is: 0 to 1 across the window, and down it.
func (d *Desk) Point(x, y float64) {
	d.mouse.x.store(x)
	d.mouse.y.store(y)
	d.mouse.inside.Store(x >= 0 && x <= 1 && y >= 0 && y <= 1)
}

// Down reports whether the mouse button is down.
func (d *Desk) Down(down bool) { d.mouse.down.Store(down) }

// Click reports that the mouse button went down and up with no drag.
func (d *Desk) Click() { d.mouse.clicks.Add(1) }

// poll takes a double click as one.
func (m *mouse) poll(elapsed time.Duration) {
	m.holding = max(m.holding-elapsed, 0)
	m.wasDown = m.down.Load() // first, so that the button is never seen up before its click is
	if clicks := m.clicks.Load(); clicks != m.seen {
		m.seen, m.holding = clicks, clickHold
	}
}

// Mouse is a hand that aims from the eye through the pointer, unless that is dragging the view.
func (d *Desk) Mouse(f Field) (hand action.Hand) {
	m := &d.mouse
	hand.Down = m.wasDown && d.unpumped <= staleAfter
	if m.holding > 0 {
		hand.Trigger = 1
	}
	if hand.Aims = m.inside.Load() && !d.dragging.Load(); hand.Aims {
		through := mgl32.Vec3{float32((2*m.x.load() - 1) * f.Side), float32(f.Up - m.y.load()*(f.Up+f.Down)), -1}
		hand.Aim = d.Head()
		hand.Aim.Orientation = hand.Aim.Orientation.Mul(mgl32.QuatBetweenVectors(mgl32.Vec3{0, 0, -1}, through))
	}
	return hand
}
