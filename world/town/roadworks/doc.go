// Package roadworks corrects a town's streets: it closes one with a barrier, or
// opens a path that the map lacks.
//
// A List is kept apart from the map. It names streets only by where they are,
// so it can be applied again after a new import.
package roadworks
