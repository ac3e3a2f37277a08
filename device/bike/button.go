package bike

import (
	"time"

	"pedal/device/action"
)

// longPress is how long the button is held to pause.
const longPress = 1200 * time.Millisecond

// button tells a press from a long press. A press counts as it ends, so that a
// rider who asks to stop is not also scored a hint.
type button struct {
	wasUp  bool      // false at first: a button that is down as the port opens is no press
	downAt time.Time // zero unless a press is under way
}

func (b *button) read(down bool, now time.Time) (pressed action.Buttons) {
	switch {
	case down && b.wasUp:
		b.downAt = now
	case b.downAt.IsZero():
	case !down:
		b.downAt, pressed = time.Time{}, action.Hint
	case now.Sub(b.downAt) >= longPress:
		b.downAt, pressed = time.Time{}, action.Halt
	}
	b.wasUp = !down
	return pressed
}
