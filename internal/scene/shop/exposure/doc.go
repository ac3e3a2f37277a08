// Package exposure is the supermarket as therapy: its dials, events and ladders, the director of one
// visit, and a visit's measures. It is plain Go, with no clock or files.
package exposure
