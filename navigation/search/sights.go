package search

import (
	"math/bits"

	"pedal/navigation/grid"
)

// sights let a walk along a diagonal skip the many cells that have only walls
// to their sides. For each side there is a bit for each cell whose scan meets a
// corner, in the order walked. Where the walk must end, both bits are set.
type sights [2]uint64

// sightsAt holds c's diagonal, wrapped round the tile, and gives c's bit in it.
func (t *cornerTile) sightsAt(c grid.Cell, d direction) (*sights, int32) {
	return &t.sights[d>>1&3][(c.X-stepX[d&7]*stepZ[d&7]*c.Z)&tileMask], behind(c.Z, stepZ[d&7])
}

// behind counts the cells of a tile that a walk along one axis has passed.
func behind(at, step int32) int32 { return (at ^ step>>1) & tileMask }

func (m *cornerMap) markSight(c grid.Cell, d direction, side int) {
	words, bit := m.tiles[m.grid.TileAt(c)].sightsAt(c, d)
	words[side] |= 1 << bit
}

// markSights marks where each diagonal ends, and the lines that lead to each corner.
func (m *cornerMap) markSights() {
	for d := southEast; d < nowhere; d += 2 {
		for _, origin := range m.grid.Tiles() {
			for z := range int32(grid.TileSize) {
				c := south.from(origin, z)
				for ends := m.grid.Row(c) &^ rowMoves(m.grid, c, d); ends != 0; ends &= ends - 1 {
					end := east.from(c, lowest(ends))
					m.markSight(end, d, 0)
					m.markSight(end, d, 1)
				}
			}
		}
		for _, c := range m.cells {
			t := &m.tiles[m.grid.TileAt(c)]
			if !t.stopsAt(c, slantOf(d)) {
				continue
			}
			for side, back := range [2]direction{d.turned(3), d.turned(-3)} {
				for step := range m.scan(t, c, back, slantOf(d), grid.MaxSide) {
					m.markSight(back.from(c, step), d, side)
				}
			}
		}
	}
}

// sightsAhead are those from c to where its diagonal leaves the tile, in count steps.
func (t *cornerTile) sightsAhead(c grid.Cell, d direction) (left, right uint64, count int32) {
	words, bit := t.sightsAt(c, d)
	count = grid.TileSize - max(bit, behind(c.X, stepX[d&7]))
	return below(words[0]>>bit, count), below(words[1]>>bit, count), count
}

// below keeps a word's lowest bits.
func below(word uint64, count int32) uint64 { return word & (1<<uint32(count) - 1) }

func lowest(word uint64) int32 { return int32(bits.TrailingZeros64(word)) }

// canWalk reports whether some diagonal steps can be taken from the open cell c.
func (m *cornerMap) canWalk(c grid.Cell, d direction, steps int32) bool {
	for steps > 0 {
		left, right, count := m.tiles[m.grid.TileAt(c)].sightsAhead(c, d)
		for ends := below(left&right, min(count, steps)); ends != 0; ends &= ends - 1 {
			if !canMove(m.grid, d.from(c, lowest(ends)), d) {
				return false
			}
		}
		c, steps = d.from(c, count), steps-count
	}
	return true
}

// appendQuadrant walks a diagonal and scans to both sides of it, as far as free
// allows. Each stop shortens the later scans: what lies beyond it is reached as
// well through a corner.
func (m *cornerMap) appendQuadrant(found []int32, c grid.Cell, d direction, free [2]int32) []int32 {
	if !canMove(m.grid, c, d) {
		return found
	}
	s, sides := slantOf(d), [2]direction{d.turned(-1), d.turned(1)}
	for c = d.from(c, 1); ; {
		t := &m.tiles[m.grid.TileAt(c)]
		left, right, count := t.sightsAhead(c, d)
		atCorner, atWall := false, false
		for ends := left & right; ends != 0 && !atCorner && !atWall; ends &= ends - 1 {
			if at := d.from(c, lowest(ends)); t.stopsAt(at, s) {
				count, atCorner = lowest(ends), true
			} else if !canMove(m.grid, at, d) {
				count, atWall = lowest(ends)+1, true
			}
		}
		for i, cells := range [2]uint64{below(left, count), below(right, count)} {
			for ; cells != 0 && free[i] > 0; cells &= cells - 1 {
				at := d.from(c, lowest(cells))
				if steps := m.scan(t, at, sides[i], s, free[i]); steps <= free[i] {
					found, free[i] = m.appendCorner(found, sides[i].from(at, steps)), steps-1
				}
			}
		}
		c = d.from(c, count)
		if atCorner {
			return m.appendCorner(found, c)
		} else if atWall {
			return found
		}
	}
}
