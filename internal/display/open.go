package display

import (
	"fmt"

	"pedal/internal/display/desktop"
)

// Main keeps the main thread for the windows' events, and runs run on another
// goroutine. A program's main function calls it, and it returns when run does.
func Main(run func()) { desktop.Main(run) }

// Open opens a display. The calling goroutine becomes the frame thread: it is
// locked to its thread until Close.
func Open(options Options) (Display, error) {
	switch options.Kind {
	case None:
		return &none{unpaced: options.Unpaced}, nil
	}
	return nil, fmt.Errorf("there is no display called %q; choose auto, headset, window, offscreen or none", options.Kind)
}
