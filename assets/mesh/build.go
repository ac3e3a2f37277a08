package mesh

import "github.com/go-gl/mathgl/mgl32"

// Paint is all that a surface's vertices share.
type Paint struct {
	Colour   Colour
	Material Material
	Style    uint16
	Shade    uint8
	Layer    uint8
}

// Vertex is a point with this paint. normal has unit length.
func (p Paint) Vertex(position, normal mgl32.Vec3, uv mgl32.Vec2) Vertex {
	return Vertex{
		Position: position,
		Normal:   [3]int8{int8(normal[0] * 127), int8(normal[1] * 127), int8(normal[2] * 127)},
		UV:       uv,
		Material: p.Material, Colour: p.Colour, Style: p.Style, Shade: p.Shade, Layer: p.Layer,
	}
}

// Fan adds a convex polygon, given anticlockwise from the front.
func (m *Mesh) Fan(corners ...Vertex) {
	first := uint32(len(m.Vertices))
	m.Vertices = append(m.Vertices, corners...)
	for i := uint32(2); i < uint32(len(corners)); i++ {
		m.Indices = append(m.Indices, first, first+i-1, first+i)
	}
}

// Append adds other, moved by a transform that does not mirror or shear.
func (m *Mesh) Append(other *Mesh, transform mgl32.Mat4) {
	first := uint32(len(m.Vertices))
	normals := transform.Mat3().Inv().Transpose()
	for _, v := range other.Vertices {
		v.Position = mgl32.TransformCoordinate(v.Position, transform)
		n := normals.Mul3x1(mgl32.Vec3{float32(v.Normal[0]), float32(v.Normal[1]), float32(v.Normal[2])}).Normalize().Mul(127)
		v.Normal = [3]int8{int8(n[0]), int8(n[1]), int8(n[2])}
		m.Vertices = append(m.Vertices, v)
	}
	for _, index := range other.Indices {
		m.Indices = append(m.Indices, first+index)
	}
}
