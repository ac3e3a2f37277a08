package render

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/internal/display/glcontext"
	"pedal/internal/testenv"
)

type vec = mgl32.Vec3

// rig is a Renderer that fails its test on any complaint from OpenGL.
type rig struct {
	*Renderer
	t testing.TB
}

func newRig(t testing.TB) rig {
	t.Helper()
	context, err := glcontext.New()
	if err != nil {
		testenv.Missing(t, "OpenGL ("+err.Error()+")")
	}
	t.Cleanup(context.Close)
	options := Options{ProcAddress: context.ProcAddress}
	if _, isTest := t.(*testing.T); isTest {
		options.Debug, options.ShadowSize = true, 512
	}
	r, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return rig{r, t}
}

func (r rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// shoot draws and reads back.
func (r rig) shoot(list *List, size image.Point, eyes ...Eye) *image.RGBA {
	r.t.Helper()
	r.must(r.Draw(list, eyes, size))
	shot, err := r.Shot()
	r.must(err)
	r.keep(shot)
	return shot
}

// keep saves each test's last picture in the folder PEDAL_SHOTS, if that is set.
func (r rig) keep(shot image.Image) {
	if folder := os.Getenv("PEDAL_SHOTS"); folder != "" {
		file, err := os.Create(filepath.Join(folder, r.t.Name()+".png"))
		r.must(err)
		defer file.Close()
		r.must(png.Encode(file, shot))
	}
}

// list shows parts at ten in the morning, from a seat at a place.
func (r rig) list(seat vec, parts ...mesh.Part) *List {
	scenery := r.NewScenery()
	r.t.Cleanup(scenery.Release)
	scenery.Add(mesh.Tile{Parts: parts})
	return &List{Seat: at(seat), Scenery: scenery, Hour: 10, Latitude: 0.9}
}

func at(p vec) mgl32.Mat4 { return mgl32.Translate3D(p[0], p[1], p[2]) }

// level is an eye that looks north, with half its field given.
func level(half float32) Eye {
	return Eye{Orientation: mgl32.QuatIdent(), Left: -half, Right: half, Up: half, Down: -half}
}

func pitched(half, pitch float32) Eye {
	eye := level(half)
	eye.Orientation = mgl32.QuatRotate(pitch, vec{1, 0, 0})
	return eye
}

// headset is two eyes with lopsided fields, as a Quest 2 has.
func headset() []Eye {
	return []Eye{
		{vec{-0.032, 0, 0}, mgl32.QuatIdent(), -0.91, 0.78, 0.84, -0.87, nil},
		{vec{0.032, 0, 0}, mgl32.QuatIdent(), -0.78, 0.91, 0.84, -0.87, nil},
	}
}

var (
	red, green, blue = mesh.RGB(0xFF0000), mesh.RGB(0x00FF00), mesh.RGB(0x0000FF)
	small            = image.Pt(96, 96)
)

func unlit(colour mesh.Colour) mesh.Paint { return mesh.Paint{Colour: colour, Material: mesh.Unlit} }

// sheet is a rectangle, given by its centre and half its sides.
func sheet(centre, right, up vec, paint mesh.Paint) (m mesh.Mesh) {
	corner := func(x, y float32) mesh.Vertex {
		return paint.Vertex(centre.Add(right.Mul(x)).Add(up.Mul(y)), right.Cross(up).Normalize(), mgl32.Vec2{x/2 + 0.5, y/2 + 0.5})
	}
	m.Fan(corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1))
	return m
}

func wall(centre vec, half float32, paint mesh.Paint) mesh.Mesh {
	return sheet(centre, vec{half, 0, 0}, vec{0, half, 0}, paint)
}

func lawn(centre vec, half float32, paint mesh.Paint) mesh.Mesh {
	return sheet(centre, vec{half, 0, 0}, vec{0, 0, -half}, paint)
}

func cube(centre vec, half float32, paint mesh.Paint) (m mesh.Mesh) {
	axes := [3]vec{{half, 0, 0}, {0, half, 0}, {0, 0, half}}
	for i, normal := range axes {
		a, b := axes[(i+1)%3], axes[(i+2)%3]
		front, back := sheet(centre.Add(normal), a, b, paint), sheet(centre.Sub(normal), b, a, paint)
		m.Append(&front, mgl32.Ident4())
		m.Append(&back, mgl32.Ident4())
	}
	return m
}

// street is a few houses on a lawn about a point.
func street(about vec) []mesh.Part {
	parts := []mesh.Part{{Mesh: lawn(about, 2000, mesh.Paint{Colour: mesh.RGB(0x7FA05A)})}}
	for i, colour := range []uint32{0xC8604A, 0xEEE0C0, 0x6F93B8, 0xE0B060, 0xFFFFFF, 0xA08070} {
		centre := about.Add(vec{float32(i%2*16 - 8), 3, float32(-9 - 7*i)})
		parts = append(parts, mesh.Part{Mesh: cube(centre, 3, mesh.Paint{Colour: mesh.RGB(colour)}), Shadow: true})
	}
	return parts
}

func middle(shot *image.RGBA) color.RGBA { return shot.RGBAAt(shot.Rect.Dx()/2, shot.Rect.Dy()/2) }

func gap(a, b color.RGBA) int {
	apart := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B))
}

// count is how many pixels pass a test.
func count(shot *image.RGBA, test func(color.RGBA) bool) (n int) {
	for y := range shot.Rect.Dy() {
		for x := range shot.Rect.Dx() {
			if test(shot.RGBAAt(x, y)) {
				n++
			}
		}
	}
	return n
}

func like(colour mesh.Colour) func(color.RGBA) bool {
	return func(c color.RGBA) bool { return gap(c, color.RGBA(colour)) < 64 }
}

// differing is how many pixels of a are more than tolerance from those of b, read from a column on.
func differing(a, b *image.RGBA, column, tolerance int) (n int) {
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if gap(a.RGBAAt(x, y), b.RGBAAt(x+column, y)) > tolerance {
				n++
			}
		}
	}
	return n
}
