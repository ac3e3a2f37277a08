package market

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	utf "golang.org/x/text/encoding/unicode"

	"pedal/internal/testenv"
)

func sample(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/version1.layout")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func open(text string) (*Market, error) {
	l, err := Parse([]byte(text))
	if err != nil {
		return nil, err
	}
	return Build(l)
}

func TestTheBuiltInLayoutSellsEverything(t *testing.T) {
	m, err := Build(BuiltIn())
	if err != nil {
		t.Fatal(err)
	}
	for id, p := range Products {
		if !slices.ContainsFunc(m.Slots, func(s Slot) bool { return s.Product == ProductID(id) }) {
			t.Errorf("no shelf has %s", p.Name)
		}
	}
	for id, slot := range m.Slots {
		p, unit := Products[slot.Product], m.Units[m.Faces[slot.Face].Unit]
		for _, facing := range []int{0, int(slot.Facings) - 1} {
			at := m.Place(SlotID(id), facing)
			footprint := Rect{m.Faces[slot.Face].Frame, p.Width, p.Depth}
			footprint.At.X, footprint.At.Z = float64(at.X()), float64(at.Z())
			for _, corner := range footprint.Ring() {
				if unit.Dist(corner) > 0.001 || p.Height > Headroom {
					t.Fatalf("%s at %v sticks out of its shelf", p.Name, at)
				}
			}
		}
	}
}

func TestGeneratedLayoutsAreSoundAndVaried(t *testing.T) {
	seen := map[string]bool{}
	for size, shoppers := range map[Size]int{Small: 60, Medium: 100, Large: 300} {
		for seed := range uint64(testenv.Runs(300/shoppers, 200)) {
			l, err := Generate(size, seed)
			if err != nil {
				t.Fatal(err)
			}
			m, err := Build(l)
			if err != nil || m.Capacity() < shoppers {
				t.Fatalf("%s %d: %v", size, seed, err)
			}
			again, _ := Generate(size, seed)
			if text := l.Text(); seen[string(text)] || !bytes.Equal(text, again.Text()) {
				t.Errorf("%s %d repeats another, or not itself", size, seed)
			}
			seen[string(l.Text())] = true
		}
	}
}

func TestEachFaultIsNamedWithItsLine(t *testing.T) {
	good := sample(t)
	for _, c := range []struct{ old, new, blamed, says string }{
		{"layout 1", "layout 2", "pedal layout", "update Pedal"},
		{"pedal layout 1", "<html>", "<html>", "not a layout file"},
		{`shelf "Aisle 2"`, `shelv "Aisle 2"`, "Aisle 2", `"shelv" is not a kind of object`},
		{`"Aisle 2"`, `"Aisle 2`, "Aisle 2", "closing quote"},
		{"at 8.2 10", "at 8.2", "Aisle 2", "two numbers"},
		{"at 8.2 10", "at NaN 10", "Aisle 2", "two numbers"},
		{"at 8.2 10", "at 1e300 10", "Aisle 2", "its x is"},
		{"at 8.2 10", "", "Aisle 2", "it lacks at"},
		{"at 8.2 10", "at 8.2 10 at 1 1", "Aisle 2", "twice"},
		{"at 8.2 10", "at 8.2 10 boards 0.5 0.6", "Aisle 2", "apart"},
		{"at 8.2 10", "at 8.2 10 boards 2.2", "Aisle 2", "board's height"},
		{"front pasta", "front pastry", "Aisle 2", "not a known department"},
		{"at 8.2 10", "at 4.5 10", "Aisle 2", `overlaps shelf "Aisle 1" (line 38) by 0.60 m`},
		{"at 8.2 10", "at 6.3 10", "Aisle 2", `shelf "Aisle 1" (line 38) is too narrow, at 1.20 m`},
		{"at 8.2 10", "at 40 10", "Aisle 2", "outside the building"},
		{"at 9.6 21.6", "at 18 22", "Till 2", "its lane or queue overlaps"},
		{"# The aisles.", "wall from 4.1 0.9 to 4.1 3.9", "Dairy", "too narrow"},
		{"# The aisles.", "rail from 0 17 to 0.6 17", "Bakery", "overlaps rail"},
		{"at 10 35", "at 10 33", "Entrance", "not wholly in an outer wall"},
		{"35  width 2.4  use in", "35  width 1  use in", "Entrance", "its width"},
		{"use out", "use in", "Corner Market", "no door to leave by"},
		{"\ndoor", "\n#", "Corner Market", "no door to come in by"},
		{"\ncounter", "\n#", "Corner Market", "no counter"},
		{"rail  from 0 30.6", "rail  from 3 30.6", "gate  at", "walk round it"},
		{"2.4  facing north", "2.4  facing south", "gate  at", "turn it round"},
		{"36.4  facing north  rows 4", "36.4  facing south  rows 4", "rows 4", "no cart can be drawn out"},
		{"18 28.3  facing south", `18 28.3  facing south queue "Snake"`, "Till 2", "no queue is named"},
		{"# The aisles.", "wall from 14.4 30.6 to 14.4 35\nwall from 19 31.6 to 19 35", "Till 1", "from it to an exit"},
		{"# The aisles.", "wall from 7.6 30.6 to 7.6 24\nwall from 7.6 24.4 to 2.5 24.4\nwall from 2.5 24.4 to 2.5 30.6", `"Fruit"`, "too narrow"},
		{"# The aisles.", "wall from -4 -4 to -4 -5\nqueue \"Snake\" head 8 18 tail 12 18", "Snake", "feeds no counter"},
	} {
		text := strings.ReplaceAll(good, c.old, c.new)
		_, err := open(text)
		var problems Problems
		errors.As(err, &problems)
		line := 1 + strings.Count(text[:strings.Index(text, c.blamed)], "\n")
		if !slices.ContainsFunc(problems, func(p Problem) bool { return p.Line == line && strings.Contains(p.Message, c.says) }) {
			t.Errorf("with %q, line %d should have %q, but got:\n%v", c.new, line, c.says, err)
		}
	}
}

