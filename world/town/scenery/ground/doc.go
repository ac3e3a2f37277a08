// Package ground lays all that a town stands on: land, water, streets and
// tracks, with their kerbs, markings, bridges and trenches.
//
// Every surface is a set of convex pieces, stacked by mesh.Vertex.Layer. No
// outline of a junction is ever computed: a kerb or a parapet is whatever is
// left of the pieces' edges once those that run into another piece are cut
// away, so none can cross a way that is open.
package ground
