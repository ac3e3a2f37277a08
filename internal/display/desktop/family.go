package desktop

import (
	"image"
	"sync/atomic"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// familyView makes the window fullscreen, so that the patient's family can watch.
type familyView struct {
	wanted atomic.Bool

	// Event thread only.
	fullscreen bool
	windowed   image.Rectangle // to go back to
}

// ToggleFamilyView enters or leaves fullscreen. Any thread may call it.
func (w *Window) ToggleFamilyView() { w.family.wanted.Store(!w.family.wanted.Load()) }

// FamilyView reports whether it is on. The operator's notes must then be hidden.
func (w *Window) FamilyView() bool { return w.family.wanted.Load() }

// handleFamilyKey toggles the view on F11, and leaves it on Esc. It reports whether it used the key.
func (w *Window) handleFamilyKey(key glfw.Key) bool {
	used := key == glfw.KeyF11 || key == glfw.KeyEscape && w.FamilyView()
	if used {
		w.ToggleFamilyView()
	}
	return used
}

// applyFamilyView uses the last monitor, which leaves the first to the console if there are two.
func (w *Window) applyFamilyView() {
	f := &w.family
	if f.fullscreen == f.wanted.Load() {
		return
	}
	f.fullscreen = !f.fullscreen
	if !f.fullscreen {
		w.window.SetMonitor(nil, f.windowed.Min.X, f.windowed.Min.Y, f.windowed.Dx(), f.windowed.Dy(), glfw.DontCare)
		return
	}
	corner := image.Pt(w.window.GetPos())
	f.windowed = image.Rectangle{corner, corner.Add(image.Pt(w.window.GetSize()))}
	if monitors := glfw.GetMonitors(); len(monitors) > 0 {
		monitor := monitors[len(monitors)-1]
		if mode := monitor.GetVideoMode(); mode != nil {
			w.window.SetAttrib(glfw.AutoIconify, glfw.False) // or a click in the console would hide it
			w.window.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
		}
	}
}
