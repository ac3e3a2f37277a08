package font

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/bidi"

	"pedal/assets/mesh"
)

// In ems.
const (
	leading = 1.25 // from baseline to baseline
	margin  = 0.22 // for accents above the capitals, and tails below the baseline
)

// Style says how to set a text. Its lengths may be in any one unit.
type Style struct {
	Height float32 // of a capital letter
	Width  float32 // at which lines wrap; 0 for never
	Flush  bool    // lines start at the margin, and are not centred
}

// Quad is one glyph's rectangle, with y up, and where it is in the atlas.
type Quad struct{ Low, High, LowUV, HighUV mgl32.Vec2 }

func (q Quad) moved(by mgl32.Vec2, scale float32) Quad {
	q.Low = mgl32.Vec2{(q.Low[0] + by[0]) * scale, (q.Low[1] + by[1]) * scale}
	q.High = mgl32.Vec2{(q.High[0] + by[0]) * scale, (q.High[1] + by[1]) * scale}
	return q
}

// Text is set about its centre. Its Height leaves room for accents and tails,
// so for one line it is 1.6 times that of a capital.
type Text struct {
	Width, Height float32
	Quads         []Quad
}

// Layout shapes and sets a text. It may read fonts from disk, so the frame
// thread uses a Typesetter instead.
func (a *Atlas) Layout(text string, style Style) Text { return set(a.shape(text), style, nil) }

// Fit shrinks a text, if need be, to a width and a height.
func (t Text) Fit(width, height float32) Text {
	if len(t.Quads) == 0 || t.Width <= width && t.Height <= height {
		return t
	}
	scale := max(0, min(width/t.Width, height/t.Height))
	fitted := Text{t.Width * scale, t.Height * scale, make([]Quad, len(t.Quads))}
	for i, q := range t.Quads {
		fitted.Quads[i] = q.moved(mgl32.Vec2{}, scale)
	}
	return fitted
}

// AppendTo adds the text to a mesh, about a centre and along two unit vectors.
// Give paint a higher Layer than the surface that the text is on.
func (t Text) AppendTo(m *mesh.Mesh, centre, right, up mgl32.Vec3, paint mesh.Paint) {
	paint.Material = mesh.Glyph
	normal := right.Cross(up)
	corner := func(x, y, u, v float32) mesh.Vertex {
		return paint.Vertex(centre.Add(right.Mul(x).Add(up.Mul(y))), normal, mgl32.Vec2{u, v})
	}
	for _, q := range t.Quads {
		m.Fan(corner(q.Low[0], q.Low[1], q.LowUV[0], q.LowUV[1]), corner(q.High[0], q.Low[1], q.HighUV[0], q.LowUV[1]),
			corner(q.High[0], q.High[1], q.HighUV[0], q.HighUV[1]), corner(q.Low[0], q.High[1], q.LowUV[0], q.HighUV[1]))
	}
}

// set breaks glyphs into lines and places them. It reorders glyphs, and reuses quads.
func set(glyphs []glyph, style Style, quads []Quad) Text {
	if len(glyphs) == 0 || !(style.Height > 0) {
		return Text{Quads: quads[:0]}
	}
	em := style.Height / capHeight
	limit := style.Width / em
	var width, lines float32
	for rest := glyphs; len(rest) > 0; lines++ {
		var line []glyph
		line, rest = cutLine(rest, limit)
		width = max(width, widthOf(line))
	}
	height := capHeight + 2*margin + (lines-1)*leading

	quads = quads[:0]
	pen := mgl32.Vec2{0, height/2 - margin - capHeight}
	for rest := glyphs; len(rest) > 0; pen[1] -= leading {
		var line []glyph
		line, rest = cutLine(rest, limit)
		pen[0] = -widthOf(line) / 2
		if rightToLeft := reorder(line); style.Flush && rightToLeft {
			pen[0] = width/2 - widthOf(line)
		} else if style.Flush {
			pen[0] = -width / 2
		}
		for i := range line {
			g := &line[i]
			if g.kind == letter && g.Low != g.High {
				quads = append(quads, g.moved(pen, em))
			}
			pen[0] += g.advance
		}
	}
	return Text{width * em, height * em, quads}
}

// cutLine takes as much as fits a limit, if that is above 0. It breaks a word
// only if the word alone is too long.
func cutLine(glyphs []glyph, limit float32) (line, rest []glyph) {
	line = glyphs
	var width float32
	opening := 0
	for i := range glyphs {
		g := &glyphs[i]
		if g.kind == newline {
			line, rest = glyphs[:i], glyphs[i+1:]
			break
		}
		if g.opens {
			opening = i
		}
		if width += g.advance; limit > 0 && width > limit && i > 0 && g.kind == letter && !g.joins {
			opening = cmp.Or(opening, i)
			line, rest = glyphs[:opening], glyphs[opening:]
			break
		}
	}
	for len(line) > 0 && line[len(line)-1].kind == space {
		line = line[:len(line)-1]
	}
	return line, rest
}

func widthOf(line []glyph) (width float32) {
	for i := range line {
		width += line[i].advance
	}
	return width
}

// reorder takes a line from the order of reading to left-to-right order, by rule
// L2 of Unicode's bidirectional algorithm.
func reorder(line []glyph) (rightToLeft bool) {
	var lowest, highest bidi.Level = 127, 0
	for i := range line {
		lowest, highest = min(lowest, line[i].level), max(highest, line[i].level)
	}
	for level := highest; level > 0; level-- {
		for start, i := 0, 0; i <= len(line); i++ {
			if i == len(line) || line[i].level < level {
				slices.Reverse(line[start:i])
				start = i + 1
			}
		}
	}
	return lowest%2 == 1
}
