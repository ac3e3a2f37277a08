// Package scenery gives a market its looks: the building and its furniture as
// static meshes, and a model of each thing that moves. It is plain Go.
//
// Furniture and models are made in their own space: X to the right, Y up, and
// the front towards -Z.
package scenery
