package scenery

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/assets/props"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// Heights of the shop front, in metres.
const (
	Sill   = 0.45
	Lintel = 2.6
)

var (
	// The floor is plain and matt: people with dementia may take a pattern for a step, and a shine for water.
	flooring = mesh.Paint{Colour: mesh.RGB(0xd8d1c3), Material: mesh.Slabs}
	plaster  = plain(0xf1e9d8)
)

func (s *site) addStreet() {
	const road, treesApart, horizon = 7, 9, 900 // metres
	var ground, furniture mesh.Mesh
	ring := func(paint mesh.Paint, inner, outer geom.Box) {
		level(&ground, paint, outer.Min.X, outer.Max.X, outer.Min.Z, inner.Min.Z, 0)
		level(&ground, paint, outer.Min.X, outer.Max.X, inner.Max.Z, outer.Max.Z, 0)
		level(&ground, paint, outer.Min.X, inner.Min.X, inner.Min.Z, inner.Max.Z, 0)
		level(&ground, paint, inner.Max.X, outer.Max.X, inner.Min.Z, inner.Max.Z, 0)
	}
	kerb := s.Grounds.Grow(1.5)
	ring(mesh.Paint{Colour: mesh.RGB(0xbdb5a6), Material: mesh.Pavers}, s.Floor, kerb)
	ring(mesh.Paint{Colour: mesh.RGB(0x77787a), Material: mesh.Asphalt}, kerb, kerb.Grow(road))
	ring(mesh.Paint{Colour: mesh.RGB(0x6f9449), Material: mesh.Grass}, kerb.Grow(road), kerb.Grow(horizon))
	s.put(world, mesh.Part{Mesh: ground})

	trees := [...]*props.Tree{props.NewTree(props.Broadleaf, 1), props.NewTree(props.Upright, 2), props.NewTree(props.Bush, 3)}
	street := [...]*mesh.Mesh{props.Lamp(), props.Bench()}
	around(kerb.Grow(road+3), treesApart/2, func(i int, f market.Frame) {
		props.Stamp(&furniture, &trees[[...]int{0, 2, 1, 2}[i%4]].Middling, props.Placing{At: v(f.At.X, 0, f.At.Z), Heading: float32(i)})
	})
	around(s.Grounds.Grow(0.7), treesApart, func(i int, f market.Frame) { furniture.Append(street[i%2], Transform(f)) })
	s.put(world, mesh.Part{Mesh: furniture, Shadow: true})
}

// around visits places along the sides of a box, each facing inwards.
func around(b geom.Box, apart float64, visit func(int, market.Frame)) {
	corners := geom.Ring{b.Min, {X: b.Min.X, Z: b.Max.Z}, b.Max, {X: b.Max.X, Z: b.Min.Z}}
	for side := range corners {
		edge := corners.Edge(side)
		count := math.Ceil(edge.A.Dist(edge.B) / apart)
		for i := range int(count) {
			visit(i, market.Frame{At: edge.A.Lerp(edge.B, (float64(i)+0.5)/count), Forward: edge.B.Sub(edge.A).Unit().Left()})
		}
	}
}

func (s *site) addBuilding() {
	var shell mesh.Mesh
	size := s.Floor.Max
	level(&shell, flooring, 0, size.X, 0, size.Z, 0)
	s.addCeiling(&shell)
	for _, solid := range s.Solids {
		if solid.Stuff == market.Furniture || solid.Height == market.Ceiling {
			addContactShade(&shell, solid.Rect, s.Floor)
		}
		var wall mesh.Mesh
		switch {
		case solid.Stuff == market.OuterWall && Glazed(s.Market, solid):
			addWindows(&wall, solid.Depth)
		case solid.Stuff == market.OuterWall, solid.Stuff == market.Partition && solid.Height > market.RailHeight:
			addWall(&wall, solid.Depth, 0)
		case solid.Stuff == market.Partition:
			addRail(&wall, 0, -solid.Depth/2, solid.Depth/2)
		}
		s.put(solid.Frame, mesh.Part{Mesh: wall})
	}
	s.put(world, mesh.Part{Mesh: shell})
	for i, door := range s.Doorways {
		s.addDoorway(door, s.Layout.Doors[i].Exit)
	}
}

