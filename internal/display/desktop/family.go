package desktop

import (
	"image"
	"sync/atomic"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// family is the window filling a screen, for those who came with the rider.
type family struct {
	wanted atomic.Bool

	// The event thread's own.
	full     bool
	windowed image.Rectangle
}

// ToggleFamilyView fills a screen, or goes back to a window. Any thread may call it.
func (w *Window) ToggleFamilyView() { w.family.wanted.Store(!w.family.wanted.Load()) }

// FamilyView reports that the operator's notes must not be shown.
func (w *Window) FamilyView() bool { return w.family.wanted.Load() }

// familyKey takes F11, and Esc too on a full screen, where people expect it to leave.
func (w *Window) familyKey(key glfw.Key) bool {
	taken := key == glfw.KeyF11 || key == glfw.KeyEscape && w.FamilyView()
	if taken {
		w.ToggleFamilyView()
	}
	return taken
}

// fitScreen takes the last screen, which leaves the first to the console if there are two.
func (w *Window) fitScreen() {
	f := &w.family
	if f.full == f.wanted.Load() {
		return
	}
	if f.full = !f.full; !f.full {
		w.window.SetMonitor(nil, f.windowed.Min.X, f.windowed.Min.Y, f.windowed.Dx(), f.windowed.Dy(), glfw.DontCare)
		return
	}
	corner := image.Pt(w.window.GetPos())
	f.windowed = image.Rectangle{corner, corner.Add(image.Pt(w.window.GetSize()))}
	if screens := glfw.GetMonitors(); len(screens) > 0 {
		screen := screens[len(screens)-1]
		if mode := screen.GetVideoMode(); mode != nil {
			w.window.SetAttrib(glfw.AutoIconify, glfw.False) // or a click in the console would hide it
			w.window.SetMonitor(screen, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
		}
	}
}
