// Package ridesim is the simulation of a ride: the bicycle, the guide, a town's people and cars, and
// scripted riders. It is plain Go, and a seeded run repeats bit for bit.
package ridesim
