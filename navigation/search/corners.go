package search

import (
	"math/bits"

	"pedal/navigation/grid"
)

// A shortest path, pulled taut, bends only at corners: open cells that touch an
// obstacle diagonally, and cells with links. It grazes the obstacle there, so a
// corner whose obstacle lies to the north-east or south-west matters only to
// paths that run between north-west and south-east, and the other way round.

// slant is one of the two diagonals: 0 from north-west to south-east, 1 across it.
type slant uint8

func slantOf(diagonal direction) slant { return slant(diagonal >> 1 & 1) }

// cornerTile lets a scan cross a tile in one step, along a row or a column.
type cornerTile struct {
	stops   [2][2][grid.TileSize]uint64 // by axis and slant: blocked cells, and corners that matter
	corners [grid.TileSize]uint64
	first   [grid.TileSize]int32     // the number of each row's first corner
	sights  [4][grid.TileSize]sights // by diagonal direction and line
	next    [4]int32                 // the tiles to the east, south, west and north
}

const tileMask = grid.TileSize - 1

// cornerMap finds the corners that a cell reaches directly.
type cornerMap struct {
	grid  *grid.Grid
	tiles []cornerTile // by the grid's numbers
	cells []grid.Cell  // by corner
}

func newCornerMap(g *grid.Grid) cornerMap {
	m := cornerMap{grid: g, tiles: make([]cornerTile, g.TileCount())}
	for row := range grid.TileSize {
		for i := range 4 {
			m.tiles[0].stops[i/2][i%2][row] = ^uint64(0)
		}
	}
	count := 0
	for number, origin := range g.Tiles() {
		count = m.tiles[number].fill(g, origin, count)
	}
	m.cells = make([]grid.Cell, 0, count)
	for number, origin := range g.Tiles() {
		for z, row := range &m.tiles[number].corners {
			for ; row != 0; row &= row - 1 {
				m.cells = append(m.cells, east.from(south.from(origin, int32(z)), int32(bits.TrailingZeros64(row))))
			}
		}
	}
	m.markSights()
	return m
}

// fill numbers the tile's corners from count, and gives the new count.
func (t *cornerTile) fill(g *grid.Grid, origin grid.Cell, count int) int {
	for i := range t.next {
		t.next[i] = int32(g.TileAt(direction(2*i).from(origin, grid.TileSize)))
	}
	type band struct{ west, open, east uint64 } // a row, and the rows of its neighbours
	read := func(c grid.Cell) band { return band{g.Row(west.from(c, 1)), g.Row(c), g.Row(east.from(c, 1))} }
	above, here := read(north.from(origin, 1)), read(origin)
	for z := range int32(grid.TileSize) {
		below := read(south.from(origin, z+1))
		linked := liveLinks(g, south.from(origin, z))
		falling := linked | here.open&(above.open&here.east&^above.east|below.open&here.west&^below.west)
		rising := linked | here.open&(above.open&here.west&^above.west|below.open&here.east&^below.east)
		t.stops[0][0][z], t.stops[0][1][z] = ^here.open|falling, ^here.open|rising
		t.corners[z], t.first[z] = falling|rising, int32(count)
		count += bits.OnesCount64(t.corners[z])
		above, here = here, below
	}
	t.stops[1] = t.stops[0]
	transpose(&t.stops[1][0])
	transpose(&t.stops[1][1])
	return count
}

// liveLinks has a bit for each cell with a link that can be used, in the row of
// a tile that starts at c.
func liveLinks(g *grid.Grid, c grid.Cell) uint64 {
	live := uint64(0)
	for row := g.LinkedRow(c) & g.Row(c); row != 0; row &= row - 1 {
		cell := east.from(c, int32(bits.TrailingZeros64(row)))
		for _, level := range g.Links(cell) {
			if g.Open(cell.On(level)) {
				live |= row & -row
			}
		}
	}
	return live
}

