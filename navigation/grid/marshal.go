package grid

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"pedal/internal/crc"
	"pedal/navigation/geom"
)

// The stored form is the magic, the version, then varints, then a CRC-32:
//
//	origin x, origin z, cell size (as float bits), width, height
//	tiles, and for each: level, column, row, flips, and the gap before each flip
//	links, and for each: x, z (from the last link), level, other level
//
// A flip is a cell that differs from the one north of it in its tile, and
// whose western neighbour does not, or the reverse. Streets have few.
const (
	magic   = "PGRD"
	version = 1

	// maxIndexBytes refuses a small file that would claim gigabytes. It allows
	// 64 levels on a grid of maxCells.
	maxIndexBytes = 256 << 20
)

var errDamaged = errors.New("the stored grid is damaged: import the map again")

// MarshalBinary gives the same bytes for the same cells and links, in whatever
// order they were painted.
func (g *Grid) MarshalBinary() ([]byte, error) {
	data := append([]byte(magic), version)
	put := func(values ...int64) {
		for _, v := range values {
			data = binary.AppendVarint(data, v)
		}
	}
	for _, v := range [...]float64{g.shape.Origin.X, g.shape.Origin.Z, g.shape.CellSize} {
		put(int64(math.Float64bits(v)))
	}
	var used []int
	for number := range g.Tiles() {
		if g.tiles[number] != (tile{}) {
			used = append(used, number)
		}
	}
	put(int64(g.shape.Width), int64(g.shape.Height), int64(len(used)))
	var gaps []int64
	for _, number := range used {
		corner := g.corners[number]
		gaps = g.tiles[number].appendGaps(gaps[:0])
		put(int64(corner.Level), int64(corner.X>>tileShift), int64(corner.Z>>tileShift), int64(len(gaps)))
		put(gaps...)
	}
	var links []int64
	var last Cell
	for c, other := range g.AllLinks() {
		links = append(links, int64(c.X-last.X), int64(c.Z-last.Z), int64(c.Level), int64(other))
		last = c
	}
	put(int64(len(links) / 4))
	put(links...)
	return crc.Append(data), nil
}

// gapBias makes use of a signed varint's negative half.
const gapBias = 64

func (t *tile) appendGaps(gaps []int64) []int64 {
	above, last := uint64(0), 0
	for z, row := range t {
		changed := row ^ above
		for flips := changed ^ changed<<1; flips != 0; flips &= flips - 1 {
			at := z<<tileShift + bits.TrailingZeros64(flips)
			gaps, last = append(gaps, int64(at-last-gapBias)), at
		}
		above = row
	}
	return gaps
}

// UnmarshalBinary replaces g with a stored grid. On an error g is unchanged.
func (g *Grid) UnmarshalBinary(data []byte) error {
	const head = len(magic) + 1
	if len(data) < head+crc.Size || string(data[:len(magic)]) != magic {
		return errDamaged
	}
	if stored := data[len(magic)]; stored > version {
		return fmt.Errorf("the stored grid has version %d and this Pedal reads up to %d: update Pedal, or import the map again", stored, version)
	}
	body, whole := crc.Cut(data)
	if !whole {
		return errDamaged
	}
	in := reader{rest: body[head:]}
	read, err := New(Options{
		Origin: geom.V(in.float(), in.float()), CellSize: in.float(),
		Width: int(in.within(1, MaxSide)), Height: int(in.within(1, MaxSide)),
	})
	if err != nil {
		return errDamaged
	}
	in.maxLevels = maxIndexBytes / (4 * read.across * (read.shape.Height>>tileShift + 1))
	in.tiles(read)
	in.links(read)
	if in.failed || len(in.rest) > 0 {
		return errDamaged
	}
	*g = *read
	return nil
}

// reader takes varints. Once one is bad it has failed, and gives lowest values.
type reader struct {
	rest      []byte
	failed    bool
	maxLevels int
	levels    int
	seen      [256]bool
}

func (in *reader) within(low, high int64) int64 {
	v, size := binary.Varint(in.rest)
	if in.failed || size <= 0 || v < low || v > high {
		in.failed = true
		return low
	}
	in.rest = in.rest[size:]
	return v
}

func (in *reader) float() float64 {
	return math.Float64frombits(uint64(in.within(math.MinInt64, math.MaxInt64)))
}

func (in *reader) level() geom.Level {
	level := geom.Level(in.within(math.MinInt8, math.MaxInt8))
	if !in.seen[uint8(level)] {
		in.seen[uint8(level)] = true
		in.levels++
		in.failed = in.failed || in.levels > in.maxLevels
	}
	return level
}

func (in *reader) tiles(g *Grid) {
	const leastBytes = 5
	width, height := int64(g.shape.Width), int64(g.shape.Height)
	count := in.within(0, int64(len(in.rest)/leastBytes))
	g.tiles = append(make([]tile, 0, count+1), tile{})
	for ; count > 0; count-- {
		level, x, z := in.level(), in.within(0, (width-1)>>tileShift)<<tileShift, in.within(0, (height-1)>>tileShift)<<tileShift
		corner := Cell{int32(x), int32(z), level}
		if in.failed = in.failed || g.TileAt(corner) != 0; in.failed {
			return
		}
		number := g.makeTile(corner)
		t := &g.tiles[number]
		const lastCell = TileSize*TileSize - 1
		for at, flips := int64(0), in.within(1, lastCell+1); flips > 0; flips-- {
			at += in.within(-gapBias, lastCell-at-gapBias) + gapBias
			t[at>>tileShift] ^= ^uint64(0) << (at & tileMask)
		}
		for row := range t {
			if row > 0 {
				t[row] ^= t[row-1]
			}
			if t[row]>>(width-x) != 0 || t[row] != 0 && z+int64(row) >= height {
				in.failed = true
			}
		}
	}
}

func (in *reader) links(g *Grid) {
	var c Cell
	for count := in.within(0, int64(len(in.rest))); count > 0; count-- {
		c = Cell{c.X + int32(in.within(-MaxSide, MaxSide)), c.Z + int32(in.within(-MaxSide, MaxSide)), in.level()}
		other := in.level()
		if in.failed = in.failed || !g.Inside(c) || other <= c.Level; in.failed {
			return
		}
		g.Link(c, other)
	}
}
