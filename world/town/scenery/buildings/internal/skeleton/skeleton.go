package skeleton

import (
	"math"
	"math/rand/v2"
	"slices"

	"pedal/navigation/geom"
)

// maxCorners bounds the work, which grows with the cube of an outline's corners.
const maxCorners = 160

const (
	// Real outlines are full of ties: parallel walls that meet everywhere at
	// once. Moving each corner by up to this many metres breaks them all.
	jitter   = 0.001
	attempts = 4
	instant  = 1e-9 // metres of rise: events this far in the past are rounding
)

// Point is on a roof that rises one metre for each that it goes in.
type Point struct {
	geom.Vec
	Rise float64
}

// Roof covers an outline exactly.
type Roof struct {
	// Faces has one for each edge, counted through all the rings. It starts
	// with the edge's two ends and runs anticlockwise.
	Faces [][]Point
	Flats []geom.Polygon // the level tops, where the roof reached its limit
	Rise  float64        // of its highest point
}

// Raise builds a roof no higher than limit. The edges that gables marks, if it
// is not nil, rise straight up. It fails on an outline that crosses itself,
// and on gables that leave the roof no way to close.
func Raise(outline geom.Polygon, gables []bool, limit float64) (Roof, bool) {
	for attempt := range uint64(attempts) {
		w := newWave(outline, gables, rand.New(rand.NewPCG(attempt, 0)))
		if len(w.edges) > maxCorners {
			break
		}
		if !w.run(limit) {
			continue
		}
		if roof, ok := w.roof(slices.Concat(outline...)); ok && roof.covers(outline) {
			return roof, true
		}
	}
	return Roof{}, false
}

// covers checks that no part of the roof is missing, doubled or upside down.
func (r Roof) covers(outline geom.Polygon) bool {
	var want, got, perimeter float64
	for _, ring := range outline {
		want += ring.Area()
		for i := range ring {
			perimeter += ring[i].Dist(ring.Edge(i).B)
		}
	}
	var plan geom.Ring
	for _, face := range r.Faces {
		plan = plan[:0]
		for _, p := range face {
			plan = append(plan, p.Vec)
		}
		got += math.Abs(plan.Area())
	}
	for _, ring := range slices.Concat(r.Flats...) {
		got += ring.Area()
	}
	return math.Abs(got-want) < 4*jitter*perimeter
}

// edge is a side of the outline, moving inwards.
type edge struct {
	inward geom.Vec
	speed  float64 // 1, or 0 for a gable
	end    int     // the node at which it ends; it starts at the node of its own index
}

// corner is where two moving edges meet.
type corner struct {
	at, velocity geom.Vec
	in, out      int // edges
	born         int // node
	prev, next   *corner
	reflex, dead bool
}

// step is a place on the boundary of one edge's face.
type step struct{ face, node int }

// wave is the outline as it shrinks.
type wave struct {
	edges   []edge
	corners []*corner
	nodes   []Point
	follows map[step]int // the next node round a face
	flats   []geom.Ring
	rise    float64
}

func newWave(outline geom.Polygon, gables []bool, random *rand.Rand) *wave {
	w := &wave{follows: map[step]int{}}
	for _, ring := range outline {
		first := len(w.nodes)
		for _, p := range ring {
			w.addNode(p.Add(geom.V(random.Float64()-0.5, random.Float64()-0.5).Scale(jitter)))
		}
		for i := range ring {
			from, to := first+i, first+(i+1)%len(ring)
			e := edge{inward: w.nodes[to].Sub(w.nodes[from].Vec).Unit().Left(), speed: 1, end: to}
			if gables != nil && gables[from] {
				e.speed = 0
			}
			w.edges = append(w.edges, e)
		}
		for i := range ring {
			w.addCorner(first+i, first+(i+len(ring)-1)%len(ring), first+i)
		}
		for i := range ring {
			link(w.corners[first+i], w.corners[first+(i+1)%len(ring)])
		}
	}
	return w
}

func link(a, b *corner) { a.next, b.prev = b, a }

func (w *wave) addNode(at geom.Vec) int {
	w.nodes = append(w.nodes, Point{at, w.rise})
	return len(w.nodes) - 1
}

func (w *wave) addCorner(node, in, out int) *corner {
	a, b := w.edges[in], w.edges[out]
	turn := a.inward.Cross(b.inward)
	velocity := a.inward.Left().Scale(b.speed).Sub(b.inward.Left().Scale(a.speed)).Scale(1 / turn)
	c := &corner{at: w.nodes[node].Vec, velocity: velocity, in: in, out: out, born: node, reflex: turn < 0}
	w.corners = append(w.corners, c)
	return c
}

