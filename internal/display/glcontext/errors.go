package glcontext

import "errors"

// ErrTooOld means that the driver refused an OpenGL 4.5 core context.
var ErrTooOld = errors.New("the graphics card or its driver is too old: Pedal needs OpenGL 4.5; update the driver, or use a newer card")
