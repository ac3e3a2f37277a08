package search

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pedal/navigation/grid"
)

// flyover is a bridge from west to east, over a street with a kiosk in it.
func flyover() *grid.Grid {
	g := drawn(`
		.............
		...##...##...
		...##...##.#.
		...##.#.##...
		...##...#####
		.#.##........`)
	for x := int32(2); x <= 10; x++ {
		g.Set(grid.Cell{X: x, Z: 3, Level: 1}, true)
	}
	g.Link(grid.Cell{X: 2, Z: 3}, 1)
	g.Link(grid.Cell{X: 10, Z: 3}, 1)
	return g
}

func TestEverySearchTakesABridgeOnlyAtItsEnds(t *testing.T) {
	g := flyover()
	eachVariant(t, func(t *testing.T, options Options) {
		s := must(New(g, options))
		if over := must(s.Find(at(1, 3), at(11, 3))); over.Length > 10.5 {
			t.Errorf("the way across is %v", over.Cells)
		}
		if down := must(s.Find(at(5, 3).On(1), at(5, 3))); down.Length < 9 {
			t.Errorf("the way from the deck to the street below is %v", down.Cells)
		}
	})
}

// checkTable holds the paths between some pairs of open cells to legal moves
// and, if the table is sound, to the shortest lengths.
func checkTable(t *testing.T, g *grid.Grid, table *Table, sound bool) {
	s := must(New(g, Options{Table: table}))
	for _, from := range []grid.Cell{{}, {X: 12, Z: 5}, {X: 6, Z: 3, Level: 1}} {
		for to, shortest := range referenceLengths(g, from) {
			path, err := s.Find(g.Centre(from), g.Centre(to))
			if err == errTableDamaged && !sound {
				continue
			}
			if err == nil {
				err = checkPath(g, Hierarchy, path, from, to)
			}
			if err != nil || sound && math.Abs(path.Length-shortest) > 1e-6 {
				t.Fatalf("from %v to %v: length %g against %g, error %v", from, to, path.Length, shortest, err)
			}
		}
	}
}

func TestVersion1OfTheTableStillOpens(t *testing.T) {
	g, data := flyover(), must(os.ReadFile("testdata/flyover-v1.table"))
	checkTable(t, g, must(ReadTable(g, data)), true)
	if _, err := ReadTable(drawn("..."), data); err == nil || !strings.Contains(err.Error(), "another grid") {
		t.Errorf("another grid gave %v", err)
	}
	data[len(tableMagic)] = tableVersion + 1
	if _, err := ReadTable(g, data); err == nil || !strings.Contains(err.Error(), "update Pedal") {
		t.Errorf("a newer version gave %v", err)
	}
}

func TestPreparationRepeatsByteForByte(t *testing.T) {
	g := pillars(100)
	data := must(Prepare(g).MarshalBinary())
	if !bytes.Equal(data, must(Prepare(g).MarshalBinary())) || !bytes.Equal(data, must(must(ReadTable(g, data)).MarshalBinary())) {
		t.Error("the same grid gave another table")
	}
}

func TestNoDamagedTableLeadsThroughAWall(t *testing.T) {
	g := flyover()
	data := must(Prepare(g).MarshalBinary())
	for i := range data {
		damaged := slices.Clone(data)
		damaged[i]++
		for _, data := range [][]byte{data[:i], damaged} {
			if _, err := ReadTable(g, data); err == nil {
				t.Fatalf("damage at byte %d was accepted", i)
			}
		}
		body := damaged[:len(data)-crc32.Size]
		if table, err := ReadTable(g, binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))); err == nil {
			checkTable(t, g, table, false)
		}
	}
}
