package grid

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"
)

func sameGrid(a, b *Grid) bool {
	return a.Shape() == b.Shape() && a.OpenCells() == b.OpenCells() && !slices.ContainsFunc(cellsOf(a, -1, 0, 1), func(c Cell) bool {
		return a.Open(c) != b.Open(c) || !slices.Equal(a.Links(c), b.Links(c))
	})
}

func TestAStoredGridReadsBackTheSame(t *testing.T) {
	for seed := range uint64(18) {
		g, _ := speckled(t, seed)
		data, _ := g.MarshalBinary()
		var read Grid
		if err := read.UnmarshalBinary(data); err != nil || !sameGrid(g, &read) {
			t.Fatalf("seed %d: the grid changed, error %v", seed, err)
		}
		if again, _ := read.MarshalBinary(); !bytes.Equal(data, again) {
			t.Fatalf("seed %d: the bytes depend on the order of painting", seed)
		}
	}
}

func TestVersion1StillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/bridge-v1.grid")
	if err != nil {
		t.Fatal(err)
	}
	var read Grid
	if err := read.UnmarshalBinary(data); err != nil || !sameGrid(bridge(t), &read) {
		t.Errorf("the grid changed, error %v", err)
	}
	data[len(magic)] = version + 1
	if err := read.UnmarshalBinary(data); err == nil || !strings.Contains(err.Error(), "update Pedal") {
		t.Errorf("a newer version gave %v", err)
	}
}

func TestDamageIsRefusedAndChangesNothing(t *testing.T) {
	g := bridge(t)
	data, _ := g.MarshalBinary()
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 0x15
		if g.UnmarshalBinary(data[:i]) == nil || g.UnmarshalBinary(flipped) == nil {
			t.Fatalf("damage at byte %d was accepted", i)
		}
		// Under a checksum that fits, it must be refused or be a sound grid.
		body := flipped[:len(data)-crc32.Size]
		var read Grid
		if read.UnmarshalBinary(binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))) == nil {
			read.FindRegions()
		}
	}
	if !sameGrid(g, bridge(t)) {
		t.Error("a refusal changed the grid")
	}
}
