package assist

import (
	"math"

	"pedal/navigation/geom"
)

const (
	fanRays      = 36
	rayReach     = 6 // metres
	farthestGoal = 8
	// BodyRadius is half the width, in metres, of a handlebar or a pair of shoulders.
	BodyRadius = 0.35
	// The ellipse's width is a little over the body's, in the paper's ratio.
	ellipseWidth = 2 * BodyRadius * 0.15 / 0.123

	glanceGap      = 0.020 // seconds
	glanceFeatures = 3*fanRays + 2
)

// Features are what the networks see: for each of three glances, the fan about
// the heading, the fan about the goal, the hits in the ellipse, and the goal's
// distance and angle; then whether the goal is in sight. A ray gives nearness
// and not distance, so that open ground is zero and costs nothing.
type Features [3*glanceFeatures + 1]float32

// Glance is a body and its goal at one moment.
type Glance struct {
	At      geom.Pos
	Heading float64
	Goal    geom.Vec
}

// Situation is all that an adviser is told.
type Situation struct {
	Motion
	Ground  *Ground
	Glances [3]Glance // now, 20 ms ago, and 40 ms ago
}

// GoalDistance is how far ahead the goal lies at a speed. It is the networks' only clue to that speed.
func GoalDistance(speed float64) float64 { return min(2+1.5*speed, farthestGoal) }

// fan is each ray's direction, right to left, as metres ahead (X) and to the left (Z).
var fan = func() (rays [fanRays]geom.Vec) {
	for i := range rays {
		rays[i].Z, rays[i].X = math.Sincos((float64(i)+0.5)/fanRays*math.Pi - math.Pi/2)
	}
	return rays
}()

// Sense fills in the features.
func (s *Situation) Sense(f *Features) {
	*f = Features{}
	for i, glance := range s.Glances {
		out, toGoal := f[i*glanceFeatures:], glance.Goal.Sub(glance.At.Vec)
		distance := min(toGoal.Len(), farthestGoal)
		angle := geom.Clamp(geom.Wrap(toGoal.Heading()-glance.Heading), -math.Pi/2, math.Pi/2)
		ahead, goalward := geom.Forward(glance.Heading), geom.Forward(glance.Heading+angle)
		for j, ray := range fan {
			cast := func(forward geom.Vec) float64 {
				return s.Ground.ray(glance.At, forward.Scale(ray.X).Add(forward.Left().Scale(ray.Z)), rayReach)
			}
			hit := cast(goalward)
			out[j], out[fanRays+j] = float32(1-cast(ahead)/rayReach), float32(1-hit/rayReach)
			if hit < rayReach && geom.V(hit*ray.X/distance, hit*ray.Z/ellipseWidth).LenSq() <= 1 {
				out[2*fanRays+j] = 1
			}
		}
		out[3*fanRays], out[3*fanRays+1] = float32(distance/farthestGoal), float32(angle/(math.Pi/2))
	}
	if now := s.Glances[0]; s.Ground.Sees(now.At, now.Goal.On(now.At.Level)) {
		f[len(f)-1] = 1
	}
}

// Memory keeps the last few glances of a body that is stepped at least every 10 ms or so.
type Memory struct {
	past  [6]Glance // newest first
	known bool
}

// Add notes this step's glance.
func (m *Memory) Add(glance Glance) {
	copy(m.past[1:], m.past[:])
	for i := range m.past {
		if i == 0 || !m.known {
			m.past[i] = glance
		}
	}
	m.known = true
}

// Glances are 20 ms apart, whatever the length dt of a step.
func (m *Memory) Glances(dt float64) (glances [3]Glance) {
	for i := range glances {
		whole, t := math.Modf(min(float64(i)*glanceGap/dt, float64(len(m.past)-2)))
		a, b := m.past[int(whole)], m.past[int(whole)+1]
		glances[i] = Glance{a.At.Lerp(b.At.Vec, t).On(a.At.Level), a.Heading + t*geom.Wrap(b.Heading-a.Heading), a.Goal.Lerp(b.Goal, t)}
	}
	return glances
}
