// Package grid says where a body may stand: one bit a cell, in tiles that
// exist only where something is open, on any number of levels. It imports only
// geom.
package grid
