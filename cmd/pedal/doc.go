// Pedal teaches the way home on a stationary bike in virtual reality.
//
// This folder turns flags into calls to package clinic, a file per command.
package main
