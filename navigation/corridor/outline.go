package corridor

import (
	"math/bits"
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// span is a run of open cells in a row, from west up to but without east.
type span struct {
	z, west, east int32
	wall          side // at its west end
}

// spansFrom is the spans from the first that ends east of x in row z, or lies in a later row.
func spansFrom(spans []span, x, z int32) []span {
	low, high := 0, len(spans)
	for low < high {
		if middle := (low + high) / 2; spans[middle].z < z || spans[middle].z == z && spans[middle].east <= x {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return spans[low:]
}

func spansOf(g *grid.Grid, level geom.Level) []span {
	const tileSize = 64
	var spans []span
	var band []grid.Cell // a row of tiles
	readBand := func() {
		for row := range int32(tileSize) {
			for _, cell := range band {
				cell.Z += row
				spans = appendRuns(spans, cell, g.Row(cell))
			}
		}
		band = band[:0]
	}
	for _, corner := range g.Tiles() {
		if corner.Level != level {
			continue
		}
		if len(band) > 0 && band[0].Z != corner.Z {
			readBand()
		}
		band = append(band, corner)
	}
	readBand()
	return slices.Clone(spans)
}

// appendRuns adds the runs of set bits in the row of cells that starts at first.
func appendRuns(spans []span, first grid.Cell, row uint64) []span {
	for x := first.X; row != 0; {
		blocked := bits.TrailingZeros64(row)
		open := bits.TrailingZeros64(^(row >> blocked))
		west := x + int32(blocked)
		x, row = west+int32(open), row>>(blocked+open)
		if last := len(spans) - 1; last >= 0 && spans[last].z == first.Z && spans[last].east == west {
			spans[last].east = x
		} else {
			spans = append(spans, span{z: first.Z, west: west, east: x})
		}
	}
	return spans
}

// wallCorners lists the keys of the cell corners that touch both open and
// blocked cells, unless there are more than limit.
func wallCorners(spans []span, limit int) ([]uint64, bool) {
	var corners []uint64
	var ends []int32
	for z := int32(0); len(spans) > 0; z++ {
		z = max(z, spans[0].z)
		ends = ends[:0]
		for _, s := range spans {
			if s.z > z {
				break
			}
			ends = append(ends, s.west, s.east)
		}
		// Between each pair of ends, one of the rows above and below is open and the other blocked.
		slices.Sort(ends)
		for i, x := 0, int32(0); i < len(ends); i += 2 {
			for x = max(x, ends[i]); x <= ends[i+1]; x++ {
				corners = append(corners, cornerKey(x, z))
			}
		}
		if len(corners) > limit {
			return nil, false
		}
		spans = spansFrom(spans, -1, z)
	}
	return corners, true
}

// addLevel keeps the triangles of full that lie in open space.
func (m *Map) addLevel(full *mesh, level geom.Level) {
	open := func(x, z int32) bool { return m.grid.Open(grid.Cell{X: x, Z: z, Level: level}) }
	firstSite, first := int32(len(m.sites)), int32(len(m.triangles))
	m.sites = slices.Grow(m.sites, len(full.sites))
	for _, s := range full.sites {
		nw, ne, sw, se := open(s.x-1, s.z-1), open(s.x, s.z-1), open(s.x-1, s.z), open(s.x, s.z)
		m.sites = append(m.sites, site{s.x, s.z, differ(nw, sw), differ(ne, se), differ(nw, ne), differ(sw, se)})
	}

	kept, count := make([]int32, len(full.from)/3), int32(0)
	for t := range kept {
		kept[t] = -1
		if a, b, c := full.corners(int32(t)); min(a.x, b.x, c.x, a.z, b.z, c.z) >= 0 && open((a.x+b.x+c.x)/3, (a.z+b.z+c.z)/3) {
			kept[t] = first + count
			count++
		}
	}
	m.triangles = slices.Grow(m.triangles, int(count))
	m.from, m.twin = slices.Grow(m.from, 3*int(count)), slices.Grow(m.twin, 3*int(count))
	spans := m.spans[uint8(level)]
	for t, index := range kept {
		if index < 0 {
			continue
		}
		m.triangles = append(m.triangles, triangle{level: level})
		for s := firstSide(int32(t)); s < firstSide(int32(t+1)); s++ {
			twin := wall
			if beyond := kept[full.twin[s].triangle()]; beyond >= 0 {
				twin = firstSide(beyond) + full.twin[s]%3
			} else if end, start := full.posts(s); end.z > start.z {
				spansFrom(spans, start.x, start.z)[0].wall = side(len(m.from))
			}
			m.from, m.twin = append(m.from, firstSite+full.from[s]), append(m.twin, twin)
		}
	}
}

func differ(a, b bool) uint8 {
	if a != b {
		return 1
	}
	return 0
}

// locate finds the triangle that holds p, which must be in an open cell, by
// walking east from the wall of its span.
func (m *Map) locate(p geom.Pos) int32 {
	cell := cellOf(p)
	for in := spansFrom(m.spans[uint8(p.Level)], cell.X, cell.Z)[0].wall; ; {
		out := in.next()
		if apex := m.sites[m.from[out.next()]]; apex.z > cell.Z {
			out = out.next()
		}
		end, start := m.posts(out)
		if m.twin[out] == wall || end.vec().Sub(start.vec()).Cross(p.Sub(start.vec())) >= 0 {
			return in.triangle()
		}
		in = m.twin[out]
	}
}
