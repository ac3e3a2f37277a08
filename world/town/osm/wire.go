package osm

import (
	"encoding/binary"
	"errors"
)

var errWire = errors.New("a PBF block does not decode")

// message walks the fields of a Protocol Buffers message. A fault ends the
// walk and is left in *err, which every message of a block shares.
type message struct {
	rest []byte
	err  *error

	field  uint64
	number uint64 // the field's value if it is a varint
	bytes  []byte // and if it has a length
}

func (m *message) next() bool {
	if !m.more() {
		return false
	}
	key := m.varint()
	m.field, m.number, m.bytes = key>>3, 0, nil
	switch key & 7 {
	case 0:
		m.number = m.varint()
	case 1:
		m.take(8)
	case 2:
		m.bytes = m.take(m.varint())
	case 5:
		m.take(4)
	default:
		*m.err = errWire
	}
	return *m.err == nil
}

func (m *message) more() bool { return len(m.rest) > 0 && *m.err == nil }

// inner is the current field as a message, or as a packed list of varints.
func (m *message) inner() message { return message{rest: m.bytes, err: m.err} }

func (m *message) varint() uint64 {
	value, size := binary.Uvarint(m.rest)
	if size <= 0 {
		*m.err = errWire
		return 0
	}
	m.rest = m.rest[size:]
	return value
}

func (m *message) take(size uint64) []byte {
	if size > uint64(len(m.rest)) {
		*m.err = errWire
		return nil
	}
	taken := m.rest[:size]
	m.rest = m.rest[size:]
	return taken
}

func zigzag(n uint64) int64 { return int64(n>>1) ^ -int64(n&1) }
