// Package crc ends stored data with a little-endian CRC-32, and checks it.
package crc

import (
	"encoding/binary"
	"hash/crc32"
)

// Size is the trailer's length in bytes.
const Size = crc32.Size

// Append adds data's trailer to it.
func Append(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Cut takes off the trailer, and reports whether it matches the rest.
func Cut(data []byte) (body []byte, whole bool) {
	end := len(data) - Size
	if end < 0 {
		return nil, false
	}
	return data[:end], crc32.ChecksumIEEE(data[:end]) == binary.LittleEndian.Uint32(data[end:])
}
