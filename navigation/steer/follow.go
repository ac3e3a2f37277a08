package steer

import (
	"cmp"

	"pedal/navigation/geom"
)

// linkReach is how near, in metres, a body comes to a change of level before it takes it.
const linkReach = 0.75

// Follower leads one body along a path, by aiming at a point ahead of it on the path.
type Follower struct {
	Sight     Sight   // keeps it from aiming through a wall; nil for no check
	Radius    float64 // metres from the centre ray to each whisker
	Speed     float64 // metres a second
	LookAhead float64 // metres; 0 means 1.5
	Braking   float64 // metres a second² at the end; 0 means 1.5

	path      []geom.Pos
	on        place   // the furthest that it has got
	remaining float64 // metres, from there
	lost      bool
}

// place is a point of the path, between path[index] and the next.
type place struct {
	geom.Pos
	index int
}

// Follow starts on path, which the caller must then leave unchanged.
func (f *Follower) Follow(path []geom.Pos) {
	f.path, f.on, f.remaining, f.lost = path, place{}, 0, false
	for i := 1; i < len(path); i++ {
		f.remaining += path[i].Dist(path[i-1].Vec)
	}
	if len(path) > 0 {
		f.on.Pos = path[0]
	}
}

// Level is the level that the body should now be on.
func (f *Follower) Level() geom.Level { return f.on.Level }

// Remaining is the metres of path still ahead.
func (f *Follower) Remaining() float64 { return max(f.remaining, 0) }

// Lost reports whether the body has been pushed out of sight of the path, and needs a new one.
func (f *Follower) Lost() bool { return f.lost }

// Wish notes the body's progress and gives the velocity that carries it on.
func (f *Follower) Wish(at geom.Vec) geom.Vec {
	if len(f.path) == 0 || !at.Finite() {
		return geom.Vec{}
	}
	ahead := cmp.Or(f.LookAhead, 1.5)
	f.advance(at, 2*ahead)
	aim := f.aim(at.On(f.on.Level), ahead)
	left := max(f.remaining, at.Dist(f.path[len(f.path)-1].Vec))
	return aim.Sub(at).Unit().Scale(arrivalSpeed(left, f.Speed, cmp.Or(f.Braking, 1.5)))
}

// endsLevel reports whether path[index] is the last point on its level.
func (f *Follower) endsLevel(index int) bool {
	return index+1 == len(f.path) || f.path[index+1].Level != f.path[index].Level
}

// advance moves on to the point nearest to the body within the next window
// metres, so that a path that doubles back is not cut short.
func (f *Follower) advance(at geom.Vec, window float64) {
	best, gain := f.on, 0.0
	for from, walked := f.on, 0.0; walked < window; {
		if f.endsLevel(from.index) {
			if next := from.index + 1; next < len(f.path) && at.Dist(from.Vec) < linkReach && (f.Sight == nil || f.Sight.Sees(at.On(f.path[next].Level), f.path[next])) {
				best, gain = place{f.path[next], next}, walked+from.Dist(f.path[next].Vec)
			}
			break
		}
		next := f.path[from.index+1]
		if p, _ := (geom.Segment{A: from.Vec, B: next.Vec}).Nearest(at); p.Sub(at).LenSq() <= best.Sub(at).LenSq() {
			best, gain = place{p.On(from.Level), from.index}, walked+from.Dist(p)
		}
		from, walked = place{next, from.index + 1}, walked+from.Dist(next.Vec)
	}
	f.on, f.remaining = best, f.remaining-gain
}

// aim is the point to head for: the full distance ahead, or nearer if a wall is in the way.
func (f *Follower) aim(at geom.Pos, ahead float64) geom.Vec {
	var point geom.Pos
	for _, share := range [...]float64{1, 0.6, 0.3} {
		if point = f.ahead(share * ahead); f.Sight == nil || Clear(f.Sight, at, point, f.Radius) {
			f.lost = false
			return point.Vec
		}
	}
	f.lost = !f.Sight.Sees(at, point)
	return point.Vec
}

func (f *Follower) ahead(distance float64) geom.Pos {
	from := f.on
	for !f.endsLevel(from.index) {
		next := f.path[from.index+1]
		length := from.Dist(next.Vec)
		if length > distance {
			return from.Lerp(next.Vec, distance/length).On(from.Level)
		}
		from, distance = place{next, from.index + 1}, distance-length
	}
	return from.Pos
}
