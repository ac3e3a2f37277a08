package glcontext

import "pedal/internal/display/desktop"

// Context is on a hidden window, since Windows has no EGL.
type Context = desktop.Context

// New makes a context and makes it current.
func New() (*Context, error) { return desktop.NewContext() }
