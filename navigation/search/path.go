package search

import (
	"math"
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// Path runs from a start to a goal.
type Path struct {
	// Cells holds every cell on the way, and a square twice where the path takes
	// a link. Theta gives only corners, each in sight of the next.
	Cells  []grid.Cell
	Length float64 // cells, from centre to centre
}

// AppendLine appends the path in metres, without the points that lie straight
// between their neighbours on one level.
func (p Path) AppendLine(line []geom.Pos, g *grid.Grid) []geom.Pos {
	for i, c := range p.Cells {
		if i == 0 || i == len(p.Cells)-1 || !between(p.Cells[i-1], c, p.Cells[i+1]) {
			line = append(line, g.Centre(c))
		}
	}
	return line
}

func between(a, b, c grid.Cell) bool {
	inX, inZ, outX, outZ := int64(b.X-a.X), int64(b.Z-a.Z), int64(c.X-b.X), int64(c.Z-b.Z)
	return a.Level == b.Level && b.Level == c.Level && inX*outZ == inZ*outX && inX*outX+inZ*outZ > 0
}

func (p *Path) begin(start grid.Cell) { p.Cells, p.Length = append(p.Cells[:0], start), 0 }

// extend goes on to a cell by diagonal moves and then straight ones, or by a link.
func (p *Path) extend(to grid.Cell) {
	at := p.Cells[len(p.Cells)-1]
	if at.Level != to.Level {
		p.Cells = append(p.Cells, to)
		return
	}
	diagonal, straight := steps(at, to)
	p.Length += float64(diagonal)*math.Sqrt2 + float64(straight)
	known := len(p.Cells)
	p.Cells = slices.Grow(p.Cells, int(diagonal+straight))[:known+int(diagonal+straight)]
	added := p.Cells[known:]
	for _, count := range [2]int32{diagonal, straight} {
		x, z := sign(to.X-at.X), sign(to.Z-at.Z)
		for i := range added[:count] {
			at.X, at.Z = at.X+x, at.Z+z
			added[i] = at
		}
		added = added[count:]
	}
}
