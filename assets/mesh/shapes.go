package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Face adds a flat convex polygon, given anticlockwise from the front. U runs
// level along it and V up it; on a level face they are X and Z.
func (m *Mesh) Face(paint Paint, corners ...mgl32.Vec3) {
	var normal mgl32.Vec3
	for i := 2; i < len(corners); i++ {
		normal = normal.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
	}
	if !(normal.Len() > 0) {
		return
	}
	normal = normal.Normalize()
	u, v := mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, 1}
	if level := (mgl32.Vec3{normal[2], 0, -normal[0]}); level.Len() > 0.01 {
		u = level.Normalize()
		v = normal.Cross(u)
	}
	first := uint32(len(m.Vertices))
	for i, p := range corners {
		m.Vertices = append(m.Vertices, paint.Vertex(p, normal, mgl32.Vec2{p.Dot(u), p.Dot(v)}))
		if i >= 2 {
			m.Indices = append(m.Indices, first, first+uint32(i)-1, first+uint32(i))
		}
	}
}

// Box adds the box between two corners, low on every axis and high on every axis.
func (m *Mesh) Box(paint Paint, low, high mgl32.Vec3) {
	size := high.Sub(low)
	m.block(paint, low, mgl32.Vec3{size[0], 0, 0}, mgl32.Vec3{0, size[1], 0}, mgl32.Vec3{0, 0, size[2]})
}

// Beam adds a box that runs from one point to another, with its width level.
func (m *Mesh) Beam(paint Paint, from, to mgl32.Vec3, width, height float32) {
	along := to.Sub(from)
	side, up := frameAbout(along)
	side, up = side.Mul(width), up.Mul(height)
	m.block(paint, from.Sub(side.Add(up).Mul(0.5)), side, up, along)
}

// block adds the solid that three right-handed edges span from a corner.
func (m *Mesh) block(paint Paint, corner, x, y, z mgl32.Vec3) {
	far := corner.Add(x).Add(y).Add(z)
	for range 3 {
		m.Face(paint, corner, corner.Add(y), corner.Add(x).Add(y), corner.Add(x))
		m.Face(paint, far, far.Sub(x), far.Sub(x).Sub(y), far.Sub(y))
		x, y, z = y, z, x
	}
}

// frameAbout gives unit vectors such that side × up points along axis.
func frameAbout(axis mgl32.Vec3) (side, up mgl32.Vec3) {
	side = mgl32.Vec3{axis[2], 0, -axis[0]}
	if side.Len() <= 1e-4*axis.Len() {
		return mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, -float32(math.Copysign(1, float64(axis[1])))}
	}
	side = side.Normalize()
	return side, axis.Cross(side).Normalize()
}

// Cylinder adds a closed cylinder or cone with a radius at each end.
func (m *Mesh) Cylinder(paint Paint, from, to mgl32.Vec3, fromRadius, toRadius float32, sides int) {
	axis := to.Sub(from)
	if length := axis.Len(); length > 0 {
		m.revolve(paint, from, axis.Mul(1/length), sides, []mgl32.Vec2{{0, 0}, {fromRadius, 0}, {toRadius, length}, {0, length}})
	}
}

// Ellipsoid adds a smooth ellipsoid with so many sides round its equator.
func (m *Mesh) Ellipsoid(paint Paint, centre, radii mgl32.Vec3, sides int) {
	rows := max(sides/2, 2)
	profile := make([]mgl32.Vec2, rows+1)
	for i := range profile {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(rows))
		profile[i] = mgl32.Vec2{float32(sin), float32(-cos)}
	}
	profile[rows][0] = 0
	first := len(m.Vertices)
	m.Lathe(paint, mgl32.Vec3{}, sides, profile...)
	for i := first; i < len(m.Vertices); i++ {
		v := &m.Vertices[i]
		p := v.Position
		normal := mgl32.Vec3{p[0] / radii[0], p[1] / radii[1], p[2] / radii[2]}.Normalize()
		position := centre.Add(mgl32.Vec3{p[0] * radii[0], p[1] * radii[1], p[2] * radii[2]})
		*v = paint.Vertex(position, normal, mgl32.Vec2{v.UV[0] * radii[0], v.UV[1] * radii[1]})
	}
}

// Lathe spins a profile of {radius, height} points about the upright through
// base. A profile that rises faces outwards; a radius of 0 closes an end.
// Bends under 50° are smooth, and sharper ones make an edge.
func (m *Mesh) Lathe(paint Paint, base mgl32.Vec3, sides int, profile ...mgl32.Vec2) {
	m.revolve(paint, base, mgl32.Vec3{0, 1, 0}, sides, profile)
}

// smoothBend is the cosine of the sharpest bend in a profile that is shaded as a curve.
const smoothBend = 0.64

func (m *Mesh) revolve(paint Paint, base, axis mgl32.Vec3, sides int, profile []mgl32.Vec2) {
	side, up := frameAbout(axis)
	var widest, run float32
	for _, p := range profile {
		widest = max(widest, p[0])
	}
	// outward is the normal of the piece that starts at point i, or zero if there is none.
	outward := func(i int) mgl32.Vec2 {
		if i < 0 || i+1 >= len(profile) || profile[i] == profile[i+1] {
			return mgl32.Vec2{}
		}
		d := profile[i+1].Sub(profile[i]).Normalize()
		return mgl32.Vec2{d[1], -d[0]}
	}
	addRing := func(p, normal mgl32.Vec2) {
		for s := range sides + 1 {
			sin, cos := math.Sincos(2 * math.Pi * float64(s%sides) / float64(sides))
			out := side.Mul(float32(cos)).Add(up.Mul(float32(sin)))
			uv := mgl32.Vec2{2 * math.Pi * widest * float32(s) / float32(sides), run}
			m.Vertices = append(m.Vertices, paint.Vertex(base.Add(out.Mul(p[0])).Add(axis.Mul(p[1])), out.Mul(normal[0]).Add(axis.Mul(normal[1])), uv))
		}
	}
	for i := range len(profile) - 1 {
		normal := outward(i)
		if normal == (mgl32.Vec2{}) {
			continue
		}
		if normal.Dot(outward(i-1)) <= smoothBend {
			addRing(profile[i], normal)
		}
		if next := outward(i + 1); normal.Dot(next) > smoothBend {
			normal = normal.Add(next).Normalize()
		}
		run += profile[i+1].Sub(profile[i]).Len()
		high := uint32(len(m.Vertices))
		low := high - uint32(sides) - 1
		addRing(profile[i+1], normal)
		for s := range uint32(sides) {
			if profile[i][0] > 0 {
				m.Indices = append(m.Indices, low+s, low+s+1, high+s)
			}
			if profile[i+1][0] > 0 {
				m.Indices = append(m.Indices, low+s+1, high+s+1, high+s)
			}
		}
	}
}
