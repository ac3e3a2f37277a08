package gpx

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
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
	return encodingOf(data).NewDecoder().Bytes(data)
}

func readLimited(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, largest+1))
	if len(data) > largest {
		return nil, errTooLarge
	}
	return data, err
}

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// encodingOf trusts the bytes over the declaration, which editors leave as it was.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case len(data) < 2:
		return unicode.UTF8
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case utf8.Valid(data) || bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	}
	if match := declaredEncoding.FindSubmatch(data); match != nil && !bytes.HasPrefix(bytes.ToLower(match[1]), []byte("utf")) {
		if declared, err := htmlindex.Get(string(match[1])); err == nil {
			return declared
		}
	}
	return charmap.Windows1252
}
