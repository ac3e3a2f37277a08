package render

import (
	"unsafe"

	"github.com/go-gl/gl/v4.5-core/gl"

	"pedal/assets/mesh"
)

// arena is a GPU buffer that is only ever added to.
type arena[T any] struct {
	buffer         uint32
	used, capacity int // bytes
}

const smallestArena = 1 << 20 // bytes

// add stores items, and returns the index of the first.
func (a *arena[T]) add(items []T) uint32 {
	size, data := bytesOf(items)
	if size == 0 {
		return 0
	}
	if a.used+size > a.capacity {
		a.capacity = max(smallestArena, (a.used+size)*3/2)
		larger := create(gl.CreateBuffers)
		gl.NamedBufferData(larger, a.capacity, nil, gl.STATIC_DRAW)
		if a.used > 0 {
			gl.CopyNamedBufferSubData(a.buffer, larger, 0, 0, a.used)
		}
		destroy(gl.DeleteBuffers, a.buffer)
		a.buffer = larger
	}
	gl.NamedBufferSubData(a.buffer, a.used, size, data)
	first := a.used / (size / len(items))
	a.used += size
	return uint32(first)
}

// pool holds many meshes in one pair of buffers, so that one call draws any of them.
type pool struct {
	vertices arena[mesh.Vertex]
	indices  arena[uint32]

	solid, glyphs []uint32 // scratch
}

// span is a run of triangles in a pool.
type span struct{ count, firstIndex, baseVertex uint32 }

// shape is a mesh in a pool. Its glyphs and smudges are kept apart, since they are blended.
type shape struct {
	solid, glyphs span
	bounds        box // model space
}

func (p *pool) add(m *mesh.Mesh) shape {
	p.solid, p.glyphs = p.solid[:0], p.glyphs[:0]
	for i := 0; i+3 <= len(m.Indices); i += 3 {
		if triangle := m.Indices[i : i+3]; m.Vertices[triangle[0]].Material.Blended() {
			p.glyphs = append(p.glyphs, triangle...)
		} else {
			p.solid = append(p.solid, triangle...)
		}
	}
	base := p.vertices.add(m.Vertices)
	return shape{
		solid:  span{uint32(len(p.solid)), p.indices.add(p.solid), base},
		glyphs: span{uint32(len(p.glyphs)), p.indices.add(p.glyphs), base},
		bounds: boxAbout(m.Vertices),
	}
}

func (p *pool) release() {
	destroy(gl.DeleteBuffers, p.vertices.buffer, p.indices.buffer)
	*p = pool{}
}

// The two buffers of the vertex array.
const (
	vertexSlot = iota
	placementSlot
)

// newVertexArray describes mesh.Vertex and placement as placed.glsl reads them.
func newVertexArray() uint32 {
	const (
		float = iota
		normalised
		integer
	)
	var v mesh.Vertex
	var p placement
	array := create(gl.CreateVertexArrays)
	for location, a := range []struct {
		slot   uint32
		offset uintptr
		count  int32
		kind   uint32
		as     int
	}{
		{vertexSlot, unsafe.Offsetof(v.Position), 3, gl.FLOAT, float},
		{vertexSlot, unsafe.Offsetof(v.Normal), 3, gl.BYTE, normalised},
		{vertexSlot, unsafe.Offsetof(v.Material), 1, gl.UNSIGNED_BYTE, integer},
		{vertexSlot, unsafe.Offsetof(v.UV), 2, gl.FLOAT, float},
		{vertexSlot, unsafe.Offsetof(v.Colour), 4, gl.UNSIGNED_BYTE, normalised},
		{vertexSlot, unsafe.Offsetof(v.Style), 1, gl.UNSIGNED_SHORT, integer},
		{vertexSlot, unsafe.Offsetof(v.Shade), 2, gl.UNSIGNED_BYTE, integer},
		{placementSlot, 0, 4, gl.FLOAT, float},
		{placementSlot, 16, 4, gl.FLOAT, float},
		{placementSlot, 32, 4, gl.FLOAT, float},
		{placementSlot, unsafe.Offsetof(p.from), 2, gl.FLOAT, float},
		{placementSlot, unsafe.Offsetof(p.tint), 4, gl.UNSIGNED_BYTE, normalised},
		{placementSlot, unsafe.Offsetof(p.cascade), 2, gl.UNSIGNED_SHORT, integer},
	} {
		location := uint32(location)
		gl.EnableVertexArrayAttrib(array, location)
		gl.VertexArrayAttribBinding(array, location, a.slot)
		if a.as == integer {
			gl.VertexArrayAttribIFormat(array, location, a.count, a.kind, uint32(a.offset))
		} else {
			gl.VertexArrayAttribFormat(array, location, a.count, a.kind, a.as == normalised, uint32(a.offset))
		}
	}
	return array
}
