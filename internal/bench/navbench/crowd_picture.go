package navbench

import (
	"image"
	"image/color"
	"io"
	"math"

	"pedal/navigation/avoid"
	"pedal/navigation/geom"
	"pedal/navigation/plot"
)

var (
	crowdFloor  = color.RGBA{250, 249, 245, 255}
	crowdTrails = [2]color.RGBA{{235, 140, 40, 255}, {50, 130, 210, 255}}
	crowdInks   = [...]color.RGBA{
		geom.InkWall: {70, 74, 82, 255}, geom.InkObstacle: {190, 60, 50, 255}, geom.InkAxis: {130, 90, 180, 255}, geom.InkFaint: {215, 215, 215, 255},
		geom.InkPath: {50, 130, 210, 255}, geom.InkBody: {30, 32, 36, 255}, geom.InkWish: {90, 180, 110, 255}, geom.InkVelocity: {200, 50, 60, 255},
	}
)

// crowdPicture shows a scene from above at its busiest, with the trails that led there.
type crowdPicture struct {
	image    *image.RGBA
	origin   geom.Vec
	scale    float64 // pixels a metre
	last     []geom.Vec
	finished bool
}

func newCrowdPicture(s *crowdScene) *crowdPicture {
	const width, margin = 1100, 0.5 // pixels, metres
	box := s.bounds.Grow(margin)
	p := &crowdPicture{origin: box.Min, scale: width / box.Size().X, last: make([]geom.Vec, len(s.walkers))}
	p.image = image.NewRGBA(image.Rect(0, 0, width, int(box.Size().Z*p.scale)))
	for y := range p.image.Rect.Dy() {
		for x := range width {
			p.image.SetRGBA(x, y, crowdFloor)
			if s.floor != nil && !s.floor.OpenAt(geom.V(float64(x), float64(y)).Scale(1/p.scale).Add(p.origin).On(0)) {
				p.image.SetRGBA(x, y, crowdInks[geom.InkWall])
			}
		}
	}
	for i := range p.last {
		p.last[i] = s.crowd.Pos(avoid.ID(i)).Vec
	}
	return p
}

// follow extends the trails. It adds the bodies and stops once a quarter of them
// have crossed to their places, or when the run is over.
func (p *crowdPicture) follow(s *crowdScene, over bool) {
	const mostTrails = 120
	if p.finished {
		return
	}
	for i := 0; i < len(p.last); i += 1 + len(p.last)/mostTrails&^1 {
		at := s.crowd.Pos(avoid.ID(i)).Vec
		p.stroke(p.last[i], at, crowdTrails[i%2], 0.3)
		p.last[i] = at
	}
	if p.finished = over || s.floor != nil && 4*s.arrivals >= len(s.walkers); !p.finished {
		return
	}
	if s.corridors != nil {
		s.corridors.Draw(p, s.bounds)
	}
	s.crowd.Draw(p, s.bounds.Grow(1))
}

// Line makes the picture a geom.Pen.
func (p *crowdPicture) Line(from, to geom.Pos, ink geom.Ink) {
	p.stroke(from.Vec, to.Vec, crowdInks[ink], 1)
}

func (p *crowdPicture) stroke(from, to geom.Vec, ink color.RGBA, opacity float64) {
	const reach = 1.1 // pixels from the line at which it fades out
	line := geom.Segment{A: from.Sub(p.origin).Scale(p.scale), B: to.Sub(p.origin).Scale(p.scale)}
	box := geom.BoxOf(line.A, line.B).Grow(reach + 1)
	area := image.Rect(int(box.Min.X), int(box.Min.Z), int(box.Max.X), int(box.Max.Z)).Intersect(p.image.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			cover := opacity * geom.Clamp(reach-line.Dist(geom.V(float64(x), float64(y))), 0, 1)
			mix := func(under, over uint8) uint8 {
				return uint8(math.Round(float64(under)*(1-cover) + float64(over)*cover))
			}
			under := p.image.RGBAAt(x, y)
			p.image.SetRGBA(x, y, color.RGBA{mix(under.R, ink.R), mix(under.G, ink.G), mix(under.B, ink.B), 255})
		}
	}
}

func (p *crowdPicture) encode(w io.Writer) error { return plot.Encode(w, p.image) }
