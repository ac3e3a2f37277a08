// Package clinic is what every area of the console's pages works with: the records, the station and the
// server, and the few steps that several areas take.
package clinic