func TestAWalledInShelfIsUnreachable(t *testing.T) {
	text := strings.Replace(sample(t), "size 28.8 35", "size 36 35", 1) + `
wall from 28.9 0 to 28.9 35
shelf "Lost" at 32 10 size 4 1 facing north front tins`
	want := fmt.Sprintf(`line %d: shelf "Lost": a shopper with a cart cannot reach its front`, 1+strings.Count(text, "\n"))
	if _, err := open(text); err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	good := strings.Replace(sample(t), "Corner Market", "Café #1", 1)
	wide, _ := utf.UTF16(utf.LittleEndian, utf.UseBOM).NewEncoder().String(good)
	want, err := Parse([]byte(good))
	if err != nil || want.Shop.Name != "Café #1" {
		t.Fatal(want, err)
	}
	for name, text := range map[string]string{
		"Notepad":        "\ufeff" + strings.ReplaceAll(good, "\n", "\r\n"),
		"UTF-16":         wide,
		"Windows-1252":   strings.ReplaceAll(good, "é", "\xe9"),
		"decomposed":     strings.ReplaceAll(good, "é", "e\u0301"),
		"decimal commas": strings.ReplaceAll(good, ".", ","),
		"word processor": strings.NewReplacer(` "`, " “", `" `, "”\u00a0", "  at", "\tAt", "\nshelf", "\nShelf", "north", "North").Replace(good),
		"its own text":   string(want.Text()),
	} {
		if got, err := Parse([]byte(text)); err != nil || !bytes.Equal(got.Text(), want.Text()) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestALayoutFromAnEditorIsCheckedToo(t *testing.T) {
	l := BuiltIn()
	l.Shelves[3].Label, l.Shelves[3].At.X = Label{}, math.NaN()
	var problems Problems
	if _, err := Build(l); !errors.As(err, &problems) || problems[0].Kind != "shelf" || problems[0].Index != 3 || problems[0].Object != "shelf 4" {
		t.Errorf("got %v", err)
	}
	l = BuiltIn()
	l.Shop.Name = "a\"\nshop size 1 1"
	if again, err := Parse(l.Text()); err != nil || again.Shop.Size != l.Shop.Size {
		t.Errorf("a name broke out of its quotes: %v", err)
	}
}

func TestLimitsAreRefused(t *testing.T) {
	for says, text := range map[string]string{
		"over 1 MB":    strings.Repeat(" ", MaxFileSize+1),
		"no layout":    "# nothing\n",
		"keep to 2000": sample(t) + strings.Repeat("rail from 1 1 to 2 2\n", maxObjects),
	} {
		if _, err := open(text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("wanted %q, got %v", says, err)
		}
	}
}

func TestStockKeepsCount(t *testing.T) {
	m, _ := open(sample(t))
	s, n := NewStock(m), int(m.Slots[0].Facings)
	for range n {
		if !s.Reserve(0) {
			t.Fatal("a full slot had nothing to spare")
		}
	}
	if s.Reserve(0) {
		t.Error("more were reserved than there are")
	}
	for i := range n {
		if facing, ok := s.Middlemost(0); !ok || !s.Take(0, facing) || s.Take(0, facing) || s.Missing(0) != i+1 {
			t.Fatalf("unit %d of %d was not taken once", i, n)
		}
		s.Release(0)
	}
	if _, ok := s.Middlemost(0); ok || s.Has(-1, 0) || s.Has(0, 99) {
		t.Error("there is something where there is nothing")
	}
	for range n + 1 { // one more than there is room for
		s.Refill(0)
	}
	if s.Spare(0) != n || s.Changes[0] != uint32(2*n) {
		t.Errorf("%d are back, after %d changes", s.Spare(0), s.Changes[0])
	}
}

func FuzzLayout(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, text string) {
		l, err := Parse([]byte(text))
		if err != nil {
			return
		}
		if _, err := Parse(l.Text()); err != nil && !strings.Contains(string(l.Text()), "Inf") {
			t.Errorf("what was written cannot be read: %v", err)
		}
		var problems Problems
		if _, err = Build(l); errors.As(err, &problems) {
			if plan, err := Plan(l, 100, problems); err == nil {
				plan.WritePNG(io.Discard)
			}
		}
	})
}
