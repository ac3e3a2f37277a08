package photo

import (
	"bytes"
	"encoding/binary"
	"image"
)

// orientation is EXIF's number, 1 to 8, for how a picture is stored.
func orientation(file []byte) int {
	const upright, orientationTag, entryBytes = 1, 0x0112, 12
	tiff := exif(file)
	if len(tiff) < 8 {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := after(tiff, int64(order.Uint32(tiff[4:])))
	if len(directory) < 2 {
		return upright
	}
	for i := range int64(order.Uint16(directory)) {
		if entry := after(directory, 2+i*entryBytes); len(entry) >= entryBytes && order.Uint16(entry) == orientationTag {
			return int(order.Uint16(entry[8:]))
		}
	}
	return upright
}

// exif is what follows the start of a file's EXIF data, or nil.
func exif(file []byte) []byte {
	if chunks, isPNG := bytes.CutPrefix(file, []byte("\x89PNG\r\n\x1a\n")); isPNG {
		for ; len(chunks) >= 8; chunks = after(chunks, 12+int64(binary.BigEndian.Uint32(chunks))) {
			if string(chunks[4:8]) == "eXIf" {
				return chunks[8:]
			}
		}
		return nil
	}
	for rest := after(file, 2); len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; rest = after(rest, 2+int64(binary.BigEndian.Uint16(rest[2:]))) {
		if tiff, ok := bytes.CutPrefix(rest[4:], []byte("Exif\x00\x00")); ok && rest[1] == app1 {
			return tiff
		}
	}
	return nil
}

func after(data []byte, count int64) []byte { return data[min(count, int64(len(data))):] }

// turn sets a picture upright. Orientations 5 to 8 store its rows as columns.
func turn(stored *image.RGBA, orientation int) *image.RGBA {
	if orientation < 2 || orientation > 8 {
		return stored
	}
	size, sideways := stored.Rect.Size(), orientation >= 5
	if sideways {
		size.X, size.Y = size.Y, size.X
	}
	mirror := (orientation - 1) % 4
	shown := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			from := image.Pt(x, y)
			if mirror == 1 || mirror == 2 {
				from.X = size.X - 1 - x
			}
			if mirror >= 2 {
				from.Y = size.Y - 1 - y
			}
			if sideways {
				from.X, from.Y = from.Y, from.X
			}
			shown.SetRGBA(x, y, stored.RGBAAt(from.X, from.Y))
		}
	}
	return shown
}
