package grid

import (
	"math"
	"slices"

	"pedal/navigation/geom"
)

// PaintSegment opens or blocks every cell whose centre is within radius of s.
func (g *Grid) PaintSegment(s geom.Segment, radius float64, level geom.Level, open bool) {
	side := s.B.Sub(s.A).Unit().Left().Scale(radius)
	g.PaintPolygon(geom.Polygon{{s.A.Sub(side), s.B.Sub(side), s.B.Add(side), s.A.Add(side)}}, level, open)
	for _, end := range [2]geom.Vec{s.A, s.B} {
		g.eachRow(end.Z-radius, end.Z+radius, func(row int32, z float64) {
			half := math.Sqrt(max(radius*radius-(z-end.Z)*(z-end.Z), 0))
			g.paintSpan(row, end.X-half, end.X+half, level, open)
		})
	}
}

// PaintPolygon opens or blocks every cell whose centre is inside polygon.
func (g *Grid) PaintPolygon(polygon geom.Polygon, level geom.Level, open bool) {
	if len(polygon) == 0 {
		return
	}
	box := geom.BoxOf(polygon[0]...)
	crossings := make([]float64, 0, 16)
	g.eachRow(box.Min.Z, box.Max.Z, func(row int32, z float64) {
		crossings = crossings[:0]
		for _, ring := range polygon {
			for i := range ring {
				if e := ring.Edge(i); (e.A.Z > z) != (e.B.Z > z) {
					crossings = append(crossings, e.A.X+(z-e.A.Z)/(e.B.Z-e.A.Z)*(e.B.X-e.A.X))
				}
			}
		}
		slices.Sort(crossings)
		for i := 0; i+1 < len(crossings); i += 2 {
			g.paintSpan(row, crossings[i], crossings[i+1], level, open)
		}
	})
}

// centresWithin is the range of cells along one axis whose centres lie in [low, high].
func (g *Grid) centresWithin(low, high, origin float64, count int) (first, last int32) {
	if !(low <= high) { // also when either is not a number
		return 0, -1
	}
	size := g.shape.CellSize
	return int32(geom.Clamp(math.Ceil((low-origin)/size-0.5), 0, float64(count))),
		int32(geom.Clamp(math.Floor((high-origin)/size-0.5), -1, float64(count-1)))
}

func (g *Grid) eachRow(north, south float64, visit func(row int32, z float64)) {
	first, last := g.centresWithin(north, south, g.shape.Origin.Z, g.shape.Height)
	for row := first; row <= last; row++ {
		visit(row, g.Centre(Cell{Z: row}).Z)
	}
}

func (g *Grid) paintSpan(row int32, west, east float64, level geom.Level, open bool) {
	first, last := g.centresWithin(west, east, g.shape.Origin.X, g.shape.Width)
	for x := first; x <= last; x = x | tileMask + 1 {
		count := min(last, x|tileMask) - x + 1
		g.setBits(Cell{x, row, level}, (uint64(1)<<count-1)<<(x&tileMask), open)
	}
}
