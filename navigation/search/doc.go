// Package search finds paths on a grid. Moves go to the eight neighbours, never
// across a blocked corner, and along links between levels at no cost.
//
// New gives any algorithm by name. A searcher belongs to one goroutine, and
// allocates nothing for a query once its arrays have grown. NewSliced gives one
// that runs a few nodes at a time, in fixed memory. The grid must not change
// while a searcher uses it.
package search
