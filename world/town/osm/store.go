package osm

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"pedal/internal/charset"
)

// maxTagBytes is four times OpenStreetMap's own limit of 255 characters.
const maxTagBytes = 1024

// store gathers a map, within the limits.
type store struct {
	Map
	words map[string]string // one copy of each key and value
	parts int
	full  error
}

func (s *store) addNode(n Node) {
	if s.admit(len(n.Tags)) {
		n.Tags = s.copyTags(n.Tags)
		s.Nodes = append(s.Nodes, n)
	}
}

func (s *store) addWay(w Way) {
	if s.admit(len(w.Tags) + len(w.Nodes)) {
		s.Ways = append(s.Ways, Way{w.ID, slices.Clone(w.Nodes), s.copyTags(w.Tags)})
	}
}

func (s *store) addRelation(r Relation) {
	if !s.admit(r.parts()) {
		return
	}
	r.Members, r.Tags = slices.Clone(r.Members), s.copyTags(r.Tags)
	if r.isStreet() {
		s.StreetRelations = append(s.StreetRelations, r)
	} else {
		s.Relations = append(s.Relations, r)
	}
}

func (s *store) admit(parts int) bool {
	s.parts += parts
	if s.full == nil && (len(s.Nodes)+len(s.Ways)+len(s.Relations)+len(s.StreetRelations) >= maxObjects || s.parts > maxHeldParts) {
		s.full = problem(fmt.Sprintf("the map is past the limit of %d million objects: %s", maxObjects/1_000_000, cutItOut))
	}
	return s.full == nil
}

func (s *store) copyTags(tags Tags) Tags {
	if len(tags) == 0 {
		return nil
	}
	kept := make(Tags, 0, len(tags))
	for _, tag := range tags {
		if len(tag.Key) <= maxTagBytes && len(tag.Value) <= maxTagBytes {
			kept = append(kept, Tag{s.word(tag.Key), s.word(tag.Value)})
		}
	}
	return kept
}

// word is text with single spaces, in UTF-8, and held only once.
func (s *store) word(text string) string {
	word, known := s.words[text]
	if !known {
		word = strings.Join(strings.FieldsFunc(charset.Field(text), func(r rune) bool { return r <= ' ' || r >= 0x7f && r <= 0xa0 }), " ")
		if s.words == nil {
			s.words = map[string]string{}
		}
		s.words[text] = word
	}
	return word
}

// selection is a part of a region, chosen by position or else by tags.
type selection struct {
	within func(lat, lon float64) bool
	wanted func(Tags) bool
}

func (s selection) wants(tags Tags) bool { return s.wanted != nil && len(tags) > 0 && s.wanted(tags) }

// cutter gathers one part of a region.
type cutter struct {
	store
	selection
	nodes, ways map[int64]bool // true if held, false if still wanted
}

// cut reads the part of a region that is selected.
func cut(ctx context.Context, file io.ReadSeeker, part selection) (*Map, error) {
	c := cutter{selection: part, nodes: map[int64]bool{}, ways: map[int64]bool{}}
	var err error
	pass := func(s sink) {
		if err != nil {
			return
		}
		if _, err = file.Seek(0, io.SeekStart); err != nil {
			return
		}
		c.Bounds, c.Unreadable, s.into = nil, 0, &c.store
		err = s.scan(ctx, file, maxRegionBytes)
	}

	// One pass does for the usual order: nodes, then ways, then relations.
	stage, ordered := 0, true
	reach := func(next int) { stage, ordered = next, ordered && next >= stage }
	pass(sink{
		node: func(n Node) {
			reach(0)
			if c.within != nil && c.within(n.Lat, n.Lon) || c.wants(n.Tags) {
				c.holdNode(n)
			}
		},
		way:      func(w Way) { reach(1); c.holdWayIfTouching(w) },
		relation: func(r Relation) { reach(2); c.holdRelationIfTouching(r) },
	})
	if !ordered {
		c.Relations, c.StreetRelations = nil, nil
		pass(sink{way: c.holdWayIfTouching})
		pass(sink{relation: c.holdRelationIfTouching})
	}

	// A street that is chosen by its tags comes with all its houses. One that a part only touches does not.
	var streets []Relation
	if c.wanted != nil {
		streets = c.StreetRelations
	}
	doors, outlines := map[int64]bool{}, map[int64]bool{}
	for _, r := range streets {
		for _, id := range r.Nodes {
			doors[id] = true
			want(c.nodes, id)
		}
		for _, id := range r.Relations {
			outlines[id] = true
		}
	}
	if len(doors)+len(outlines) > 0 {
		pass(sink{
			way: func(w Way) {
				if w.interpolates() && slices.ContainsFunc(w.Nodes, func(id int64) bool { return doors[id] }) {
					c.addWay(w)
				}
			},
			relation: func(r Relation) {
				if outlines[r.ID] {
					c.addRelation(r)
				}
			},
		})
	}
	lacking := false
	for _, r := range slices.Concat(c.Relations, streets) {
		for _, member := range r.Members {
			lacking = want(c.ways, member.Way) || lacking
		}
	}
	if lacking {
		pass(sink{way: func(w Way) {
			if held, wanted := c.ways[w.ID]; wanted && !held {
				c.addWay(w)
			}
		}})
	}
	lacking = len(doors) > 0
	for _, w := range c.Ways {
		for _, id := range w.Nodes {
			lacking = want(c.nodes, id) || lacking
		}
	}
	if lacking {
		pass(sink{node: func(n Node) {
			if held, wanted := c.nodes[n.ID]; wanted && !held {
				c.addNode(n)
			}
		}})
	}
	if err != nil {
		return nil, err
	}
	c.Sort()
	return &c.Map, nil
}

// want notes an id that is not held, and reports whether it did.
func want(held map[int64]bool, id int64) bool {
	if held[id] {
		return false
	}
	held[id] = false
	return true
}

func (c *cutter) holdsNode(id int64) bool { return c.nodes[id] }

func (c *cutter) holdNode(n Node) {
	c.nodes[n.ID] = true
	c.addNode(n)
}

func (c *cutter) holdWayIfTouching(w Way) {
	follows := c.within != nil || w.interpolates()
	if follows && slices.ContainsFunc(w.Nodes, c.holdsNode) || c.wants(w.Tags) {
		c.ways[w.ID] = true
		c.addWay(w)
	}
}

func (c *cutter) holdRelationIfTouching(r Relation) {
	follows := c.within != nil || r.isStreet()
	touches := slices.ContainsFunc(r.Members, func(m Member) bool { return c.ways[m.Way] }) || slices.ContainsFunc(r.Nodes, c.holdsNode)
	if follows && touches || c.wants(r.Tags) {
		c.addRelation(r)
	}
}
