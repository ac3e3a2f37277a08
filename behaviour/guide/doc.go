// Package guide is the floating robot that teaches the route: where it hovers,
// what it says, and when it says nothing. Its whole life is in states.go.
//
// It is plain Go over world and navigation. Once made, it allocates nothing.
package guide
