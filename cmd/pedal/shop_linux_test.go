package main

import (
	"image"
	"strings"
	"testing"

	"pedal/internal/clinic"
	"pedal/internal/testenv"
)

func TestShopInTheHeadset(t *testing.T) {
	t.Setenv("XR_RIG_SCALE", "35")
	if !testenv.OnRig(t, testenv.Headset) {
		return
	}
	p := program(t, t.TempDir(), "shop", "--json", "--display", "headset", "--script", "basket", "--start", "inside", "--shoppers", "5", "--seconds", "6").start()
	eventually(t, "showed the shop in both eyes", func() bool {
		shot := testenv.Screenshot(t, testenv.Headset)
		width, height := shot.Rect.Dx()/2, shot.Rect.Dy()
		_, seen := disparity(shot, image.Rect(width*45/100, height*40/100, width*85/100, height*55/100))
		return seen
	})
	output := p.succeeds()
	if r := decoded[clinic.VisitResult](t, output); r.SessionState != "FOCUSED" || !strings.Contains(*r.Runtime, "Monado") || *r.Distance == 0 {
		t.Errorf("got %s", output)
	}
}
