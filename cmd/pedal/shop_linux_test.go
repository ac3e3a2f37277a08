package main

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/internal/scene/shop"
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
	if r := decoded[shop.Result](t, output); r.SessionState != "FOCUSED" || !strings.Contains(*r.Runtime, "Monado") || *r.Distance == 0 {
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
	// The caption has about 3 pixels of parallax, and the list about 15. Monado's head sways, so neither keeps its place.
	if shift := parallax(eyes); shift < 1 || shift > 18 {
		t.Errorf("the right eye's picture lies %d pixels to the left of the left eye's", shift)
	}
}

// parallax is the shift at which the two eyes agree best, below the horizon.
func parallax(eyes image.Image) (best int) {
	const most = 30
	size, least := eyes.Bounds().Size(), math.Inf(1)
	for shift := -most; shift <= most; shift++ {
		unlike := 0.0
		for x := most; x < size.X/2-most; x++ {
			for y := size.Y * 55 / 100; y < size.Y*8/10; y++ {
				_, left, _, _ := eyes.At(x, y).RGBA()
				_, right, _, _ := eyes.At(size.X/2+x-shift, y).RGBA()
				unlike += math.Abs(float64(left) - float64(right))
			}
		}
		if unlike < least {
			best, least = shift, unlike
		}
	}
	return best
}
