package town

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"sync"

	"pedal/internal/crc"
	"pedal/navigation/grid"
	"pedal/navigation/search"
)

const (
	// Magic begins every .town file.
	Magic = "\x89PEDALTOWN\r\n"
	// Version is the newest .town format that this program reads, and the one it writes.
	Version = 2

	maxSection = 1 << 30 // bytes
)

// After Magic and Version, a file has these sections in order, each as its
// length, its bytes and their CRC-32.
const (
	notesSection = iota
	contentSection
	gridSection
	tableSection  // may be empty
	limitsSection // not in format 1; empty when the tags imply them all
	sections
)

func sectionsOf(version uint32) int {
	if version == 1 {
		return limitsSection
	}
	return sections
}

var (
	errNotTown = errors.New("the file is not a .town file: make one with 'pedal town import'")
	errDamaged = errors.New("the .town file is damaged or cut off: import its map again")
)

// derived is what is worked out from a town when it is first needed.
type derived struct {
	digestOnce, tableOnce sync.Once
	digest                string
	table                 *search.Table
	stored                []byte // the table as a file held it
	prepared              bool

	tying sync.Mutex // an index serves one goroutine
	ties  *ties
}

// New is an empty town, for an importer to fill.
func New() *Town { return &Town{derived: new(derived)} }

// Copy is a town that shares all that t holds, to be changed before it is used.
func (t *Town) Copy() *Town {
	c := *t
	c.derived = new(derived)
	return &c
}

// cache is where t keeps what it has worked out. A Town made as a literal keeps nothing.
func (t *Town) cache() *derived {
	if t.derived == nil {
		return new(derived)
	}
	return t.derived
}

// SearchTable is the prepared table of the grid's default search. The first
// call loads it from the .town file, or failing that prepares it, which may
// take seconds.
func (t *Town) SearchTable() *search.Table {
	d := t.cache()
	d.tableOnce.Do(func() {
		if d.prepared {
			// A table in a form that the search no longer reads is simply made again.
			d.table, _ = search.ReadTable(t.Grid, d.stored)
			d.stored = nil
		}
		if d.table == nil {
			d.table = search.Prepare(t.Grid)
		}
	})
	return d.table
}

// Prepared reports whether the town came from a file that holds its SearchTable.
func (t *Town) Prepared() bool { return t.cache().prepared }

// Digest names this version of the town's content, whether it came from a map
// or from a .town file. Name, Blank, Directory and Warnings are no part of it.
func (t *Town) Digest() string {
	d := t.cache()
	d.digestOnce.Do(func() {
		cells, _ := t.Grid.MarshalBinary() // never fails
		d.digest = digestOf(t.encode((*codec).content), cells, t.encodeLimits())
	})
	return d.digest
}

func digestOf(content, cells, limits []byte) string {
	hash := sha256.New()
	hash.Write(content)
	hash.Write(cells)
	hash.Write(limits)
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

func (t *Town) encode(describe func(*codec, *Town)) []byte {
	c := codec{numbers: map[string]int{}}
	describe(&c, t)
	return c.data
}

// WriteOptions choose what a .town file holds.
type WriteOptions struct {
	SearchTable bool // makes the file larger, and its first route quicker
}

// Write writes t as a .town file. The same town always gives the same bytes.
// One that was read from format 1 stays in it, since it still lacks what format 2 adds.
func (t *Town) Write(w io.Writer, o WriteOptions) (err error) {
	parts := [sections][]byte{notesSection: t.encode((*codec).notes), contentSection: t.encode((*codec).content), limitsSection: t.encodeLimits()}
	if parts[gridSection], err = t.Grid.MarshalBinary(); err == nil && o.SearchTable {
		parts[tableSection], err = t.SearchTable().MarshalBinary()
	}
	write := func(data []byte) {
		if err == nil {
			_, err = w.Write(data)
		}
	}
	number := func(n uint32) { write(binary.LittleEndian.AppendUint32(nil, n)) }
	write([]byte(Magic))
	version := uint32(Version)
	if t.format1 {
		version = 1
	}
	number(version)
	for _, part := range parts[:sectionsOf(version)] {
		if len(part) > maxSection {
			return errors.New("the town is too large to store: import a smaller area")
		}
		number(uint32(len(part)))
		write(crc.Append(part))
	}
	return err
}

// Read reads a .town file.
func Read(r io.Reader) (*Town, error) {
	var head struct {
		Magic   [len(Magic)]byte
		Version uint32
	}
	switch err := binary.Read(r, binary.LittleEndian, &head); {
	case err != nil:
		return nil, cutOff(err)
	case string(head.Magic[:]) != Magic:
		return nil, errNotTown
	case head.Version > Version:
		return nil, fmt.Errorf("the .town file is of version %d, and this Pedal reads up to %d: update Pedal, or import the map again", head.Version, Version)
	case head.Version == 0:
		return nil, errDamaged
	}
	var parts [sections][]byte
	for i := range sectionsOf(head.Version) {
		var err error
		if parts[i], err = readSection(r); err != nil {
			return nil, cutOff(err)
		}
	}

	t := New()
	t.Grid = new(grid.Grid)
	notes, content := codec{data: parts[notesSection], reading: true}, codec{data: parts[contentSection], reading: true}
	notes.notes(t)
	content.content(t)
	if notes.damaged || content.damaged || len(content.data) > 0 || t.Grid.UnmarshalBinary(parts[gridSection]) != nil {
		return nil, errDamaged
	}
	t.format1 = head.Version == 1
	if !t.readLimits(parts[limitsSection]) {
		return nil, errDamaged
	}
	t.IndexHeights()
	d := t.derived
	d.stored, d.prepared = parts[tableSection], len(parts[tableSection]) > 0
	d.digestOnce.Do(func() { d.digest = digestOf(parts[contentSection], parts[gridSection], parts[limitsSection]) })
	return t, nil
}

func readSection(r io.Reader) ([]byte, error) {
	const firstRoom = 32 << 20 // so that a damaged length claims little memory
	var length uint32
	if err := binary.Read(r, binary.LittleEndian, &length); err != nil {
		return nil, err
	}
	if length > maxSection {
		return nil, errDamaged
	}
	data := bytes.NewBuffer(make([]byte, 0, min(length, firstRoom)+crc.Size+bytes.MinRead))
	if _, err := io.CopyN(data, r, int64(length)+crc.Size); err != nil {
		return nil, err
	}
	body, whole := crc.Cut(data.Bytes())
	if !whole {
		return nil, errDamaged
	}
	return body, nil
}

func cutOff(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errDamaged
	}
	return err
}
