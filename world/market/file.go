package market

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

const (
	// Version is that of the layout files that Text writes, and the newest that Parse reads.
	Version = 1
	// MaxFileSize is in bytes.
	MaxFileSize = 1 << 20

	heading = "pedal layout"
)

var kinds = []string{"shop", "wall", "rail", "door", "gate", "carts", "shelf", "queue", "counter"}

// Read parses the layout file at path. What is wrong with its contents comes as Problems.
func Read(path string) (*Layout, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Parse reads the text of a layout file. Its error is Problems. Whether the objects make a shop is for Build to say.
func Parse(data []byte) (*Layout, error) {
	var p parser
	if len(data) > MaxFileSize {
		p.problems.add(whole, "the file is over 1 MB, which no layout is: check that it is the right file")
		return nil, p.problems
	}
	begun := false
	for i, line := range lines(data) {
		words, err := split(line)
		here := object{index: -1, Label: Label{Line: i + 1}}
		switch {
		case len(words) == 0 && err == nil:
		case !begun:
			if begun = p.readHeading(here, words); !begun {
				return nil, p.problems
			}
		case err != nil:
			p.problems.add(here, "%v", err)
		default:
			p.readObject(here, words)
		}
	}
	if !begun {
		p.problems.add(whole, "the file holds no layout: make one with `pedal layout new`")
	} else if p.layout.Shop.Line == 0 {
		p.problems.add(whole, "no line gives the building's size: add one such as `shop size 30 30`")
	}
	if p.problems != nil {
		return nil, p.problems
	}
	return &p.layout, nil
}

type parser struct {
	layout   Layout
	problems Problems
}

func (p *parser) readHeading(here object, words []word) bool {
	if len(words) == 3 && fold(words[0].text+" "+words[1].text) == heading {
		if version, ok := words[2].number(); ok && version == Version {
			return true
		} else if ok && version > Version {
			p.problems.add(here, "the layout is of version %g, and this Pedal reads up to %d: update Pedal", version, Version)
			return false
		}
	}
	p.problems.add(here, "this is not a layout file, which starts with `%s %d`: make one with `pedal layout new`", heading, Version)
	return false
}

// readObject adds an object with its defaults, and then reads its fields over them.
func (p *parser) readObject(o object, words []word) {
	first, l := words[0], &p.layout
	if words = words[1:]; len(words) > 0 && words[0].quoted {
		o.Name, words = strings.TrimSpace(words[0].text), words[1:]
	}
	var fields []field
	switch o.kind = fold(first.text); o.kind {
	case "shop":
		if l.Shop.Line > 0 {
			p.problems.add(o, "line %d has described the shop already: keep one of the two", l.Shop.Line)
		}
		l.Shop = Shop{Label: o.Label, Stock: 100}
		fields = l.Shop.fields()
	case "wall", "rail":
		fields = push(&l.Walls, Wall{Label: o.Label, Rail: o.kind == "rail"}, &o).fields()
	case "door":
		fields = push(&l.Doors, Door{Label: o.Label, Width: 2.4}, &o).fields()
	case "gate":
		fields = push(&l.Gates, Gate{Label: o.Label, Width: 2.4}, &o).fields()
	case "carts":
		fields = push(&l.Deposits, Deposit{Label: o.Label, Rows: 3, Use: TakeAndReturn}, &o).fields()
	case "shelf":
		fields = push(&l.Shelves, Shelf{Label: o.Label, Kind: Gondola}, &o).fields()
	case "queue":
		fields = push(&l.Queues, Queue{Label: o.Label}, &o).fields()
	case "counter":
		fields = push(&l.Counters, Counter{Label: o.Label, Places: 3}, &o).fields()
	default:
		p.problems.add(object{index: -1, Label: Label{Line: o.Line}}, "%q is not a kind of object: start the line with %s, or with # for a comment", first.short(), either(kinds))
		return
	}
	p.readFields(o, fields, words)
}

func push[T any](list *[]T, v T, o *object) *T {
	o.index, *list = len(*list), append(*list, v)
	return &(*list)[o.index]
}

func (p *parser) readFields(o object, fields []field, words []word) {
	keys, given := make([]string, len(fields)), make([]bool, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	for len(words) > 0 {
		i, taken := slices.Index(keys, fold(words[0].text)), 0
		if i < 0 {
			p.problems.add(o, "%q is not expected here: use %s, and put a name in quotes straight after %s", words[0].short(), either(keys), o.kind)
			return
		}
		if given[i] {
			p.problems.add(o, "%s is given twice: keep one", keys[i])
			return
		}
		if len(words) > 1 {
			taken = fields[i].read(words[1:])
		}
		if taken == 0 {
			p.problems.add(o, "%s must be followed by %s", keys[i], fields[i].wants)
			return
		}
		given[i], words = true, words[1+taken:]
	}
	for i, f := range fields {
		if f.needed && !given[i] {
			p.problems.add(o, "it lacks %s: add that word, and then %s", f.key, f.wants)
		}
	}
}

// Text is the layout as a file. Parse it again to learn the objects' new lines.
func (l *Layout) Text() []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, "%s %d\n# Metres from the north-west corner: first east, then south. \"at\" is the middle of a thing.\n", heading, Version)
	last := ""
	line := func(group, kind string, label Label, fields []field) {
		if group != last {
			text.WriteByte('\n')
		}
		last = group
		text.WriteString(strings.TrimSpace(kind + " " + quoted(label.Name)))
		for _, f := range fields {
			if value := f.write(); value != "" {
				fmt.Fprintf(&text, "  %s %s", f.key, value)
			}
		}
		text.WriteByte('\n')
	}
	line("shop", "shop", l.Shop.Label, l.Shop.fields())
	for _, d := range l.Doors {
		line("ways", "door", d.Label, d.fields())
	}
	for _, g := range l.Gates {
		line("ways", "gate", g.Label, g.fields())
	}
	for _, d := range l.Deposits {
		line("ways", "carts", d.Label, d.fields())
	}
	for _, w := range l.Walls {
		line("walls", w.kind(), w.Label, w.fields())
	}
	for _, q := range l.Queues {
		line("tills", "queue", q.Label, q.fields())
	}
	for _, c := range l.Counters {
		line("tills", "counter", c.Label, c.fields())
	}
	for _, s := range l.Shelves {
		line("shelves", "shelf", s.Label, s.fields())
	}
	return text.Bytes()
}
