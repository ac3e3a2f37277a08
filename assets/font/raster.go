package font

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// edge is a straight piece of an outline, in texels, with y up.
type edge struct{ from, to mgl32.Vec2 }

const curveStep = 2.5 // texels: the longest edge along a curve

// flatten turns an outline into closed loops of edges.
func flatten(outline font.GlyphOutline, scale float32) (edges []edge) {
	var start, pen mgl32.Vec2
	lineTo := func(to mgl32.Vec2) {
		if to != pen {
			edges, pen = append(edges, edge{pen, to}), to
		}
	}
	for _, segment := range outline.Segments {
		controls, length := []mgl32.Vec2{pen}, float32(0)
		for i, arg := range segment.ArgsSlice() {
			controls = append(controls, mgl32.Vec2{arg.X, arg.Y}.Mul(scale))
			length += controls[i+1].Sub(controls[i]).Len()
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			lineTo(start)
			start, pen = controls[1], controls[1]
		case opentype.SegmentOpLineTo:
			lineTo(controls[1])
		default:
			steps := 2 + int(length/curveStep)
			for i := 1; i <= steps; i++ {
				lineTo(bezier(controls, float32(i)/float32(steps)))
			}
		}
	}
	lineTo(start)
	return edges
}

func bezier(controls []mgl32.Vec2, t float32) mgl32.Vec2 {
	var p [4]mgl32.Vec2
	for n := copy(p[:], controls) - 1; n > 0; n-- {
		for i := range n {
			p[i] = p[i].Mul(1 - t).Add(p[i+1].Mul(t))
		}
	}
	return p[0]
}

func (e edge) extent() image.Rectangle {
	texel := func(v float32) int { return int(math.Floor(float64(v))) }
	r := image.Rect(texel(e.from[0]), texel(e.from[1]), texel(e.to[0]), texel(e.to[1]))
	r.Max = r.Max.Add(image.Pt(1, 1))
	return r
}

func extentOf(edges []edge) (extent image.Rectangle) {
	for _, e := range edges {
		extent = extent.Union(e.extent())
	}
	return extent
}

// rasterise makes a patch's texels, with corner at its first.
func rasterise(edges []edge, corner, size image.Point) (levels [Levels][]byte) {
	ink := image.NewAlpha(image.Rectangle{Max: size})
	filler := vector.NewRasterizer(size.X, size.Y)
	squares := make([]float32, size.X*size.Y) // of the distance to the nearest edge
	for i := range squares {
		squares[i] = spread * spread
	}
	for _, e := range edges {
		from, along := e.from.Sub(scaled(corner, 1)), e.to.Sub(e.from)
		filler.MoveTo(from[0], from[1])
		filler.LineTo(from[0]+along[0], from[1]+along[1])
		near, inverse := e.extent().Inset(-spread).Sub(corner), 1/along.Dot(along)
		for y := near.Min.Y; y < near.Max.Y; y++ {
			for x := near.Min.X; x < near.Max.X; x++ {
				dx, dy := float32(x)+0.5-from[0], float32(y)+0.5-from[1]
				if t := (dx*along[0] + dy*along[1]) * inverse; t >= 1 {
					dx, dy = dx-along[0], dy-along[1]
				} else if t > 0 {
					dx, dy = dx-t*along[0], dy-t*along[1]
				}
				if square := dx*dx + dy*dy; square < squares[y*size.X+x] {
					squares[y*size.X+x] = square
				}
			}
		}
	}
	filler.Draw(ink, ink.Rect, image.Opaque, image.Point{})

	levels[0] = make([]byte, 2*len(squares))
	for i, covered := range ink.Pix {
		distance := math.Sqrt(float64(squares[i]))
		if covered < 128 {
			distance = -distance
		} else if covered == 255 {
			distance = max(distance, 0.5) // where strokes overlap, edges run inside the ink
		}
		levels[0][2*i], levels[0][2*i+1] = byte(128+127.49*distance/spread), covered
	}
	for level := 1; level < Levels; level++ {
		levels[level] = halve(levels[level-1], size.X>>(level-1))
	}
	return levels
}

// halve makes the next mipmap level of two-byte texels.
func halve(texels []byte, width int) []byte {
	half, row := make([]byte, 0, len(texels)/4), 2*width
	for top := 0; top < len(texels); top += 2 * row {
		for left := top; left < top+row; left += 4 {
			for i := left; i < left+2; i++ {
				sum := int(texels[i]) + int(texels[i+2]) + int(texels[i+row]) + int(texels[i+row+2])
				half = append(half, byte((sum+2)/4))
			}
		}
	}
	return half
}
