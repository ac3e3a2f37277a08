// Package sim is the fixed step: one Input in, a Snapshot out.
//
// It is plain Go, with no clock, device or goroutine in what it computes, so a
// seeded run repeats bit for bit. A step allocates nothing.
package sim
