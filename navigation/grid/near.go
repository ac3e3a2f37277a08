package grid

import (
	"math"
	"math/bits"

	"pedal/navigation/geom"
)

// NearestOpen is p itself if it is open, or else the centre of the nearest
// open cell on p's level, if any part of one is closer than within metres.
func (g *Grid) NearestOpen(p geom.Pos, within float64) (geom.Pos, bool) {
	if g.OpenAt(p) {
		return p, true
	}
	if !p.Finite() || !(within > 0) {
		return p, false
	}
	reach, on := within/g.shape.CellSize, only(p.Level)
	cell, distance := g.nearest(p, &on, reach, seekOpen)
	if distance >= reach {
		return p, false
	}
	return g.Centre(cell), true
}

// Clearance is the distance in metres from p to the nearest blocked cell, up
// to most. Where a link is nearer than that, what is open on its other level
// counts as open, so the end of a bridge is no wall.
func (g *Grid) Clearance(p geom.Pos, most float64) float64 {
	c := g.CellAt(p)
	if !g.Open(c) || !(most > 0) {
		return 0
	}
	reach, on := most/g.shape.CellSize, only(p.Level)
	for {
		_, distance := g.nearest(p, &on, reach, seekBlocked)
		if distance >= reach {
			return most
		}
		known := on.count
		g.followAround(c, int32(distance)+1, &on)
		if on.count == known {
			return distance * g.shape.CellSize
		}
	}
}

// followAround adds the levels that are linked within reach cells of c.
func (g *Grid) followAround(c Cell, reach int32, on *levelSet) {
	if len(g.links) == 0 {
		return
	}
	west, east, north, south := c.X-reach, c.X+reach, c.Z-reach, c.Z+reach
	for _, level := range on.all() {
		for top := north &^ tileMask; top <= south; top += TileSize {
			for left := west &^ tileMask; left <= east; left += TileSize {
				linked := g.linked[g.TileAt(Cell{left, top, level})]
				for z := max(top, north); linked != nil && z <= min(top+tileMask, south); z++ {
					for row := linked[z&tileMask]; row != 0; row &= row - 1 {
						if x := left + int32(bits.TrailingZeros64(row)); west <= x && x <= east {
							on.follow(g, x, z)
						}
					}
				}
			}
		}
	}
}

// What nearest looks for, as the mask that turns such cells into set bits.
const (
	seekOpen    = uint64(0)
	seekBlocked = ^uint64(0)
)

// nearest finds the sought cell whose square is nearest to p, and its distance
// in cells; with none in reach, that is reach. A cell is open if it is so on
// any of the levels. Rows are read outwards from p's, 64 cells at a time.
func (g *Grid) nearest(p geom.Pos, on *levelSet, reach float64, seek uint64) (Cell, float64) {
	at, home := g.inCells(p.Vec), g.CellAt(p)
	found, best := home, reach*reach
	word := func(x, z int32) uint64 {
		open := uint64(0)
		for _, level := range on.all() {
			open |= g.Row(Cell{x, z, level})
		}
		return open ^ seek
	}
	try := func(x, z int32, rise float64) {
		if squared := rise + gapSquared(at.X, x); squared < best {
			found, best = Cell{x, z, p.Level}, squared
		}
	}
	const half = TileSize / 2
	for step := int32(-1); step <= 1; step += 2 {
		for z := home.Z + max(step, 0); z >= -1 && int(z) <= g.shape.Height; z += step {
			rise := gapSquared(at.Z, z)
			if rise >= best {
				break
			}
			around := word(home.X-half, z)
			x, cells := home.X, around>>half
			for next := x + half; cells == 0 && int(next) <= g.shape.Width && rise+gapSquared(at.X, next) < best; next += TileSize {
				x, cells = next, word(next, z)
			}
			if cells != 0 {
				try(x+int32(bits.TrailingZeros64(cells)), z, rise)
			}
			x, cells = home.X-1, around<<half
			for next := x - half; cells == 0 && next >= -1 && rise+gapSquared(at.X, next) < best; next -= TileSize {
				x, cells = next, word(next-tileMask, z)
			}
			if cells != 0 {
				try(x-int32(bits.LeadingZeros64(cells)), z, rise)
			}
		}
	}
	if best == reach*reach {
		return found, reach
	}
	return found, math.Sqrt(best)
}

// gapSquared measures along one axis from a coordinate to a cell's nearer side.
func gapSquared(at float64, cell int32) float64 {
	gap := math.Abs(at-float64(cell)-0.5) - 0.5
	if gap < 0 {
		return 0
	}
	return gap * gap
}
