// Package bike reads the stationary bike over a serial port.
//
// A goroutine owns the port: it finds it, reads it, and finds it again when it
// is unplugged. The frame thread polls the latest values and never waits.
package bike
