package desk

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/device/action"
)

const frame = time.Second / 90

// run pumps and polls for a while, and returns the last frame's input.
func run(d *Desk, pad Pad, length time.Duration) action.State {
	var input action.State
	for ; length > 0; length -= frame {
		input = action.Rest()
		d.Pumped(pad)
		d.Poll(&input, frame)
	}
	return input
}

func TestKeysRideAndSteeringEasesIn(t *testing.T) {
	var d Desk
	d.Hold(Forward | Left)
	if got := run(&d, Pad{}, frame); got.Speed != action.FullSpeed || got.Steer >= 0 || got.Steer < -0.1 {
		t.Errorf("first frame: %+v", got)
	}
	if got := run(&d, Pad{}, time.Second); got.Steer != -1 {
		t.Errorf("steer %v after a second, want -1", got.Steer)
	}
	d.Hold(0)
	if got := run(&d, Pad{}, time.Second); got != action.Rest() {
		t.Errorf("released: %+v", got)
	}
}

func TestTapBetweenFramesCountsOnce(t *testing.T) {
	var d Desk
	d.Hold(Brake)
	d.Hold(0)
	d.Press(action.Pause)
	if got := run(&d, Pad{}, frame); got.Brake != 1 || got.Pressed != action.Pause {
		t.Errorf("first frame: %+v", got)
	}
	if got := run(&d, Pad{}, frame); got != action.Rest() {
		t.Errorf("second frame: %+v", got)
	}
}

func TestFastTypingKeepsItsOrder(t *testing.T) {
	var d Desk
	for range 20 { // round the ring
		for _, character := range "12\b\n" {
			d.Type(character)
		}
		for _, want := range "12\b\n\x00" {
			if got := run(&d, Pad{}, frame).Typed; got != want {
				t.Fatalf("typed %q, want %q", got, want)
			}
		}
	}
}

func TestHeldKeyLetsGoWhileEventsAreBlocked(t *testing.T) {
	var d Desk
	d.Hold(Forward)
	run(&d, Pad{Go: 1}, frame)
	input := action.Rest()
	d.Poll(&input, time.Second)
	if input.Speed != 0 {
		t.Errorf("speed %v with no events for a second", input.Speed)
	}
}

func TestGamepad(t *testing.T) {
	var d Desk
	if got := run(&d, Pad{Steer: 0.1, Go: 0.05}, frame); got != action.Rest() {
		t.Errorf("a worn stick at rest gave %+v", got)
	}
	if got := run(&d, Pad{Steer: 1, Go: 1}, frame); got.Steer != 1 || got.Speed != action.FullSpeed {
		t.Errorf("full stick and trigger gave %+v", got)
	}
}

func TestDragLooksRoundAndComesBack(t *testing.T) {
	var d Desk
	gaze := func() mgl32.Vec3 { return d.Head().Orientation.Rotate(mgl32.Vec3{0, 0, -1}) }
	d.Drag(200, -100)
	run(&d, Pad{}, frame)
	if got := gaze(); got.X() < 0.5 || got.Y() < 0.2 {
		t.Errorf("dragged right and up, looking along %v", got)
	}
	d.Drop()
	run(&d, Pad{}, 2*time.Second)
	if got := gaze(); math.Abs(float64(got.X())) > 0.01 {
		t.Errorf("let go, looking along %v", got)
	}
}

func TestTheMouseAimsThroughThePointerAndAClickIsBrief(t *testing.T) {
	var d Desk
	field := Field{Side: 1, Up: 0.5, Down: 0.75}
	d.Point(1, 1)
	d.Click()
	run(&d, Pad{}, frame)
	hand, corner := d.Mouse(field), mgl32.Vec3{1, -0.75, -1}.Normalize()
	if along := hand.Aim.Orientation.Rotate(mgl32.Vec3{0, 0, -1}); !hand.Aims || hand.Trigger != 1 || along.Sub(corner).Len() > 1e-4 {
		t.Errorf("clicked along %v: %+v", along, hand)
	}
	d.Drag(20, 0)
	run(&d, Pad{}, time.Second)
	if d.Mouse(field) != (action.Hand{}) {
		t.Errorf("dragging: %+v", d.Mouse(field))
	}
}
