package search

import (
	"math"
	"slices"

	"pedal/navigation/grid"
)

// Costs are whole numbers, so that equal paths tie exactly. Their ratio is √2
// to within 7 parts in 100 million.
const (
	straightCost = 2378
	diagonalCost = 3363
)

// direction counts eighths of a turn clockwise from east. Odd ones are diagonal.
type direction uint8

const (
	east direction = iota
	southEast
	south
	southWest
	west
	northWest
	north
	northEast
	nowhere // at the start, or along a link
)

var (
	stepX    = [8]int32{1, 1, 0, -1, -1, -1, 0, 1}
	stepZ    = [8]int32{0, 1, 1, 1, 0, -1, -1, -1}
	stepCost = [2]int64{straightCost, diagonalCost}
)

func (d direction) diagonal() bool { return d&1 != 0 }

func (d direction) turned(eighths int) direction { return (d + direction(eighths)) & 7 }

// from is the cell that lies some steps from c in direction d.
func (d direction) from(c grid.Cell, steps int32) grid.Cell {
	return grid.Cell{X: c.X + steps*stepX[d&7], Z: c.Z + steps*stepZ[d&7], Level: c.Level}
}

// towards is the first move from a to b, diagonal moves first.
func towards(a, b grid.Cell) direction {
	return bySigns[sign(b.Z-a.Z)+1][sign(b.X-a.X)+1]
}

var bySigns = [3][3]direction{{northWest, north, northEast}, {west, nowhere, east}, {southWest, south, southEast}}

// canMove reports whether one step from the open cell c is allowed.
func canMove(g *grid.Grid, c grid.Cell, d direction) bool {
	return g.Open(d.from(c, 1)) && (!d.diagonal() || g.Open(d.turned(-1).from(c, 1)) && g.Open(d.turned(1).from(c, 1)))
}

// linked reports whether a link joins two cells.
func linked(g *grid.Grid, a, b grid.Cell) bool {
	return a.On(b.Level) == b && slices.Contains(g.Links(a), b.Level)
}

// movesFrom gives a bit for each allowed direction, given the 3 × 3 cells
// around, row by row from the north-west.
var movesFrom = func() (moves [512]uint8) {
	for around := range moves {
		open := func(d direction) bool { return around>>(4+stepX[d]+3*stepZ[d])&1 != 0 }
		for d := range nowhere {
			if open(d) && (!d.diagonal() || open(d.turned(-1)) && open(d.turned(1))) {
				moves[around] |= 1 << d
			}
		}
	}
	return moves
}()

// steps splits the way from a to b over open ground into its two kinds of move.
func steps(a, b grid.Cell) (diagonal, straight int32) {
	x, z := abs(a.X-b.X), abs(a.Z-b.Z)
	return min(x, z), abs(x - z)
}

func octile(a, b grid.Cell) int64 { return octileOver(a.X-b.X, a.Z-b.Z) }

func octileOver(x, z int32) int64 {
	x, z = max(x, -x), max(z, -z)
	return int64(max(x, z))*straightCost + int64(min(x, z))*(diagonalCost-straightCost)
}

// cellsBetween is the straight distance.
func cellsBetween(a, b grid.Cell) float64 {
	x, z := float64(a.X-b.X), float64(a.Z-b.Z)
	return math.Sqrt(x*x + z*z)
}

func euclidean(a, b grid.Cell) int64 { return int64(cellsBetween(a, b) * straightCost) }

func abs(v int32) int32  { return max(v, -v) }
func sign(v int32) int32 { return min(max(v, -1), 1) }
