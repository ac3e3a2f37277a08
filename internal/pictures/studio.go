package pictures

import (
	"fmt"
	"image"
	"image/draw"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/device/action"
	"pedal/internal/display"
	"pedal/internal/imagefile"
	"pedal/internal/safefile"
	"pedal/internal/view"
	"pedal/navigation/geom"
	"pedal/render"
)

// Studio photographs people on a tiled floor, against which a foot's slide would show.
type Studio struct {
	*display.Headless
	People      *view.People
	Floor, cube render.Model
	List        render.List
}

// camera orbits a point.
type camera struct {
	at       mgl32.Vec3 // what it looks at
	round    float64    // degrees from the north, towards the east
	distance float64    // metres
	height   float64    // metres that the picture spans, at that distance
}

func openStudio() (*Studio, error) {
	r, err := display.OpenHeadless(render.Options{ShadowSize: 1024})
	if err != nil {
		return nil, err
	}
	var floor, cube mesh.Mesh
	const tile, tiles = 0.5, 40
	for i := range tiles * tiles {
		x, z := tile*float32(i%tiles-tiles/2), tile*float32(i/tiles-tiles/2)
		paint := mesh.Paint{Colour: mesh.RGB([...]uint32{0xC4BFB4, 0xB7B2A7}[(i+i/tiles)%2])}
		floor.Face(paint, mgl32.Vec3{x, 0, z}, mgl32.Vec3{x, 0, z + tile}, mgl32.Vec3{x + tile, 0, z + tile}, mgl32.Vec3{x + tile, 0, z})
	}
	cube.Box(mesh.Paint{Colour: mesh.RGB(0xA9794B)}, mgl32.Vec3{-0.5, -0.5, -0.5}, mgl32.Vec3{0.5, 0.5, 0.5})
	// The sun is in the north, which is the way that people face.
	list := render.List{Hour: 10.5, Latitude: -55 * geom.Degree}
	return &Studio{Headless: r, People: view.NewPeople(r.Renderer), Floor: r.AddModel(&floor), cube: r.AddModel(&cube), List: list}, nil
}

// prop adds a box to the next picture.
func (s *Studio) prop(at mgl32.Mat4, x, y, z float32) {
	s.List.Instances = append(s.List.Instances, render.Instance{Model: s.cube, Transform: at.Mul4(mgl32.Scale3D(x, y, z))})
}

// take draws the list from a camera, over the floor.
func (s *Studio) take(from camera, sheet *image.RGBA, into image.Rectangle) error {
	const downward = 0.1 // radians
	s.List.Seat = mgl32.Translate3D(from.at.Elem()).Mul4(mgl32.HomogRotate3DY(float32(math.Pi - from.round*geom.Degree))).
		Mul4(mgl32.HomogRotate3DX(-downward)).Mul4(mgl32.Translate3D(0, 0, float32(from.distance)))
	s.List.Instances = append(s.List.Instances, render.Instance{Model: s.Floor, Transform: mgl32.Ident4()})
	return s.Expose(FlatEye(action.Pose{Orientation: mgl32.QuatIdent()}, from.height/2/from.distance, into.Size()), sheet, into)
}

// FlatEye is one eye for a picture of some size. tangent is that of half its vertical field of view.
func FlatEye(head action.Pose, tangent float64, size image.Point) []render.Eye {
	up, side := float32(math.Atan(tangent)), float32(math.Atan(tangent*float64(size.X)/float64(size.Y)))
	return []render.Eye{{Position: head.Position, Orientation: head.Orientation, Left: -side, Right: side, Up: up, Down: -up}}
}

// Expose draws the list into a part of a sheet, and clears its instances.
func (s *Studio) Expose(eyes []render.Eye, sheet *image.RGBA, into image.Rectangle) error {
	err := s.DrawInto(sheet, into, &s.List, eyes)
	s.List.Instances = s.List.Instances[:0]
	return err
}

// DrawInto renders a list into one cell of a sheet.
func (s *Studio) DrawInto(sheet *image.RGBA, into image.Rectangle, list *render.List, eyes []render.Eye) error {
	if err := s.Draw(list, eyes, image.Pt(into.Dx()/len(eyes), into.Dy())); err != nil {
		return err
	}
	picture, err := s.Shot()
	if err == nil {
		draw.Draw(sheet, into, picture, image.Point{}, draw.Src)
	}
	return err
}

// CellOf is the place of a sheet's picture, counted along rows of so many columns.
func CellOf(size image.Point, index, columns int) image.Rectangle {
	return image.Rectangle{Max: size}.Add(image.Pt(index%columns*size.X, index/columns*size.Y))
}

// InStudio saves the sheet that a job fills.
func InStudio(path string, size image.Point, job func(*Studio, *image.RGBA) error) error {
	const mostPixels = 64_000_000
	encode, err := imagefile.Encoder(path)
	if err != nil {
		return err
	} else if size.X*size.Y > mostPixels {
		return fmt.Errorf("a picture of %d by %d pixels is too large; lower --height", size.X, size.Y)
	}
	s, err := openStudio()
	if err != nil {
		return err
	}
	defer s.Close()
	sheet := image.NewRGBA(image.Rectangle{Max: size})
	if err := job(s, sheet); err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return encode(w, sheet) })
}
