package grid

import (
	"cmp"
	"fmt"
	"math"

	"pedal/navigation/geom"
)

const (
	// DefaultCellSize is in metres.
	DefaultCellSize = 0.5
	// maxCells limits width × height: 1,070 km² at the default cell size.
	maxCells = 1 << 32
	// MaxSide limits width and height: 524 km at the default cell size.
	MaxSide = 1 << 20

	// TileSize is the side of a tile in cells, and the bits in a row's word.
	TileSize = 1 << tileShift

	tileShift = 6
	tileMask  = TileSize - 1
)

// Cell names one square of a grid.
type Cell struct {
	X, Z  int32
	Level geom.Level
}

// Options give a grid its shape.
type Options struct {
	Origin        geom.Vec // the north-west corner of cell 0,0
	Width, Height int      // cells, above 0
	CellSize      float64  // metres; 0 means DefaultCellSize
}

// Grid starts with every cell blocked. It may be read from many goroutines
// once it is no longer written.
type Grid struct {
	shape   Options
	across  int          // tiles in a row
	tiles   []tile       // tiles[0] is all blocked, and shared
	corners []Cell       // the north-west cell of each of tiles
	linked  []*tile      // the cells of each of tiles that have links; nil for none
	levels  [256][]int32 // by uint8(level): an index into tiles for each tile
	links   map[Cell][]geom.Level
}

// New makes a blocked grid.
func New(shape Options) (*Grid, error) {
	shape.CellSize = cmp.Or(shape.CellSize, DefaultCellSize)
	if shape.Width <= 0 || shape.Height <= 0 || !(shape.CellSize > 0) || math.IsInf(shape.CellSize, 0) || !shape.Origin.Finite() {
		return nil, fmt.Errorf("a grid of %d × %d cells of %g m has no area: give sizes above 0", shape.Width, shape.Height, shape.CellSize)
	}
	if shape.Width > MaxSide || shape.Height > MaxSide || shape.Width*shape.Height > maxCells {
		return nil, fmt.Errorf("a grid of %d × %d cells is past the limit of %d cells, or %d on a side: use a smaller area or larger cells", shape.Width, shape.Height, maxCells, MaxSide)
	}
	return &Grid{
		shape: shape, across: (shape.Width + tileMask) >> tileShift,
		tiles: make([]tile, 1), corners: make([]Cell, 1), linked: make([]*tile, 1), links: map[Cell][]geom.Level{},
	}, nil
}

// Shape is the grid's origin and size.
func (g *Grid) Shape() Options { return g.shape }

// inCells measures p from the origin, in cells.
func (g *Grid) inCells(p geom.Vec) geom.Vec { return p.Sub(g.shape.Origin).Scale(1 / g.shape.CellSize) }

// CellAt is the cell that holds p. It may lie outside the grid.
func (g *Grid) CellAt(p geom.Pos) Cell {
	at := g.inCells(p.Vec)
	if !at.Finite() {
		return Cell{-1, -1, p.Level}
	}
	return Cell{int32(math.Floor(geom.Clamp(at.X, -1, float64(g.shape.Width)))), int32(math.Floor(geom.Clamp(at.Z, -1, float64(g.shape.Height)))), p.Level}
}

// Centre is the middle of c.
func (g *Grid) Centre(c Cell) geom.Pos {
	return g.shape.Origin.Add(geom.V(float64(c.X)+0.5, float64(c.Z)+0.5).Scale(g.shape.CellSize)).On(c.Level)
}

// Inside reports whether c lies within the grid's bounds.
func (g *Grid) Inside(c Cell) bool {
	return uint(c.X) < uint(g.shape.Width) && uint(c.Z) < uint(g.shape.Height)
}

// Open reports whether a body may stand in c. Outside the grid it may not.
func (g *Grid) Open(c Cell) bool {
	return g.tiles[g.TileAt(c)].has(c)
}

// OpenAt reports whether a body may stand at p.
func (g *Grid) OpenAt(p geom.Pos) bool { return g.Open(g.CellAt(p)) }

// Set opens or blocks c. Cells outside the grid are ignored.
func (g *Grid) Set(c Cell, open bool) {
	if g.Inside(c) {
		g.setBits(c, 1<<(c.X&tileMask), open)
	}
}
