package props

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
)

// Species is a shape of plant.
type Species uint8

const (
	Broadleaf Species = iota // round and spreading
	Upright                  // a narrower oval, as limes and birches have
	Conifer
	Palm
	Bush
	SpeciesCount
)

// TreeHeight is the metres that every tree is made to. A bush is a sixth of it.
const TreeHeight = 9

// Tree is one plant at three levels of detail, which have the same outline.
type Tree struct{ Fine, Middling, Coarse mesh.Mesh }

// NewTree grows a plant. Each seed gives another of its species.
func NewTree(species Species, seed uint64) *Tree {
	random := rand.New(rand.NewPCG(seed, uint64(species)))
	switch species {
	case Conifer:
		return conifer(random)
	case Palm:
		return palm(random)
	case Bush:
		return crown{vec{0, 0.55, 0}, vec{1.05, 0.95, 1.05}, 4, 0.62, 0x5f8c42}.grow(random, 0)
	case Upright:
		return crown{vec{0, 5.9, 0}, vec{2.3, 3.1, 2.3}, 12, 0.47, 0x79a247}.grow(random, 0.15)
	}
	return crown{vec{0, 5.9, 0}, vec{3.6, 3, 3.6}, 14, 0.43, 0x659440}.grow(random, 0.24)
}

var bark = mesh.Paint{Material: mesh.Bark, Colour: mesh.RGB(0x77614c)}

// crown is an ellipsoid filled with round boughs of leaves.
type crown struct {
	centre, radii vec
	boughs        int
	boughSize     float32 // as a share of the radii
	colour        uint32
}

type bough struct {
	centre vec
	radius float32
}

func between(random *rand.Rand, low, high float32) float32 { return low + (high-low)*random.Float32() }

