package props

import (
	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
)

type profile = []mgl32.Vec2

var (
	iron   = plain(0x36443f)
	steel  = plain(0x8d9294)
	timber = plain(0xa9794a)
	white  = plain(0xf2efe6)
	stone  = plain(0xcfc6b4)
	bronze = plain(0x587466)
)

// Lamp is a lantern on a post.
func Lamp() *mesh.Mesh {
	var m mesh.Mesh
	m.Lathe(iron, vec{}, 6, profile{{0.14, 0}, {0.12, 0.8}, {0.07, 1}, {0.05, 3.9}, {0.14, 4.05}}...)
	m.Lathe(mesh.Paint{Material: mesh.Lantern, Colour: mesh.RGB(0xf5ead0)}, vec{}, 6, profile{{0.14, 4.05}, {0.26, 4.55}}...)
	m.Lathe(iron, vec{}, 6, profile{{0, 4.55}, {0.33, 4.55}, {0.08, 4.76}, {0, 4.98}}...)
	return &m
}

// The seat of a Bench, in metres.
const (
	SeatHeight = 0.45
	SeatLength = 1.8
)

// Bench is a slatted seat with a back.
func Bench() *mesh.Mesh {
	const half = SeatLength / 2
	var m mesh.Mesh
	for _, z := range [2]float32{-0.24, 0} {
		m.Box(timber, vec{-half, SeatHeight - 0.05, z}, vec{half, SeatHeight, z + 0.21})
		m.Box(timber, vec{-half, 0.76 + z*0.85, 0.24 + z*0.1}, vec{half, 0.92 + z*0.85, 0.28 + z*0.1})
	}
	for _, x := range [2]float32{-half + 0.12, half - 0.12} {
		m.Beam(iron, vec{x, 0, -0.2}, vec{x, 0.62, -0.2}, 0.06, 0.06)
		m.Beam(iron, vec{x, 0, 0.22}, vec{x, 0.9, 0.31}, 0.06, 0.06)
		m.Beam(iron, vec{x, 0.64, -0.26}, vec{x, 0.64, 0.28}, 0.07, 0.05)
	}
	return &m
}

// BusStop is a pole with a flag that shows a bus to both ways along the street.
func BusStop() *mesh.Mesh {
	var m mesh.Mesh
	blue := plain(0x24548f)
	m.Cylinder(steel, vec{}, vec{0, 2.3, 0}, 0.05, 0.05, 6)
	m.Box(blue, vec{-0.03, 2.3, -0.36}, vec{0.03, 3, 0.36})
	m.Box(white, vec{-0.04, 2.52, -0.28}, vec{0.04, 2.82, 0.28})
	for _, z := range [3]float32{-0.24, -0.07, 0.1} {
		m.Box(blue, vec{-0.05, 2.67, z}, vec{0.05, 2.78, z + 0.14})
	}
	for _, z := range [2]float32{-0.16, 0.16} {
		m.Cylinder(white, vec{-0.05, 2.5, z}, vec{0.05, 2.5, z}, 0.06, 0.06, 8)
	}
	m.Box(white, vec{-0.07, 1.2, -0.18}, vec{0.07, 1.75, 0.18})
	return &m
}

// Shelter is a roof and a seat, open towards the street.
func Shelter() *mesh.Mesh {
	var m mesh.Mesh
	for _, x := range [2]float32{-1.5, 1.5} {
		m.Beam(iron, vec{x, 0, 0.5}, vec{x, 2.35, 0.5}, 0.1, 0.1)
	}
	m.Box(iron, vec{-1.7, 2.35, -0.7}, vec{1.7, 2.46, 0.65})
	m.Box(plain(0xb4cbcc), vec{-1.45, 0.3, 0.48}, vec{1.45, 2.1, 0.52})
	m.Box(timber, vec{-1.2, SeatHeight - 0.06, 0.1}, vec{1.2, SeatHeight, 0.48})
	return &m
}

// PillarBox is a round post box.
func PillarBox(colour mesh.Colour) *mesh.Mesh {
	var m mesh.Mesh
	m.Lathe(plain(0x2b2b2b), vec{}, 12, profile{{0.3, 0}, {0.3, 0.25}, {0.27, 0.28}}...)
	m.Lathe(mesh.Paint{Colour: colour}, vec{}, 12, profile{{0.27, 0.28}, {0.27, 1.3}, {0.33, 1.31}, {0.33, 1.39}, {0.2, 1.5}, {0, 1.54}}...)
	letterSlot(&m, -0.28)
	return &m
}

// PostBox is a square post box on a leg.
func PostBox(colour mesh.Colour) *mesh.Mesh {
	var m mesh.Mesh
	m.Beam(steel, vec{}, vec{0, 0.7, 0}, 0.12, 0.12)
	m.Box(mesh.Paint{Colour: colour}, vec{-0.27, 0.68, -0.19}, vec{0.27, 1.3, 0.19})
	m.Box(mesh.Paint{Colour: colour}, vec{-0.3, 1.3, -0.23}, vec{0.3, 1.35, 0.21})
	letterSlot(&m, -0.2)
	return &m
}

