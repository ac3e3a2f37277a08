package search

import (
	"math"
	"math/bits"

	"pedal/navigation/grid"
)

// jump is how far one can go from a cell in one direction: above 0 to a jump
// point, else minus the steps to a wall, or farJump.
type jump int8

const (
	longestJump = math.MaxInt8
	farJump     = jump(math.MinInt8) // go longestJump steps, and read again
)

// jumpTable holds JPS+'s eight jumps for each open cell, and for no other.
type jumpTable struct {
	grid  *grid.Grid
	rows  [][grid.TileSize]jumpRow // by tile
	jumps [][8]jump
}

type jumpRow struct {
	open  uint64
	first int // the row's first open cell, in jumps
}

func newJumpTable(g *grid.Grid) jumpTable {
	t := jumpTable{grid: g, rows: make([][grid.TileSize]jumpRow, g.TileCount())}
	var origins []grid.Cell
	count := 0
	for number, origin := range g.Tiles() {
		origins = append(origins, origin)
		for z := range int32(grid.TileSize) {
			open := g.Row(south.from(origin, z))
			t.rows[number][z] = jumpRow{open, count}
			count += bits.OnesCount64(open)
		}
	}
	t.jumps = make([][8]jump, count)
	// A diagonal jump ends where a straight one starts, so those come first.
	for _, d := range [...]direction{east, south, west, north, southEast, southWest, northWest, northEast} {
		for _, origin := range origins {
			for z := range int32(grid.TileSize) {
				c := south.from(origin, z)
				for walls := g.Row(c) &^ rowMoves(g, c, d); walls != 0; walls &= walls - 1 {
					t.fillBackFrom(east.from(c, int32(bits.TrailingZeros64(walls))), d)
				}
			}
		}
	}
	return t
}

// rowMoves has a bit for each of 64 cells from c that can step in direction d.
func rowMoves(g *grid.Grid, c grid.Cell, d direction) uint64 {
	moves := g.Row(d.from(c, 1))
	if d.diagonal() {
		moves &= g.Row(d.turned(-1).from(c, 1)) & g.Row(d.turned(1).from(c, 1))
	}
	return moves
}

// fillBackFrom fills a line of jumps in direction d, from the wall that ends it.
func (t *jumpTable) fillBackFrom(c grid.Cell, d direction) {
	back := d.turned(4)
	steps, toPoint := 0, false
	for canMove(t.grid, c, back) {
		if t.stopsAt(c, d) {
			steps, toPoint = 0, true
		}
		c = back.from(c, 1)
		switch steps++; {
		case steps > longestJump:
			t.at(c)[d] = farJump
		case toPoint:
			t.at(c)[d] = jump(steps)
		default:
			t.at(c)[d] = jump(-steps)
		}
	}
}

// stopsAt reports whether c is a jump point when entered in direction d.
func (t *jumpTable) stopsAt(c grid.Cell, d direction) bool {
	if t.grid.Links(c) != nil {
		return true
	}
	if d.diagonal() {
		_, left := t.follow(c, d.turned(-1))
		_, right := t.follow(c, d.turned(1))
		return left || right
	}
	return forced(t.grid, c, d, -2) || forced(t.grid, c, d, 2)
}

// forced reports whether a wall on one side ends just as a straight move enters c.
func forced(g *grid.Grid, c grid.Cell, d direction, side int) bool {
	beside := d.turned(side).from(c, 1)
	return g.Open(beside) && !g.Open(d.from(beside, -1))
}

func (t *jumpTable) at(c grid.Cell) *[8]jump {
	row := &t.rows[t.grid.TileAt(c)][c.Z&tileMask]
	return &t.jumps[row.first+bits.OnesCount64(row.open&(1<<(c.X&tileMask)-1))]
}

// follow gives the steps from c to the next jump point, or else to the wall.
func (t *jumpTable) follow(c grid.Cell, d direction) (steps int32, toPoint bool) {
	for ; ; steps += longestJump {
		if j := t.at(d.from(c, steps))[d&7]; j != farJump {
			return steps + abs(int32(j)), j > 0
		}
	}
}
