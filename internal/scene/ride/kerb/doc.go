// Package kerb is what happens where a walker meets a road: it watches each crossing, teaches it,
// and scripts it for simulated riders. It reads a ride's snapshot, and allocates nothing.
package kerb
