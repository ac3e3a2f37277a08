package desktop

/*
#cgo LDFLAGS: -lopengl32 -lgdi32
#include <stdint.h>
#include <windows.h>

// A laptop's driver looks for these in the program's export table. Without
// them the context lands on the integrated GPU, which the headset is not on.
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;

// Handles cross as integers: they are not addresses, and Go's collector must not follow them.
static uintptr_t deviceOf(uintptr_t window) { return (uintptr_t)GetDC((HWND)window); }
static BOOL makeCurrent(uintptr_t device, uintptr_t context) { return wglMakeCurrent((HDC)device, (HGLRC)context); }
static void swap(uintptr_t device) { SwapBuffers((HDC)device); }

static void setSwapInterval(int interval) {
	BOOL(WINAPI * set)(int) = (void *)wglGetProcAddress("wglSwapIntervalEXT");
	if (set) set(interval);
}
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func hasScreen() bool { return true }

// surface is a window's native handles. GLFW ties each context to one window,
// so moving a context between windows takes native calls.
type surface struct {
	device  C.uintptr_t // HDC; GLFW's windows own theirs, so it needs no release
	context C.uintptr_t // HGLRC
}

func surfaceOf(window *glfw.Window) surface {
	return surface{
		device:  C.deviceOf(C.uintptr_t(uintptr(unsafe.Pointer(window.GetWin32Window())))),
		context: C.uintptr_t(uintptr(unsafe.Pointer(window.GetWGLContext()))),
	}
}

// makeCurrent makes s's context current on target's window.
func (s surface) makeCurrent(target surface) bool {
	return C.makeCurrent(target.device, s.context) != 0
}

func (s surface) swap() { C.swap(s.device) }

// setSwapInterval needs a context current on s.
func (surface) setSwapInterval(frames int) { C.setSwapInterval(C.int(frames)) }

// KeepAwake stops the PC from sleeping until release is called, since Windows
// does not count pedalling as activity. It also raises this thread's priority
// above the browser's. Both calls must come from one locked thread.
func KeepAwake() (release func()) {
	C.SetThreadExecutionState(C.ES_CONTINUOUS | C.ES_SYSTEM_REQUIRED | C.ES_DISPLAY_REQUIRED)
	C.SetThreadPriority(C.GetCurrentThread(), C.THREAD_PRIORITY_HIGHEST)
	return func() {
		C.SetThreadPriority(C.GetCurrentThread(), C.THREAD_PRIORITY_NORMAL)
		C.SetThreadExecutionState(C.ES_CONTINUOUS)
	}
}
