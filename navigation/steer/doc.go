// Package steer turns goals and paths into wished velocities, for package avoid
// or for a vehicle to act on. It imports only geom, and allocates nothing.
package steer
