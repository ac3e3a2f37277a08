package charset

import (
	"bufio"
	"encoding/xml"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

func TestEveryWayOfSavingOpens(t *testing.T) {
	for name, c := range map[string]struct {
		saved          encoding.Encoding
		declared, word string
	}{
		"UTF-8":                     {unicode.UTF8, "UTF-8", "Niño"},
		"UTF-8, marked":             {unicode.UTF8BOM, "UTF-8", "Niño"},
		"UTF-8 called Latin-1":      {unicode.UTF8, "ISO-8859-1", "Niño"},
		"UTF-8 called UTF-16":       {unicode.UTF8, "UTF-16", "Niño"},
		"UTF-16LE, marked":          {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-8", "Niño"},
		"UTF-16BE, marked":          {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "UTF-16", "Niño"},
		"UTF-16LE":                  {unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "UTF-16", "Niño"},
		"UTF-16BE":                  {unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "UTF-8", "Niño"},
		"Windows-1252":              {charmap.Windows1252, "ISO-8859-1", "€3"},
		"Windows-1252 called UTF-8": {charmap.Windows1252, "UTF-8", "Niño"},
		"an unknown name":           {charmap.Windows1252, "ANSI", "Niño"},
		"Windows-1251":              {charmap.Windows1251, "windows-1251", "Улица"},
		"Shift JIS":                 {japanese.ShiftJIS, "Shift_JIS", "通り"},
	} {
		for _, before := range []int{0, 100_000} {
			want := `<?xml version="1.0" encoding="` + c.declared + `"?>` + strings.Repeat(" ", before) + "<a>" + c.word + "</a>"
			file, err := c.saved.NewEncoder().String(want)
			if got := string(Decode([]byte(file))); err != nil || got != want {
				t.Errorf("%s after %d spaces: Decode gave %q, %v", name, before, strings.Fields(got), err)
			}
			stream := &Stream{From: bufio.NewReader(UndoUTF16(bufio.NewReader(strings.NewReader(file))))}
			decoder := xml.NewDecoder(stream)
			decoder.CharsetReader = stream.Declared
			var got string
			if err := decoder.Decode(&got); err != nil || got != c.word {
				t.Errorf("%s after %d spaces: Stream gave %q, %v", name, before, got, err)
			}
		}
	}
}

func TestWindows1252ThatIsPartlyValidUTF8(t *testing.T) {
	const saved, want = "\x93CAF\xc9\x94", "“CAFÉ”" // its last two bytes would be ɔ
	if file, field := string(Decode([]byte(saved))), Field(saved); file != want || field != want {
		t.Errorf("Decode gave %q and Field %q", file, field)
	}
}
