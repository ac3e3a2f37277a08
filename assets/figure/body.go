package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
)

var (
	trunkSkin = chain(Hips, link{Spine, 0.96, 1.10}, link{Chest, 1.10, 1.26})
	armSkin   = chain(Collar, link{UpperArm, 1.43, 1.33}, link{Forearm, 1.105, 1.025}, link{Hand, 0.845, 0.80})
	legSkin   = chain(Hips, link{Thigh, 0.96, 0.81}, link{Shin, 0.525, 0.425}, link{Foot, 0.11, 0.04})
)

// hemSkin lets cloth that hangs from the hips follow both thighs.
func hemSkin(at vec) mesh.Skin {
	if at[1] > 0.96 {
		return trunkSkin(at)
	}
	s := rigid(Hips)(at)
	legs := ease(0.96, 0.81, at[1]) * lerp(0.85, 1, ease(0.05, -0.05, at[2]))
	right := legs * ease(-0.07, 0.07, at[0])
	handOver(&s, 1, Thigh, (legs-right)/max(1-right, 1e-6))
	handOver(&s, 2, Thigh+1, right)
	return s
}

func (m *modeller) body() {
	m.trunk()
	m.mirrored(func() {
		m.change(m.arm, func(v *mesh.Vertex) { // The top of the arm leans in, to run on from the shoulder.
			top := ease(1.29, 1.40, v.Position[1])
			v.Position[0] -= 0.03 * top
			if v.Normal[0] < 0 {
				v.Normal = packNormal(vec{float32(v.Normal[0]) * (1 - top), float32(v.Normal[1]) + 40*top, float32(v.Normal[2])})
			}
		})
		if m.level < coarse { // This keeps the shoulder full when the arm is raised.
			m.ellipsoid(m.cloth(rigid(Collar), 1), 14, vec{armX - 0.024, 1.331, 0}, vec{0.058, 0.049, 0.053})
		}
		m.hand()
		m.leg()
		m.shoe()
	})
	if m.level < coarse {
		m.slab(Phone, 0x30343C, vec{0.005, 0.068, 0.033})
		m.slab(Card, 0x3E74C4, vec{0.0015, 0.043, 0.027})
	}
}

// cloth is the top, or a part of it.
func (m *modeller) cloth(skin func(vec) mesh.Skin, sleeve float32) piece {
	return piece{dye: topDye, material: mesh.Garment, skin: skin,
		uv: func(vec, float32, float32) mgl32.Vec2 { return mgl32.Vec2{float32(m.top), sleeve} }}
}

// trunkRings run from the neck to the hips.
func (m *modeller) trunkRings() []ring {
	rings := []ring{
		{1.432, 0.045, 0.030, 0.056}, {1.408, 0.088, 0.050, 0.066}, {1.378, 0.152, 0.068, 0.078}, {1.325, 0.178, 0.098, 0.098},
		{1.245, 0.166, 0.114, 0.104}, {1.15, 0.156, 0.112, 0.098}, {1.05, 0.151, 0.108, 0.094}, {0.96, 0.165, 0.108, 0.110},
	}
	if m.female && !m.child {
		rings = []ring{
			{1.432, 0.041, 0.028, 0.052}, {1.405, 0.078, 0.046, 0.060}, {1.374, 0.146, 0.060, 0.070}, {1.32, 0.168, 0.092, 0.086},
			{1.235, 0.150, 0.130, 0.088}, {1.15, 0.134, 0.104, 0.082}, {1.06, 0.129, 0.092, 0.080}, {0.96, 0.166, 0.102, 0.112},
		}
	}
	for i, stoutness := range [...]float32{0, 0.05, 0.1, 0.2, 0.45, 0.8, 1, 0.8} {
		more := m.girth * stoutness
		rings[i][1], rings[i][2], rings[i][3] = rings[i][1]+0.042*more, rings[i][2]+0.06*more, rings[i][3]+0.022*more
	}
	return rings
}

// wider is a ring at another height, with more room all round.
func (r ring) wider(height, by float32) ring { return ring{height, r[1] + by, r[2] + by, r[3] + by} }

// draped is wider only at the sides and back. A skirt's front hangs close to the
// knees, so that it lies on them when its wearer sits.
func (r ring) draped(height, by float32) ring {
	r = r.wider(height, by)
	r[2] = lerp(0.076+by, r[2], ease(0.5, 0.9, height))
	return r
}

