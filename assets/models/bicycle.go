package models

import (
	"math"

	"pedal/assets/mesh"
)

// SteeringAxis is where the handlebar's upright axis meets the ground, in seat space.
var SteeringAxis = vec{0, 0, -0.62}

var (
	enamel  = plain(0x1f7a8c)
	chrome  = plain(0xd4d8dc)
	leather = plain(0x6b4226)
	rubber  = plain(0x2b2b2e)
	wicker  = plain(0xc99a5b)
)

// Frame is the part of the bicycle that does not turn, in seat space. It gives
// the eye something that holds still, which eases sickness.
func Frame() *mesh.Mesh {
	m := &mesh.Mesh{}
	head := SteeringAxis
	tube(m, enamel, 0.024, head.Add(vec{0, 0.72, 0}), head.Add(vec{0, 0.93, 0}))
	tube(m, enamel, 0.02, head.Add(vec{0, 0.88, 0}), vec{0, 0.6, -0.28}, vec{0, 0.5, 0.06})
	tube(m, enamel, 0.022, head.Add(vec{0, 0.75, 0}), vec{0, 0.3, -0.05}, vec{0, 0.78, 0.16})
	return m
}

// BareHandlebar has no wheel or basket, which would reach into people and walls that a walker stands close to.
func BareHandlebar() *mesh.Mesh {
	const bar = 1.13 // metres above the ground
	m := &mesh.Mesh{}
	tube(m, chrome, 0.014, vec{0, 0.9, 0}, vec{0, bar - 0.03, 0}, vec{0, bar, -0.06})
	for _, side := range []float32{-1, 1} {
		grip, end := vec{side * 0.25, bar + 0.035, 0.02}, vec{side * 0.32, bar + 0.03, 0.12}
		tube(m, chrome, 0.012, vec{0, bar, -0.06}, vec{side * 0.1, bar + 0.005, -0.06}, vec{side * 0.19, bar + 0.03, -0.04}, grip)
		tube(m, leather, 0.018, grip, end)
		tube(m, chrome, 0.005, grip.Add(vec{0, -0.01, -0.02}), grip.Add(vec{side * 0.04, -0.02, -0.04}), end.Add(vec{side * 0.04, -0.025, -0.04}))
	}
	m.Ellipsoid(plain(0xe0b040), vec{-0.15, bar + 0.045, -0.05}, vec{0.03, 0.02, 0.03}, 16)
	return m
}

// Handlebar is all that turns with the handlebar, about its own origin's upright.
func Handlebar() *mesh.Mesh {
	m := BareHandlebar()
	for _, side := range []float32{-1, 1} {
		tube(m, enamel, 0.013, vec{0, 0.74, 0}, vec{side * 0.05, 0.7, -0.01}, vec{side * 0.05, 0.34, -0.12})
	}
	var tyre, mudguard []vec
	const sides = 28
	for i := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		spoke := vec{0, float32(sin), float32(cos)}
		tyre = append(tyre, vec{0, 0.34, -0.12}.Add(spoke.Mul(0.32)))
		if i <= sides*3/7 {
			mudguard = append(mudguard, vec{0, 0.34, -0.12}.Add(spoke.Mul(0.34)))
		}
	}
	tube(m, rubber, 0.02, tyre...)
	tube(m, enamel, 0.026, mudguard...)
	basket(m, vec{0, 0.84, -0.25})
	return m
}

// basket is coiled from rings of cane.
func basket(m *mesh.Mesh, base vec) {
	const rings, sides = 9, 14
	m.Ellipsoid(leather, base, vec{0.15, 0.012, 0.11}, sides)
	for ring := range rings {
		flare, paint := 1+0.025*float32(ring), wicker
		if ring%2 == 1 {
			paint = plain(0xb5854a)
		}
		around := func(i int) vec {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
			return base.Add(vec{0.15 * flare * float32(cos), 0.021 * float32(ring), 0.11 * flare * float32(sin)})
		}
		for i := range sides {
			m.Cylinder(paint, around(i), around(i+1), 0.012, 0.012, 6)
		}
	}
}
