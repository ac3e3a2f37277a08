// Package therapy runs a ride as treatment and measures it: phases, pauses,
// safety, and scores.
//
// It watches each step of sim and answers through the next input. It is plain
// Go, with no clock or files. A score depends only on the route, the streets,
// the track and the events, so an old ride can always be scored again.
package therapy
