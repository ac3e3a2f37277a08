// Package phrases is everything that Pedal says to a rider, in a file for each
// language. It is plain Go.
package phrases
