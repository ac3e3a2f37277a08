package avoid

import (
	"errors"
	"math"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

const (
	maxFaces      = 8
	wallBinSize   = 4.0    // metres
	maxWallLength = 10_000 // metres
	// maxWallCells bounds the cells on each side of a body that are read as walls.
	maxWallCells = 32
)

// ErrWall refuses a wall that cannot be placed.
var ErrWall = errors.New("a wall's end is not a number or is too far away: give walls of up to 10 km, within 1,000 km of the origin")

// WallID names a wall segment.
type WallID int32

type wall struct {
	geom.Segment
	level geom.Level
	open  bool
}

// piece is a convex bit of wall near a body: a segment, or the square that has it as a diagonal.
type piece struct {
	geom.Segment
	square  bool
	nearest geom.Vec
	distSq  float64
}

type walls struct {
	grid     *grid.Grid
	segments []wall
	bins     map[grid.Cell][]WallID
	pieces   []piece // scratch
}

func newWalls(g *grid.Grid) walls {
	return walls{grid: g, bins: map[grid.Cell][]WallID{}, pieces: make([]piece, 0, 1024)}
}

func wallBins(box geom.Box) (west, north, east, south int32) {
	bin := func(v float64) int32 { return int32(math.Floor(v / wallBinSize)) }
	return bin(box.Min.X), bin(box.Min.Z), bin(box.Max.X), bin(box.Max.Z)
}

// AddWall adds a thin wall that stops bodies on both of its sides. It allocates.
func (c *Crowd) AddWall(s geom.Segment, level geom.Level) (WallID, error) {
	if !(s.A.Len() <= maxCoordinate && s.A.Dist(s.B) <= maxWallLength) {
		return -1, ErrWall
	}
	w := &c.walls
	id := WallID(len(w.segments))
	w.segments = append(w.segments, wall{Segment: s, level: level})
	west, north, east, south := wallBins(geom.BoxOf(s.A, s.B))
	for z := north; z <= south; z++ {
		for x := west; x <= east; x++ {
			if centre := geom.V(float64(x)+0.5, float64(z)+0.5).Scale(wallBinSize); s.Dist(centre) < wallBinSize {
				bin := grid.Cell{X: x, Z: z, Level: level}
				w.bins[bin] = append(w.bins[bin], id)
			}
		}
	}
	return id, nil
}

// OpenWall lets bodies through a wall, as through a door, or stops them again.
func (c *Crowd) OpenWall(id WallID, open bool) { c.walls.segments[id].open = open }

// facing appends half-planes that fence p off from every wall within reach,
// nearest first. Each hides all that lies behind it, so a straight wall of
// many cells costs one.
func (w *walls) facing(faces []halfPlane, p geom.Pos, reach float64) []halfPlane {
	w.pieces = w.pieces[:0]
	if w.grid != nil {
		w.gatherCells(p, reach)
	}
	if len(w.segments) > 0 {
		w.gatherSegments(p, reach)
	}
	for pieces := w.pieces; len(pieces) > 0 && len(faces) < maxFaces; {
		first := &pieces[0]
		for i := range pieces {
			if pieces[i].distSq < first.distSq {
				first = &pieces[i]
			}
		}
		normal := p.Sub(first.nearest).Unit()
		face := halfPlane{normal, normal.Dot(first.nearest)}
		faces = append(faces, face)
		showing := pieces[:0]
		for _, piece := range pieces {
			if piece.furthestAlong(normal) > face.least+1e-6 {
				showing = append(showing, piece)
			}
		}
		pieces = showing
	}
	return faces
}

func (p *piece) furthestAlong(d geom.Vec) float64 {
	if p.square {
		return max(d.X*p.A.X, d.X*p.B.X) + max(d.Z*p.A.Z, d.Z*p.B.Z)
	}
	return max(d.Dot(p.A), d.Dot(p.B))
}

func (w *walls) keep(s geom.Segment, square bool, nearest, p geom.Vec, reach float64) {
	if distSq := nearest.Sub(p).LenSq(); distSq > 0 && distSq < reach*reach {
		w.pieces = append(w.pieces, piece{s, square, nearest, distSq})
	}
}

// gatherCells takes each run of blocked cells in a row as one box.
func (w *walls) gatherCells(p geom.Pos, reach float64) {
	shape := w.grid.Shape()
	reach = min(reach, maxWallCells*shape.CellSize)
	first := w.grid.CellAt(p.Sub(geom.V(reach, reach)).On(p.Level))
	last := w.grid.CellAt(p.Add(geom.V(reach, reach)).On(p.Level))
	corner := func(x, z int32) geom.Vec {
		return shape.Origin.Add(geom.V(float64(x), float64(z)).Scale(shape.CellSize))
	}
	for cell := first; cell.Z <= last.Z; cell.Z++ {
		for cell.X = first.X; cell.X <= last.X; cell.X++ {
			west := cell.X
			for cell.X <= last.X && !w.grid.Open(cell) {
				cell.X++
			}
			if cell.X > west {
				low, high := corner(west, cell.Z), corner(cell.X, cell.Z+1)
				nearest := geom.V(geom.Clamp(p.X, low.X, high.X), geom.Clamp(p.Z, low.Z, high.Z))
				w.keep(geom.Segment{A: low, B: high}, true, nearest, p.Vec, reach)
			}
		}
	}
}

func (w *walls) gatherSegments(p geom.Pos, reach float64) {
	west, north, east, south := wallBins(geom.BoxOf(p.Vec).Grow(reach))
	for z := north; z <= south; z++ {
		for x := west; x <= east; x++ {
			for _, id := range w.bins[grid.Cell{X: x, Z: z, Level: p.Level}] {
				if s := &w.segments[id]; !s.open {
					nearest, _ := s.Nearest(p.Vec)
					w.keep(s.Segment, false, nearest, p.Vec, reach)
				}
			}
		}
	}
}