// finish ends a corner's path, which is a hip, valley or ridge between two faces.
func (w *wave) finish(c *corner, node int) {
	c.dead = true
	if node != c.born {
		w.follows[step{c.in, c.born}], w.follows[step{c.out, node}] = node, c.born
	}
}

func (w *wave) run(limit float64) bool {
	for range 4 * len(w.edges) {
		if w.corners = slices.DeleteFunc(w.corners, func(c *corner) bool { return c.dead }); len(w.corners) == 0 {
			return true
		}
		wait, c, hit := w.nextEvent(limit - w.rise)
		w.rise += wait
		for _, c := range w.corners {
			if c.at = c.at.Add(c.velocity.Scale(wait)); !c.at.Finite() {
				return false
			}
		}
		switch {
		case c == nil:
			w.level()
		case hit == nil:
			w.collapse(c)
		default:
			w.split(c, hit)
		}
	}
	return false
}

// nextEvent finds the first thing to happen within wait: the edge after c
// shrinks to nothing, or c runs into the edge after hit.
func (w *wave) nextEvent(wait float64) (_ float64, c, hit *corner) {
	for _, a := range w.corners {
		b, e := a.next, w.edges[a.out]
		along := e.inward.Left().Scale(-1)
		if closing := a.velocity.Sub(b.velocity).Dot(along); closing > 0 {
			if t := max(b.at.Sub(a.at).Dot(along)/closing, 0); t < wait {
				wait, c, hit = t, a, nil
			}
		}
		for _, r := range w.corners {
			if !r.reflex || r == a || r == b || r == a.prev || r == b.next {
				continue
			}
			closing := e.speed - r.velocity.Dot(e.inward)
			t := r.at.Sub(a.at).Dot(e.inward) / closing
			if !(closing > 0 && t > -instant && t < wait) {
				continue
			}
			then := func(c *corner) float64 { return c.at.Add(c.velocity.Scale(t)).Dot(along) }
			if then(a) <= then(r) && then(r) <= then(b) {
				wait, c, hit = max(t, 0), r, a
			}
		}
	}
	return wait, c, hit
}

func (w *wave) collapse(a *corner) {
	b, slower := a.next, a
	if b.velocity.LenSq() < a.velocity.LenSq() {
		slower = b // Its position has the smaller error.
	}
	node := w.addNode(slower.at)
	w.finish(a, node)
	w.finish(b, node)
	if a.prev == b.next {
		w.finish(a.prev, node)
		return
	}
	c := w.addCorner(node, a.in, b.out)
	link(a.prev, c)
	link(c, b.next)
}

func (w *wave) split(r, a *corner) {
	node, b := w.addNode(r.at), a.next
	w.finish(r, node)
	left, right := w.addCorner(node, r.in, a.out), w.addCorner(node, a.out, r.out)
	link(r.prev, left)
	link(left, b)
	link(a, right)
	link(right, r.next)
}

// level stops the wave, and keeps what is left of it as flat tops.
func (w *wave) level() {
	for _, start := range w.corners {
		var ring geom.Ring
		first := len(w.nodes)
		for c := start; !c.dead; c = c.next {
			ring = append(ring, c.at)
			node := w.addNode(c.at)
			w.finish(c, node)
			if c.next == start {
				w.follows[step{c.out, first}] = node
			} else {
				w.follows[step{c.out, node + 1}] = node
			}
		}
		if ring != nil {
			w.flats = append(w.flats, ring)
		}
	}
}

// roof walks round each face. corners are the outline's own, without jitter.
func (w *wave) roof(corners []geom.Vec) (Roof, bool) {
	for i, p := range corners {
		w.nodes[i].Vec = p
	}
	roof := Roof{Rise: w.rise}
	for i, e := range w.edges {
		face := []Point{w.nodes[i]}
		for node, ok := e.end, true; node != i; {
			face = append(face, w.nodes[node])
			if node, ok = w.follows[step{i, node}]; !ok || len(face) > len(w.nodes) {
				return Roof{}, false
			}
		}
		roof.Faces = append(roof.Faces, face)
	}
	for _, outer := range w.flats {
		if outer.Area() <= 0 {
			continue
		}
		flat := geom.Polygon{outer}
		for _, hole := range w.flats {
			if hole.Area() < 0 && flat[:1].Contains(hole[0]) {
				flat = append(flat, hole)
			}
		}
		roof.Flats = append(roof.Flats, flat)
	}
	return roof, true
}
