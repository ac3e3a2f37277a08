package scenery

import (
	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/font"
	"pedal/assets/mesh"
	"pedal/assets/phrases"
	"pedal/world/market"
)

// Printer writes on signs and packets, in one language.
type Printer struct {
	Atlas *font.Atlas
	Book  *phrases.ShopBook
}

// Build makes all of a market that stands still. It may run on any goroutine.
func Build(m *market.Market, p Printer) mesh.Tile {
	s := &site{Market: m, Printer: p, stock: market.NewStock(m)}
	s.addStreet()
	s.addBuilding()
	s.addShelves()
	s.addCounters()
	s.addFittings()
	return s.tile
}

// site is a market's scenery in the making.
type site struct {
	*market.Market
	Printer
	stock *market.Stock
	tile  mesh.Tile
}

// put adds a part that was made in the space of a frame.
func (s *site) put(frame market.Frame, part mesh.Part) {
	own := part.Mesh
	part.Mesh = mesh.Mesh{}
	part.Append(&own, Transform(frame))
	s.tile.Parts = append(s.tile.Parts, part)
}

// world is the frame of parts that are made in place.
var world = market.Frame{Forward: market.North.Forward()}

// Transform takes a frame's own space to the world's.
func Transform(f market.Frame) mgl32.Mat4 {
	sin, cos := float32(-f.Forward.X), float32(-f.Forward.Z)
	return mgl32.Mat4{cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, float32(f.At.X), 0, float32(f.At.Z), 1}
}

func v(x, y, z float64) mgl32.Vec3 { return mgl32.Vec3{float32(x), float32(y), float32(z)} }

func plain(hex uint32) mesh.Paint   { return mesh.Paint{Colour: mesh.RGB(hex)} }
func glowing(hex uint32) mesh.Paint { return mesh.Paint{Colour: mesh.RGB(hex), Material: mesh.Unlit} }

// over is a paint that shows on a surface in its own plane.
func over(p mesh.Paint, layer uint8) mesh.Paint {
	p.Layer = layer
	return p
}

func shaded(p mesh.Paint, shade uint8) mesh.Paint {
	p.Shade = shade
	return p
}

var (
	steel   = plain(0xb9bfc4)
	enamel  = plain(0xeeece6)
	slate   = plain(0x3b4348)
	timber  = plain(0xb98d5a)
	livery  = plain(0x1f7a55)
	signInk = glowing(0xffffff)
)

// front adds a rectangle that faces -Z.
func front(m *mesh.Mesh, paint mesh.Paint, left, right, bottom, top, z float64) {
	m.Face(paint, v(right, bottom, z), v(left, bottom, z), v(left, top, z), v(right, top, z))
}

// level adds a rectangle that faces up.
func level(m *mesh.Mesh, paint mesh.Paint, left, right, near, far, y float64) {
	m.Face(paint, v(left, y, near), v(left, y, far), v(right, y, far), v(right, y, near))
}

// overhead adds a rectangle that faces down.
func overhead(m *mesh.Mesh, paint mesh.Paint, left, right, near, far, y float64) {
	m.Face(paint, v(left, y, near), v(right, y, near), v(right, y, far), v(left, y, far))
}

// sign adds a board with the same words on both sides. It runs along right.
func (p Printer) sign(m *mesh.Mesh, words string, board mesh.Paint, centre, right mgl32.Vec3, width, height float32) {
	const thickness = 0.04
	up, half := mgl32.Vec3{0, 1, 0}, right.Mul(width/2)
	m.Beam(board, centre.Sub(half), centre.Add(half), thickness, height)
	text := p.Atlas.Layout(words, font.Style{Height: height * 0.52}).Fit(width-height/2, height)
	for range 2 {
		text.AppendTo(m, centre.Add(right.Cross(up).Mul(thickness/2)), right, up, over(signInk, 2))
		right = right.Mul(-1)
	}
}
