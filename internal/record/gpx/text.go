package gpx

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"

	"pedal/internal/charset"
)

// largest is the most bytes that a file may hold: over a day at a point a second.
const largest = 64 << 20

var errTooLarge = fmt.Errorf("it is larger than %d MB: save the one walk as a file of its own", largest>>20)

// readText returns a file as UTF-8, whatever it was saved as.
func readText(r io.Reader) ([]byte, error) {
	data, err := readLimited(r)
	if err == nil && bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		var zip io.Reader
		if zip, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = readLimited(zip)
		}
		if err != nil && !errors.Is(err, errTooLarge) {
			err = errors.New("it is a damaged gzip file: copy it from the phone or watch again")
		}
	}
	if err != nil {
		return nil, err
	}
	return unicode.UTF8.NewDecoder().Bytes(charset.Decode(data)) // XML would refuse a stray byte
}

func readLimited(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, largest+1))
	if len(data) > largest {
		return nil, errTooLarge
	}
	return data, err
}
