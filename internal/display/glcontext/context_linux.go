package glcontext

/*
#cgo LDFLAGS: -ldl
#include <stdlib.h>
#include "egl_linux.h"
*/
import "C"

import (
	"errors"
	"runtime"
	"sync"
	"unsafe"

	"pedal/internal/display/desktop"
)

// Context is an EGL context, current on the thread that made it.
type Context struct {
	display C.EGLDisplay
	context C.EGLContext
}

var loadEGL = sync.OnceValue(func() bool { return bool(C.loadEGL()) })

// New makes a context and makes it current.
func New() (*Context, error) {
	if !loadEGL() {
		return nil, errors.New("libEGL, which draws with no screen, is missing; install libegl1 and libgl1-mesa-dri")
	}
	runtime.LockOSThread()
	var displays [8]C.EGLDisplay
	count := C.listDisplays(&displays[0], C.int(len(displays)))
	if count == 0 {
		runtime.UnlockOSThread()
		return nil, errors.New("EGL found no graphics driver; install your GPU's driver, or libegl-mesa0 and libgl1-mesa-dri")
	}
	for _, display := range displays[:count] {
		if context := C.openContext(display); context != nil {
			return &Context{display, context}, nil
		}
	}
	runtime.UnlockOSThread()
	return nil, desktop.ErrTooOld
}

// ProcAddress finds an OpenGL function, for gl.InitWithProcAddrFunc.
func (*Context) ProcAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.procAddress(text)
}

// Close destroys the context. The EGL display stays, since every context in
// the process shares it.
func (c *Context) Close() {
	C.closeContext(c.display, c.context)
	runtime.UnlockOSThread()
}
