package display

import (
	"image"
	"image/color"
	"os"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/device/action"
	"pedal/internal/testenv"
	"pedal/render"
)

func TestMain(m *testing.M) {
	var status int
	Main(func() { status = m.Run() })
	os.Exit(status)
}

// The scene is two marks straight ahead of a seated rider, one above the other.
const nearMark, farMark = 0.6, 60.0 // metres away

var nearColour, farColour = mesh.RGB(0xBC0000), mesh.RGB(0xBC00BC) // 0xBC is half of full light

// loop is a frame loop over the scene.
type loop struct {
	Display
	t     *testing.T
	list  *render.List
	input action.State
	frame Frame
	lines []string // from Notify
}

func newLoop(t *testing.T, options Options) *loop {
	t.Helper()
	l := &loop{t: t}
	options.Debug, options.Notify = true, func(line string) { l.lines = append(l.lines, line) }
	var err error
	if l.Display, err = Open(options); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	if l.Renderer() == nil {
		return l
	}
	var marks mesh.Mesh
	square := func(colour mesh.Colour, distance, elevation float32) {
		corner := func(x, y float32) mgl32.Vec3 {
			return mgl32.Vec3{x * distance, action.EyeHeight + (elevation+y)*distance, -distance}
		}
		const half = 0.08
		marks.Face(mesh.Paint{Colour: colour, Material: mesh.Unlit}, corner(-half, -half), corner(half, -half), corner(half, half), corner(-half, half))
	}
	square(nearColour, nearMark, -0.2)
	square(farColour, farMark, 0.2)
	l.list = &render.List{
		Seat: mgl32.Ident4(), Hour: 12, Calm: 1,
		Instances: []render.Instance{{Model: l.Renderer().AddModel(&marks), Transform: mgl32.Ident4(), OnTop: true}},
	}
	return l
}

func (l *loop) step() {
	l.input = action.Rest()
	frame, err := l.Begin(&l.input)
	if err == nil {
		err = l.End(l.list)
	}
	if err != nil {
		l.t.Fatal(err)
	}
	if frame.Time < l.frame.Time {
		l.t.Fatalf("time went back from %v to %v", l.frame.Time, frame.Time)
	}
	l.frame = frame
}

// until runs frames until done says so.
func (l *loop) until(what string, done func() bool) {
	l.t.Helper()
	if !testenv.Poll(0, func() bool { l.step(); return done() }) {
		l.t.Fatalf("never %s; input %+v, told %q", what, l.input, l.lines)
	}
}

func (l *loop) mustNotAllocate() {
	l.t.Helper()
	if count := testing.AllocsPerRun(20, l.step); count != 0 {
		l.t.Errorf("a frame allocates %v times", count)
	}
}

// centre finds the middle of a colour's pixels, from the corner of an area.
func centre(shot *image.RGBA, area image.Rectangle, colour mesh.Colour) (x, y float64, found bool) {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
	count := 0.0
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for column := area.Min.X; column < area.Max.X; column++ {
			if got, want := shot.RGBAAt(column, row), color.RGBA(colour); near(got.R, want.R) && near(got.G, want.G) && near(got.B, want.B) {
				x, y, count = x+float64(column-area.Min.X), y+float64(row-area.Min.Y), count+1
			}
		}
	}
	return x / count, y / count, count > 20
}

// parallax is how many pixels further right the left eye sees the near mark
// than the right eye does, each against the far mark. It reports false unless
// both eyes show both marks, upright and in their true colours.
func parallax(shot *image.RGBA) (pixels float64, ok bool) {
	half := image.Rect(0, 0, shot.Rect.Dx()/2, shot.Rect.Dy())
	for eye, sign := range []float64{1, -1} {
		area := half.Add(image.Pt(eye*half.Dx(), 0))
		nearX, nearY, hasNear := centre(shot, area, nearColour)
		farX, farY, hasFar := centre(shot, area, farColour)
		if !hasNear || !hasFar || farY > nearY {
			return 0, false
		}
		pixels += sign * (nearX - farX)
	}
	return pixels, true
}

func TestUnpacedFramesAreANinetiethOfASecond(t *testing.T) {
	l := newLoop(t, Options{Kind: None, Unpaced: true})
	for range 9000 {
		l.step()
	}
	if got := l.frame.Time.Round(time.Millisecond); got != 100*time.Second {
		t.Errorf("9000 frames took %v", got)
	}
	l.mustNotAllocate()
}

func TestPacedFramesWait(t *testing.T) {
	l, began := newLoop(t, Options{Kind: None}), time.Now()
	for range 10 {
		l.step()
	}
	if took := time.Since(began); l.frame.Time < 9*defaultPeriod-time.Millisecond || l.frame.Time > took {
		t.Errorf("10 frames stood for %v, and took %v", l.frame.Time, took)
	}
	l.mustNotAllocate()
}

func TestClockFollowsARuntimeOnlyWhileItMakesSense(t *testing.T) {
	for _, rate := range []time.Duration{72, 80, 90, 120} {
		var c clock
		period, wall, predicted := time.Second/rate, time.Now(), time.Hour
		step := func(claimed, real time.Duration) time.Duration {
			predicted, wall = predicted+claimed, wall.Add(real)
			c.follow(predicted, wall)
			return c.elapsed
		}
		step(period, period)
		for name, got := range map[string]time.Duration{
			"woken late":      step(period, period+4*time.Millisecond),
			"a period of 2 s": step(2*time.Second, period),
			"a new epoch":     step(-time.Hour, period),
			"the same time":   step(0, period),
		} {
			if got != period {
				t.Errorf("%d Hz, %s: a step of %v", rate, name, got)
			}
		}
	}
}

func TestUnknownKindIsRefused(t *testing.T) {
	if _, err := Open(Options{Kind: "telly"}); err == nil {
		t.Error("it opened")
	}
}
