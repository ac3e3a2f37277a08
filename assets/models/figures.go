package models

import "pedal/assets/mesh"

// StandingFigure is the white glow of a pedestrian light's red figure, to be tinted. It is 1 high, about its middle, and flat along Z.
func StandingFigure() *mesh.Mesh {
	m := lightFigure(0)
	for _, side := range [2]float32{-1, 1} {
		tube(m, glowing(0xffffff), 0.045, vec{side * 0.08, 0.23, 0}, vec{side * 0.18, 0.2, 0}, vec{side * 0.2, -0.1, 0})
		tube(m, glowing(0xffffff), 0.056, vec{side * 0.065, -0.05, 0}, vec{side * 0.07, -0.45, 0})
	}
	return flattened(m)
}

// WalkingFigure is the same for the green one. Its stride tells it from the red without its colour.
func WalkingFigure() *mesh.Mesh {
	m, glow := lightFigure(0.05), glowing(0xffffff)
	tube(m, glow, 0.045, vec{0.05, 0.22, 0}, vec{0.19, 0.07, 0}, vec{0.33, 0.01, 0})
	tube(m, glow, 0.045, vec{0.03, 0.23, 0}, vec{-0.16, 0.14, 0}, vec{-0.26, -0.02, 0})
	tube(m, glow, 0.06, vec{0.01, -0.05, 0}, vec{0.17, -0.22, 0}, vec{0.25, -0.44, 0})
	tube(m, glow, 0.06, vec{-0.02, -0.05, 0}, vec{-0.11, -0.26, 0}, vec{-0.29, -0.43, 0})
	return flattened(m)
}

// lightFigure is a head and a trunk, which leans along X.
func lightFigure(lean float32) *mesh.Mesh {
	m := &mesh.Mesh{}
	ball(m, glowing(0xffffff), vec{1.5 * lean, 0.41, 0}, 0.09)
	tube(m, glowing(0xffffff), 0.11, vec{lean, 0.18, 0}, vec{0, -0.02, 0})
	return m
}

func flattened(m *mesh.Mesh) *mesh.Mesh {
	for i := range m.Vertices {
		m.Vertices[i].Position[2] *= 0.1
	}
	return m
}
