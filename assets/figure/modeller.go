package figure

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
)

type vec = mgl32.Vec3

// modeller makes one cut at one level of detail, out of smooth closed surfaces.
type modeller struct {
	mesh.Skinned
	cut
	level int
}

const fine, middling, coarse = 0, 1, 2

// piece says how a surface is painted and what moves it.
type piece struct {
	dye      uint16 // an entry of the palette, or 0 for the colour alone
	colour   uint32 // 0xRRGGBB; 0 for the dye alone
	material mesh.Material
	uv       func(at vec, around, along float32) mgl32.Vec2
	skin     func(at vec) mesh.Skin
}

// surface adds a tube. shape gives its points by the angle around it, from -π to
// π with 0 in front and π/2 on the right, and by how far along it they are, from
// 0 at the top to 1. The counts are for the finest level.
func (m *modeller) surface(p piece, columns, rows int, shape func(around, along float32) vec) {
	columns = max([...]int{columns, (columns + 1) / 2, (columns + 3) / 4}[m.level], 4)
	rows = max([...]int{rows, (2*rows + 4) / 5, (rows + 4) / 5}[m.level], 2)
	angle := func(column int) float32 { return (float32(column)/float32(columns)*2 - 1) * math.Pi }
	points := make([]vec, 0, (rows+1)*columns)
	for row := range rows + 1 {
		for column := range columns {
			points = append(points, shape(angle(column), float32(row)/float32(rows)))
		}
	}
	at := func(row, column int) vec { return points[min(max(row, 0), rows)*columns+(column+columns)%columns] }

	base := mesh.Vertex{Material: p.material, Style: p.dye, Colour: mesh.RGB(0xFFFFFF)}
	if p.colour != 0 {
		base.Colour = mesh.RGB(p.colour)
	}
	first := uint32(len(m.Vertices))
	for row := range rows + 1 {
		for column := range columns + 1 {
			v := base
			v.Position = at(row, column)
			normal := at(row, column+1).Sub(at(row, column-1)).Cross(at(row+1, column).Sub(at(row-1, column)))
			if normal.Len() < 1e-8 { // At a pole, the next ring says which way is out.
				next := min(max(row, 1), rows-1)
				normal = at(next, 1).Sub(at(next, 0)).Cross(at(next, 2).Sub(at(next, 1))).Mul(float32(row - next))
			}
			v.Normal = packNormal(normal)
			if p.uv != nil {
				v.UV = p.uv(v.Position, angle(column), float32(row)/float32(rows))
			}
			m.Vertices, m.Skins = append(m.Vertices, v), append(m.Skins, p.skin(v.Position))
			if row > 0 && column > 0 {
				d := first + uint32(row*(columns+1)+column)
				b := d - uint32(columns+1)
				m.Indices = append(m.Indices, b-1, b, d, b-1, d, d-1)
			}
		}
	}
}

// steepen leans a vertex's normal towards level, by a share, which hides a crease
// where two surfaces meet.
func steepen(v *mesh.Vertex, share float32) {
	v.Normal = packNormal(vec{float32(v.Normal[0]), float32(v.Normal[1]) * (1 - share), float32(v.Normal[2])})
}

func packNormal(n vec) [3]int8 {
	if length := n.Len(); length > 0 {
		n = n.Mul(127 / length)
	}
	return [3]int8{int8(n[0]), int8(n[1]), int8(n[2])}
}

// ring is a level section: its height, and its radii to the side, front and back.
type ring [4]float32

// spline passes smoothly through rings, from the first at 0 to the last at 1.
func spline(rings []ring, along float32) (r ring) {
	last := len(rings) - 1
	i := min(int(along*float32(last)), last-1)
	t := along*float32(last) - float32(i)
	a, b, c, d := rings[max(i-1, 0)], rings[i], rings[i+1], rings[min(i+2, last)]
	for k := range r {
		r[k] = b[k] + t/2*(c[k]-a[k]+t*(2*a[k]-5*b[k]+4*c[k]-d[k]+t*(3*(b[k]-c[k])+d[k]-a[k])))
	}
	return r
}

