package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
)

// box is aligned with the axes.
type box struct{ centre, half mgl32.Vec3 }

func boxBetween(low, high mgl32.Vec3) box {
	return box{low.Add(high).Mul(0.5), high.Sub(low).Mul(0.5)}
}

func boxAbout(vertices []mesh.Vertex) box {
	if len(vertices) == 0 {
		return box{}
	}
	low, high := vertices[0].Position, vertices[0].Position
	for i := range vertices {
		for axis, x := range vertices[i].Position {
			if x < low[axis] {
				low[axis] = x
			} else if x > high[axis] {
				high[axis] = x
			}
		}
	}
	return boxBetween(low, high)
}

func (b box) union(other box) box {
	var low, high mgl32.Vec3
	for i := range low {
		low[i] = min(b.centre[i]-b.half[i], other.centre[i]-other.half[i])
		high[i] = max(b.centre[i]+b.half[i], other.centre[i]+other.half[i])
	}
	return boxBetween(low, high)
}

// enclose makes b a box about another after a placement. It works in place, since reading back a copy would stall.
func (b *box) enclose(other *box, p *placement) {
	for i := range p.rows {
		row := &p.rows[i]
		b.centre[i] = row[0]*other.centre[0] + row[1]*other.centre[1] + row[2]*other.centre[2] + row[3]
		b.half[i] = abs(row[0])*other.half[0] + abs(row[1])*other.half[1] + abs(row[2])*other.half[2]
	}
}

// from is b as measured from another origin.
func (b *box) from(origin *mgl32.Vec3) box {
	return box{mgl32.Vec3{b.centre[0] - origin[0], b.centre[1] - origin[1], b.centre[2] - origin[2]}, b.half}
}

// reach is the distance from a point to the nearest and the farthest of b.
func (b *box) reach(point *mgl32.Vec3) (nearest, farthest float32) {
	for i := range point {
		offset := abs(b.centre[i] - point[i])
		if gap := offset - b.half[i]; gap > 0 {
			nearest += gap * gap
		}
		farthest += (offset + b.half[i]) * (offset + b.half[i])
	}
	return sqrt(nearest), sqrt(farthest)
}

// volume is the space inside five planes, in local space.
type volume [5]plane

// plane has its inside where Dot is above 0. It keeps its normal's absolute values, which every test of a box needs.
type plane struct {
	mgl32.Vec4
	spread mgl32.Vec3
}

func planeOf(v mgl32.Vec4) plane { return plane{v, mgl32.Vec3{abs(v[0]), abs(v[1]), abs(v[2])}} }

// volumeOf is what a projection shows, short of its limit at the least depth:
// eyes see without end, and shadows are cast from any height.
func volumeOf(toClip mgl32.Mat4) volume {
	x, y, z, w := toClip.Rows()
	return volume{planeOf(w.Add(x)), planeOf(w.Sub(x)), planeOf(w.Add(y)), planeOf(w.Sub(y)), planeOf(w.Sub(z))}
}

func (v *volume) touches(b *box) bool {
	x, y, z, width, height, depth := b.centre[0], b.centre[1], b.centre[2], b.half[0], b.half[1], b.half[2]
	for i := range v {
		p, spread := &v[i].Vec4, &v[i].spread
		if !((p[0]*x+p[1]*y)+(p[2]*z+p[3])+(spread[0]*width+spread[1]*height+spread[2]*depth) >= 0) {
			return false // outside, or not a number
		}
	}
	return true
}

func abs(x float32) float32   { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func sqrt(x float32) float32  { return float32(math.Sqrt(float64(x))) }
func tan(x float32) float32   { return float32(math.Tan(float64(x))) }
func atan(x float32) float32  { return float32(math.Atan(float64(x))) }
func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// unit limits x to between 0 and 1, and takes what is not a number for 0.
func unit(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

// sortKey orders indices by a rank, as plain numbers.
func sortKey(rank uint32, index int) uint64 { return uint64(rank)<<32 | uint64(index) }
