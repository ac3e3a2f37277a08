// Package route plans the way that a rider is taught, and follows a body along it.
//
// The network decides which streets a route takes, and the grid gives the line
// along them. It is plain Go over geom and grid, and knows no names or places.
package route
