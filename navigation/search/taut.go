package search

import (
	"math/bits"

	"pedal/navigation/grid"
)

// A shortest path is taut: it never turns so sharply that the turn
// could be cut. That rules out about half of the ways on from each cell, in
// preparation and in queries. Sets of moves have a bit for each direction.

// openMoves are the moves that are allowed from c.
func openMoves(g *grid.Grid, c grid.Cell) uint8 {
	row := func(z int32) uint64 { return g.Row(grid.Cell{X: c.X - 1, Z: c.Z + z, Level: c.Level}) & 7 }
	return movesFrom[row(-1)|row(0)<<3|row(1)<<6]
}

// slackWith gives the moves from a cell that make too sharp an angle with one
// of the given moves from it: 45°, or 90° with an open move between them.
func slackWith(open, moves uint8) uint8 {
	left, right := bits.RotateLeft8(moves, -1), bits.RotateLeft8(moves, 1)
	return moves | left | right | bits.RotateLeft8(left&open, -1) | bits.RotateLeft8(right&open, 1)
}

// diagonalMove starts the way from a to b over open ground, diagonal moves
// first. Along a link there is none.
func diagonalMove(a, b grid.Cell) uint8 { return 1 << towards(a, b) }

// straightMove starts the way from a to b over open ground, straight moves first.
func straightMove(a, b grid.Cell) uint8 {
	x, z := b.X-a.X, b.Z-a.Z
	return 1 << bySigns[sign(z)*int32(oneIf(abs(z) >= abs(x)))+1][sign(x)*int32(oneIf(abs(x) >= abs(z)))+1]
}

// firstMoves start the way from a to b in either order.
func firstMoves(a, b grid.Cell) uint8 { return diagonalMove(a, b) | straightMove(a, b) }
