// Package render draws a List for one or two eyes with OpenGL 4.5.
//
// It knows meshes, instances and text, and nothing of towns, people or OpenXR.
// Every call must come from the thread that holds the GL context, unless it says
// otherwise.
package render
