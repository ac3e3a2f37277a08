// Package display is the one interface between the frame loop and where its frames
// go: a headset, a window, an offscreen picture, or nowhere.
//
// It owns the threads that windows and OpenGL need, and may use xr, render and
// device.
package display
