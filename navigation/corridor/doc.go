// Package corridor is an explicit corridor map: the medial axis of a grid's
// open space, with the nearest wall on each side of it. One map gives short,
// smooth paths to bodies of every size. It imports only geom and grid.
//
// The axis is the dual of a Delaunay triangulation of the cell corners that lie
// on walls. Each side that two triangles share is a gate, exactly as wide as the
// largest body that can pass it. Inside the package, lengths are in cells.
package corridor
