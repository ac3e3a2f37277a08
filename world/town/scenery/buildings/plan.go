package buildings

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/internal/spatial"
	"pedal/navigation/geom"
)

// straight is how many metres a corner may stand off the line of a wall, and still be no corner.
const straight = 0.06

var up = mgl32.Vec3{0, 1, 0}

// tidy drops the points that lie along straight walls, and the rings that
// bound nothing. It gives nil if the outer ring is one.
func tidy(outline geom.Polygon) (out geom.Polygon) {
	for r, ring := range outline {
		var kept geom.Ring
		for i, p := range ring {
			before := ring[len(ring)-1]
			if len(kept) > 0 {
				before = kept[len(kept)-1]
			}
			after := ring.Edge(i).B
			if i == len(ring)-1 && len(kept) > 0 {
				after = kept[0]
			}
			if (geom.Segment{A: before, B: after}).Dist(p) > min(straight, before.Dist(after)/50) && p.Dist(before) > straight/2 {
				kept = append(kept, p)
			}
		}
		if math.Abs(kept.Area()) > 0.01 {
			out = append(out, kept)
		} else if r == 0 {
			return nil
		}
	}
	return out
}

// oblong is a rectangle at any angle.
type oblong struct {
	centre, along geom.Vec
	length, width float64 // metres; length is the greater
}

// oblongRound is the smallest rectangle round ring that lies along one of its walls.
func oblongRound(ring geom.Ring) oblong {
	const mostTried = 32
	best := oblong{length: math.Inf(1), width: 1}
	for i := 0; i < len(ring); i += 1 + len(ring)/mostTried {
		along := ring.Edge(i).B.Sub(ring[i]).Unit()
		u0, u1 := extent(ring, along)
		v0, v1 := extent(ring, along.Left())
		o := oblong{along.Scale((u0 + u1) / 2).Add(along.Left().Scale((v0 + v1) / 2)), along, u1 - u0, v1 - v0}
		if o.width > o.length {
			o.along, o.length, o.width = along.Left(), o.width, o.length
		}
		if o.length*o.width < best.length*best.width {
			best = o
		}
	}
	return best
}

func (o oblong) ring() geom.Ring {
	u, v := o.along.Scale(o.length/2), o.along.Left().Scale(o.width/2)
	return geom.Ring{o.centre.Sub(u).Sub(v), o.centre.Add(u).Sub(v), o.centre.Add(u).Add(v), o.centre.Sub(u).Add(v)}
}

// extent is how far the points reach either way along a unit vector.
func extent(points []geom.Vec, along geom.Vec) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range points {
		low, high = min(low, p.Dot(along)), max(high, p.Dot(along))
	}
	return low, high
}

// crossings lists in order the metres along line at which it starts, meets the rings, and ends.
func crossings(line geom.Segment, rings []geom.Ring) []float64 {
	cuts := []float64{0, line.A.Dist(line.B)}
	for edge := range spatial.Edges(rings...) {
		if p, ok := line.Crossing(edge); ok {
			cuts = append(cuts, line.A.Dist(p))
		}
	}
	slices.Sort(cuts)
	return cuts
}

func inAny(rings []geom.Ring, p geom.Vec) bool {
	return slices.ContainsFunc(rings, func(r geom.Ring) bool { return geom.Polygon{r}.Contains(p) })
}

// addLevel adds a level polygon that faces up (+1) or down (-1).
func addLevel(m *mesh.Mesh, paint mesh.Paint, outline geom.Polygon, y float64, facing float32) {
	first := len(m.Vertices)
	for _, p := range slices.Concat(outline...) {
		m.Vertices = append(m.Vertices, paint.Vertex(spatial.Lift(p, y), up.Mul(facing), mgl32.Vec2{float32(p.X), float32(p.Z)}))
	}
	triangles := mesh.Triangulate(outline)
	if facing < 0 {
		slices.Reverse(triangles)
	}
	for _, corner := range triangles {
		m.Indices = append(m.Indices, uint32(first)+corner)
	}
}

// addPrism adds the sides and top of a convex ring, between two heights.
func addPrism(m *mesh.Mesh, paint mesh.Paint, ring geom.Ring, low, high float64) {
	top := make([]mgl32.Vec3, len(ring))
	for i := range ring {
		e := ring.Edge(i)
		m.Face(paint, spatial.Lift(e.A, low), spatial.Lift(e.B, low), spatial.Lift(e.B, high), spatial.Lift(e.A, high))
		top[i] = spatial.Lift(e.A, high)
	}
	m.Face(paint, top...)
}