func (m *modeller) trunk() {
	const squareness = 0.3
	rings := m.trunkRings()
	hips := rings[len(rings)-1]
	switch m.bottom {
	case dress, coat:
		rings = append(rings, hips.wider(0.85, 0.022), hips.draped(0.70, 0.034), hips.draped(0.55, 0.042), hips.draped(0.535, 0.038), hips.draped(0.56, -0.01))
	case skirt:
		m.loft(piece{dye: bottomDye, skin: hemSkin}, 24, 12, vec{}, squareness,
			hips.wider(0.98, -0.014), hips.wider(0.88, 0.010), hips.draped(0.72, 0.026), hips.draped(0.52, 0.038), hips.draped(0.505, 0.034), hips.draped(0.53, -0.01))
		rings = append(rings, hips.wider(0.925, 0.012), hips.wider(0.915, 0.010), hips.wider(0.915, -0.03))
	default:
		m.change(func() {
			m.loft(piece{dye: bottomDye, skin: hemSkin}, 20, 8, vec{}, squareness,
				hips.wider(0.96, -0.014), hips.wider(0.88, -0.008), ring{0.82, hips[1] - 0.03, 0.074, 0.092}, ring{0.785, 0.06, 0.04, 0.055}, ring{0.78})
		}, func(v *mesh.Vertex) { steepen(v, 0.8) })
		hem := float32(0.875)
		if m.top == jacket || m.top == apron {
			hem = 0.84
		}
		rings = append(rings, hips.wider(hem+0.01, 0.014), hips.wider(hem, 0.012), hips.wider(hem, -0.03))
	}
	m.loft(m.cloth(hemSkin, 0), 28, 3*(len(rings)-1), vec{}, squareness, rings...)

	neck := 0.043 + 0.008*m.girth
	if m.female {
		neck -= 0.005
	}
	throat := uint16(skinDye)
	if m.hair == headscarf {
		throat, neck = accentDye, neck+0.012
	}
	m.loft(piece{dye: throat, skin: chain(Chest, link{Neck, 1.39, 1.44}, link{Head, 1.45, 1.51})}, 16, 5, vec{0, 0, 0.012}, 0,
		ring{1.53, neck, neck, neck}, ring{1.45, neck, neck, neck}, ring{1.385, neck + 0.010, neck + 0.006, neck})
	collar := func(p piece, thickness float32) {
		m.hoop(p, 8, 20, thickness, vec{0, 1, 0}, func(t float32) vec {
			s, c := sincos(t)
			radius := neck + 0.009 + thickness/3
			return vec{s * (radius + 0.003), 1.427 - 0.013*c, 0.012 - c*(radius+0.002)}
		})
	}
	switch {
	case m.extras&scarf != 0:
		collar(piece{dye: accentDye, skin: rigid(Chest)}, 0.022)
	case m.level < coarse && (m.top == jumper || m.top == shirt || m.top == apron):
		collar(piece{dye: topDye, colour: 0xE6E6E6, skin: rigid(Chest)}, 0.011)
	}
}

// limb is the rings of a bare limb, made thicker by a factor and then by cloth.
func limb(factor, cloth float32, rings ...ring) []ring {
	for i := range rings {
		for k := 1; k < 4 && rings[i][1] > 0; k++ {
			rings[i][k] = rings[i][k]*factor + cloth
		}
	}
	return rings
}

// hemmed ends a sleeve or a trouser leg with an edge that turns in.
func hemmed(rings []ring) []ring {
	last := rings[len(rings)-1]
	return append(rings, last.wider(last[0]-0.006, -0.002), last.wider(last[0]-0.002, -0.016))
}

func round(height, radius float32) ring { return ring{height, radius, radius, radius} }

func (m *modeller) arm() {
	axis, factor := vec{armX, 0, 0}, 1+0.22*m.girth
	if m.female {
		factor -= 0.1
	}
	shoulder := []ring{{1.383}, {1.372, 0.030, 0.034, 0.036}, {1.335, 0.045, 0.050, 0.052}, round(1.27, 0.046), round(1.19, 0.041)}
	lower := func() []ring {
		return []ring{round(1.11, 0.036), round(1.065, 0.035), round(1.01, 0.036), round(0.92, 0.030)}
	}
	if m.top != tShirt && m.top != apron {
		m.loft(m.cloth(armSkin, 1), 16, 22, axis, 0, hemmed(limb(factor, 0.006, append(append(shoulder, lower()...), round(0.845, 0.026))...))...)
		return
	}
	m.loft(m.cloth(armSkin, 1), 16, 12, axis, 0, hemmed(limb(factor, 0.006, shoulder...))...)
	m.loft(piece{dye: skinDye, skin: armSkin}, 16, 14, axis, 0, append(limb(factor, 0, append([]ring{round(1.22, 0.040)}, lower()...)...), ring{0.825, 0.019, 0.024, 0.024})...)
}

