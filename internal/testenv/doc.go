// Package testenv gives tests what lies outside the process: real data, tools,
// a simulated headset and map server. It alone decides when a test may skip
// (skip.go), and how long one may wait (wait.go).
package testenv
