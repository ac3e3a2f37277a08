// Package sim holds what the simulations of all scenes share: the fixed step, the player's body, and
// the limits on its motion. It is plain Go, with no clock, files or graphics.
package sim