func times(a, b vec) vec { return vec{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

// around is the level unit vector at an angle.
func around(angle float32) vec {
	sin, cos := math.Sincos(float64(angle))
	return vec{float32(cos), 0, float32(-sin)}
}

func (c crown) grow(random *rand.Rand, trunk float32) *Tree {
	const goldenAngle = 2.39996
	size := (c.radii[0] + c.radii[1]) / 2
	boughs := []bough{{c.centre, size * 0.6}}
	for i := range c.boughs {
		up := 0.95 - 1.65*float32(i)/float32(c.boughs-1)
		out := around(goldenAngle*float32(i) + between(random, -0.4, 0.4)).Mul(float32(math.Sqrt(float64(1 - up*up))))
		share := c.boughSize * between(random, 0.8, 1.15)
		boughs = append(boughs, bough{c.centre.Add(times(out.Add(vec{0, up, 0}), c.radii).Mul((1 - share) * between(random, 0.95, 1.2))), size * share})
	}
	var t Tree
	for i := range boughs {
		tone := between(random, 0.9, 1.1)
		c.addBough(&t.Fine, boughs, i, ball, tone, func() float32 { return between(random, 1.06, 1.26) })
		c.addBough(&t.Middling, boughs, i, icosahedron, tone, func() float32 { return 1.13 })
	}
	for _, p := range icosahedron.points {
		t.Coarse.Vertices = append(t.Coarse.Vertices, c.leaf(c.centre.Add(times(p, c.radii).Mul(between(random, 1.02, 1.2))), p, 0.97))
	}
	t.Coarse.Indices = slices.Clone(icosahedron.faces)
	if trunk == 0 {
		return &t
	}
	fork := c.centre[1] - c.radii[1]*1.05
	t.Fine.Lathe(bark, vec{}, 7, mgl32.Vec2{trunk * 1.5, -0.1}, mgl32.Vec2{trunk, 0.5}, mgl32.Vec2{trunk * 0.85, fork}, mgl32.Vec2{trunk * 0.4, c.centre[1]})
	for _, b := range boughs[len(boughs)-3:] {
		t.Fine.Cylinder(bark, vec{0, fork - 0.5, 0}, b.centre, trunk*0.6, 0, 4)
	}
	t.Middling.Lathe(bark, vec{}, 4, mgl32.Vec2{trunk * 1.25, -0.1}, mgl32.Vec2{trunk * 0.7, c.centre[1]})
	t.Coarse.Lathe(bark, vec{}, 3, mgl32.Vec2{trunk * 2, -0.5}, mgl32.Vec2{0, c.centre[1] + c.radii[1]/2})
	return &t
}

// addBough adds those faces of one bough that no other hides.
func (c crown) addBough(m *mesh.Mesh, boughs []bough, index int, shape solid, tone float32, swell func() float32) {
	own := boughs[index]
	hidden := func(corner uint32) bool {
		p := own.centre.Add(shape.points[corner].Mul(own.radius))
		return p[1] < 0 || slices.ContainsFunc(boughs, func(b bough) bool { return b != own && p.Sub(b.centre).Len() < b.radius*0.82 })
	}
	placed := map[uint32]uint32{}
	for face := range slices.Chunk(shape.faces, 3) {
		if hidden(face[0]) && hidden(face[1]) && hidden(face[2]) {
			continue
		}
		for _, corner := range face {
			if _, done := placed[corner]; !done {
				placed[corner] = uint32(len(m.Vertices))
				out := shape.points[corner]
				m.Vertices = append(m.Vertices, c.leaf(own.centre.Add(times(out, vec{1, 0.86, 1}).Mul(own.radius*swell())), out, tone))
			}
			m.Indices = append(m.Indices, placed[corner])
		}
	}
}

// leaf is a vertex that takes light partly as its bough and partly as the whole
// crown, and is darker the deeper it lies.
func (c crown) leaf(p, out vec, tone float32) mesh.Vertex {
	within := times(p.Sub(c.centre), vec{1 / c.radii[0], 1 / c.radii[1], 1 / c.radii[2]})
	paint := leaves(c.colour, tone*(1+0.1*within[1]))
	paint.Shade = uint8(150 * mgl32.Clamp(1.7*(1-within.Len())-0.15*out[1], 0, 1))
	paint.Style, paint.Colour.A = mesh.Frayed, uint8(127.5*(out[1]+1))
	return paint.Vertex(p, out.Add(within).Add(vec{0, 0.45, 0}).Normalize(), mgl32.Vec2{out[0], out[2]})
}

func leaves(colour uint32, tone float32) mesh.Paint {
	c := mesh.RGB(colour)
	c.R, c.G, c.B = uint8(float32(c.R)*tone*tone), uint8(float32(c.G)*tone), uint8(float32(c.B)*tone)
	return mesh.Paint{Material: mesh.Foliage, Colour: c}
}

func conifer(random *rand.Rand) *Tree {
	const colour, skirt, radius = 0x43724a, 2.0, 2.3
	var t Tree
	tiers := func(m *mesh.Mesh, count, sides int, ragged float32) {
		for i := range count {
			share := float32(i) / float32(count)
			low, reach := skirt+(TreeHeight-skirt)*share*0.92, radius*(1-share*0.88)
			first, inner := uint32(len(m.Vertices)), leaves(colour, 0.85)
			inner.Shade = 110
			m.Vertices = append(m.Vertices,
				leaves(colour, 0.9+0.2*share).Vertex(vec{0, min(low+(TreeHeight-skirt)*2/float32(count), TreeHeight), 0}, vec{0, 1, 0}, mgl32.Vec2{}),
				inner.Vertex(vec{0, low + 0.3, 0}, vec{0, -1, 0}, mgl32.Vec2{}))
			turn := between(random, 0, 6)
			for s := range sides {
				out, tip := around(turn+2*math.Pi*float32(s)/float32(sides)), 1-ragged*float32(s%2)*between(random, 0.6, 1.2)
				m.Vertices = append(m.Vertices, leaves(colour, 0.25+0.85*tip).Vertex(out.Mul(reach*tip).Add(vec{0, low + 1 - tip, 0}), out.Add(vec{0, 0.6, 0}).Normalize(), mgl32.Vec2{}))
				a, b := first+2+uint32(s), first+2+uint32((s+1)%sides)
				m.Indices = append(m.Indices, first, a, b, first+1, b, a)
			}
		}
	}
	tiers(&t.Fine, 7, 14, 0.25)
	tiers(&t.Middling, 5, 6, 0.05)
	tiers(&t.Coarse, 1, 6, 0)
	for m, sides := range map[*mesh.Mesh]int{&t.Fine: 7, &t.Middling: 4, &t.Coarse: 3} {
		m.Lathe(bark, vec{}, sides, mgl32.Vec2{0.22, -0.5}, mgl32.Vec2{0.12, skirt + 1})
	}
	return &t
}

func palm(random *rand.Rand) *Tree {
	const fronds = 15
	var t Tree
	top := vec{between(random, -0.5, 0.5), TreeHeight - 1.5, between(random, -0.5, 0.5)}
	for i := range fronds {
		out, lift := around(2.39996*float32(i)), 0.2+3*float32(i)/fronds
		for m, joints := range map[*mesh.Mesh]int{&t.Fine: 5, &t.Middling: 3, &t.Coarse: 2} {
			first, side, paint := uint32(len(m.Vertices)), out.Cross(vec{0, 1, 0}), leaves(0x5c9140, 0.9+0.06*lift)
			for j := range uint32(joints + 1) {
				along := float32(j) / float32(joints)
				rib := top.Add(out.Mul((3.2 - 0.3*lift) * along)).Add(vec{0, lift*along - 1.9*along*along, 0})
				width := 0.05 + 1.9*along*(1-along)
				for _, across := range [3]float32{-1, 0, 1} {
					m.Vertices = append(m.Vertices, paint.Vertex(rib.Add(side.Mul(across*width)).Sub(vec{0, across * across * width / 2, 0}), out.Add(vec{0, 1.5, 0}).Normalize(), mgl32.Vec2{}))
				}
				for a := first + 3*j; j > 0 && a < first+3*j+2; a++ {
					m.Indices = append(m.Indices, a-3, a, a+1, a-3, a+1, a-2, a-3, a+1, a, a-3, a-2, a+1)
				}
			}
		}
	}
	pale := bark
	pale.Colour = mesh.RGB(0x9a8870)
	for m, sides := range map[*mesh.Mesh]int{&t.Fine: 7, &t.Middling: 4, &t.Coarse: 3} {
		m.Cylinder(pale, vec{0, -0.1, 0}, top, 0.24, 0.15, sides)
	}
	return &t
}

// solid is triangles on the unit sphere.
type solid struct {
	points []vec
	faces  []uint32
}

var (
	icosahedron = newIcosahedron()
	ball        = icosahedron.divided()
)

// newIcosahedron is two poles and two rings of five.
func newIcosahedron() solid {
	s := solid{points: []vec{{0, 1, 0}, {0, -1, 0}}}
	for i := range uint32(10) {
		s.points = append(s.points, around(float32(i)*math.Pi/5).Add(vec{0, 0.5 - float32(i%2), 0}).Normalize())
		a, b, c := 2+i, 2+(i+1)%10, 2+(i+2)%10
		if i%2 == 0 {
			s.faces = append(s.faces, 0, a, c, a, b, c)
		} else {
			s.faces = append(s.faces, 1, c, a, a, c, b)
		}
	}
	return s
}

// divided cuts each face in four.
func (s solid) divided() solid {
	fine := solid{points: slices.Clone(s.points)}
	middle := func(a, b uint32) uint32 {
		p := s.points[a].Add(s.points[b]).Normalize()
		if !slices.Contains(fine.points, p) {
			fine.points = append(fine.points, p)
		}
		return uint32(slices.Index(fine.points, p))
	}
	for f := range slices.Chunk(s.faces, 3) {
		ab, bc, ca := middle(f[0], f[1]), middle(f[1], f[2]), middle(f[2], f[0])
		fine.faces = append(fine.faces, f[0], ab, ca, ab, f[1], bc, ca, bc, f[2], ab, bc, ca)
	}
	return fine
}