func (m *modeller) hand() {
	axis := vec{armX, 0, 0}
	flesh := piece{dye: skinDye, skin: chain(Forearm, link{Hand, 0.845, 0.80}, link{Fingers, 0.742, 0.716}, link{Fingertips, 0.698, 0.678})}
	palm := []ring{{0.865, 0.020, 0.024, 0.024}, {0.82, 0.0195, 0.025, 0.025}, {0.785, 0.018, 0.036, 0.035}, {0.745, 0.015, 0.041, 0.040}}
	if m.level > fine { // a mitten
		m.loft(flesh, 12, 12, axis, 0.3, append(palm, ring{0.70, 0.012, 0.039, 0.038}, ring{0.66, 0.009, 0.028, 0.024}, ring{0.648})...)
	} else {
		m.loft(flesh, 12, 8, axis, 0.5, append(palm, ring{0.724, 0.011, 0.038, 0.037}, ring{0.716})...)
		for i, tip := range [...]float32{0.654, 0.646, 0.652, 0.668} {
			m.loft(flesh, 6, 8, axis.Add(vec{0, 0, -0.0295 + 0.0195*float32(i)}), 0,
				round(0.745, 0.0105), round(0.705, 0.0105), round(tip+0.022, 0.0098), round(tip+0.005, 0.008), ring{tip})
		}
	}
	if m.level < coarse {
		root := Standard[Thumb+1].At
		m.surface(piece{dye: skinDye, skin: chain(Hand, link{Thumb, 0.80, 0.77})}, 8, 8, func(around, along float32) vec {
			at := spline([]ring{round(0.01, 0.008), round(-0.02, 0.016), round(-0.05, 0.012), round(-0.072, 0.010), {-0.079}}, along).point(around, 0)
			return root.Add(at).Add(vec{0.14 * at[1], 0, 0.55 * at[1]})
		})
	}
}

func (m *modeller) leg() {
	axis, factor := vec{legX, 0, 0}, 1+0.2*m.girth
	thigh := []ring{round(0.95, 0.04), {0.87, 0.068, 0.076, 0.084}, {0.76, 0.076, 0.080, 0.082}, round(0.64, 0.066), round(0.54, 0.056)}
	cloth := piece{dye: bottomDye, skin: legSkin}
	if m.bottom == trousers || m.bottom == coat {
		rings := append(thigh, round(0.475, 0.053), ring{0.40, 0.051, 0.050, 0.056}, ring{0.28, 0.047, 0.046, 0.053}, round(0.15, 0.041), round(0.075, 0.041))
		if m.bottom == coat {
			rings = rings[3:]
		}
		m.loft(cloth, 16, 2*(len(rings)+1), axis, 0, hemmed(limb(factor, 0.004, rings...))...)
		return
	}
	// Under a skirt the thigh is of its cloth, so a long stride shows no hole.
	if m.bottom == dress {
		cloth.dye = topDye
	}
	m.loft(cloth, 16, 10, axis, 0, hemmed(limb(factor, 0.004, thigh...))...)
	m.loft(piece{dye: skinDye, skin: legSkin}, 16, 15, axis, 0, limb(factor, 0,
		round(0.57, 0.054), round(0.475, 0.048), ring{0.42, 0.046, 0.044, 0.050}, ring{0.33, 0.047, 0.042, 0.056}, round(0.20, 0.033), round(0.11, 0.027), round(0.05, 0.028))...)
}

// shoe is lofted from heel to toe: each ring is a length back, a half width, and
// heights above and below the welt.
func (m *modeller) shoe() {
	const welt = 0.018
	rings := []ring{{0.062}, {0.054, 0.026, 0.05, welt}, {0.01, 0.038, 0.078, welt}, {-0.05, 0.042, 0.064, welt}, {-0.12, 0.047, 0.038, welt}, {-0.172, 0.034, 0.028, welt}, {-0.188}}
	skin := func(at vec) mesh.Skin {
		s := rigid(Foot)(at)
		handOver(&s, 1, Toes, ease(-0.105, -0.145, at[2]))
		return s
	}
	m.change(func() {
		m.surface(piece{dye: shoeDye, skin: skin}, 16, 12, func(around, along float32) vec {
			at := spline(rings, along).point(around, 0.6)
			return vec{legX + at[0], max(welt-at[2], 0), at[1]}
		})
	}, func(v *mesh.Vertex) {
		if v.Position[1] < welt/2 && m.level == fine {
			v.Colour = mesh.RGB(0x909090)
		}
	})
}

// slab is a prop with rounded corners.
func (m *modeller) slab(joint int, colour uint32, half vec) {
	m.surface(piece{colour: colour, skin: rigid(joint)}, 12, 7, func(around, along float32) vec {
		at := onSphere(around, along*math.Pi)
		for i := range at {
			at[i] = mgl32.Clamp(1.6*at[i], -1, 1) * half[i]
		}
		return at.Add(Standard[joint].At)
	})
}
