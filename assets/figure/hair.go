package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
)

type hairstyle uint8

const (
	cropped hairstyle = iota
	parted
	fringed
	curly
	bald
	bun
	ponytail
	bob
	long
	headscarf
)

func (h hairstyle) showsEars() bool { return h < bob }

// hairline is how far down from the crown hair grows, in radians, at an angle
// round the head.
func (h hairstyle) hairline(around float32) float32 {
	side := mgl32.Abs(around)
	brow := 0.90 + 0.12*side*side
	switch h {
	case parted:
		brow = 0.98 - 0.17*sin(2.2*around+0.5)*ease(1.3, 0.7, side)
	case fringed, bob:
		brow = 1.12 + 0.06*sin(2*around) + 0.02*sin(13*around)
	case bun, ponytail, long:
		brow = 0.80 + 0.62*min(mgl32.Abs(around-0.2), 1)
	case headscarf:
		brow = 0.98 + 0.3*side*side
	}
	temple := lerp(brow, 1.66, ease(0.80, 1.25, side))
	if h.showsEars() {
		temple -= 0.2 * ease(1.3, 1.55, side)
	}
	return lerp(temple, 2.25, ease(1.7, 2.5, side))
}

func (m *modeller) hairdo() {
	hair := piece{dye: hairDye, material: mesh.Hair, skin: rigid(Head), uv: func(_ vec, around, along float32) mgl32.Vec2 { return mgl32.Vec2{around, along} }}
	switch m.hair {
	case curly:
		hair.material = mesh.Curls
	case headscarf:
		hair = piece{dye: accentDye, skin: rigid(Head)}
	}
	if m.hair == bald {
		m.curtain(hair, 1.9, ring{1.64, 0.078, 0.002}, ring{1.62, 0.089, 0.008}, ring{1.585, 0.091, 0.009}, ring{1.55, 0.084, 0.008}, ring{1.52, 0.066, 0.006}, ring{1.505, 0.052, 0.002})
		return
	}
	m.scalp(hair)
	hair.skin = chain(Head, link{Chest, 1.52, 1.36})
	top := []ring{{1.678, 0.058, 0.004}, {1.635, 0.088, 0.014}, {1.57, 0.095, 0.018}}
	switch m.hair {
	case bun:
		m.ellipsoid(hair, 16, vec{0, 1.665, 0.098}, vec{0.046, 0.043, 0.043})
	case ponytail:
		m.surface(hair, 12, 12, func(around, along float32) vec {
			at := spline([]ring{{1.655}, round(1.635, 0.026), round(1.58, 0.034), round(1.51, 0.026), round(1.46, 0.014), {1.435}}, along).point(around, 0)
			return at.Add(vec{0, 0, 0.102 + 0.036*sin(min(along*3.2, 2.6))})
		})
	case bob:
		m.curtain(hair, 2.15, append(top, ring{1.51, 0.092, 0.022}, ring{1.478, 0.083, 0.018}, ring{1.468, 0.074, 0})...)
	case long:
		m.curtain(hair, 2.05, append(top, ring{1.50, 0.090, 0.021}, ring{1.43, 0.089, 0.022}, ring{1.375, 0.088, 0.018}, ring{1.35, 0.085, 0})...)
	case headscarf:
		m.curtain(hair, 2.3, append(top, ring{1.51, 0.084, 0.018}, ring{1.46, 0.066, 0.018}, ring{1.41, 0.062, 0.01})...)
	}
}

// scalp is hair that lies on the skull, and rounds off into it at the hairline.
func (m *modeller) scalp(hair piece) {
	depth := [...]float32{cropped: 0.008, parted: 0.015, fringed: 0.016, curly: 0.024, bun: 0.011, ponytail: 0.011, bob: 0.016, long: 0.015, headscarf: 0.014}[m.hair]
	hatted := m.extras&(flatCap|sunHat) != 0
	m.surface(hair, 44, 15, func(around, along float32) vec {
		along *= 2 - along // Rows crowd towards the edge.
		way := onSphere(around, along*m.hair.hairline(around))
		thickness := depth * (0.85 + 0.35*way[1])
		switch {
		case hatted:
			thickness = 0.006
		case m.hair == curly && m.level == fine:
			thickness += 0.002 * sin(9*way[0]+1) * sin(8*way[1]+7*way[2])
		case !m.hair.showsEars(): // It sinks under the hair that hangs.
			thickness *= 1 - 0.7*ease(0.55, 0, way[1])
		case m.hair == parted:
			thickness += 0.012 * ease(0.1, -0.6, way[2]) * ease(0.55, 0.1, way[0]) * ease(0.2, 0.6, way[1])
		}
		// A coarse skull and a coarse scalp must not cut through each other.
		thickness = thickness*float32(math.Sqrt(float64(min((1-along)*7, 1)))) + [...]float32{-0.0008, 0.001, 0.006}[m.level]
		return m.skull(way).Add(way.Mul(thickness))
	})
}

// curtain is hair that hangs round the back of the head, to an angle on either
// side. Each ring is a height, a radius and half a thickness.
func (m *modeller) curtain(hair piece, span float32, rings ...ring) {
	m.surface(hair, 36, 2*len(rings), func(around, along float32) vec {
		r := spline(rings, along)
		across, inner := sincos(around)
		// Below the jaw it falls behind the shoulders.
		s, c := sincos(across * span * lerp(1, 0.55, ease(1.47, 1.37, r[0])))
		radius := r[1] - inner*r[2]
		return vec{s * radius, r[0], c * radius * 1.1}
	})
}
