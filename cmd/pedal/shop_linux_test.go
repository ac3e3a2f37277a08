package main

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/internal/clinic"
	"pedal/internal/testenv"
)

func TestShopInTheHeadset(t *testing.T) {
	t.Setenv("XR_RIG_SCALE", "35")
	shot := filepath.Join(t.TempDir(), "eyes.png")
	args := append(strings.Fields("shop --json --display headset --script basket --start inside --shoppers 5 --seconds 2.5 --shot"), shot, "--data", t.TempDir())
	p := program(t, t.TempDir())
	rig := testenv.Rig(t, testenv.Headset, os.Args[0], args...)
	p.Path, p.Args = rig.Path, rig.Args
	output := p.succeeds()
	if r := decoded[clinic.VisitResult](t, output); r.SessionState != "FOCUSED" || !strings.Contains(*r.Runtime, "Monado") || *r.Distance == 0 {
		t.Errorf("got %s", output)
	}

	file, err := os.Open(shot)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	eyes, _, err := image.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	// At half a metre, the basket has about 15 pixels of parallax.
	if left, right := basketEdge(eyes, 0), basketEdge(eyes, 1); right == 0 || left-right < 8 || left-right > 25 {
		t.Errorf("the basket ends at %d in the left eye, and at %d in the right", left, right)
	}
}

// basketEdge is the last red column at the foot of one eye's picture.
func basketEdge(eyes image.Image, eye int) (edge int) {
	size := eyes.Bounds().Size()
	for x := range size.X / 2 {
		for y := size.Y * 9 / 10; y < size.Y; y++ {
			if r, g, _, _ := eyes.At(eye*size.X/2+x, y).RGBA(); r > 3*g {
				edge = x
			}
		}
	}
	return edge
}
