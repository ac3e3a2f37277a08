package plot

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"maps"
	"slices"
)

// WritePNG writes the picture.
func (p *Plot) WritePNG(w io.Writer) error { return WriteSheet(w, 1, p) }

// WriteSheet writes one or more pictures of one size as a PNG, in rows.
func WriteSheet(w io.Writer, columns int, plots ...*Plot) error {
	const gutter = 6
	step := plots[0].image.Rect.Max.Add(image.Pt(gutter, gutter))
	rows := (len(plots) + columns - 1) / columns
	sheet := image.NewRGBA(image.Rect(0, 0, min(columns, len(plots))*step.X-gutter, rows*step.Y-gutter))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	for i, p := range plots {
		draw.Draw(sheet, p.image.Rect.Add(image.Pt(i%columns*step.X, i/columns*step.Y)), p.image, image.Point{}, draw.Src)
	}
	return Encode(w, sheet)
}

// Encode writes any flat-coloured picture as a small PNG. Its corner must be at 0,0.
func Encode(w io.Writer, picture *image.RGBA) error { return png.Encode(w, paletted(picture)) }

// paletted keeps the commonest colours, which makes a far smaller file.
// The rare ones are the soft edges of lines, and take the nearest that is kept.
func paletted(picture *image.RGBA) *image.Paletted {
	pixels := picture.Rect.Dx() * picture.Rect.Dy()
	colourAt := func(i int) [3]uint8 { return [3]uint8(picture.Pix[4*i:]) }
	counts := map[[3]uint8]int{}
	for i := range pixels {
		counts[colourAt(i)]++
	}
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b [3]uint8) int {
		return cmp.Or(counts[b]-counts[a], slices.Compare(a[:], b[:]))
	})
	small := image.NewPaletted(picture.Rect, nil)
	index := map[[3]uint8]uint8{}
	for _, c := range colours {
		colour := color.RGBA{c[0], c[1], c[2], 255}
		if len(small.Palette) == 0 || len(small.Palette) < 256 && !alike(colour, small.Palette.Convert(colour).(color.RGBA)) {
			small.Palette = append(small.Palette, colour)
		}
		index[c] = uint8(small.Palette.Index(colour))
	}
	for i := range pixels {
		small.Pix[i] = index[colourAt(i)]
	}
	return small
}

func alike(a, b color.RGBA) bool {
	const least = 8
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return red*red+green*green+blue*blue < least*least
}
