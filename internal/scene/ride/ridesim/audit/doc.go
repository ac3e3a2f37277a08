// Package audit watches a town's people and cars from outside, step by step,
// for what must never happen. It judges by the snapshots and by the map's own
// outlines, and not by the grids and claims that steer them.
package audit
