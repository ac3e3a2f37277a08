package gltf

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// in reports whether index names one of count things.
func (r *reader) in(what string, index, count int) bool {
	if index < 0 || index >= count {
		r.damaged("there is no %s %d", what, index)
	}
	return r.err == nil
}

// optional is an index that may be left out.
func (r *reader) optional(what string, index *int, count int) int {
	if index == nil || !r.in(what, *index, count) {
		return None
	}
	return *index
}

// spend counts numbers against the limit, before memory is taken for them.
func (r *reader) spend(count, width int) bool {
	if count > r.numbersLeft/width {
		r.fail(fmt.Errorf("it holds more than the limit of %d million numbers; %s", maxNumbers/1_000_000, simplify))
	}
	if r.err == nil {
		r.numbersLeft -= count * width
	}
	return r.err == nil
}

// view is the bytes of a buffer view, and its stride or 0.
func (r *reader) view(index int) ([]byte, int) {
	if !r.in("buffer view", index, len(r.BufferViews)) {
		return nil, 0
	}
	v := r.BufferViews[index]
	if !r.in("buffer", v.Buffer, len(r.buffers)) {
		return nil, 0
	}
	data := r.buffers[v.Buffer]
	if v.ByteOffset < 0 || v.ByteLength < 0 || v.ByteLength > len(data)-v.ByteOffset || v.ByteStride < 0 || v.ByteStride > 252 {
		r.damaged("buffer view %d does not fit its buffer", index)
		return nil, 0
	}
	return data[v.ByteOffset:][:v.ByteLength], v.ByteStride
}

// numbers decodes an accessor whose elements have one of the given widths.
func numbers[T float32 | uint32](r *reader, index int, widths ...int) (values []T, width int) {
	if !r.in("accessor", index, len(r.Accessors)) {
		return nil, 1
	}
	a := r.Accessors[index]
	if width = typeWidths[a.Type]; !slices.Contains(widths, width) {
		r.damaged("accessor %d has the wrong type", index)
		return nil, 1
	}
	values = dense[T](r, a, width)
	if a.Sparse == nil {
		return values, width
	}
	at, with := a.Sparse.Indices, a.Sparse.Values
	at.Count, with.Count = a.Sparse.Count, a.Sparse.Count
	with.ComponentType, with.Normalized = a.ComponentType, a.Normalized
	places, changes := dense[uint32](r, at, 1), dense[T](r, with, width)
	for i, place := range places {
		if !r.in("element", int(place), a.Count) {
			return nil, 1
		}
		copy(values[int(place)*width:], changes[i*width:][:width])
	}
	return values, width
}

// dense decodes an accessor without its sparse changes.
func dense[T float32 | uint32](r *reader, a jsonAccessor, width int) []T {
	size := componentBytes[a.ComponentType]
	if size == 0 || a.Count < 1 {
		r.damaged("an accessor is empty, or of no known type")
	}
	if !r.spend(a.Count, width) {
		return nil
	}
	if a.BufferView == nil {
		return make([]T, a.Count*width)
	}
	data, stride := r.view(*a.BufferView)
	if stride == 0 {
		stride = size * width
	}
	if a.ByteOffset < 0 || (a.Count-1)*stride+size*width > len(data)-a.ByteOffset {
		r.damaged("an accessor does not fit its buffer view")
		return nil
	}
	values := make([]T, a.Count*width)
	for i := range values {
		value, full := a.ComponentType.read(data[a.ByteOffset+i/width*stride+i%width*size:])
		if value-value != 0 {
			r.damaged("it holds a value that is not a number")
			return nil
		}
		if a.Normalized {
			value = max(value/full, -1)
		}
		values[i] = T(value)
	}
	return values
}

// read decodes one number, and gives the value that stands for 1 when normalised.
func (c component) read(data []byte) (value, full float64) {
	switch c {
	case int8s:
		return float64(int8(data[0])), math.MaxInt8
	case uint8s:
		return float64(data[0]), math.MaxUint8
	case int16s:
		return float64(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	case uint16s:
		return float64(binary.LittleEndian.Uint16(data)), math.MaxUint16
	case uint32s:
		return float64(binary.LittleEndian.Uint32(data)), math.MaxUint32
	}
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data))), 1
}

type vector interface {
	mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4 | mgl32.Mat4
}

// vectors decodes an accessor whose elements have one of the given widths.
// Components beyond that width are 1.
func vectors[V vector](r *reader, index int, widths ...int) []V {
	values, width := numbers[float32](r, index, widths...)
	out := make([]V, len(values)/width)
	for i := range out {
		for k := range len(out[i]) {
			out[i][k] = 1
			if k < width {
				out[i][k] = values[i*width+k]
			}
		}
	}
	return out
}