// point is on the ring's edge. Squareness 0 is an ellipse.
func (r ring) point(around, squareness float32) vec {
	s, c := sincos(around)
	depth := r[2]
	if c < 0 {
		depth = r[3]
	}
	swell := 1 + squareness*s*s*c*c
	return vec{s * r[1] * swell, r[0], -c * depth * swell}
}

// loft adds a surface through rings, the top one first, about an upright axis.
func (m *modeller) loft(p piece, columns, rows int, axis vec, squareness float32, rings ...ring) {
	m.surface(p, columns, rows, func(around, along float32) vec { return spline(rings, along).point(around, squareness).Add(axis) })
}

// onSphere is the unit vector at an angle round, and an angle down from the top.
func onSphere(around, down float32) vec {
	s, c := sincos(down)
	return ring{c, s, s, s}.point(around, 0)
}

func (m *modeller) ellipsoid(p piece, columns int, centre, radii vec) {
	m.surface(p, columns, columns*2/3, func(around, along float32) vec {
		return centre.Add(times(onSphere(around, along*math.Pi), radii))
	})
}

// hoop adds a tube of a radius along a path, which runs from -π to π.
func (m *modeller) hoop(p piece, columns, rows int, radius float32, up vec, path func(float32) vec) {
	m.surface(p, columns, rows, func(around, along float32) vec {
		t := (2*along - 1) * math.Pi
		onward := path(t + 0.01).Sub(path(t - 0.01)).Normalize()
		right := onward.Cross(up).Normalize()
		s, c := sincos(around)
		return path(t).Add(right.Mul(s * radius)).Add(onward.Cross(right).Mul(-c * radius))
	})
}

// change applies a function to each vertex that add makes.
func (m *modeller) change(add func(), each func(*mesh.Vertex)) {
	first := len(m.Vertices)
	add()
	for i := first; i < len(m.Vertices); i++ {
		each(&m.Vertices[i])
	}
}

// mirrored makes what add does on the right, tied to joints of the left, a pair.
func (m *modeller) mirrored(add func()) {
	firstVertex, firstIndex := len(m.Vertices), len(m.Indices)
	add()
	count := len(m.Vertices) - firstVertex
	for i := firstVertex; i < firstVertex+count; i++ {
		v := m.Vertices[i]
		v.Position[0], v.Normal[0] = -v.Position[0], -v.Normal[0]
		m.Vertices, m.Skins = append(m.Vertices, v), append(m.Skins, m.Skins[i])
		for k, joint := range m.Skins[i].Joints {
			m.Skins[i].Joints[k] = uint8(onSide(int(joint), 1))
		}
	}
	for _, index := range slices.Backward(m.Indices[firstIndex:]) {
		m.Indices = append(m.Indices, index+uint32(count))
	}
}

// rigid ties everything to one joint.
func rigid(joint int) func(vec) mesh.Skin {
	return func(vec) mesh.Skin { return mesh.Skin{Joints: [4]uint8{uint8(joint)}, Weights: [4]uint8{255}} }
}

// link hands a surface over to a joint between two heights.
type link struct {
	joint    int
	from, to float32
}

// chain ties a surface to a first joint, and then to at most three more in turn.
func chain(first int, links ...link) func(vec) mesh.Skin {
	return func(at vec) mesh.Skin {
		s := rigid(first)(at)
		for i, l := range links {
			handOver(&s, i+1, l.joint, ease(l.from, l.to, at[1]))
		}
		return s
	}
}

// handOver gives a share of a vertex to a joint, in one of its four places.
func handOver(s *mesh.Skin, place, joint int, share float32) {
	s.Joints[place], s.Weights[place] = uint8(joint), 255
	for i := range place {
		s.Weights[i] = uint8(float32(s.Weights[i]) * (1 - share))
		s.Weights[place] -= s.Weights[i]
	}
}

// ease is 0 at from and before, and rises smoothly to 1 at to.
func ease(from, to, x float32) float32 {
	t := mgl32.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

func lerp(a, b, t float32) float32 { return a + (b-a)*t }
func times(a, b vec) vec           { return vec{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }
func sin(x float32) float32        { return float32(math.Sin(float64(x))) }

func sincos(x float32) (float32, float32) {
	s, c := math.Sincos(float64(x))
	return float32(s), float32(c)
}
