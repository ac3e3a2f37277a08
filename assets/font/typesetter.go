package font

import (
	"bytes"
	"maps"
	"strings"
	"unicode/utf8"
)

// Prepare shapes phrases, and each of their words, for Typesetters. Any text
// beyond Latin letters needs it. It is slow, and keeps them for good.
func (a *Atlas) Prepare(phrases ...string) {
	known, fresh := *a.prepared.Load(), map[string][]glyph{}
	for _, phrase := range phrases {
		for _, text := range append(strings.Fields(phrase), phrase) {
			if known[text] == nil && fresh[text] == nil {
				fresh[text] = a.shape(text)
			}
		}
	}
	if len(fresh) > 0 {
		a.mutex.Lock()
		defer a.mutex.Unlock()
		maps.Copy(fresh, *a.prepared.Load())
		a.prepared.Store(&fresh)
	}
}

// Typesetter sets text for one goroutine, with no lock, shaping or allocation.
type Typesetter struct {
	atlas  *Atlas
	glyphs []glyph
	quads  []Quad
}

// NewTypesetter makes a Typesetter that draws on the atlas.
func (a *Atlas) NewTypesetter() *Typesetter {
	const room = 1024 // letters
	return &Typesetter{a, make([]glyph, 0, room), make([]Quad, 0, room)}
}

// Set sets a prepared phrase, or else any mixture of prepared words and Latin
// letters, which it takes to run from left to right. Other letters show as boxes.
// The result lasts until the next call.
func (t *Typesetter) Set(text []byte, style Style) Text {
	prepared := *t.atlas.prepared.Load()
	t.glyphs = append(t.glyphs[:0], prepared[string(text)]...)
	if len(t.glyphs) == 0 {
		t.spell(text, prepared)
	}
	result := set(t.glyphs, style, t.quads)
	t.quads = result.Quads
	return result
}

func (t *Typesetter) spell(text []byte, prepared map[string][]glyph) {
	for len(text) > 0 {
		end := bytes.IndexAny(text, " \n")
		if end < 0 {
			end = len(text)
		}
		piece := text[:max(end, 1)] // a word, or one gap
		text = text[len(piece):]

		first := len(t.glyphs)
		t.glyphs = append(t.glyphs, prepared[string(piece)]...)
		if len(t.glyphs) == first {
			t.spellLetters(piece)
		}
		t.glyphs[first].opens = true
		// A space between two right-to-left words runs their way.
		if first >= 2 && t.glyphs[first-1].kind == space {
			t.glyphs[first-1].level = min(t.glyphs[first-2].level, t.glyphs[first].level)
		}
	}
}

func (t *Typesetter) spellLetters(word []byte) {
	for len(word) > 0 {
		r, size := utf8.DecodeRune(word)
		word = word[size:]
		kind := kindOf(r)
		if kind != letter {
			r = ' '
		}
		sprite, found := t.atlas.letters[r]
		if !found {
			sprite = t.atlas.missing
		}
		t.glyphs = append(t.glyphs, glyph{sprite: sprite, kind: kind})
	}
}
