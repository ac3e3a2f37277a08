package glcontext

import (
	"errors"
	"os"
	"testing"

	"github.com/go-gl/gl/v4.5-core/gl"

	"pedal/internal/display/desktop"
	"pedal/internal/testenv"
)

func TestContextsOneAfterAnother(t *testing.T) {
	for range 2 {
		context, err := New()
		if err != nil {
			t.Fatal(err)
		}
		if err := gl.InitWithProcAddrFunc(context.ProcAddress); err != nil {
			t.Fatal(err)
		}
		var major, minor int32
		gl.GetIntegerv(gl.MAJOR_VERSION, &major)
		gl.GetIntegerv(gl.MINOR_VERSION, &minor)
		if major*10+minor < 45 {
			t.Errorf("OpenGL %d.%d, want 4.5 or later", major, minor)
		}
		context.Close()
	}
}

// Mesa reads its version override once, so the old driver is met in a child.
func TestOldDriverIsRefused(t *testing.T) {
	if os.Getenv("MESA_GL_VERSION_OVERRIDE") != "" {
		if _, err := New(); !errors.Is(err, desktop.ErrTooOld) {
			t.Fatalf("got %v, want %v", err, desktop.ErrTooOld)
		}
		return
	}
	child := testenv.Command(t, os.Args[0], "-test.run=^TestOldDriverIsRefused$")
	child.Env = append(os.Environ(), "MESA_GL_VERSION_OVERRIDE=3.3", "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json")
	if output, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
