package crowd

import (
	"pedal/navigation/geom"
	"pedal/navigation/steer"
)

const (
	crumbGap = 0.4 // metres
	crumbs   = 64
)

// Trail is where a leader has lately been. It shows a way that is known to be open.
type Trail struct {
	points [crumbs]geom.Pos // a ring
	count  int
	lead   float64 // metres from the newest point to the leader
}

// Extend notes where the leader is.
func (t *Trail) Extend(at geom.Pos) {
	if t.count == 0 || t.back(0).Dist(at.Vec) >= crumbGap {
		t.points[t.count%crumbs] = at
		t.count++
	}
	t.lead = t.back(0).Dist(at.Vec)
}

func (t *Trail) back(steps int) geom.Pos { return t.points[(t.count-1-steps)%crumbs] }

// Aim is the point for a follower to head for: the one so many metres behind
// the leader or, if that is round a corner, the newest older one in sight. It
// also gives the metres of trail between the two. With none in sight, or no
// trail that long, ok is false.
func (t *Trail) Aim(from geom.Pos, behind float64, sight steer.Sight) (aim geom.Pos, short float64, ok bool) {
	const reach = 3.0 // metres: a farther aim would cut across the road at a corner
	first := int(behind / crumbGap)
	for steps := first; steps < min(t.count, crumbs); steps++ {
		aim = t.back(steps)
		aim.Vec = aim.Lerp(t.back(max(steps-1, 0)).Vec, t.lead/crumbGap) // so that it moves as smoothly as the leader
		if aim.Dist(from.Vec) < reach && sight.Sees(from, aim) {
			return aim, float64(steps-first) * crumbGap, true
		}
	}
	return aim, 0, false
}
