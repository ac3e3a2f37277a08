package models

import (
	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
)

type vec = mgl32.Vec3

func plain(hex uint32) mesh.Paint   { return mesh.Paint{Colour: mesh.RGB(hex)} }
func glowing(hex uint32) mesh.Paint { return mesh.Paint{Colour: mesh.RGB(hex), Material: mesh.Unlit} }

func ball(m *mesh.Mesh, paint mesh.Paint, centre vec, radius float32) {
	m.Ellipsoid(paint, centre, vec{radius, radius, radius}, 12)
}

// tube runs through the points, with rounded bends and ends.
func tube(m *mesh.Mesh, paint mesh.Paint, radius float32, points ...vec) {
	for i, point := range points {
		ball(m, paint, point, radius)
		if i > 0 {
			m.Cylinder(paint, points[i-1], point, radius, radius, 12)
		}
	}
}

// Square is a white unit square that faces +Z, to be tinted and stretched.
func Square() *mesh.Mesh {
	m := &mesh.Mesh{}
	m.Face(glowing(0xffffff), vec{-0.5, -0.5, 0}, vec{0.5, -0.5, 0}, vec{0.5, 0.5, 0}, vec{-0.5, 0.5, 0})
	return m
}

// Disc is a white disc of radius 1 that faces +Z.
func Disc() *mesh.Mesh {
	m := &mesh.Mesh{}
	m.Cylinder(glowing(0xffffff), vec{0, 0, -0.001}, vec{}, 1, 1, 40)
	return m
}

// Arrow is a white arrowhead, 2 high, that faces +Z and points along +Y.
func Arrow() *mesh.Mesh {
	m := &mesh.Mesh{}
	m.Face(glowing(0xffffff), vec{0, 1, 0}, vec{-0.8, -1, 0}, vec{0, -0.5, 0})
	m.Face(glowing(0xffffff), vec{0, 1, 0}, vec{0, -0.5, 0}, vec{0.8, -1, 0})
	return m
}

// Star is a white star of radius 1 with four points, that faces +Z.
func Star() *mesh.Mesh {
	m := &mesh.Mesh{}
	for _, tip := range []vec{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}} {
		side := vec{-tip.Y(), tip.X(), 0}
		m.Face(glowing(0xffffff), vec{}, tip.Sub(side).Mul(0.2), tip, tip.Add(side).Mul(0.2))
	}
	return m
}
