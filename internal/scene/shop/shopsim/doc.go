// Package shopsim is the simulation of a visit: the shoppers, the patient among them, and scripted
// patients. It is plain Go, and a seeded run repeats bit for bit.
package shopsim
