package route

import (
	"math"

	"pedal/navigation/geom"
)

// Fix is where a body is, in a route's terms.
type Fix struct {
	Along float64 // metres along the route to the point nearest the body
	Off   float64 // metres beyond the edge of the route's street; 0 or less inside it
}

// Follower keeps a moving body's place on a route. It allocates nothing.
type Follower struct {
	route   *Route
	segment int
	at      geom.Vec // the body, when travel was last measured
	travel  geom.Vec // its recent direction; zero at first
	away    bool
}

// Follow starts at the beginning of r.
func (r *Route) Follow() Follower { return r.FollowFrom(0) }

// FollowFrom starts that far along r.
func (r *Route) FollowFrom(along float64) Follower {
	return Follower{route: r, segment: r.segmentAt(along), at: r.At(along).Vec}
}

const (
	// window is the segments each way that a body inside the street can have moved to.
	window = 12
	// wrongWayPrice tells apart the two passes of a street that the route goes up and back down.
	wrongWayPrice = 0.3 // metres
	// leapPrice, for each metre along, prefers the pass nearest to where the body left.
	leapPrice    = 0.001
	widestStreet = 40 // metres from a route's line to its street's edge
)

// Move takes the body's new position, a few metres at most from its last.
func (f *Follower) Move(p geom.Pos) Fix {
	if step := p.Sub(f.at); step.LenSq() > 1 {
		f.at, f.travel = p.Vec, step.Unit()
	}
	last := len(f.route.Points) - 2
	if !f.away {
		// Levels are ignored while the body stays in the street, since it
		// need not change level at the very spot where the line does.
		segment, fix := f.nearest(p.On(AnyLevel), max(f.segment-window, 0), min(f.segment+window, last))
		if fix.Off <= 0 {
			f.segment = segment
			return fix
		}
	}
	segment, fix := f.nearest(p, 0, last)
	fix.Off = min(fix.Off, f.route.outsideJunctions(p))
	if f.away = fix.Off > 0; !f.away {
		f.segment = segment
	}
	return fix
}

// otherLevelOff is how far off a body counts when it is over or under the
// route: outside the street, yet not far enough for that alone to be a wrong turn.
const otherLevelOff = 3

// nearest is the segment in a range that the body is nearest to. Off is the
// least over them all: at a corner the body may be inside either street.
func (f *Follower) nearest(p geom.Pos, first, last int) (segment int, fix Fix) {
	points := f.route.Points
	best := math.Inf(1)
	fix.Off = best
	for i := first; i <= last; i++ {
		a, b := &points[i], &points[i+1]
		line := geom.Segment{A: a.Vec, B: b.Vec}
		foot, t := line.Nearest(p.Vec)
		dist := foot.Dist(p.Vec)
		forward := b.Sub(a.Vec)

		off := dist - a.Right
		if forward.Cross(p.Sub(a.Vec)) > 0 {
			off = dist - a.Left
		}
		price := dist + leapPrice*math.Abs(a.Along-points[f.segment].Along)
		if !sameLevel(p.Level, a.Level) {
			off, price = max(off, otherLevelOff), price+a.Left+a.Right
		}
		if forward.Dot(f.travel) < 0 {
			price += wrongWayPrice
		}
		fix.Off = min(fix.Off, off)
		if price < best {
			best, segment, fix.Along = price, i, a.Along+t*(b.Along-a.Along)
		}
		// No point is more than spacing from the last, so many can be ruled out unseen.
		i += int(max(dist-best-widestStreet, 0) / spacing)
	}
	return segment, fix
}

// outsideJunctions is the metres from p to the nearest of the route's junctions. A line that keeps
// to one side passes only one corner of each, but all their corners are on the right street.
func (r *Route) outsideJunctions(p geom.Pos) float64 {
	least := math.Inf(1)
	for _, choice := range r.Choices {
		if r.As != "" && sameLevel(p.Level, choice.Level) {
			least = min(least, choice.Dist(p.Vec)-choice.Radius)
		}
	}
	return least
}
