package steer

import (
	"math"

	"pedal/navigation/geom"
)

// Sight says whether a point can go straight from a to b. A grid.Grid is one.
type Sight interface {
	Sees(a, b geom.Pos) bool
}

// settlingTime is in seconds. The last few centimetres close at this rate,
// so that a body comes to rest without passing its target.
const settlingTime = 0.25

// Arrive heads for a target at speed, and slows so as to stop on it, braking
// at the given metres a second².
func Arrive(from, target geom.Vec, speed, braking float64) geom.Vec {
	return target.Sub(from).Unit().Scale(arrivalSpeed(from.Dist(target), speed, braking))
}

func arrivalSpeed(remaining, speed, braking float64) float64 {
	return min(speed, math.Sqrt(2*braking*remaining), remaining/settlingTime)
}

// Clear reports whether a centre ray and a whisker at each side of a body all get from a to b.
func Clear(sight Sight, a, b geom.Pos, radius float64) bool {
	side := b.Sub(a.Vec).Unit().Left().Scale(radius)
	return sight.Sees(a, b) &&
		sight.Sees(a.Add(side).On(a.Level), b.Add(side).On(b.Level)) &&
		sight.Sees(a.Sub(side).On(a.Level), b.Sub(side).On(b.Level))
}

// Smooth drops, in place, each point of path that a body can skip. It keeps
// the points on both sides of a change of level.
func Smooth(sight Sight, path []geom.Pos, radius float64) []geom.Pos {
	if len(path) < 3 {
		return path
	}
	kept := path[:1]
	for i := 1; i+1 < len(path); i++ {
		from, next := kept[len(kept)-1], path[i+1]
		if from.Level != path[i].Level || path[i].Level != next.Level || !Clear(sight, from, next, radius) {
			kept = append(kept, path[i])
		}
	}
	return append(kept, path[len(path)-1])
}

// Swerve is the least turn of velocity that leaves the whiskers clear for ahead
// metres. It is zero if they are clear already, or if no turn helps.
func Swerve(sight Sight, at geom.Pos, velocity geom.Vec, radius, ahead float64) geom.Vec {
	const step, steps = 15 * geom.Degree, 6
	clear := func(v geom.Vec) bool { return Clear(sight, at, at.Add(v.Unit().Scale(ahead)).On(at.Level), radius) }
	if clear(velocity) {
		return geom.Vec{}
	}
	for i := 1.0; i <= steps; i++ {
		for _, angle := range [2]float64{-i * step, i * step} {
			if turned := velocity.Rotate(angle); clear(turned) {
				return turned
			}
		}
	}
	return geom.Vec{}
}

// ByPriority is the first of the wishes that is not zero: ByPriority(swerve, follow).
func ByPriority(wishes ...geom.Vec) geom.Vec {
	for _, wish := range wishes {
		if wish != (geom.Vec{}) {
			return wish
		}
	}
	return geom.Vec{}
}
