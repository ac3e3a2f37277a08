// Pedal teaches the way home on a stationary bike in virtual reality.
//
// This folder turns flags into calls, with a file for each command.
package main
