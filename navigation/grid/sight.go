package grid

import (
	"math"
	"slices"

	"pedal/navigation/geom"
)

// Sight is traced in whole numbers, in this many parts to a cell, so that a
// line through the very corner of a cell is known as such.
const sightParts = 1 << 16

// Sees reports whether a point can go straight from a to b through open cells
// alone, changing level where links allow. A line through a corner needs all
// four cells there open.
func (g *Grid) Sees(a, b geom.Pos) bool {
	from, to := g.CellAt(a), g.CellAt(b)
	if !g.Open(from) || !g.Open(to) {
		return false
	}
	p, q := g.inCells(a.Vec), g.inCells(b.Vec)
	return g.trace(from, to, newAxis(from.X, to.X, partOf(p.X), partOf(q.X)), newAxis(from.Z, to.Z, partOf(p.Z), partOf(q.Z)))
}

// SeesCell is Sees between the centres of two cells.
func (g *Grid) SeesCell(a, b Cell) bool {
	const centre = sightParts / 2
	return g.Open(a) && g.trace(a, b, newAxis(a.X, b.X, centre, centre), newAxis(a.Z, b.Z, centre, centre))
}

// partOf is how far into its cell a coordinate lies, and never on its border.
func partOf(cells float64) int64 {
	return min(max(int64((cells-math.Floor(cells))*sightParts+0.5), 1), sightParts-1)
}

// axis is a line's progress along x or z.
type axis struct {
	step   int32 // +1 or -1
	border int64 // parts from the start to the first border
	span   int64 // parts from the start to the end
}

func newAxis(from, to int32, fromPart, toPart int64) axis {
	span := int64(to-from)*sightParts + toPart - fromPart
	if span < 0 {
		return axis{-1, fromPart, -span}
	}
	return axis{1, sightParts - fromPart, span}
}

// trace walks the cells under a line. Nearly all lines meet no link, and for
// those it only tests a bit in each cell.
func (g *Grid) trace(c, to Cell, x, z axis) bool {
	// lead is below 0 while the next border to cross is one of x.
	lead := x.border*z.span - z.border*x.span
	perX, perZ := sightParts*z.span, sightParts*x.span
	for {
		number := g.TileAt(c)
		open, linked := &g.tiles[number], g.linked[number]
		for entered := c; ((c.X^entered.X)|(c.Z^entered.Z))>>tileShift == 0; {
			switch {
			case !open.has(c):
				return false
			case linked != nil && linked.has(c):
				return g.traceLevels(c, to, x, z, lead)
			case c.X == to.X && c.Z == to.Z:
				return c.Level == to.Level
			case lead < 0:
				c.X, lead = c.X+x.step, lead+perX
			case lead > 0:
				c.Z, lead = c.Z+z.step, lead-perZ
			case !g.Open(Cell{c.X + x.step, c.Z, c.Level}) || !g.Open(Cell{c.X, c.Z + z.step, c.Level}):
				return false
			default:
				c.X, c.Z, lead = c.X+x.step, c.Z+z.step, perX-perZ
			}
		}
	}
}

// traceLevels goes on from a link, on every level that the line could be on.
func (g *Grid) traceLevels(c, to Cell, x, z axis, lead int64) bool {
	for on := only(c.Level); on.count > 0; on.keepOpen(g, c.X, c.Z) {
		on.follow(g, c.X, c.Z)
		if c.X == to.X && c.Z == to.Z {
			return slices.Contains(on.all(), to.Level)
		}
		crossX, crossZ := lead <= 0, lead >= 0
		if crossX && crossZ {
			on.keepOpen(g, c.X+x.step, c.Z)
			on.keepOpen(g, c.X, c.Z+z.step)
		}
		if crossX {
			c.X, lead = c.X+x.step, lead+sightParts*z.span
		}
		if crossZ {
			c.Z, lead = c.Z+z.step, lead-sightParts*x.span
		}
	}
	return false
}
