package tilecache

import (
	"os"
	"sync"
	"sync/atomic"
	"time"

	"pedal/assets/font"
	"pedal/assets/mesh"
	"pedal/world/town"
	"pedal/world/town/scenery"
)

// Tiles gives what a session's Scenery would build. It reads the town's file if there is one, and else writes it.
// Any goroutine may call Build.
type Tiles struct {
	folder Folder
	mapped *town.Town
	own    *scenery.Scenery
	keys   []scenery.Key

	// The file's tiles come from a scenery and an atlas that have never seen a patient.
	plain      func() *scenery.Scenery
	plainAtlas func() *font.Atlas
	changed    map[scenery.Key]bool
	lettering  *lettering

	opening sync.Once
	reader  *reader
	writer  *writer
	damaged atomic.Bool
	err     error // why there is neither a reader nor a writer
}

// Tiles serves a scenery whose town is mapped with a patient's changes, and which letters on atlas.
// It holds no file until the first Build.
func (f Folder) Tiles(mapped *town.Town, own *scenery.Scenery, atlas *font.Atlas) *Tiles {
	t := &Tiles{folder: f, mapped: mapped, own: own, keys: own.Tiles(), lettering: newLettering(atlas, nil)}
	t.plainAtlas = sync.OnceValue(font.NewAtlas)
	t.plain = sync.OnceValue(func() *scenery.Scenery { return own.Plain(mapped, t.plainAtlas()) })
	if f == "" {
		return t
	}
	t.changed = own.Changes(mapped, t.plain)
	if _, err := os.Stat(f.pathOf(mapped)); err != nil && t.worthWriting() {
		t.plain() // now, or every builder would wait for it
	}
	return t
}

// worthWriting is false where most tiles would be built twice, once for the file and once for the session.
func (t *Tiles) worthWriting() bool { return 2*len(t.changed) <= len(t.keys) }

func (t *Tiles) open() {
	if t.folder == "" {
		return
	}
	path := t.folder.pathOf(t.mapped)
	if r := openReader(path, t.mapped.Digest()); r != nil {
		if stored := newLettering(t.lettering.atlas, r.Captions); !stored.differs {
			t.reader, t.lettering = r, stored
			os.Chtimes(path, time.Time{}, time.Now())
			return
		}
		r.file.Close()
	}
	if t.worthWriting() {
		t.writer, t.err = t.folder.newDraft()
	}
}

// Build gives one of the scenery's Tiles, by its place in that list.
func (t *Tiles) Build(number int) mesh.Tile {
	t.opening.Do(t.open)
	key := t.keys[number]
	var tile mesh.Tile
	found := false
	switch {
	case t.writer != nil:
		tile, found = t.plain().Build(key), true
		t.writer.add(number, tile)
		t.lettering.follow(t.plainAtlas())
	case t.reader != nil && !t.changed[key]:
		if tile, found = t.reader.tile(number); !found {
			t.damaged.Store(true)
		}
	}
	if found && !t.changed[key] && t.lettering.apply(tile) {
		return tile
	}
	return t.own.Build(key)
}

// Close follows the last Build. It keeps a new file if every tile was asked for, and else says why not.
func (t *Tiles) Close() error {
	switch {
	case t.reader != nil:
		t.reader.file.Close()
		if t.damaged.Load() {
			t.err = os.Remove(t.folder.pathOf(t.mapped))
		}
	case t.writer != nil:
		t.err = t.writer.finish(t.folder.pathOf(t.mapped), len(t.keys), index{Town: t.mapped.Digest(), Captions: t.lettering.captions})
	}
	t.folder.prune(mostBytes)
	return t.err
}
