package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
)

// A head is a little larger than life, which reads as friendly and keeps a face
// legible in a headset. face.glsl paints the eyes, brows and mouth.
var (
	headCentre = vec{0, 1.578, -0.004}
	headRadii  = vec{0.091, 0.120, 0.102}
)

const eyeHeight = 1.574

// skull is the point of the head in a direction from its middle.
func (m *modeller) skull(way vec) vec {
	at := times(way, headRadii)
	low := max(-way[1], 0)
	fullness := 1 + 0.30*way[1]*way[1]*(1-way[1]*way[1])
	taper := 0.15 - 0.14*m.girth
	if m.female {
		taper += 0.07
	}
	at[0] *= fullness * (1 - taper*low)
	at[2] *= fullness * (1 - 0.16*low)
	at[2] -= 0.036 * low * low // the chin is in front of the neck
	return at.Add(headCentre)
}

func (m *modeller) head() {
	size := float32(1)
	if m.child {
		size = 1.2
	}
	chin := vec{0, 1.46, 0}
	m.change(func() {
		m.face()
		m.hairdo()
		m.hat()
	}, func(v *mesh.Vertex) { v.Position = v.Position.Sub(chin).Mul(size).Add(chin) })
}

func (m *modeller) face() {
	face := piece{dye: skinDye, material: mesh.Face, skin: rigid(Head), uv: func(at vec, around, _ float32) mgl32.Vec2 {
		if mgl32.Abs(around) > math.Pi/2 { // Keep the features off the back of the head.
			at[0] = around * 0.06
		}
		return mgl32.Vec2{at[0], at[1] - eyeHeight}
	}}
	m.surface(face, 32, 24, func(around, along float32) vec { return m.skull(onSphere(around, along*math.Pi)) })
	if m.level == coarse {
		return
	}
	flesh := piece{dye: skinDye, colour: 0xFFF3EF, skin: rigid(Head)}
	nose := float32(1)
	if m.female || m.child {
		nose = 0.82
	}
	m.loft(flesh, 12, 10, vec{0, eyeHeight, -0.099}, 0, ring{0.008, 0.004}, ring{-0.010, 0.009, 0.013 * nose, 0.004}, ring{-0.026, 0.0145 * nose, 0.023 * nose, 0.004},
		ring{-0.035, 0.018 * nose, 0.021 * nose, 0.004}, ring{-0.042, 0.010 * nose, 0.008, 0.004}, ring{-0.043})
	m.mirrored(func() {
		if m.hair.showsEars() {
			m.ellipsoid(flesh, 10, vec{0.091, eyeHeight - 0.014, 0.008}, vec{0.011, 0.025, 0.016})
		}
		if m.extras&glasses != 0 {
			m.spectacle()
		}
	})
}

// spectacle is half a pair of glasses.
func (m *modeller) spectacle() {
	const wire = 0.0019
	frame := piece{colour: 0x5B4034, skin: rigid(Head)}
	m.hoop(frame, 5, 20, wire, vec{0, 0, 1}, func(t float32) vec {
		s, c := sincos(t)
		return vec{0.0375 + 0.028*s, eyeHeight + 0.021*c, -0.108 + 0.009*s}
	})
	stay := func(points ...ring) {
		m.hoop(frame, 4, 4, wire, vec{0, 1, 0}, func(t float32) vec {
			r := spline(points, mgl32.Clamp(0.5+t/(2*math.Pi), 0, 1))
			return vec{r[0], eyeHeight + r[1], r[2]}
		})
	}
	stay(ring{0, 0.006, -0.118}, ring{0.011, 0.004, -0.117})
	stay(ring{0.065, 0.005, -0.099}, ring{0.086, 0.006, -0.062}, ring{0.094, 0.008, 0.004})
}

func (m *modeller) hat() {
	felt := piece{dye: accentDye, skin: rigid(Head)}
	switch {
	case m.extras&flatCap != 0:
		felt.dye = bottomDye
		m.loft(felt, 24, 10, vec{}, 0, ring{1.722}, ring{1.714, 0.066, 0.075, 0.075}, ring{1.682, 0.103, 0.125, 0.112}, ring{1.652, 0.104, 0.128, 0.116}, ring{1.636, 0.094, 0.10, 0.108})
		m.ellipsoid(felt, 16, vec{0, 1.645, -0.085}, vec{0.082, 0.007, 0.072})
	case m.extras&sunHat != 0:
		felt.dye, felt.colour = 0, 0xE3CD9A
		m.loft(felt, 24, 15, vec{}, 0, ring{1.738}, ring{1.73, 0.07, 0.08, 0.08}, ring{1.70, 0.098, 0.108, 0.112}, ring{1.658, 0.112, 0.12, 0.124},
			ring{1.642, 0.158, 0.168, 0.168}, ring{1.634, 0.156, 0.166, 0.166}, ring{1.645, 0.08, 0.09, 0.09})
		m.loft(piece{dye: accentDye, skin: rigid(Head)}, 24, 2, vec{}, 0, ring{1.688, 0.102, 0.112, 0.116}, ring{1.662, 0.113, 0.122, 0.126})
	}
}
