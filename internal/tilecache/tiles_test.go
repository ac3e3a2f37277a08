package tilecache

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"pedal/assets/font"
	"pedal/assets/mesh"
	"pedal/internal/testenv"
	"pedal/internal/testenv/sketch"
	"pedal/world/town"
	"pedal/world/town/edits"
	"pedal/world/town/scenery"
)

// lane is a tiny town with a bakery.
func lane(t *testing.T, bakery string) *town.Town {
	return sketch.Draw(t, sketch.Street(-150, 0, 150, 0), sketch.Tagged("building=yes shop=bakery name="+bakery, 0, 8, 12, 8, 12, 16, 0, 16, 0, 8)).Town
}

func same(a, b mesh.Tile) bool {
	return slices.EqualFunc(a.Parts, b.Parts, func(p, q mesh.Part) bool {
		return slices.Equal(p.Vertices, q.Vertices) && slices.Equal(p.Indices, q.Indices) &&
			p.From == q.From && p.To == q.To && p.Shadow == q.Shadow && p.Garnish == q.Garnish && p.Distant == q.Distant
	})
}

// ride asks for every tile, last first, and checks it against one that is built with no cache.
func ride(t *testing.T, f Folder, mapped *town.Town, own edits.Edited, atlas *font.Atlas) *Tiles {
	built := scenery.New(own.Town, scenery.Options{Atlas: atlas, Dressing: own.Dressing})
	tiles := f.Tiles(mapped, built, atlas)
	for number, key := range slices.Backward(built.Tiles()) {
		if !same(tiles.Build(number), built.Build(key)) {
			t.Errorf("the tile at %v differs", key.Centre())
		}
	}
	if err := tiles.Close(); err != nil {
		t.Error(err)
	}
	return tiles
}