func (s *site) addCeiling(m *mesh.Mesh) {
	const rowsApart, lampsApart, lamp = 2.8, 3.0, 2.2 // metres
	size, roof := s.Floor.Max, s.Floor.Grow(market.WallThickness+0.25)
	overhead(m, glowing(0xdedcd6), 0, size.X, 0, size.Z, market.Ceiling-0.01)
	m.Box(slate, v(roof.Min.X, market.Ceiling, roof.Min.Z), v(roof.Max.X, market.Ceiling+0.3, roof.Max.Z))
	for x := math.Mod(size.X, rowsApart)/2 + rowsApart/2; x < size.X; x += rowsApart {
		overhead(m, over(glowing(0xcfcdc7), 1), x-0.2, x+0.2, 0, size.Z, market.Ceiling-0.01)
		for z := 1.0; z+lamp < size.Z; z += lampsApart {
			m.Box(glowing(0xfffdf4), v(x-0.13, market.Ceiling-0.07, z), v(x+0.13, market.Ceiling-0.02, z+lamp))
		}
	}
}

// addContactShade darkens the floor a little round what stands on it, which lamps overhead would not.
func addContactShade(m *mesh.Mesh, r market.Rect, floor geom.Box) {
	const reach, depth = 0.4, 75
	inner, outer := r.Ring(), r.Grow(reach).Ring()
	corner := func(p geom.Vec, shade uint8) mesh.Vertex {
		p = geom.V(geom.Clamp(p.X, 0, floor.Max.X), geom.Clamp(p.Z, 0, floor.Max.Z))
		return shaded(over(flooring, 1), shade).Vertex(v(p.X, 0, p.Z), v(0, 1, 0), mgl32.Vec2{float32(p.X), float32(p.Z)})
	}
	for i := range inner {
		next := (i + 1) % len(inner)
		m.Fan(corner(inner[i], depth), corner(outer[i], 0), corner(outer[next], 0), corner(inner[next], depth))
	}
}

// Glazed reports whether a piece of the outer wall is shop front: it is in line with a door.
func Glazed(m *market.Market, wall market.Solid) bool {
	return wall.Stuff == market.OuterWall && slices.ContainsFunc(m.Doorways, func(door market.Opening) bool {
		right, _ := wall.Local(door.At)
		return math.Abs(right) < market.WallThickness && math.Abs(door.Forward.Dot(wall.Forward)) < 0.5
	})
}

// addWall runs along Z, from a height to the ceiling, with a band of the shop's colour.
func addWall(m *mesh.Mesh, length, from float64) {
	const half, bandFrom, bandTo = market.WallThickness / 2, 2.9, 3.7
	m.Box(plaster, v(-half, from, -length/2), v(half, bandFrom, length/2))
	m.Box(livery, v(-half, bandFrom, -length/2), v(half, bandTo, length/2))
	m.Box(plaster, v(-half, bandTo, -length/2), v(half, market.Ceiling, length/2))
}

func addWindows(m *mesh.Mesh, length float64) {
	const half, pane, mullion = market.WallThickness / 2, 2.0, 0.08
	addWall(m, length, Lintel)
	m.Box(slate, v(-half, 0, -length/2), v(half, Sill, length/2))
	panes := math.Ceil(length / pane)
	for i := range int(panes) + 1 {
		z := (length-mullion)*float64(i)/panes - length/2
		m.Box(slate, v(-half/2, Sill, z), v(half/2, Lintel, z+mullion))
	}
}

// addRail runs along Z.
func addRail(m *mesh.Mesh, x, from, to float64) {
	const postsApart, radius = 1.5, 0.022
	posts := math.Ceil((to - from) / postsApart)
	for i := range int(posts) + 1 {
		z := from + (to-from)*float64(i)/posts
		m.Cylinder(steel, v(x, 0, z), v(x, market.RailHeight, z), radius, radius, 8)
	}
	for _, y := range [...]float64{0.5, market.RailHeight} {
		m.Cylinder(steel, v(x, y, from), v(x, y, to), radius, radius, 8)
	}
}

func (s *site) addDoorway(door market.Opening, exit bool) {
	var lintel, m mesh.Mesh
	addWall(&lintel, door.Width, Lintel)
	s.put(market.Frame{At: door.At, Forward: door.Forward.Left()}, mesh.Part{Mesh: lintel})

	// Whoever is about to pass it is at +Z.
	const proud = market.WallThickness/2 + 0.03
	level(&m, over(plain(0xa39c8e), 2), -door.Width/2, door.Width/2, -0.7, 0.7, 0)
	word := "entrance"
	if exit {
		word = "exit"
		s.sign(&m, s.Book.Title(word), glowing(0x12833f), v(0, 3.3, proud), v(1, 0, 0), 2.6, 0.7)
	} else {
		s.sign(&m, cmp.Or(s.Layout.Shop.Name, s.Book.Title("supermarket")), glowing(0x176044), v(0, 3.55, proud+0.3), v(1, 0, 0), 8, 1.15)
	}
	s.sign(&m, s.Book.Title(word), slate, v(0, Lintel+0.12, map[bool]float64{false: proud, true: -proud}[exit]), v(1, 0, 0), float32(door.Width), 0.36)
	s.put(door.Frame, mesh.Part{Mesh: m})
}
