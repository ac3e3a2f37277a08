package corridor

import (
	"errors"
	"math"
	"slices"

	"pedal/navigation/geom"
)

// ErrObstacle refuses an obstacle that cannot be placed.
var ErrObstacle = errors.New("an obstacle's place is not a number, or its size is impossible: give a radius above 0 and up to 50 m")

// ObstacleID names an obstacle from AddObstacle until RemoveObstacle.
type ObstacleID int32

type obstacle struct {
	geom.Pos
	radius float64 // 0 once removed
}

// AddObstacle blocks a disc, such as a parked cart. Paths found from now on go
// round it, or take another corridor where there is no room to.
func (m *Map) AddObstacle(centre geom.Pos, radius float64) (ObstacleID, error) {
	if !centre.Finite() || !validRadius(radius) || radius == 0 {
		return -1, ErrObstacle
	}
	if len(m.spare) == 0 {
		m.obstacles = append(m.obstacles, obstacle{})
		m.spare = append(slices.Grow(m.spare, cap(m.obstacles)), ObstacleID(len(m.obstacles)-1))
	}
	id := m.spare[len(m.spare)-1]
	m.spare = m.spare[:len(m.spare)-1]
	m.obstacles[id] = obstacle{m.toCells(centre), radius / m.cellSize}
	return id, nil
}

// RemoveObstacle clears the way again. A later AddObstacle may reuse the ID.
func (m *Map) RemoveObstacle(id ObstacleID) {
	if m.obstacles[id].radius > 0 {
		m.obstacles[id].radius = 0
		m.spare = append(m.spare, id)
	}
}

func (o *obstacle) touches(s geom.Segment, level geom.Level, radius float64) bool {
	reach := radius + o.radius
	if o.X+reach < s.A.X && o.X+reach < s.B.X || o.X-reach > s.A.X && o.X-reach > s.B.X {
		return false
	}
	return o.radius > 0 && o.Level == level && s.Dist(o.Vec) < reach
}

func firstHit(obstacles []obstacle, s geom.Segment, level geom.Level, radius float64) *obstacle {
	for i := range obstacles {
		if obstacles[i].touches(s, level, radius) {
			return &obstacles[i]
		}
	}
	return nil
}

const (
	ringPoints = 12 // round each obstacle
	// In metres:
	detourLead  = 2.5 // before and after an obstacle, in which a path may leave its line
	detourStep  = 1.0 // between the points at which it may leave and rejoin
	detourSight = 4.0 // the longest straight in a detour
)

// detour holds the scratch space of a search among the points round some obstacles.
type detour struct {
	stops     []geom.Vec // the path, in short steps
	near      []obstacle
	waypoints []waypoint
}

type waypoint struct {
	geom.Vec
	cost, toGo float64
	previous   int
	done       bool
}

// dodge bends f.line round the obstacles on it. If one leaves no room, it is returned.
func (f *Finder) dodge(level geom.Level) *obstacle {
	d, m := &f.detour, f.m
	radius := f.radius * (1 - rounding/2)
	d.near, d.stops = d.near[:0], append(d.stops[:0], f.line[0])
	for _, o := range m.obstacles {
		for i := 1; i < len(f.line); i++ {
			if o.touches(geom.Segment{A: f.line[i-1], B: f.line[i]}, level, radius) {
				d.near = append(d.near, o)
				break
			}
		}
	}
	hits := d.near
	if len(hits) == 0 {
		return nil
	}
	for i, to := range f.line[1:] {
		steps := math.Ceil(f.line[i].Dist(to) * m.cellSize / detourStep)
		for step := 1.0; step <= steps; step++ {
			d.stops = append(d.stops, f.line[i].Lerp(to, step/steps))
		}
	}
	hitAfter := func(i int) *obstacle {
		return firstHit(hits, geom.Segment{A: d.stops[i], B: d.stops[i+1]}, level, radius)
	}

	lead := detourLead / m.cellSize
	f.line = f.line[:0]
	kept := 0 // the first stop not yet dealt with
	for i := 0; i+1 < len(d.stops); i++ {
		if hitAfter(i) == nil {
			continue
		}
		leave, rejoin := i, i+1
		for leave > kept && d.stops[leave].Dist(d.stops[i]) < lead {
			leave--
		}
		for clearFrom := rejoin; rejoin+1 < len(d.stops) && (hitAfter(rejoin) != nil || d.stops[rejoin].Dist(d.stops[clearFrom]) < lead); rejoin++ {
			if hitAfter(rejoin) != nil {
				clearFrom = rejoin + 1
			}
		}
		f.line = append(f.line, d.stops[kept:leave]...)
		d.near = d.near[:len(hits)]
		if reached := leave + f.goRound(d.stops[leave:rejoin+1], level); reached < rejoin {
			for ; reached < rejoin-1 && hitAfter(reached) == nil; reached++ {
			}
			if hit := hitAfter(reached); hit != nil {
				return hit
			}
			return hitAfter(i)
		}
		kept, i = rejoin, rejoin-1
	}
	f.line = append(f.line, d.stops[kept:]...)
	return nil
}

// goRound is A* on the visibility graph of a stretch of path and of rings round
// the obstacles near it. It gives the last stop that it reached, and if that is
// the end it appends the way to f.line, less that end.
func (f *Finder) goRound(stops []geom.Vec, level geom.Level) (reached int) {
	d, m := &f.detour, f.m
	radius, goal, sight := f.radius*(1-rounding/2), len(stops)-1, detourSight/m.cellSize
	box, first := geom.BoxOf(stops...).Grow(sight), len(d.near)
	for _, o := range m.obstacles {
		if o.radius > 0 && o.Level == level && box.Grow(o.radius).Contains(o.Vec) {
			d.near = append(d.near, o)
			box = box.With(o.Add(geom.V(o.radius, o.radius))).With(o.Sub(geom.V(o.radius, o.radius)))
		}
	}
	near := d.near[first:]
	d.waypoints = d.waypoints[:0]
	add := func(p geom.Vec) {
		d.waypoints = append(d.waypoints, waypoint{Vec: p, cost: math.Inf(1), toGo: p.Dist(stops[goal])})
	}
	for _, p := range stops {
		add(p)
	}
	for _, o := range near {
		ring := (o.radius + f.radius) / math.Cos(math.Pi/ringPoints)
		sight = max(sight, ring)
		for i := range ringPoints {
			if p := o.Add(geom.Forward(2 * math.Pi * float64(i) / ringPoints).Scale(ring)); m.clear(geom.Segment{A: p, B: p}, level, radius, near) {
				add(p)
			}
		}
	}

	points := d.waypoints
	points[0].cost = 0
	for at := 0; at != goal; {
		from := &points[at]
		from.done = true
		if at < goal {
			reached = max(reached, at)
		}
		next, least := -1, math.Inf(1)
		for i := range points {
			to := &points[i]
			if to.done {
				continue
			}
			if dist := from.Dist(to.Vec); dist < sight && from.cost+dist < to.cost && m.clear(geom.Segment{A: from.Vec, B: to.Vec}, level, radius, near) {
				to.cost, to.previous = from.cost+dist, at
			}
			if to.cost+to.toGo < least {
				next, least = i, to.cost+to.toGo
			}
		}
		if at = next; at < 0 {
			return reached
		}
	}
	start := len(f.line)
	for at := goal; at != 0; {
		at = points[at].previous
		f.line = append(f.line, points[at].Vec)
	}
	slices.Reverse(f.line[start:])
	return goal
}
