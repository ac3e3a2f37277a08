// Package glcontext makes an OpenGL 4.5 core context that needs no screen, for
// the offscreen display and for tests that draw.
//
// The context has no default framebuffer. It belongs to the goroutine that
// made it, which stays locked to its thread until Close.
package glcontext
