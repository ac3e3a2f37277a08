package osm

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
)

// The field numbers here are those of fileformat.proto and osmformat.proto.

const maxBlobHeaderBytes = 64 << 10

// isPBF knows a file by its header block, or by the length and the type field of any other first block.
func isPBF(head []byte) bool {
	return bytes.Contains(head, []byte("\x09OSMHeader")) || len(head) > 4 && head[0] == 0 && head[1] == 0 && head[4] == 1<<3|2
}

func (s *sink) decodePBF() error {
	var packed, unpacked bytes.Buffer
	for {
		var length uint32
		if err := binary.Read(&s.meter, binary.BigEndian, &length); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		kind, size, err := s.readBlobHeader(length, &packed)
		if err == nil {
			err = s.readExactly(size, maxItemBytes, &packed)
		}
		if err == nil && kind != "OSMHeader" && kind != "OSMData" {
			s.itemStart = s.total
			continue // The format has readers skip the blocks that they do not know.
		}
		if err == nil {
			err = unpackBlob(packed.Bytes(), &unpacked)
		}
		if err == nil {
			err = s.count(max(unpacked.Len()-packed.Len(), 0))
		}
		switch content := (message{rest: unpacked.Bytes(), err: &err}); kind {
		case "OSMHeader":
			s.decodeHeader(content)
		case "OSMData":
			s.decodeBlock(content)
		}
		if err == nil {
			err = s.itemDone()
		}
		if err != nil {
			return err
		}
	}
}

func (s *sink) readExactly(size, limit uint64, into *bytes.Buffer) error {
	if size > limit {
		return errWire
	}
	into.Reset()
	_, err := io.CopyN(into, &s.meter, int64(size))
	return err
}

func (s *sink) readBlobHeader(length uint32, buffer *bytes.Buffer) (kind string, size uint64, err error) {
	err = s.readExactly(uint64(length), maxBlobHeaderBytes, buffer)
	for m := (message{rest: buffer.Bytes(), err: &err}); m.next(); {
		switch m.field {
		case 1:
			kind = string(m.bytes)
		case 3:
			size = m.number
		}
	}
	if err == nil && garbled(kind) {
		err = errWire
	}
	return kind, size, err
}

// garbled reports whether a block's type is missing, or one byte off OSMData.
// No checksum covers it, and skipping such a block would lose part of the map.
func garbled(kind string) bool {
	const data = "OSMData"
	same := 0
	for i := range min(len(kind), len(data)) {
		if kind[i] == data[i] {
			same++
		}
	}
	return kind == "" || len(kind) == len(data) && same == len(data)-1
}

func unpackBlob(blob []byte, into *bytes.Buffer) (err error) {
	into.Reset()
	for m := (message{rest: blob, err: &err}); m.next(); {
		switch m.field {
		case 1:
			into.Write(m.bytes)
		case 3:
			var in io.Reader
			if in, err = zlib.NewReader(bytes.NewReader(m.bytes)); err == nil {
				_, err = into.ReadFrom(io.LimitReader(in, maxItemBytes+1))
			}
		case 4, 5, 6, 7:
			return problem("the PBF file is packed with something other than zlib: save it again with 'osmium cat'")
		}
		if into.Len() > maxItemBytes {
			return errWire
		}
	}
	if err == nil && into.Len() == 0 {
		err = errWire
	}
	return err
}

func (s *sink) decodeHeader(m message) {
	for m.next() {
		switch feature := string(m.bytes); {
		case m.field == 1:
			var side [5]float64 // left, right, top, bottom, from 1
			for box := m.inner(); box.next(); {
				side[box.field%5] = float64(zigzag(box.number)) / 1e9
			}
			s.sendBounds(Bounds{South: side[4], West: side[1], North: side[3], East: side[2]})
		case m.field == 4 && feature != "OsmSchema-V0.6" && feature != "DenseNodes" && feature != "LocationsOnWays":
			*m.err = problem(fmt.Sprintf("the PBF file needs %.40q, which Pedal lacks: download an ordinary extract", feature))
		}
	}
}

// block holds what the objects of one PBF block share.
type block struct {
	*sink
	err         *error
	strings     []string
	granularity int64 // nanodegrees
	lat, lon    int64 // offsets, in nanodegrees
	tags        Tags
	refs        []int64
	line        []point
}

