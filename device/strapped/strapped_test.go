package strapped

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/device/action"
)

func TestSteeringIsTheTurnSinceCentringHoweverItIsStrapped(t *testing.T) {
	askew := mgl32.QuatRotate(2.5, mgl32.Vec3{1, 2, 3}.Normalize())
	c := Controller{Hand: 1}
	for i, step := range []struct {
		left, rock        float32 // degrees
		asleep, recentred bool
		want              float64
	}{
		{left: 5}, {left: 6}, {left: 21, want: -0.5}, {left: -60, want: 1}, {left: 5, rock: 10},
		{left: 40, asleep: true}, {left: 21, want: -0.5},
		{left: 21, recentred: true}, {left: 5, want: 0.5},
	} {
		turned := mgl32.QuatRotate(mgl32.DegToRad(step.rock), mgl32.Vec3{0, 0, 1}).Mul(mgl32.QuatRotate(mgl32.DegToRad(step.left), mgl32.Vec3{0, 1, 0}))
		input := action.State{Reseated: step.recentred}
		input.Hands[1] = action.Hand{Pose: action.Pose{Orientation: turned.Mul(askew)}, Tracked: !step.asleep}
		c.Poll(&input)
		if math.Abs(input.Steer-step.want) > 1e-3 || (input.Faults == action.ControllerLost) != step.asleep {
			t.Errorf("step %d: steer %v, faults %b", i, input.Steer, input.Faults)
		}
	}
}
