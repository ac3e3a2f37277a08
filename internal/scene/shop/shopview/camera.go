package shopview

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/behaviour/shopper"
	"pedal/device/action"
	"pedal/internal/spatial"
	"pedal/internal/view"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// Camera is a point of view on the supermarket, other than the patient's.
type Camera string

const (
	AisleCamera    Camera = "aisle"    // along the longest shelves
	TillsCamera    Camera = "tills"    // the counters and their queues
	OverviewCamera Camera = "overview" // from a back corner, over nearly everything
	SkyCamera      Camera = "sky"      // sees nothing, and so shows what the rest costs
	StreetCamera   Camera = "street"   // the shop front
	FollowCamera   Camera = "follow"   // beside one shopper
)

// Cameras lists every Camera.
var Cameras = []Camera{AisleCamera, TillsCamera, OverviewCamera, SkyCamera, StreetCamera, FollowCamera}

// followCamera is the camera that follows.
type followCamera struct {
	Followed shopper.Who // when they leave, another takes their place
	bearing  float64     // from them to the camera
	placed   bool
}

// seat puts the eyes at the patient's, or at the camera.
func (s *View) seat(m *view.Moment) mgl32.Mat4 {
	const leap = 0.15 // metres or radians in one step: a teleport or a snap turn, which must not smear
	floor, counters := s.Market.Floor, s.Market.Checkouts
	switch s.Camera {
	case AisleCamera:
		face := longestAisle(s.Market)
		return lookFrom(face.Point(-face.Length/2-0.6, 1.5), 1.75, face.Point(face.Length/2, 0.4), 0.9)
	case TillsCamera:
		return lookFrom(counters[0].Point(3.2, -5.5), 2.3, counters[len(counters)/3].Point(0, 2), 0.9)
	case OverviewCamera:
		return lookFrom(geom.V(1.5, 1.5), 3.8, floor.Centre(), 0)
	case SkyCamera:
		return lookFrom(s.Market.Grounds.Min, 12, s.Market.Grounds.Grow(1).Min, 20)
	case StreetCamera:
		door := s.Market.Doorways[0]
		return lookFrom(door.Point(-4, -9), 1.6, door.Point(2, 0), 1.7)
	case FollowCamera:
		return s.follow(m)
	}
	body, before, after := m.Player(), m.Before.Player, m.After.Player
	if before.At.Dist(after.At.Vec) > leap || math.Abs(geom.Wrap(after.Heading-before.Heading)) > leap {
		body = after
	}
	return placed(spatial.Lift(body.At.Vec, 0), body.Heading)
}

func longestAisle(m *market.Market) (longest market.Face) {
	best := 0.0
	for _, face := range m.Faces {
		worth := face.Length
		if m.Units[face.Unit].Kind == market.Gondola {
			worth *= 10
		}
		if worth >= best {
			longest, best = face, worth
		}
	}
	return longest
}

// follow keeps beside a shopper, on a side where no shelf is in the way.
func (s *View) follow(m *view.Moment) mgl32.Mat4 {
	const distance, swing = 2.3, 1.2 // metres; radians a second
	people := m.After.People
	for range people {
		if people[s.Followed].Present {
			break
		}
		s.Followed = (s.Followed + 1) % shopper.Who(len(people))
	}
	person := &people[s.Followed]
	spot := func(bearing float64) geom.Vec { return person.At.Add(geom.Forward(bearing).Scale(distance)) }
	if !s.placed {
		s.bearing, s.placed = person.Heading-1.2, true
	}
	for turn := 0.0; math.Abs(turn) < math.Pi; turn = -turn + math.Copysign(0.15, -turn-1e-9) {
		if s.clear(person.At, spot(s.bearing+turn)) {
			s.bearing += geom.Clamp(turn, -swing*m.Elapsed, swing*m.Elapsed)
			break
		}
	}
	return lookFrom(spot(s.bearing), 1.75, person.At.Add(geom.Forward(person.Heading).Scale(0.25)), 0.95)
}

// clear reports whether nothing tall stands between two points.
func (s *View) clear(from, to geom.Vec) bool {
	for i := range s.Market.Solids {
		if solid := &s.Market.Solids[i]; solid.Height > 1.2 && (solid.Dist(to) < 0.4 || solid.Dist(from.Lerp(to, 0.5)) < 0.15) {
			return false
		}
	}
	return true
}

// lookFrom is the seat of a head that is at one point and faces another.
func lookFrom(from geom.Vec, height float64, to geom.Vec, toHeight float64) mgl32.Mat4 {
	return placed(spatial.Lift(from, height), to.Sub(from).Heading()).Mul4(view.Pitch(math.Atan2(toHeight-height, to.Dist(from)))).Mul4(view.Move(0, -action.EyeHeight, 0))
}
