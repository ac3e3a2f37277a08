package display

import (
	"image"
	"regexp"
	"time"

	"pedal/device/action"
	"pedal/internal/profile"
	"pedal/render"
)

// Kind names a display as the command line does.
type Kind string

const (
	Auto      Kind = "auto" // the first of headset, window and offscreen that works
	Headset   Kind = "headset"
	Window    Kind = "window"
	Offscreen Kind = "offscreen"
	None      Kind = "none"
)

// Options choose a display.
type Options struct {
	Kind Kind
	Eye  image.Point // pixels for each offscreen eye; zero for the default
	// Unpaced lets offscreen and none run as fast as they can, each frame
	// standing for 1/90 s. Otherwise a timer paces them.
	Unpaced bool
	Debug   bool // any complaint from OpenGL is an error
	// RefreshRate, in Hz, and Resolution, as a share of what it recommends, are
	// asked of a headset. Zero is the default.
	RefreshRate, Resolution float64
	// GPUDelay is added to each offscreen frame's time on the GPU, less as the
	// resolution falls, to stand for a weaker card.
	GPUDelay time.Duration
	// Watch is started as each wait for a frame ends, and told of the display's zones. It may be nil.
	Watch *profile.Stopwatch
	// Notify is told why auto passed over a display, and when the headset is
	// missing, lost or back. It may be nil.
	Notify func(line string)
}

// Info describes an open display.
type Info struct {
	Kind     Kind   // never Auto
	Runtime  string // the OpenXR runtime's name and version, for a headset
	State    string // the furthest that the OpenXR session got, such as FOCUSED
	Audio    string // Windows' ID for the headset's speakers; empty for the default device
	Renderer string // GL_RENDERER
	Driver   string // GL_VERSION
	Watched  bool   // someone may be looking, so every frame must be drawn
	Keys     string // a few lines that tell an operator the keys; empty with no keyboard

	Headset     string      // its name
	Eye         image.Point // its pixels for each eye
	RefreshRate float64     // its rate in Hz, once it has shown a frame
}

var softwareRenderers = regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|noop|basic render|gdi generic`)

// InSoftware reports whether a renderer's name is that of no graphics card.
func InSoftware(renderer string) bool { return softwareRenderers.MatchString(renderer) }

// Frame is one turn of the frame loop.
type Frame struct {
	Time   time.Duration // when it will be seen, from an arbitrary start; never goes back
	Period time.Duration // between refreshes; 0 if there is no pace to keep
	Closed bool          // the window was closed, or the runtime told us to exit
}

// Display outlives rides. All its methods belong to the thread that opened it.
type Display interface {
	Info() Info
	// Renderer takes uploads. It is nil for None.
	Renderer() *render.Renderer
	// Begin waits until the next frame is due, and adds to input what the
	// keyboard, mouse, gamepad, controllers and head say.
	Begin(input *action.State) (Frame, error)
	// Buzz gives each controller a short pulse, from 0 for none to 1.
	Buzz(strengths [2]float32)
	// End samples the head once more, draws list and shows it. A nil list ends
	// the frame with nothing drawn.
	End(list *render.List) error
	// Shot is the last frame drawn: both eyes side by side, or the window.
	Shot() (*image.RGBA, error)
	Close()
}
