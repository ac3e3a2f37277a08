package models

import (
	"math"

	"pedal/assets/mesh"
)

// The robot's origin is between its eyes' height and its belly, and it looks along +Z.
var (
	// Shoulder is where the arm on the +X side joins; the other mirrors it.
	Shoulder = vec{0.17, -0.14, 0}
	// EyeLine is the height about which its eyes blink.
	EyeLine = vec{0, 0.135, 0}

	shell = plain(0xfafaf5)
	trim  = plain(0xff8c1a) // orange stays vivid to an ageing eye, where blue fades
	visor = glowing(0x1d2b45)
	light = glowing(0x9ff3ff)
)

// Robot is the guide's head and body.
func Robot() *mesh.Mesh {
	m := &mesh.Mesh{}
	m.Ellipsoid(shell, vec{0, 0.11, 0}, vec{0.21, 0.165, 0.17}, 28)
	m.Ellipsoid(visor, vec{0, 0.105, 0.068}, vec{0.168, 0.118, 0.118}, 28)
	m.Ellipsoid(trim, vec{0, -0.21, 0}, vec{0.155, 0.19, 0.135}, 24)
	m.Ellipsoid(shell, vec{0, -0.19, 0.065}, vec{0.1, 0.115, 0.085}, 20)
	for _, side := range []float32{-1, 1} {
		m.Ellipsoid(trim, vec{side * 0.205, 0.11, 0}, vec{0.035, 0.065, 0.065}, 14)
	}
	tube(m, shell, 0.008, vec{0, 0.26, 0}, vec{0, 0.34, 0})
	ball(m, glowing(0xffd24a), vec{0, 0.36, 0}, 0.028)

	var smile []vec
	for i := -3.0; i <= 3; i++ {
		sin, cos := math.Sincos(i * 0.3)
		smile = append(smile, vec{0.062 * float32(sin), 0.11 - 0.062*float32(cos), 0.176})
	}
	tube(m, light, 0.008, smile...)
	return m
}

// RobotEyes are about EyeLine.
func RobotEyes() *mesh.Mesh {
	m := &mesh.Mesh{}
	for _, side := range []float32{-1, 1} {
		m.Ellipsoid(light, vec{side * 0.066, 0, 0.166}, vec{0.026, 0.036, 0.016}, 14)
	}
	return m
}

// RobotArm hangs down from its origin, and ends in a pointing glove.
func RobotArm() *mesh.Mesh {
	m := &mesh.Mesh{}
	tube(m, shell, 0.036, vec{}, vec{0, -0.16, 0})
	ball(m, trim, vec{0, -0.2, 0}, 0.052)
	tube(m, trim, 0.019, vec{0, -0.22, 0}, vec{0, -0.29, 0})
	return m
}
