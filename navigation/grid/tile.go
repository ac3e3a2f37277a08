package grid

import (
	"iter"
	"math/bits"

	"pedal/navigation/geom"
)

// tile holds a row of cells in each word, west in the lowest bit.
type tile [TileSize]uint64

func (t *tile) has(c Cell) bool { return t[c.Z&tileMask]>>(c.X&tileMask)&1 != 0 }

func (g *Grid) slot(c Cell) int { return int(c.Z>>tileShift)*g.across + int(c.X>>tileShift) }

// TileAt numbers the tile that holds c, from 1 to below TileCount, so that
// callers can keep their own data only where there is road. It is 0 where no
// tile exists. Numbers depend on the order of painting: do not store them.
func (g *Grid) TileAt(c Cell) int {
	index := g.levels[uint8(c.Level)]
	if index == nil || !g.Inside(c) {
		return 0
	}
	return int(index[g.slot(c)])
}

// TileCount is one more than the highest number that TileAt gives.
func (g *Grid) TileCount() int { return len(g.tiles) }

// Tiles yields the number and the north-west cell of each tile, in order of
// level, row and column.
func (g *Grid) Tiles() iter.Seq2[int, Cell] {
	return func(yield func(int, Cell) bool) {
		for level := range g.Levels() {
			for _, number := range g.levels[uint8(level)] {
				if number != 0 && !yield(int(number), g.corners[number]) {
					return
				}
			}
		}
	}
}

// Levels yields the levels that have tiles, lowest first.
func (g *Grid) Levels() iter.Seq[geom.Level] {
	return func(yield func(geom.Level) bool) {
		for level := -128; level < 128; level++ {
			if g.levels[uint8(level)] != nil && !yield(geom.Level(level)) {
				return
			}
		}
	}
}

// Row is the 64 cells from c eastwards: bit i is set if cell c.X+i is open.
func (g *Grid) Row(c Cell) uint64 {
	shift := c.X & tileMask
	c.X -= shift
	row := g.tiles[g.TileAt(c)][c.Z&tileMask]
	if shift == 0 {
		return row
	}
	c.X += TileSize
	return row>>shift | g.tiles[g.TileAt(c)][c.Z&tileMask]<<(TileSize-shift)
}

// OpenCells counts the open cells of all levels.
func (g *Grid) OpenCells() int {
	count := 0
	for i := range g.tiles {
		for _, row := range &g.tiles[i] {
			count += bits.OnesCount64(row)
		}
	}
	return count
}

// makeTile is TileAt for a cell inside the grid, and adds the tile if need be.
func (g *Grid) makeTile(c Cell) int {
	index := &g.levels[uint8(c.Level)]
	if *index == nil {
		*index = make([]int32, g.across*((g.shape.Height+tileMask)>>tileShift))
	}
	number := &(*index)[g.slot(c)]
	if *number == 0 {
		*number = int32(len(g.tiles))
		g.tiles = append(g.tiles, tile{})
		g.corners = append(g.corners, Cell{c.X &^ tileMask, c.Z &^ tileMask, c.Level})
		g.linked = append(g.linked, nil)
	}
	return int(*number)
}

// setBits opens or blocks cells in the word that holds c.
func (g *Grid) setBits(c Cell, cells uint64, open bool) {
	if open {
		number := g.makeTile(c)
		g.tiles[number][c.Z&tileMask] |= cells
	} else if number := g.TileAt(c); number != 0 {
		g.tiles[number][c.Z&tileMask] &^= cells
	}
}