func letterSlot(m *mesh.Mesh, z float32) {
	m.Box(plain(0x1c1c1c), vec{-0.14, 1.15, z}, vec{0.14, 1.2, 0})
	m.Box(white, vec{-0.09, 0.82, z}, vec{0.09, 1.04, 0})
}

// Fountain is two bowls of water, 3.4 m across.
func Fountain() *mesh.Mesh {
	var m mesh.Mesh
	water := mesh.Paint{Material: mesh.Water, Colour: mesh.RGB(0x62a5b3)}
	m.Lathe(stone, vec{}, 16, profile{{1.7, 0}, {1.62, 0.45}, {1.72, 0.46}, {1.72, 0.56}, {1.42, 0.56}, {1.42, 0.4}}...)
	m.Lathe(water, vec{}, 16, profile{{1.43, 0.42}, {0, 0.42}}...)
	m.Lathe(stone, vec{}, 12, profile{{0.42, 0.4}, {0.2, 0.8}, {0.17, 1.3}, {0.7, 1.52}, {0.8, 1.7}, {0.68, 1.7}, {0.66, 1.62}}...)
	m.Lathe(water, vec{}, 12, profile{{0.68, 1.65}, {0, 1.65}}...)
	m.Lathe(plain(0xdcedf0), vec{}, 8, profile{{0.1, 1.65}, {0.05, 2.3}, {0.2, 2.36}, {0.14, 2.56}, {0, 2.62}}...)
	return &m
}

func plinth(m *mesh.Mesh) (top float32) {
	m.Box(stone, vec{-0.8, 0, -0.8}, vec{0.8, 0.25, 0.8})
	m.Box(stone, vec{-0.5, 0.25, -0.5}, vec{0.5, 1.5, 0.5})
	m.Box(stone, vec{-0.6, 1.5, -0.6}, vec{0.6, 1.65, 0.6})
	m.Box(bronze, vec{-0.28, 0.75, -0.52}, vec{0.28, 1.15, 0})
	return 1.65
}

// Statue is a figure in a long coat, on a plinth.
func Statue() *mesh.Mesh {
	var m mesh.Mesh
	foot := vec{0, plinth(&m), 0}
	var body mesh.Mesh
	body.Lathe(bronze, vec{}, 10, profile{{0, 0.5}, {0.36, 0.5}, {0.25, 1.25}, {0.32, 1.7}, {0.24, 1.82}, {0.08, 1.9}, {0.07, 2}}...)
	m.Append(&body, mgl32.Translate3D(0, foot[1], 0).Mul4(mgl32.Scale3D(1, 1, 0.7)))
	m.Ellipsoid(bronze, foot.Add(vec{0, 2.1, -0.01}), vec{0.125, 0.16, 0.14}, 8)
	for _, limb := range [...][2]vec{
		{{-0.14, 0.6, 0}, {-0.16, 0, -0.1}}, {{0.14, 0.6, 0}, {0.16, 0, 0.04}},
		{{-0.28, 1.76, 0}, {-0.4, 1.3, 0.02}}, {{-0.4, 1.33, 0.02}, {-0.16, 1.3, -0.24}},
		{{0.28, 1.76, 0}, {0.42, 1.35, -0.1}}, {{0.42, 1.35, -0.07}, {0.5, 1.5, -0.5}},
	} {
		m.Cylinder(bronze, foot.Add(limb[0]), foot.Add(limb[1]), 0.095, 0.07, 6)
	}
	return &m
}

// Obelisk is a memorial that is no likeness.
func Obelisk() *mesh.Mesh {
	var m, shaft mesh.Mesh
	top := plinth(&m)
	for side := range 4 {
		shaft.Face(stone, vec{-0.36, top, 0.36}, vec{0.36, top, 0.36}, vec{0.22, 4.6, 0.22}, vec{-0.22, 4.6, 0.22})
		shaft.Face(stone, vec{-0.22, 4.6, 0.22}, vec{0.22, 4.6, 0.22}, vec{0, 5, 0})
		m.Append(&shaft, mgl32.HomogRotate3DY(mgl32.DegToRad(90*float32(side))))
		shaft = mesh.Mesh{}
	}
	return &m
}

// SignalLenses are the centres of a TrafficLight's red, amber and green lenses.
var SignalLenses = [3]mgl32.Vec3{{0, 3.12, -0.16}, {0, 2.82, -0.16}, {0, 2.52, -0.16}}

// SignalRadius is that of each lens, in metres.
const SignalRadius = 0.115

// TrafficLight is a signal with all its lenses dark.
func TrafficLight() *mesh.Mesh {
	var m mesh.Mesh
	m.Cylinder(plain(0x4a4f52), vec{}, vec{0, 2.35, 0}, 0.065, 0.06, 6)
	m.Box(plain(0x25282a), vec{-0.18, 2.32, -0.14}, vec{0.18, 3.32, 0.1})
	m.Box(white, vec{-0.25, 2.25, -0.03}, vec{0.25, 3.39, 0})
	for i, colour := range [3]uint32{0xa8352c, 0xb98a2a, 0x2f8a55} {
		m.Cylinder(plain(colour), SignalLenses[i].Add(vec{0, 0, 0.03}), SignalLenses[i], SignalRadius, SignalRadius, 10)
	}
	return &m
}
