// Package movingai reads the maps and scenarios of the Moving AI Lab's
// pathfinding benchmarks. It imports grid and geom.
package movingai
