package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/font"
	"pedal/assets/mesh"
)

// Graph is a chart of recent frames, on the monitor only.
type Graph struct {
	Bars    []Bar // oldest first; with none, there is no graph
	Legends [3][]byte
	Caption []byte
}

// Bar is a frame's times, as shares of its budget. The first two are stacked, and the third is a mark.
type Bar struct {
	Shares [3]float32
	Alert  bool
}

var (
	graphInks = [3]mesh.Colour{mesh.RGB(0x5FD38D), mesh.RGB(0x6FB4FF), barFill}
	graphMiss = mesh.RGB(0xD9482F)
)

// addGraph queues a graph against the right of the monitor. All lengths are pixels about its middle.
func (l *lettering) addGraph(plane *mgl32.Mat4, g *Graph, screen image.Point, capital float32) {
	if len(g.Bars) == 0 {
		return
	}
	const highest = 1.5 // budgets
	step := max(floor(30*capital/float32(len(g.Bars))), 1)
	size, line := mgl32.Vec2{step * float32(len(g.Bars)), floor(10 * capital)}, 1.7*capital
	// Edges fall on whole pixels, so that narrow bars do not blur.
	corner := mgl32.Vec2{float32(screen.X)/2 - floor((noteInset+1)*capital) - size[0], floor(0.12*float32(screen.Y)) - float32(screen.Y)/2 + floor(4*line)}
	rectangle := func(x, y, width, height float32, colour mesh.Colour) {
		low := corner.Add(mgl32.Vec2{x, y})
		l.add(plane, &font.Quad{High: mgl32.Vec2{width, height}, HighUV: mgl32.Vec2{1, 1}}, low, solidCard, colour)
	}
	write := func(text []byte, y float32, ink mesh.Colour) {
		set := l.setter.Set(text, font.Style{Height: 0.8 * capital})
		l.addText(plane, corner.Add(mgl32.Vec2{set.Width / 2, y}), set, ink)
	}
	heightOf := func(share float32) float32 { return floor(size[1]*unit(share/highest) + 0.5) }

	l.addPanel(plane, corner.Add(mgl32.Vec2{size[0] / 2, size[1]/2 - line}), size.Add(mgl32.Vec2{2 * capital, 4*line + 1.6*capital}), panelRadius*capital, notePanel)
	write(g.Caption, size[1]+0.7*line, noteInk)
	for i, legend := range g.Legends {
		write(legend, -(float32(i)+0.7)*line, graphInks[i])
	}
	for i, bar := range g.Bars {
		x, lower, upper := step*float32(i), heightOf(bar.Shares[0]), heightOf(bar.Shares[0]+bar.Shares[1])
		rectangle(x, 0, step, lower, graphInks[0])
		rectangle(x, lower, step, upper-lower, graphInks[1])
		rectangle(x, heightOf(bar.Shares[2])-1, step, 2, graphInks[2])
		if bar.Alert {
			rectangle(x, heightOf(1), step, size[1]-heightOf(1)+1, graphMiss)
		}
	}
	rectangle(0, heightOf(1), size[0], 1, noteInk)
}
