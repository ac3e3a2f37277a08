// Package models makes the things that move: the bicycle, the guide and
// the cars. Units are metres, and -Z is forward. It is plain Go.
package models
