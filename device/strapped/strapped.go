package strapped

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/device/action"
)

const (
	fullLock = 30 * math.Pi / 180
	slack    = 2 * math.Pi / 180 // each side of the centre, that means straight ahead
)

// Controller is the one in Hand's place: 0 for the left, 1 for the right. It
// takes the bar to be straight when it first sees it, and at each recentring.
type Controller struct {
	Hand int

	centred  bool
	straight mgl32.Quat
}

// Poll adds steering to input, which must already hold the headset's part.
func (c *Controller) Poll(input *action.State) {
	hand := input.Hands[c.Hand]
	c.centred = c.centred && !input.Reseated
	switch {
	case input.Faults&action.HeadsetAway != 0:
		return // controllers go quiet with it, and that is fault enough
	case !hand.Tracked:
		input.Faults |= action.ControllerLost
		return
	case !c.centred:
		c.straight, c.centred = hand.Pose.Orientation, true
	}
	// Only the turn about the vertical counts, so that a rocking bike does not steer.
	turn := hand.Pose.Orientation.Mul(c.straight.Conjugate())
	left := math.Remainder(2*math.Atan2(float64(turn.Y()), float64(turn.W)), 2*math.Pi)
	input.Drive(0, math.Copysign(min(1, max(0, math.Abs(left)-slack)/(fullLock-slack)), -left), 0)
}
