package xr

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/device/action"
)

// furthestPose is the furthest from LOCAL's origin, in metres, that a pose is believed.
const furthestPose = 1000

// seat is our own offset from the runtime's LOCAL space to seat space.
type seat struct {
	eyes   mgl32.Vec3 // LOCAL space: where the head was when recentred
	unturn mgl32.Quat // undoes the heading that it had

	asked  bool // recentre at the next good pose
	moving bool // the runtime will move LOCAL at moveAt
	moveAt time.Duration
}

// newSeat recentres as soon as someone wears the headset.
func newSeat() seat { return seat{unturn: mgl32.QuatIdent(), asked: true} }

func (s *seat) askRecentre() { s.asked = true }

// expectMove notes that the user recentred through the runtime. The event can
// come early, and several times.
func (s *seat) expectMove(at time.Duration) { s.moving, s.moveAt = true, at }

// update recentres if it is time to, and reports whether it did. head is in LOCAL space.
func (s *seat) update(now time.Duration, head action.Pose, trusted bool) (moved bool) {
	if s.moving && now >= s.moveAt {
		// LOCAL is now at the head, so an offset would count twice.
		*s = seat{unturn: mgl32.QuatIdent(), asked: s.asked}
		moved = true
	}
	if s.asked && trusted {
		// Only the turn about the vertical, so that the horizon stays level.
		heading := mgl32.Quat{W: head.Orientation.W, V: mgl32.Vec3{0, head.Orientation.Y(), 0}}
		s.eyes, s.unturn, s.asked = head.Position, heading.Normalize().Conjugate(), false
		moved = true
	}
	return moved
}

// place takes a pose from LOCAL space to seat space.
func (s *seat) place(pose action.Pose) action.Pose {
	return action.Pose{
		Position:    s.unturn.Rotate(pose.Position.Sub(s.eyes)).Add(mgl32.Vec3{0, action.EyeHeight, 0}),
		Orientation: s.unturn.Mul(pose.Orientation).Normalize(),
	}
}

// sound reports whether a pose can be used. Runtimes have marked a quaternion
// of zeros as valid. A NaN fails each comparison.
func sound(pose action.Pose) bool {
	length := pose.Orientation.Len()
	return length > 0.99 && length < 1.01 && pose.Position.Len() < furthestPose
}
