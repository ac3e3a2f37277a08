package desktop

/*
#cgo LDFLAGS: -lGL -lX11
#include <stdbool.h>
#include <string.h>
#include <GL/glx.h>

static bool hasScreen(void) {
	XInitThreads(); // must come before any other call to Xlib
	Display *display = XOpenDisplay(NULL);
	if (display) XCloseDisplay(display);
	return display;
}

static void setSwapInterval(Display *display, GLXDrawable drawable, int interval) {
	const char *extensions = glXQueryExtensionsString(display, DefaultScreen(display));
	if (strstr(extensions, "GLX_EXT_swap_control"))
		((PFNGLXSWAPINTERVALEXTPROC)glXGetProcAddress((const GLubyte *)"glXSwapIntervalEXT"))(display, drawable, interval);
	else if (strstr(extensions, "GLX_MESA_swap_control"))
		((PFNGLXSWAPINTERVALMESAPROC)glXGetProcAddress((const GLubyte *)"glXSwapIntervalMESA"))(interval);
}
*/
import "C"

import (
	"os/exec"
	"syscall"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func hasScreen() bool { return bool(C.hasScreen()) }

// surface is a window's native handles. GLFW ties each context to one window,
// so moving a context between windows takes native calls.
type surface struct {
	display  *C.Display
	drawable C.GLXDrawable
	context  C.GLXContext
}

func surfaceOf(window *glfw.Window) surface {
	return surface{
		display:  (*C.Display)(unsafe.Pointer(glfw.GetX11Display())),
		drawable: C.GLXDrawable(window.GetGLXWindow()),
		context:  C.GLXContext(unsafe.Pointer(window.GetGLXContext())),
	}
}

// makeCurrent makes s's context current on target's window.
func (s surface) makeCurrent(target surface) bool {
	return C.glXMakeCurrent(s.display, target.drawable, s.context) != 0
}

func (s surface) swap() { C.glXSwapBuffers(s.display, s.drawable) }

// setSwapInterval needs a context current on s.
func (s surface) setSwapInterval(frames int) { C.setSwapInterval(s.display, s.drawable, C.int(frames)) }

// KeepAwake stops the PC from sleeping until release is called, since the system
// does not count pedalling as activity. It also raises this thread's priority
// above the browser's, if the account is allowed to.
func KeepAwake() (release func()) {
	allowSleep, restorePriority := inhibitSleep(), raisePriority()
	return func() { restorePriority(); allowSleep() }
}

func raisePriority() (release func()) {
	const niceness, bias = -10, 20 // getpriority returns bias minus the niceness
	thread := syscall.Gettid()
	usual, err := syscall.Getpriority(syscall.PRIO_PROCESS, thread)
	if err == nil {
		err = syscall.Setpriority(syscall.PRIO_PROCESS, thread, niceness)
	}
	if err != nil {
		return func() {}
	}
	return func() { _ = syscall.Setpriority(syscall.PRIO_PROCESS, thread, bias-usual) }
}

// inhibitSleep does nothing where there is no systemd.
func inhibitSleep() (release func()) {
	// The lock lasts until cat reaches the end of its input, so it cannot outlive us.
	inhibitor := exec.Command("systemd-inhibit", "--what=idle:sleep", "--who=Pedal", "--why=A ride is under way", "cat")
	input, err := inhibitor.StdinPipe()
	if err == nil {
		err = inhibitor.Start()
	}
	if err != nil {
		return func() {}
	}
	go inhibitor.Wait()
	return func() { input.Close() }
}
