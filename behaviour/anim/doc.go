// Package anim moves skeletons. A simulation says what each person is doing in
// an Actor; a view turns Actors into poses. Nothing flows back, so drawing never
// affects a simulation. It is plain Go, and allocates nothing once set up.
package anim
