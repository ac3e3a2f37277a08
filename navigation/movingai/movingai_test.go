package movingai

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

const (
	smallMap      = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTS.W\n"
	smallScenario = "version 1\n0\tmy town.map\t4\t2\t0\t0\t2\t1\t3.00\n1 a.map 4 2 1 1 0 0 2\n"
)

func TestFilesReadTheSameHoweverTheyWereSaved(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"plain":        func(s string) string { return s },
		"CRLF":         strings.NewReplacer("\n", "\r\n").Replace,
		"CR":           strings.NewReplacer("\n", "\r").Replace,
		"padded":       strings.NewReplacer("\n", " \t\n").Replace,
		"no last line": strings.TrimSpace,
		"marked":       func(s string) string { return "\ufeff" + s + "\n\n\x1a" },
		"UTF-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return s
		},
	} {
		g, err := ReadMap(strings.NewReader(save(smallMap)))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if north, south := g.Row(grid.Cell{}), g.Row(grid.Cell{Z: 1}); north != 0b0011 || south != 0b0110 {
			t.Errorf("%s: the rows are %04b and %04b", name, north, south)
		}
		queries, err := ReadScenario(strings.NewReader(save(smallScenario)), g)
		if want := []Query{
			{2, geom.V(0.5, 0.5).On(0), geom.V(2.5, 1.5).On(0), 3, 0.005},
			{3, geom.V(1.5, 1.5).On(0), geom.V(0.5, 0.5).On(0), 2, 0.5},
		}; err != nil || !slices.Equal(queries, want) {
			t.Errorf("%s: got %v, %v", name, queries, err)
		}
	}
}

func TestAMalformedMapSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "no map in it",
		smallScenario:               `line 1: "version 1" is out of place`,
		"type octile\nmap\n":        `line 2: "map" is out of place`,
		"height ten\n":              `the height is "ten"`,
		"width 99999999\n":          "limit of 16384",
		"height 2\nwidth 1\nmap\n.": "1 rows but its height is 2",
		smallMap + "....":           "line 7: there are more rows",
		smallMap[:len(smallMap)-2]:  "line 6: the row has 3 cells",
		"height 1\nwidth 1\nmap\né": `line 4: 'é' is no kind of ground`,
		strings.Repeat(".", 70_000): "line 1 is longer",
	} {
		if _, err := ReadMap(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestAMalformedScenarioSaysWhatIsWrong(t *testing.T) {
	g, _ := ReadMap(strings.NewReader(smallMap))
	for text, want := range map[string]string{
		"version 1\n":           "no queries",
		"version 1\n0 a 4 2":    "line 2: it has 4 fields",
		"0 a 4 2 NaN 0 1 1 2":   `the start x, "NaN", is not a number`,
		"0 a 4 2 0 0 1 one 2":   `the goal y, "one", is not a number`,
		"0 a 4 2 0 0.5 1 1 2":   "not a whole number",
		"0 a 512 512 0 0 1 1 2": "for a map of 512 × 512",
	} {
		if _, err := ReadScenario(strings.NewReader(text), g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
