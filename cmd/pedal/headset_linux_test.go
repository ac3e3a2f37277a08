package main

import (
	"bytes"
	"context"
	"image"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pedal/assets/models"
	"pedal/internal/display/desktop"
	"pedal/internal/scene/ride"
	"pedal/internal/testenv"
	"pedal/internal/therapy"
)

func TestRideInTheHeadset(t *testing.T) {
	t.Setenv("XR_RIG_SCALE", "35")
	if !testenv.OnRig(t, testenv.Headset) {
		return
	}
	// In this process, so that its main thread can be held.
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	data, output, ended := t.TempDir(), new(bytes.Buffer), make(chan error, 1)
	root := newRoot(&globals{})
	root.SetArgs([]string{"ride", "--json", "--data", data, "--people", "0", "--cars", "0", "--mute"})
	root.SetOut(output)
	go func() { ended <- root.ExecuteContext(ctx) }()

	eventually(t, "started", func() bool { return len(ended) > 0 || logged(data, therapy.Started, "") })
	if len(ended) > 0 {
		t.Fatal(<-ended)
	}
	mustShowTheTownInStereo(t)
	mustOutrunABlockedMainThread(t)

	interrupt()
	eventually(t, "ended", func() bool { return len(ended) > 0 })
	if err := <-ended; err != nil {
		t.Fatal(err)
	}
	result := decoded[ride.Result](t, output.String())
	if result.Display != "headset" || result.SessionState != "FOCUSED" || !strings.Contains(*result.Runtime, "Monado") {
		t.Errorf("got %s", output)
	}
}

// mustShowTheTownInStereo finds the far end of the street and the handlebar in
// both eyes of the compositor's picture, and compares their parallax with geometry.
func mustShowTheTownInStereo(t *testing.T) {
	const eyeSpacing, field = 0.063, 85 * math.Pi / 180 // of Monado's simulated headset
	var far, near, want float64
	eventually(t, "showed the town in both eyes", func() bool {
		shot := testenv.Screenshot(t, testenv.Headset)
		width, height := shot.Rect.Dx()/2, shot.Rect.Dy()
		var hasFar, hasNear bool
		far, hasFar = disparity(shot, image.Rect(width/2, height*35/100, width*85/100, height*50/100))
		near, hasNear = disparity(shot, image.Rect(width*25/100, height*82/100, width*75/100, height*92/100))
		want = eyeSpacing / -float64(models.SteeringAxis.Z()) * float64(width) / (2 * math.Tan(field/2))
		return hasFar && hasNear
	})
	t.Logf("parallax of the houses %.0f pixels, and of the handlebar %.0f; geometry gives %.1f", far, near, want)
	// The bar and its basket lie a little to each side of the steering axis, and the head sways.
	if far < 0 || far > 2 || near < 0.65*want || near > 1.2*want {
		t.Error("that is too far out")
	}
}

// disparity is how many pixels further left the right eye sees a patch of the
// left eye's picture. It reports false unless one shift fits far better than most.
func disparity(shot *image.RGBA, patch image.Rectangle) (pixels float64, distinct bool) {
	const reach = 30
	least, mean := math.Inf(1), 0.0
	for shift := -reach; shift <= reach; shift++ {
		misfit := 0.0
		for y := patch.Min.Y; y < patch.Max.Y; y++ {
			for x := patch.Min.X; x < patch.Max.X; x++ {
				left, right := shot.RGBAAt(x, y), shot.RGBAAt(x+shot.Rect.Dx()/2-shift, y)
				misfit += math.Abs(float64(left.R)-float64(right.R)) + math.Abs(float64(left.B)-float64(right.B))
			}
		}
		misfit /= float64(patch.Dx() * patch.Dy())
		mean += misfit / (2*reach + 1)
		if misfit < least {
			least, pixels = misfit, float64(shift)
		}
	}
	const textured = 20 // levels; the calm view and a blank one have far less
	return pixels, mean > textured && least < 0.6*mean
}

// mustOutrunABlockedMainThread holds the main thread, as dragging a window does
// on Windows, for at least 2 s and until the mirror has shown five new pictures.
func mustOutrunABlockedMainThread(t *testing.T) {
	blocked, release := make(chan struct{}), make(chan struct{})
	go desktop.Do(func() { close(blocked); <-release })
	defer close(release)
	testenv.Wait(t, "blocked the main thread", func() { <-blocked })
	began, last, pictures := time.Now(), testenv.Screenshot(t, testenv.Monitor), 0
	eventually(t, "drew with the main thread blocked", func() bool {
		if shot := testenv.Screenshot(t, testenv.Monitor); !bytes.Equal(shot.Pix, last.Pix) {
			last, pictures = shot, pictures+1
		}
		return pictures >= 5 && time.Since(began) >= 2*time.Second
	})
}

func TestMissingEquipmentGetsOneLine(t *testing.T) {
	absent := filepath.Join(t.TempDir(), "absent")
	riding := func(args ...string) *process {
		return program(t, t.TempDir(), append([]string{"ride", "--phase", "practice", "--seconds", "1"}, args...)...)
	}
	riding("--display", "none", "--bike", absent).refuses("there is no serial port", "plug in")
	riding("--display", "headset").with("XR_RUNTIME_JSON="+absent).refuses("no OpenXR runtime is active", "make it the active")
	riding("--display", "headset").with("PEDAL_OPENXR_LOADER="+absent).refuses("the OpenXR loader", "install")
	riding("--display", "offscreen").with("LIBGL_ALWAYS_SOFTWARE=1", "MESA_GL_VERSION_OVERRIDE=3.3", "__EGL_VENDOR_LIBRARY_FILENAMES="+mesaEGL).
		refuses("too old", "OpenGL 4.5", "update the driver")
}

// mesaEGL keeps another maker's driver, which heeds no override, out of a test.
const mesaEGL = "/usr/share/glvnd/egl_vendor.d/50_mesa.json"
