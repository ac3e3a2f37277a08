package plot

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"iter"
	"math"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// Colours that stay apart for colour-blind readers too.
var (
	visited    = color.RGBA{150, 200, 240, 255}
	Route      = color.RGBA{213, 60, 0, 255}
	Start      = color.RGBA{0, 140, 100, 255}
	Goal       = color.RGBA{120, 40, 150, 255}
	Checkpoint = color.RGBA{240, 170, 0, 255}
	node       = color.RGBA{0, 100, 180, 255}

	blocked   = color.RGBA{196, 198, 202, 255}
	ground    = color.RGBA{255, 255, 255, 255}
	bridge    = color.RGBA{250, 220, 150, 255}
	underpass = color.RGBA{165, 150, 195, 255}
	text      = color.RGBA{30, 34, 40, 255}

	inks = map[geom.Ink]color.RGBA{
		geom.InkObstacle: Checkpoint, geom.InkAxis: node, geom.InkFaint: visited,
		geom.InkPath: Route, geom.InkWish: Start, geom.InkVelocity: Goal,
	}
)

const (
	defaultSide = 1200
	maxSide     = 8192
	leastCells  = 40 // across a window
	maxAspect   = 2  // so that a straight route still shows its surroundings
)

// Options frame a picture.
type Options struct {
	Window geom.Box // metres; left out, the whole grid
	Side   int      // pixels along the longer side; 0 means 1,200
}

// Plot is a picture being drawn. Later calls draw over earlier ones.
type Plot struct {
	grid   *grid.Grid
	image  *image.RGBA
	origin geom.Vec // at the top left corner
	scale  float64  // pixels a metre
}

// Around is a window that holds the points and a margin.
func Around(points []geom.Pos) geom.Box {
	const margin = 0.12
	box := geom.BoxOf()
	for _, p := range points {
		box = box.With(p.Vec)
	}
	return box.Grow(margin * max(box.Size().X, box.Size().Z))
}

// New draws the grid: open ground white, bridges sand and underpasses violet.
func New(g *grid.Grid, options Options) *Plot {
	shape, window := g.Shape(), options.Window
	if window == (geom.Box{}) || !window.Size().Finite() {
		window = geom.Box{Min: shape.Origin, Max: shape.Origin.Add(geom.V(float64(shape.Width), float64(shape.Height)).Scale(shape.CellSize))}
	}
	longer := max(window.Size().X, window.Size().Z, leastCells*shape.CellSize)
	size := geom.V(max(window.Size().X, longer/maxAspect), max(window.Size().Z, longer/maxAspect))
	scale := float64(min(max(cmp.Or(options.Side, defaultSide), 2*maxAspect), maxSide)) / max(size.X, size.Z)
	p := &Plot{
		grid: g, origin: window.Centre().Sub(size.Scale(0.5)), scale: scale,
		image: image.NewRGBA(image.Rect(0, 0, int(math.Round(size.X*scale)), int(math.Round(size.Z*scale)))),
	}
	draw.Draw(p.image, p.image.Rect, image.NewUniform(blocked), image.Point{}, draw.Src)
	p.drawLevel(0, ground)
	for level := range g.Levels() {
		if level < 0 {
			p.drawLevel(level, underpass)
		} else if level > 0 {
			p.drawLevel(level, bridge)
		}
	}
	return p
}

// drawLevel samples a pixel several times when it spans several cells, so that
// narrow ways fade and do not break up.
func (p *Plot) drawLevel(level geom.Level, colour color.RGBA) {
	size := p.grid.Shape().CellSize
	across := int(geom.Clamp(math.Ceil(1/(p.scale*size)), 1, 3))
	cellOf := func(sample int) grid.Cell {
		offset := (float64(sample) + 0.5) / (float64(across) * p.scale)
		return p.grid.CellAt(p.origin.Add(geom.V(offset, offset)).On(level))
	}
	diagonal := make([]grid.Cell, max(p.image.Rect.Dx(), p.image.Rect.Dy())*across)
	for sample := range diagonal {
		diagonal[sample] = cellOf(sample)
	}
	for y := range p.image.Rect.Dy() {
		for x := range p.image.Rect.Dx() {
			open := 0
			for _, row := range diagonal[y*across:][:across] {
				for _, column := range diagonal[x*across:][:across] {
					if p.grid.Open(grid.Cell{X: column.X, Z: row.Z, Level: level}) {
						open++
					}
				}
			}
			p.blend(x, y, colour, float64(open)/float64(across*across))
		}
	}
}