func names(f Folder) (names []string) {
	entries, _ := os.ReadDir(string(f))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestGlyphsFollowTheSessionsAtlas(t *testing.T) {
	testenv.Sweep(t)
	f, mapped := Folder(t.TempDir()), lane(t, "Ψωμί-Хлеб")
	for i, earlier := range []string{"Ωμέγα", "Жёлтый дом"} {
		atlas := font.NewAtlas()
		atlas.Prepare(earlier)
		tiles := ride(t, f, mapped, edits.Edited{Town: mapped}, atlas)
		if read := tiles.reader != nil; read != (i > 0) || len(tiles.lettering.moves) == 0 || tiles.lettering.differs {
			t.Errorf("ride %d: read %v, with %d glyphs moved", i+1, read, len(tiles.lettering.moves))
		}
	}
	otherFont := setCaption(font.NewAtlas(), "Ж")
	otherFont.Quads[0].High[0]++
	if !newLettering(font.NewAtlas(), []caption{otherFont}).differs {
		t.Error("a glyph of another shape is taken for the same")
	}
}

func TestAFileHoldsNothingOfThePatient(t *testing.T) {
	mapped, atlas := lane(t, "Noël"), font.NewAtlas()
	target, err := edits.Choose(mapped, "Noël")
	if err != nil {
		t.Fatal(err)
	}
	own, err := edits.List{{Kind: edits.Rename, Target: target, Name: "Дом Анны"}, {Kind: edits.Colour, Target: target, Walls: "red"}}.Apply(mapped)
	if err != nil {
		t.Fatal(err)
	}
	byRide, byImport := Folder(t.TempDir()), Folder(t.TempDir())
	ride(t, byRide, mapped, own, atlas)
	if _, err := byImport.Fill(context.Background(), mapped); err != nil {
		t.Fatal(err)
	}
	theirs, _ := os.ReadFile(byRide.pathOf(mapped))
	if nobodys, _ := os.ReadFile(byImport.pathOf(mapped)); len(theirs) == 0 || !bytes.Equal(theirs, nobodys) {
		t.Errorf("their ride left %d bytes, which are not the %d of the bare town", len(theirs), len(nobodys))
	}
	if tiles := ride(t, byImport, mapped, own, atlas); tiles.reader == nil || len(tiles.changed) == 0 {
		t.Errorf("a later ride built %d tiles, and had the file %v", len(tiles.changed), tiles.reader)
	}
}

func TestCompletingBuildsOnlyWhatIsMissing(t *testing.T) {
	f, mapped := Folder(t.TempDir()), lane(t, "Noël")
	calledOff, cancel := context.WithCancel(t.Context())
	cancel()
	if f.Complete(calledOff, mapped); len(names(f)) > 0 {
		t.Errorf("called off, it left %v", names(f))
	}
	var files [2]os.FileInfo
	for i := range files {
		f.Complete(t.Context(), mapped)
		files[i], _ = os.Stat(f.pathOf(mapped))
	}
	if !os.SameFile(files[0], files[1]) {
		t.Errorf("it left %v, and then %v", files[0], files[1])
	}
}

func TestABadFileCostsOnlyTime(t *testing.T) {
	f, mapped, atlas := Folder(t.TempDir()), lane(t, "Noël"), font.NewAtlas()
	bare, path := edits.Edited{Town: mapped}, f.pathOf(mapped)
	var atOnce sync.WaitGroup
	for range 2 {
		atOnce.Go(func() { ride(t, f, mapped, bare, atlas) })
	}
	atOnce.Wait()
	good, err := os.ReadFile(path)
	if err != nil || len(names(f)) != 1 {
		t.Fatalf("two rides at once left %q: %v", names(f), err)
	}
	flipped := func(at int) []byte {
		bad := slices.Clone(good)
		bad[at] ^= 0x40
		return bad
	}
	for name, bad := range map[string][]byte{"empty": nil, "cut off": good[:len(good)/2], "index": flipped(len(good) - 20), "trailer": flipped(len(good) - 1)} {
		os.WriteFile(path, bad, 0o600)
		if openReader(path, mapped.Digest()) != nil {
			t.Errorf("%s: it opens", name)
		}
	}
	ride(t, f, mapped, bare, atlas)
	if mended, _ := os.ReadFile(path); !bytes.Equal(mended, good) {
		t.Error("a ride does not replace a file that will not open")
	}

	if openReader(path, lane(t, "Other").Digest()) != nil {
		t.Error("it opens as another town")
	}
	program += " upgraded"
	if openReader(path, mapped.Digest()) != nil {
		t.Error("another program opens it")
	}
	program = program[:len(program)-len(" upgraded")]

	os.WriteFile(path, flipped(len(good)/2), 0o600)
	if ride(t, f, mapped, bare, atlas); len(names(f)) > 0 {
		t.Errorf("a file with a damaged tile is kept: %q", names(f))
	}
	cancelled := f.Tiles(mapped, scenery.New(mapped, scenery.Options{Atlas: atlas}), atlas)
	if cancelled.Build(0); cancelled.Close() == nil || len(names(f)) > 0 {
		t.Errorf("a cancelled ride leaves %q", names(f))
	}
	cramped, err := f.newDraft()
	if err != nil {
		t.Fatal(err)
	}
	cramped.room = 1
	cramped.add(0, mesh.Tile{})
	if cramped.finish(path, 1, index{}) != errTooLarge || len(names(f)) > 0 {
		t.Errorf("a full disk leaves %q", names(f))
	}
	os.WriteFile(path, nil, 0o600)
	if _, err := Folder(path).Fill(context.Background(), mapped); err == nil {
		t.Error("a file serves as the folder")
	}
}

func TestTheFolderKeepsWhatWasUsedLast(t *testing.T) {
	f := Folder(t.TempDir())
	for name, age := range map[string]time.Duration{
		"new.tiles": time.Hour, "older.tiles": 2 * time.Hour, "oldest.tiles": 3 * time.Hour, "expired.tiles": keptFor + time.Hour,
		"busy.tiles-draft": 0, "left.tiles-draft": 2 * abandonedAt, "theirs.txt": 2 * keptFor,
	} {
		path := filepath.Join(string(f), name)
		os.WriteFile(path, make([]byte, 10), 0o600)
		os.Chtimes(path, time.Time{}, time.Now().Add(-age))
	}
	for _, step := range []struct {
		do   func()
		want []string
	}{
		{func() { f.prune(100) }, []string{"busy.tiles-draft", "new.tiles", "older.tiles", "oldest.tiles", "theirs.txt"}},
		{func() { f.prune(25) }, []string{"busy.tiles-draft", "new.tiles", "older.tiles", "theirs.txt"}},
		{func() { f.Clear() }, []string{"theirs.txt"}},
	} {
		if step.do(); !slices.Equal(names(f), step.want) {
			t.Errorf("it holds %q, want %q", names(f), step.want)
		}
	}
}
