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
	// a link. Theta gives only corners, each in sight of the next, and Corridor
	// the cells under the points that AppendLine gives.
	Cells  []grid.Cell
	Length float64 // cells, from centre to centre

	points []geom.Pos // Corridor's line, which does not keep to centres
}

// AppendLine appends the path in metres, without the points that lie straight
// between their neighbours on one level.
func (p Path) AppendLine(line []geom.Pos, g *grid.Grid) []geom.Pos {
	if p.points != nil {
		return append(line, p.points...)
	}
	for i, c := range p.Cells {
		if i == 0 || i == len(p.Cells)-1 || !between(p.Cells[i-1], c, p.Cells[i+1]) {
			line = append(line, g.Centre(c))
		}
	}
	return line
}

// Shape is what a path is like to ride.
type Shape struct {
	Turns     int     // changes of heading
	Turning   float64 // radians, in all of them
	Clearance float64 // cells from the nearest wall: the mean along the path
}

// roomy is the clearance, in cells, past which more counts for nothing.
const roomy = 16

// Shape measures the path. It is for reports, and allocates.
func (p Path) Shape(g *grid.Grid) Shape {
	const leastTurn = geom.Degree
	var shape Shape
	line, size := p.AppendLine(nil, g), g.Shape().CellSize
	heading, length := 0.0, 0.0
	for i := 1; i < len(line); i++ {
		from, to := line[i-1], line[i]
		cells := from.Dist(to.Vec) / size
		if cells == 0 {
			continue
		}
		next := to.Sub(from.Vec).Heading()
		if turn := math.Abs(geom.Wrap(next - heading)); length > 0 && turn >= leastTurn {
			shape.Turns++
			shape.Turning += turn
		}
		heading, length = next, length+cells
		samples := math.Ceil(cells)
		for sample := 0.5; sample < samples; sample++ {
			at := from.Lerp(to.Vec, sample/samples)
			shape.Clearance += max(g.Clearance(at.On(from.Level), roomy*size), g.Clearance(at.On(to.Level), roomy*size)) / size * cells / samples
		}
	}
	if length > 0 {
		shape.Clearance /= length
	}
	return shape
}

func between(a, b, c grid.Cell) bool {
	inX, inZ, outX, outZ := int64(b.X-a.X), int64(b.Z-a.Z), int64(c.X-b.X), int64(c.Z-b.Z)
	return a.Level == b.Level && b.Level == c.Level && inX*outZ == inZ*outX && inX*outX+inZ*outZ > 0
}

func (p *Path) begin(start grid.Cell) { p.Cells, p.Length = append(p.Cells[:0], start), 0 }

// extend goes on to a cell by a link, or by a run of diagonal moves and a run
// of straight ones, in either order.
func (p *Path) extend(to grid.Cell, diagonalFirst bool) {
	at := p.Cells[len(p.Cells)-1]
	if at.Level != to.Level {
		p.Cells = append(p.Cells, to)
		return
	}
	diagonal, straight := steps(at, to)
	p.Length += float64(diagonal)*math.Sqrt2 + float64(straight)
	known := len(p.Cells)
	p.Cells = slices.Grow(p.Cells, int(diagonal+straight))[:known+int(diagonal+straight)]
	x, z := sign(to.X-at.X), sign(to.Z-at.Z)
	straightX, straightZ := sign(to.X-at.X-x*diagonal), sign(to.Z-at.Z-z*diagonal)
	if added := p.Cells[known:]; diagonalFirst {
		fillRun(added[diagonal:], fillRun(added[:diagonal], at, x, z), straightX, straightZ)
	} else {
		fillRun(added[straight:], fillRun(added[:straight], at, straightX, straightZ), x, z)
	}
}

// fillRun fills cells with the steps of x, z that follow at, and gives the last.
func fillRun(cells []grid.Cell, at grid.Cell, x, z int32) grid.Cell {
	for i := range cells {
		at.X, at.Z = at.X+x, at.Z+z
		cells[i] = at
	}
	return at
}
