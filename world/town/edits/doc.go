// Package edits makes a town one patient's own: a photograph on a wall, a
// colour, a name, their home, a building that the map lacks.
//
// A List is kept apart from the map. It names buildings by their map id and by
// where they stand, so it can be applied again after a new import.
package edits
