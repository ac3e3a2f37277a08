package rideview

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/behaviour/guide"
	"pedal/internal/sim"
	"pedal/internal/view"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

const (
	minimapRadius = 0.45 // metres, as the guide holds it
	minimapRange  = 110  // metres of town from its middle to its rim
	mostStrokes   = 1500
)

var (
	minimapPaper  = mesh.RGB(0xf6efdc)
	minimapStreet = mesh.RGB(0x9a948a)
	minimapRoute  = mesh.RGB(0xe8590c)
	minimapRider  = mesh.RGB(0x14408a)
	minimapHome   = mesh.RGB(0x14853b)
)

// minimap is the guide's small map. Ahead is always up, so that nobody has to turn it in their head.
type minimap struct {
	streets, route []geom.Segment
	home           geom.Vec
}

func newMinimap(t *town.Town, r *route.Route, home geom.Vec) minimap {
	c := minimap{home: home}
	for id, edge := range t.Network.Edges {
		if edge.Kind == route.Street || edge.Kind == route.Path {
			c.streets = append(c.streets, t.Network.Segment(route.EdgeID(id)))
		}
	}
	const step = 5 // metres
	for along := 0.0; r != nil && along < r.Length(); along += step {
		c.route = append(c.route, geom.Segment{A: r.At(along).Vec, B: r.At(along + step).Vec})
	}
	return c
}

func (c *minimap) compose(v *view.View, models *kit, body sim.Body, figure *guide.Figure) {
	const (
		beside = 1.0   // metres from the guide, towards the middle of the view
		layer  = 0.004 // between one ink and the next
	)
	at := figure.Offset.Add(geom.V(-beside, 0))
	sheet := view.Move(at.X, guideHeight, at.Z).Mul4(view.Yaw(at.Heading())).Mul4(view.Scale(minimapRadius * view.Smooth(figure.Map)))
	// On the sheet the rim is at 1, and Z runs down it.
	onSheet := func(p geom.Vec) geom.Vec { return p.Sub(body.At.Vec).Rotate(-body.Heading).Scale(1.0 / minimapRange) }
	spot := func(p geom.Vec, depth float64) mgl32.Mat4 {
		return sheet.Mul4(view.Move(p.X, -p.Z, depth*layer/minimapRadius))
	}

	v.Place(models.disc, spot(geom.Vec{}, 0).Mul4(view.Scale(1.1)), view.CaptionPanel, true)
	v.Place(models.disc, spot(geom.Vec{}, 1).Mul4(view.Scale(1.05)), minimapPaper, true)
	strokes := 0
	draw := func(lines []geom.Segment, width, depth float64, ink mesh.Colour) {
		near := geom.BoxOf(body.At.Vec).Grow(minimapRange)
		for _, line := range lines {
			if strokes == mostStrokes || !near.Overlaps(geom.BoxOf(line.A, line.B)) {
				continue
			}
			if a, b, inside := clipToDisc(onSheet(line.A), onSheet(line.B)); inside {
				v.Place(models.square, spot(a.Lerp(b, 0.5), depth).Mul4(view.Roll(b.Sub(a).Heading())).Mul4(view.Stretch(width, a.Dist(b)+width/2, 1)), ink, true)
				strokes++
			}
		}
	}
	draw(c.route, 0.07, 3, minimapRoute)
	draw(c.streets, 0.05, 2, minimapStreet)

	home := onSheet(c.home)
	v.Place(models.disc, spot(home.Scale(1/max(home.Len(), 1)), 4).Mul4(view.Scale(0.1)), minimapHome, true)
	v.Place(models.arrow, spot(geom.Vec{}, 5).Mul4(view.Scale(0.12)), minimapRider, true)
}

// clipToDisc is the part of a line inside the unit circle.
func clipToDisc(a, b geom.Vec) (from, to geom.Vec, inside bool) {
	along := b.Sub(a)
	middle := -a.Dot(along) / along.LenSq()
	half := math.Sqrt((1 - a.Lerp(b, middle).LenSq()) / along.LenSq()) // NaN if it misses
	enters, leaves := max(middle-half, 0), min(middle+half, 1)
	return a.Lerp(b, enters), a.Lerp(b, leaves), enters < leaves
}