func (s *sink) decodeBlock(m message) {
	b := block{sink: s, err: m.err, granularity: 100}
	var groups []message
	for m.next() {
		switch m.field {
		case 1:
			for table := m.inner(); table.next(); {
				b.strings = append(b.strings, string(table.bytes))
			}
		case 2:
			groups = append(groups, m.inner())
		case 17:
			b.granularity = int64(m.number)
		case 19:
			b.lat = int64(m.number)
		case 20:
			b.lon = int64(m.number)
		}
	}
	for _, group := range groups {
		for group.next() {
			switch {
			case group.field == 1 && s.node != nil:
				b.decodeNode(group.inner())
			case group.field == 2 && s.node != nil:
				b.decodeDenseNodes(group.inner())
			case group.field == 3 && (s.way != nil || s.node != nil):
				b.decodeWay(group.inner())
			case group.field == 4 && s.relation != nil:
				b.decodeRelation(group.inner())
			}
		}
	}
}

// fields gathers a message's fields 1 to 10 by number.
func fields(m message) (numbers [11]uint64, lists [11]message) {
	for i := range lists {
		lists[i].err = m.err
	}
	for m.next() {
		if m.field < uint64(len(lists)) {
			numbers[m.field], lists[m.field] = m.number, m.inner()
		}
	}
	return numbers, lists
}

func (b *block) text(index uint64) string {
	if index >= uint64(len(b.strings)) {
		*b.err = errWire
		return ""
	}
	return b.strings[index]
}

func (b *block) limit(parts int) {
	if parts > maxParts {
		*b.err = errTooManyParts
	}
}

func (b *block) pairs(keys, values message) Tags {
	for b.tags = b.tags[:0]; keys.more(); b.limit(len(b.tags)) {
		b.tags = append(b.tags, Tag{b.text(keys.varint()), b.text(values.varint())})
	}
	return b.tags
}

func (b *block) point(lat, lon int64) point {
	return point{float64(b.lat+b.granularity*lat) / 1e9, float64(b.lon+b.granularity*lon) / 1e9}
}

func (b *block) sendNodeAt(id, lat, lon int64, tags Tags) {
	at := b.point(lat, lon)
	b.sendNode(Node{id, at.Lat, at.Lon, tags})
}

func (b *block) decodeNode(m message) {
	numbers, lists := fields(m)
	b.sendNodeAt(zigzag(numbers[1]), zigzag(numbers[8]), zigzag(numbers[9]), b.pairs(lists[2], lists[3]))
}

func (b *block) decodeDenseNodes(m message) {
	_, lists := fields(m)
	ids, lats, lons, words := lists[1], lists[8], lists[9], lists[10]
	var id, lat, lon int64
	for ids.more() {
		id, lat, lon = id+zigzag(ids.varint()), lat+zigzag(lats.varint()), lon+zigzag(lons.varint())
		for b.tags = b.tags[:0]; words.more(); b.limit(len(b.tags)) {
			key := words.varint()
			if key == 0 {
				break
			}
			b.tags = append(b.tags, Tag{b.text(key), b.text(words.varint())})
		}
		b.sendNodeAt(id, lat, lon, b.tags)
	}
}

func (b *block) decodeWay(m message) {
	numbers, lists := fields(m)
	lats, lons := lists[9], lists[10] // only a file with LocationsOnWays has these
	if b.way == nil && !lats.more() {
		return
	}
	b.refs, b.line = b.refs[:0], b.line[:0]
	for lat, lon := int64(0), int64(0); lats.more(); b.limit(len(b.line)) {
		lat, lon = lat+zigzag(lats.varint()), lon+zigzag(lons.varint())
		b.line = append(b.line, b.point(lat, lon))
	}
	for refs, ref := lists[8], int64(0); refs.more(); b.limit(len(b.refs)) {
		ref += zigzag(refs.varint())
		b.refs = append(b.refs, ref)
	}
	b.sendLine(Way{int64(numbers[1]), b.refs, b.pairs(lists[2], lists[3])}, b.line)
}

func (b *block) decodeRelation(m message) {
	kinds := [...]string{"node", "way", "relation", "unknown"}
	numbers, lists := fields(m)
	relation := Relation{ID: int64(numbers[1]), Tags: b.pairs(lists[2], lists[3])}
	roles, refs, types := lists[8], lists[9], lists[10]
	for ref := int64(0); refs.more(); b.limit(relation.parts()) {
		ref += zigzag(refs.varint())
		relation.add(member{kind: kinds[min(types.varint(), 3)], id: ref, role: b.text(roles.varint())})
	}
	b.sendRelation(relation)
}
