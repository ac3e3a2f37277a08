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
// so moving a context between windows is done beneath it.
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

// drawInto makes s's context current on target's window.
func (s surface) drawInto(target surface) bool {
	return C.glXMakeCurrent(s.display, target.drawable, s.context) != 0
}

func (s surface) swap() { C.glXSwapBuffers(s.display, s.drawable) }

// setSwapInterval needs a context current on s.
func (s surface) setSwapInterval(frames int) { C.setSwapInterval(s.display, s.drawable, C.int(frames)) }

// KeepAwake stops the PC from sleeping until release is called. Pedalling is
// not input to the system. Until then this thread also runs ahead of the
// browser's, if the account may ask for that.
func KeepAwake() (release func()) {
	letSleep, letWait := inhibitSleep(), runAhead()
	return func() { letWait(); letSleep() }
}

func runAhead() (release func()) {
	const niceness, bias = -10, 20 // the system call gives bias less the niceness
	thread := syscall.Gettid()
	usual, err := syscall.Getpriority(syscall.PRIO_PROCESS, thread)
	if err != nil || syscall.Setpriority(syscall.PRIO_PROCESS, thread, niceness) != nil {
		return func() {}
	}
	return func() { _ = syscall.Setpriority(syscall.PRIO_PROCESS, thread, bias-usual) }
}

// inhibitSleep does nothing where there is no systemd.
func inhibitSleep() (release func()) {
	// The lock lasts until cat reaches the end of its input, so it cannot outlive us.
	inhibitor := exec.Command("systemd-inhibit", "--what=idle:sleep", "--who=Pedal", "--why=A ride is under way", "cat")
	input, err := inhibitor.StdinPipe()
	if err != nil || inhibitor.Start() != nil {
		return func() {}
	}
	go inhibitor.Wait()
	return func() { input.Close() }
}
