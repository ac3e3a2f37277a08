package main

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"pedal/internal/testenv"
)

func TestTheRidersWindowPausesByKeyAndFillsAScreenForTheFamily(t *testing.T) {
	if !testenv.OnRig(t, testenv.Monitor) {
		return
	}
	t.Setenv("GALLIUM_NOOP", "1")
	c := openConsole(t, "--display=window")

	c.send("/rides", "phase=practice&rider=perfect")
	eventually(t, "rode", func() bool { return c.live().Stage == "riding" })
	testenv.Run(t, "xdotool", "search", "--sync", "--onlyvisible", "--name", "^Pedal$", "windowsize", "300", "200", "mousemove", "--window", "%1", "100", "100")
	for range 2 { // the second must not set them going again
		frames := c.live().Frames
		testenv.Run(t, "xdotool", "key", "F9")
		eventually(t, "paused", func() bool { now := c.live(); return now.Paused && now.Frames > frames+30 })
	}

	fills := func(size image.Point) func() bool { return func() bool { return windowSize(t) == size } }
	eventually(t, "shrank", fills(image.Pt(300, 200)))
	c.send("/live/orders", `{"name": "family"}`)
	eventually(t, "filled the screen", fills(testenv.Screenshot(t, testenv.Monitor).Rect.Size()))
	testenv.Run(t, "xdotool", "key", "Escape")
	eventually(t, "went back to a window", fills(image.Pt(300, 200)))
	if now := c.live(); now.Stage != "riding" {
		t.Errorf("leaving the family view left the ride %s", now.Stage)
	}
}

func windowSize(t *testing.T) (size image.Point) {
	said, _ := testenv.Command(t, "xdotool", "search", "--name", "^Pedal$", "getwindowgeometry").Output()
	_, geometry, _ := strings.Cut(string(said), "Geometry: ")
	fmt.Sscanf(geometry, "%dx%d", &size.X, &size.Y)
	return size
}
