package clinic

import (
	"fmt"
	"image"
	"image/draw"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/internal/display/glcontext"
	"pedal/internal/safefile"
	"pedal/internal/view"
	"pedal/navigation/geom"
	"pedal/render"
)

// studio photographs people on a tiled floor, against which a foot's slide would show.
type studio struct {
	*render.Renderer
	context     *glcontext.Context
	people      *view.People
	floor, cube render.Model
	list        render.List
}

// shot places a camera.
type shot struct {
	at       mgl32.Vec3 // what it looks at
	round    float64    // degrees from the north, towards the east
	distance float64    // metres
	height   float64    // metres that the picture spans, at that distance
}

func openStudio() (*studio, error) {
	context, err := glcontext.New()
	if err != nil {
		return nil, err
	}
	r, err := render.New(render.Options{ProcAddress: context.ProcAddress, ShadowSize: 1024})
	if err != nil {
		context.Close()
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
	return &studio{Renderer: r, context: context, people: view.NewPeople(r), floor: r.AddModel(&floor), cube: r.AddModel(&cube), list: list}, nil
}

func (s *studio) close() {
	s.Close()
	s.context.Close()
}

// prop adds a box to the next picture.
func (s *studio) prop(at mgl32.Mat4, x, y, z float32) {
	s.list.Instances = append(s.list.Instances, render.Instance{Model: s.cube, Transform: at.Mul4(mgl32.Scale3D(x, y, z))})
}

// take draws the list into a part of a sheet, and clears the props.
func (s *studio) take(from shot, sheet *image.RGBA, into image.Rectangle) error {
	const downward = 0.1 // radians
	s.list.Seat = mgl32.Translate3D(from.at.Elem()).Mul4(mgl32.HomogRotate3DY(float32(math.Pi - from.round*geom.Degree))).
		Mul4(mgl32.HomogRotate3DX(-downward)).Mul4(mgl32.Translate3D(0, 0, float32(from.distance)))
	s.list.Instances = append(s.list.Instances, render.Instance{Model: s.floor, Transform: mgl32.Ident4()})
	tangent := from.height / 2 / from.distance
	up, side := float32(math.Atan(tangent)), float32(math.Atan(tangent*float64(into.Dx())/float64(into.Dy())))
	return s.expose([]render.Eye{{Orientation: mgl32.QuatIdent(), Left: -side, Right: side, Up: up, Down: -up}}, sheet, into)
}

func (s *studio) expose(eyes []render.Eye, sheet *image.RGBA, into image.Rectangle) error {
	err := s.Draw(&s.list, eyes, image.Pt(into.Dx()/len(eyes), into.Dy()))
	if s.list.Instances = s.list.Instances[:0]; err != nil {
		return err
	}
	picture, err := s.Shot()
	if err == nil {
		draw.Draw(sheet, into, picture, image.Point{}, draw.Src)
	}
	return err
}

// inStudio saves the sheet that a job fills.
func inStudio(path string, size image.Point, job func(*studio, *image.RGBA) error) error {
	const mostPixels = 64_000_000
	encode, err := pictureEncoder(path)
	if err != nil {
		return err
	} else if size.X*size.Y > mostPixels {
		return fmt.Errorf("a picture of %d by %d pixels is too large; lower --height", size.X, size.Y)
	}
	s, err := openStudio()
	if err != nil {
		return err
	}
	defer s.close()
	sheet := image.NewRGBA(image.Rectangle{Max: size})
	if err := job(s, sheet); err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return encode(w, sheet) })
}
