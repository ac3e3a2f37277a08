package plot

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"pedal/navigation/geom"
)

const (
	textSize    = 14 // pixels
	labelHeight = 20
	labelPad    = 5
)

var typeface = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(goregular.TTF) })

func newFace() font.Face {
	if parsed, err := typeface(); err == nil {
		if face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: textSize, DPI: 72}); err == nil {
			return face
		}
	}
	return basicfont.Face7x13
}

// Marker draws a dot, with a label beside it unless that is empty.
func (p *Plot) Marker(at geom.Pos, colour color.RGBA, label string) {
	const radius, rim = 5, 1.5
	centre := p.pixel(at.Vec)
	p.stroke(centre, centre, radius+rim, ground)
	p.stroke(centre, centre, radius, colour)
	if corner := image.Pt(int(centre.X), int(centre.Z)); corner.In(p.image.Rect) {
		p.label(corner.Add(image.Pt(2*radius, -labelHeight-radius)), label)
	}
}

// Title writes in the top left corner.
func (p *Plot) Title(words string) { p.label(image.Point{}, words) }

// Credit writes in the bottom right corner.
func (p *Plot) Credit(words string) { p.label(p.image.Rect.Max, words) }

// ScaleBar draws a round number of metres in the bottom left corner.
func (p *Plot) ScaleBar() {
	most := float64(p.image.Rect.Dx()) / 5 / p.scale
	power := math.Pow(10, math.Floor(math.Log10(most)))
	metres := power
	for _, factor := range [...]float64{2, 5} {
		if factor*power <= most {
			metres = factor * power
		}
	}
	from := geom.V(2*labelPad, float64(p.image.Rect.Dy()-labelHeight/2))
	to := from.Add(geom.V(metres*p.scale, 0))
	p.stroke(from, to, 3, ground)
	p.stroke(from, to, 1.5, text)
	p.label(image.Pt(int(to.X)+labelPad, p.image.Rect.Dy()), fmt.Sprintf("%g m", metres))
}

// label writes on a white card, moved as far as it must be to stay in the picture.
func (p *Plot) label(corner image.Point, words string) {
	if words == "" {
		return
	}
	pen := font.Drawer{Dst: p.image, Src: image.NewUniform(text), Face: newFace()}
	size := image.Pt(pen.MeasureString(words).Ceil()+2*labelPad, labelHeight)
	room := p.image.Rect.Max.Sub(size)
	corner = image.Pt(max(min(corner.X, room.X), 0), max(min(corner.Y, room.Y), 0))
	draw.Draw(p.image, image.Rectangle{Min: corner, Max: corner.Add(size)}, image.NewUniform(color.NRGBA{255, 255, 255, 230}), image.Point{}, draw.Over)
	pen.Dot = fixed.P(corner.X+labelPad, corner.Y+labelHeight-labelPad)
	pen.DrawString(words)
}
