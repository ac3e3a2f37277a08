// Package view turns a scene into a draw list. It has what all scenes share: the calm view, people,
// the operator's notes, and loading scenery. It never calls OpenGL itself, and composing a frame
// allocates nothing.
package view
