package scenery

import (
	"hash/fnv"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/font"
	"pedal/assets/mesh"
	"pedal/world/market"
)

var (
	labelPaper = plain(0xfbf6e8)
	labelInk   = plain(0x1a1c22)
	trims      = [...]uint32{0xf5c431, 0xd8392e, 0x23509c, 0x2e8a4a, 0xfbf6e8, 0x3a2a26}
)

func packPaint(p *market.Product) mesh.Paint {
	return mesh.Paint{Colour: mesh.Colour{R: p.Colour.R, G: p.Colour.G, B: p.Colour.B, A: 255}}
}

// pack is one product's model in the making, about its middle.
type pack struct {
	mesh.Mesh
	w, h, d    float64 // half of each size
	body, trim mesh.Paint
	fine       bool
}

// Product is a model of one unit. A fine one bears its name, and is for arm's length.
func (pr Printer) Product(p *market.Product, fine bool) *mesh.Mesh {
	hash := fnv.New32a()
	hash.Write([]byte(p.Name))
	k := &pack{w: p.Width / 2, h: p.Height / 2, d: p.Depth / 2, body: packPaint(p), trim: plain(trims[hash.Sum32()%uint32(len(trims))]), fine: fine}
	// The label's middle and half its height, as shares of h.
	middle, half := 0.1, 0.3
	switch p.Shape {
	case market.Round:
		k.loose()
		return &k.Mesh
	case market.Box:
		k.box(k.h)
	case market.Carton:
		k.carton()
	case market.Packet:
		k.packet()
	case market.Tin:
		middle, half = 0, 0.42
		k.turned(steel, band{1, -0.92, steel}, band{1, -half, k.body}, band{1, half, labelPaper}, band{1, 0.92, k.body}, band{1, 1, steel})
	case market.Jar:
		middle = -0.15
		k.turned(k.trim, band{1, -0.45, k.body}, band{1, 0.15, labelPaper}, band{1, 0.55, k.body}, band{0.85, 0.75, k.body}, band{0.88, 1, k.trim})
	case market.Bottle:
		middle, half = -0.3, 0.25
		k.turned(k.trim, band{1, -0.55, k.body}, band{1, -0.05, labelPaper}, band{1, 0.25, k.body}, band{0.36, 0.82, k.body}, band{0.38, 1, k.trim})
	}
	round := p.Shape == market.Tin || p.Shape == market.Jar || p.Shape == market.Bottle
	if !round {
		front(&k.Mesh, over(labelPaper, 1), -0.88*k.w, 0.88*k.w, (middle-half)*k.h, (middle+half)*k.h, -k.d)
		front(&k.Mesh, over(k.trim, 1), -k.w, k.w, -0.6*k.h, -0.38*k.h, -k.d)
	}
	if fine {
		k.print(pr.Atlas.Layout(pr.Book.Title(p.Name), font.Style{Height: 0.02, Width: 0.17}).Fit(float32(1.65*k.w), float32(2*half*k.h)), middle*k.h, round)
	}
	return &k.Mesh
}

func (k *pack) sides() int {
	if k.fine {
		return 12
	}
	return 6
}

// print puts text on the front, and bends it round a tin.
func (k *pack) print(text font.Text, y float64, round bool) {
	first := len(k.Vertices)
	text.AppendTo(&k.Mesh, v(0, y, -k.d), v(-1, 0, 0), v(0, 1, 0), over(labelInk, 2))
	for i := first; round && i < len(k.Vertices); i++ {
		at := &k.Vertices[i].Position
		sin, cos := math.Sincos(float64(at[0]) / k.w)
		*at = v(sin*k.w*1.02, float64(at[1]), -cos*k.d*1.02)
	}
}

func (k *pack) loose() {
	k.Ellipsoid(k.body, mgl32.Vec3{}, v(k.w, k.h, k.d), k.sides())
	if k.fine && k.w < 0.06 {
		k.Beam(plain(0x4d5a26), v(0, 0.9*k.h, 0), v(0.003, k.h+0.008, 0), 0.004, 0.004)
	}
}

func (k *pack) box(top float64) { k.Box(k.body, v(-k.w, -k.h, -k.d), v(k.w, top, k.d)) }

func (k *pack) carton() {
	eaves := 0.7 * k.h
	k.box(eaves)
	k.fold(labelPaper, eaves, k.h)
}

// packet is a bag, sealed along its top.
func (k *pack) packet() {
	k.box(0.5 * k.h)
	k.fold(k.body, 0.5*k.h, 0.88*k.h)
	k.Box(k.trim, v(-k.w, 0.86*k.h, -0.002), v(k.w, k.h, 0.002))
}

// fold closes a box's top to a ridge.
func (k *pack) fold(paint mesh.Paint, eaves, ridge float64) {
	for _, s := range [...]float64{-1, 1} {
		k.Face(paint, v(-s*k.w, eaves, s*k.d), v(s*k.w, eaves, s*k.d), v(s*k.w, ridge, 0), v(-s*k.w, ridge, 0))
		k.Face(paint, v(s*k.w, eaves, s*k.d), v(s*k.w, eaves, -s*k.d), v(s*k.w, ridge, 0))
	}
}

// band is a piece of a turned shape, up to a radius and a height that are shares of its size.
type band struct {
	radius, top float64
	paint       mesh.Paint
}

func (k *pack) turned(lid mesh.Paint, bands ...band) {
	var unit mesh.Mesh
	at := mgl32.Vec2{1, -1}
	if k.fine {
		unit.Lathe(bands[0].paint, mgl32.Vec3{}, k.sides(), mgl32.Vec2{0, -1}, at)
	}
	for _, b := range bands {
		next := mgl32.Vec2{float32(b.radius), float32(b.top)}
		unit.Lathe(b.paint, mgl32.Vec3{}, k.sides(), at, next)
		at = next
	}
	unit.Lathe(lid, mgl32.Vec3{}, k.sides(), at, mgl32.Vec2{0, 1})
	k.Append(&unit, mgl32.Scale3D(float32(k.w), float32(k.h), float32(k.d)))
}
