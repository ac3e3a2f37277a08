// Package scenery turns a town into triangles, one tile at a time.
//
// It only assembles. Its folders make the buildings, lay the ground, and decide
// where the street furniture stands. All of it is plain Go, and the same town
// always gives the same tiles.
package scenery
