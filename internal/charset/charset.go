// Package charset turns text that people saved into UTF-8.
//
// The library decodes; the choice of decoder is made here, and nowhere else.
// No library's detector will do: each misreads UTF-8 with few or late accents,
// Windows-1252 that calls itself UTF-8, or UTF-16 with no byte-order mark.
package charset

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

var xmlDeclaration = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// Decode converts a whole file, and drops its byte-order mark. It trusts the
// bytes over an XML declaration, which editors leave as it was.
func Decode(file []byte) []byte {
	from := utf16(file)
	if from == nil {
		if text, marked := bytes.CutPrefix(file, []byte("\ufeff")); marked || utf8.Valid(file) {
			return text
		}
		from = charmap.Windows1252
		if match := xmlDeclaration.FindSubmatch(file); match != nil {
			from = codePage(string(match[1]))
		}
	}
	text, _ := from.NewDecoder().Bytes(file) // what cannot be decoded becomes U+FFFD
	return text
}

// utf16 is the UTF-16 in which a text begins, or nil.
func utf16(head []byte) encoding.Encoding {
	switch {
	case len(head) < 2:
	case head[0] == 0xff && head[1] == 0xfe, head[0] != 0 && head[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case head[0] == 0xfe && head[1] == 0xff, head[0] == 0 && head[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// codePage is the code page that a label names, or else Windows-1252.
func codePage(label string) encoding.Encoding {
	if named, err := htmlindex.Get(label); err == nil && !strings.HasPrefix(strings.ToLower(label), "utf") {
		return named
	}
	return charmap.Windows1252
}

// Field converts one string from a binary file.
func Field(text string) string {
	if !utf8.ValidString(text) {
		text, _ = charmap.Windows1252.NewDecoder().String(text) // maps every byte
	}
	return text
}

// UndoUTF16 converts a stream that is in UTF-16, and leaves any other as it is.
func UndoUTF16(in *bufio.Reader) io.Reader {
	head, _ := in.Peek(2)
	if from := utf16(head); from != nil {
		return from.NewDecoder().Reader(in)
	}
	return in
}

// Stream converts a file that is too large to judge whole, after UndoUTF16. It
// reads UTF-8, and takes any byte that is not UTF-8 as Windows-1252.
type Stream struct {
	From    *bufio.Reader
	pending []byte
	buffer  [utf8.UTFMax]byte
}

// Declared serves as the CharsetReader of an xml.Decoder that reads s.
func (s *Stream) Declared(label string, _ io.Reader) (io.Reader, error) {
	if from := codePage(label); from != charmap.Windows1252 {
		return from.NewDecoder().Reader(s.From), nil
	}
	return s, nil
}

func (s *Stream) ReadByte() (byte, error) {
	if len(s.pending) == 0 {
		b, err := s.From.ReadByte()
		if err != nil || b < utf8.RuneSelf {
			return b, err
		}
		_ = s.From.UnreadByte() // cannot fail after a read
		r, size, _ := s.From.ReadRune()
		if size == 1 {
			r = charmap.Windows1252.DecodeByte(b)
		}
		s.pending = utf8.AppendRune(s.buffer[:0], r)
	}
	b := s.pending[0]
	s.pending = s.pending[1:]
	return b, nil
}

func (s *Stream) Read(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		if p[n], err = s.ReadByte(); err == nil {
			n++
		}
	}
	return n, err
}
