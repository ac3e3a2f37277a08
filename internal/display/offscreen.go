package display

import (
	"cmp"
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/device/action"
	"pedal/internal/display/glcontext"
	"pedal/render"
)

// The offscreen eyes are much like a Quest 2's, at half its resolution.
const (
	eyeSpacing         = 0.063      // metres
	templeward         = 0.91       // radians from straight ahead to the edge of the view
	noseward           = 0.79       // likewise
	browward, chinward = 0.84, 0.87 // likewise
)

var defaultEye = image.Pt(916, 960)

// offscreen draws both eyes, for pictures, tests and benchmarks.
type offscreen struct {
	none
	context  *glcontext.Context
	renderer *render.Renderer
	info     Info
	size     image.Point
	head     action.Pose
	delay    time.Duration
}

func openOffscreen(options Options) (Display, error) {
	context, err := glcontext.New()
	if err != nil {
		return nil, err
	}
	renderer, err := render.New(render.Options{ProcAddress: context.ProcAddress, Debug: options.Debug, Watch: options.Watch})
	if err != nil {
		context.Close()
		return nil, err
	}
	return &offscreen{
		none: newNone(options), delay: options.GPUDelay, context: context, renderer: renderer,
		info: Info{Kind: Offscreen, Renderer: renderer.Name(), Driver: renderer.Driver()},
		size: cmp.Or(options.Eye, defaultEye), head: action.Seated(),
	}, nil
}

func (d *offscreen) Info() Info                 { return d.info }
func (d *offscreen) Renderer() *render.Renderer { return d.renderer }
func (d *offscreen) Shot() (*image.RGBA, error) { return d.renderer.Shot() }

func (d *offscreen) Begin(input *action.State) (Frame, error) {
	d.head = input.Head
	return d.none.Begin(input)
}

func (d *offscreen) End(list *render.List) error {
	if list == nil {
		return nil
	}
	d.lag(list)
	turn := d.head.Orientation
	toRight := turn.Rotate(mgl32.Vec3{eyeSpacing / 2, 0, 0})
	eyes := [...]render.Eye{
		{Position: d.head.Position.Sub(toRight), Orientation: turn, Left: -templeward, Right: noseward, Up: browward, Down: -chinward},
		{Position: d.head.Position.Add(toRight), Orientation: turn, Left: -noseward, Right: templeward, Up: browward, Down: -chinward},
	}
	return d.renderer.Draw(list, eyes[:], d.size)
}

// lag plays a weaker card, whose time is a fifth for triangles and the rest for
// pixels. As in a headset, a frame that is late waits for the next refresh.
func (d *offscreen) lag(list *render.List) {
	side := float64(cmp.Or(list.Quality.Resolution, 1))
	delay := time.Duration(float64(d.delay) * (0.2 + 0.8*side*side))
	d.renderer.Delay(delay)
	d.clock.due = d.clock.due.Add(delay.Truncate(steadyPeriod))
}

func (d *offscreen) Close() {
	d.renderer.Close()
	d.context.Close()
}
