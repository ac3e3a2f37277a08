package osm

import (
	"bytes"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestEveryFormatAndEncodingGivesTheSameMap(t *testing.T) {
	files := formats(t)
	want := read(t, files["XML"], Options{})
	if len(want.Nodes) != 9 || len(want.Ways) != 3 || len(want.Relations) != 1 || want.Node(9).Tags.Get("name") != "Café Noël" {
		t.Fatalf("read %+v", want)
	}
	for _, name := range []string{"XML", "JSON"} {
		text := files[name]
		files[name+" with a BOM and CRLF"] = append([]byte("\ufeff\r\n"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...)
		files[name+" in UTF-16"], _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
		files[name+" in ANSI"], _ = charmap.Windows1252.NewEncoder().Bytes(text)
		files[name+" packed twice"] = gzipped(gzipped(text))
	}
	for name, file := range files {
		if got := read(t, file, Options{}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAnEditorsFileIsOrdinary(t *testing.T) {
	m := read(t, []byte(`<osm><way id='-1'><nd ref='-3'/><nd ref='-2'/></way><way id='7' action='delete'/>
		<node id='-2' lat='1' lon='2'/><node id='-3' lat='1' lon='3'/><node id='5' visible='false'/><node id='6' lat='91' lon='0'/></osm>`), Options{})
	if len(m.Ways) != 1 || len(m.Nodes) != 2 || m.Node(m.Ways[0].Nodes[0]).Lon != 3 || m.Unreadable != 1 {
		t.Errorf("got %+v", m)
	}
}

func TestOverpassGeometryJoinsWays(t *testing.T) {
	m := read(t, []byte(`{"elements":[{"type":"way","id":1,"geometry":[{"lat":1,"lon":1},{"lat":1,"lon":2}]},
		{"type":"way","id":2,"geometry":[{"lat":1,"lon":2},{"lat":2,"lon":2}]}]}`), Options{})
	if len(m.Nodes) != 3 || m.Ways[0].Nodes[1] != m.Ways[1].Nodes[0] {
		t.Errorf("got %+v", m)
	}
}

func TestAPartKeepsWholeWaysInAnyOrder(t *testing.T) {
	for name, file := range formats(t) {
		m := read(t, file, Options{Within: func(lat, lon float64) bool { return lat > 48.00019 && lon > 0.00065 }})
		if len(m.Nodes) != 4 || len(m.Ways) != 1 || len(m.Relations) != 1 {
			t.Errorf("%s: got %+v", name, m)
		}
	}
}

func TestBadFilesGetOneClearLine(t *testing.T) {
	refuse := func(name string, file io.Reader, want string) {
		if _, err := Read(t.Context(), file, Options{}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.40q: got %v, want %q", name, err, want)
		}
	}
	for file, want := range map[string]string{
		"": "empty", " \r\n": "empty", "\x89PNG\r\n": "not a map", "<gpx/>": "not a map", `{"a":1}`: "not a map",
		"PK\x03\x04": "zip", `{"features":[]}`: "GeoJSON", "<!DOCTYPE html><html lang=en>": "web page",
		"<osm></node>": "damaged", "<osm/><osm/>": "two maps",
		`{"elements":[],"remark":"runtime error: out of memory"}`:         "server stopped",
		"<osm>" + strings.Repeat("<a>", 99):                               "nest more than",
		"<osm><way id='1'>" + strings.Repeat("<nd ref='1'/>", maxParts+1): "more than 100000",
	} {
		refuse(file, strings.NewReader(file), want)
	}
	for name, file := range formats(t) {
		for _, length := range []int{len(file) / 2, len(file) - 3} {
			refuse(name, bytes.NewReader(file[:length]), "download or copy it again")
		}
	}
}

func TestLimitsNameTheWayOut(t *testing.T) {
	for name, file := range formats(t) {
		for limit, s := range map[int64]*store{100: {}, maxBytes: {parts: maxHeldParts}} {
			in := sink{node: s.addNode, way: s.addWay, into: s}
			if err := in.scan(t.Context(), bytes.NewReader(file), limit); err == nil || !strings.Contains(err.Error(), "--around") {
				t.Errorf("%s, limit %d: got %v", name, limit, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range formats(f) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		m, err := Read(t.Context(), bytes.NewReader(file), Options{})
		if err == nil && slices.ContainsFunc(m.Nodes, func(n Node) bool { return !onEarth(n.Lat, n.Lon) || m.Node(n.ID) == nil }) {
			t.Errorf("a node is off the Earth, or cannot be found: %+v", m.Nodes)
		}
	})
}