// transpose mirrors a square of bits by swapping ever smaller quarters.
func transpose(rows *[grid.TileSize]uint64) {
	for half, mask := 32, uint64(1<<32-1); half > 0; half, mask = half/2, mask^mask<<(half/2) {
		for i := 0; i < len(rows); i = (i + half + 1) &^ half {
			swap := (rows[i]>>half ^ rows[i+half]) & mask
			rows[i] ^= swap << half
			rows[i+half] ^= swap
		}
	}
}

// cornerAt is the number of the corner at c.
func (m *cornerMap) cornerAt(c grid.Cell) (int32, bool) {
	t := &m.tiles[m.grid.TileAt(c)]
	row := t.corners[c.Z&tileMask] << (tileMask - c.X&tileMask)
	return t.first[c.Z&tileMask] + int32(bits.OnesCount64(row)) - 1, row>>tileMask != 0
}

func (t *cornerTile) stopsAt(c grid.Cell, s slant) bool {
	return t.stops[0][s&1][c.Z&tileMask]>>(c.X&tileMask)&1 != 0
}

// scan counts the steps from c, in tile t, to the first stop in a straight
// direction. Past limit it may give up, and gives some greater number.
func (m *cornerMap) scan(t *cornerTile, c grid.Cell, d direction, s slant, limit int32) int32 {
	axis, line, at := d>>1&1, c.Z&tileMask, c.X&tileMask
	if axis == 1 {
		line, at = at, line
	}
	if d < west {
		steps, stops := -at, t.stops[axis][s&1][line&tileMask]&(^uint64(1)<<(at&tileMask))
		for stops == 0 && steps+tileMask < limit {
			t = &m.tiles[t.next[d>>1&3]]
			steps, stops = steps+grid.TileSize, t.stops[axis][s&1][line&tileMask]
		}
		return steps + int32(bits.TrailingZeros64(stops))
	}
	steps, stops := at-tileMask, t.stops[axis][s&1][line&tileMask]&(1<<(at&tileMask)-1)
	for stops == 0 && steps+tileMask < limit {
		t = &m.tiles[t.next[d>>1&3]]
		steps, stops = steps+grid.TileSize, t.stops[axis][s&1][line&tileMask]
	}
	return steps + int32(bits.LeadingZeros64(stops))
}

// appendReached appends the corners that c reaches by diagonal moves and then
// straight ones, with no other corner that matters between them. Unless
// anyWay is set, c is a corner and only ways that graze its obstacle count.
func (m *cornerMap) appendReached(found []int32, c grid.Cell, anyWay bool) []int32 {
	t := &m.tiles[m.grid.TileAt(c)]
	var free [4][2]int32 // by straight direction and slant: steps before the stop
	for d := east; d < nowhere; d += 2 {
		falling, rising := m.scan(t, c, d, 0, grid.MaxSide), m.scan(t, c, d, 1, grid.MaxSide)
		free[d/2] = [2]int32{falling - 1, rising - 1}
		found = m.appendCorner(found, d.from(c, min(falling, rising)))
	}
	for d := southEast; d < nowhere; d += 2 {
		if s := slantOf(d); anyWay || t.stopsAt(c, s) {
			found = m.appendQuadrant(found, c, d, [2]int32{free[d.turned(-1)/2][s], free[d.turned(1)/2][s]})
		}
	}
	return found
}

func (m *cornerMap) appendCorner(found []int32, c grid.Cell) []int32 {
	if corner, ok := m.cornerAt(c); ok {
		return append(found, corner)
	}
	return found
}

// direct reports whether diagonal moves and then straight ones lead from the
// open cell a to b.
func (m *cornerMap) direct(a, b grid.Cell) bool {
	if a.Level != b.Level {
		return false
	}
	diagonal, straight := steps(a, b)
	d := towards(a, b)
	for c := d.from(a, diagonal); straight > 0; {
		along := towards(c, b)
		steps := min(m.scan(&m.tiles[m.grid.TileAt(c)], c, along, slantOf(d), straight), straight)
		if c, straight = along.from(c, steps), straight-steps; !m.grid.Open(c) {
			return false
		}
	}
	return m.canWalk(a, d, diagonal)
}