// Image is the picture so far.
func (p *Plot) Image() *image.RGBA { return p.image }

func (p *Plot) pixel(at geom.Vec) geom.Vec { return at.Sub(p.origin).Scale(p.scale) }

// Cells fills each cell, and at least a pixel.
func (p *Plot) Cells(cells iter.Seq[grid.Cell], colour color.RGBA) {
	half := max(p.scale*p.grid.Shape().CellSize, 1) / 2
	for c := range cells {
		at := p.pixel(p.grid.Centre(c).Vec)
		box := image.Rect(int(math.Round(at.X-half)), int(math.Round(at.Z-half)), int(math.Round(at.X+half)), int(math.Round(at.Z+half))).Intersect(p.image.Rect)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				p.image.SetRGBA(x, y, colour)
			}
		}
	}
}

// Nodes shows what a search visited: as an area if it touched cell after cell,
// and as dots that can be seen at any scale if it jumped between a few.
func (p *Plot) Nodes(cells iter.Seq[grid.Cell]) {
	const sample, dotRadius = 4096, 1.6
	seen, neighbours := map[grid.Cell]bool{}, 0
	for c := range cells {
		seen[c] = true
		if seen[grid.Cell{X: c.X - 1, Z: c.Z, Level: c.Level}] {
			neighbours++
		}
		if len(seen) == sample {
			break
		}
	}
	if 2*neighbours > len(seen) {
		p.Cells(cells, visited)
		return
	}
	for c := range cells {
		at := p.pixel(p.grid.Centre(c).Vec)
		p.stroke(at, at, dotRadius, node)
	}
}

// Path draws a bold line through the points.
func (p *Plot) Path(points []geom.Pos, colour color.RGBA) {
	radius := max(1.2, float64(max(p.image.Rect.Dx(), p.image.Rect.Dy()))/600)
	for i := 1; i < len(points); i++ {
		p.stroke(p.pixel(points[i-1].Vec), p.pixel(points[i].Vec), radius, colour)
	}
}

// Line draws a thin line, which makes a Plot a geom.Pen.
func (p *Plot) Line(from, to geom.Pos, ink geom.Ink) {
	p.stroke(p.pixel(from.Vec), p.pixel(to.Vec), 0.5, cmp.Or(inks[ink], text))
}

// stroke draws a segment with round ends, in pixels. It halves long ones, so
// that it visits only pixels that are near the line and in the picture.
func (p *Plot) stroke(a, b geom.Vec, radius float64, colour color.RGBA) {
	const longest = 64
	box := geom.BoxOf(a, b).Grow(radius + 1)
	if !box.Size().Finite() || !box.Overlaps(geom.Box{Max: geom.V(float64(p.image.Rect.Dx()), float64(p.image.Rect.Dy()))}) {
		return
	}
	if a.Dist(b) > longest {
		p.stroke(a, a.Lerp(b, 0.5), radius, colour)
		p.stroke(a.Lerp(b, 0.5), b, radius, colour)
		return
	}
	for y := int(box.Min.Z); y <= int(box.Max.Z); y++ {
		for x := int(box.Min.X); x <= int(box.Max.X); x++ {
			p.blend(x, y, colour, radius+0.5-geom.Segment{A: a, B: b}.Dist(geom.V(float64(x)+0.5, float64(y)+0.5)))
		}
	}
}

func (p *Plot) blend(x, y int, colour color.RGBA, cover float64) {
	if cover <= 0 {
		return
	}
	under := p.image.RGBAAt(x, y)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*min(cover, 1) + 0.5) }
	p.image.SetRGBA(x, y, color.RGBA{mix(under.R, colour.R), mix(under.G, colour.G), mix(under.B, colour.B), 255})
}
