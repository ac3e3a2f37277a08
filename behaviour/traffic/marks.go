package traffic

import (
	"math"

	"pedal/navigation/geom"
	"pedal/world/town/scenery/furniture"
	"pedal/world/town/scenery/site"
)

// marks are the lines and crossings that are painted on a town's roads.
type marks struct {
	lines              []stopLine
	crossings          []crossing
	byLine, byCrossing *site.Index
}

// stopLine is where cars that go one way may have to wait.
type stopLine struct {
	geom.Segment
	ahead  geom.Vec
	height float64
	light  int  // none for a give-way line
	stop   bool // cars come to rest before they give way
}

// crossing is a zebra, or one with lights.
type crossing struct {
	furniture.Crossing
	figure Figure
	closed bool // to cars, by its lights
}

func (c *crossing) middle() geom.Vec { return c.A.Lerp(c.B, 0.5) }

// isUnder reports whether a point beside or on the crossing is between its kerbs.
func (c *crossing) isUnder(p geom.Vec) bool {
	_, share := c.Nearest(p)
	return share > 0 && share < 1
}

func newMarks(bounds geom.Box, layout *furniture.Layout) (m marks) {
	for i, light := range layout.Lights {
		m.lines = append(m.lines, stopLine{Segment: widened(light.Stop), ahead: geom.Forward(light.Heading).Scale(-1), height: light.Height, light: i})
	}
	for _, line := range layout.GiveWays {
		m.lines = append(m.lines, stopLine{Segment: widened(line.Line), ahead: line.Spot.Ahead.Scale(-1), height: line.Spot.Height, light: none, stop: line.Stop})
	}
	for _, c := range layout.Crossings {
		if c.Marked || c.Signals {
			m.crossings = append(m.crossings, crossing{Crossing: c})
		}
	}
	m.byLine = site.NewIndex(bounds, len(m.lines), func(i int) geom.Box { return geom.BoxOf(m.lines[i].A, m.lines[i].B) })
	m.byCrossing = site.NewIndex(bounds, len(m.crossings), func(i int) geom.Box { return geom.BoxOf(m.crossings[i].A, m.crossings[i].B) })
	return m
}

// widened lengthens a line at both ends, to catch a car that is cutting a corner.
func widened(line geom.Segment) geom.Segment {
	more := line.B.Sub(line.A).Unit().Scale(halfWidth)
	return geom.Segment{A: line.A.Sub(more), B: line.B.Add(more)}
}

// lineOn is the stop line that a step of a track passes, and where, or nil. A light's comes before a give-way line.
func (m *marks) lineOn(step geom.Segment, height float64) (found *stopLine, where geom.Vec) {
	for i := range m.byLine.Within(geom.BoxOf(step.A, step.B)) {
		line := &m.lines[i]
		if at, passes := line.Crossing(step); passes && line.ahead.Dot(step.B.Sub(step.A).Unit()) > 0.6 && math.Abs(line.height-height) < overhead && (found == nil || found.light == none) {
			found, where = line, at
		}
	}
	return found, where
}

// crossingAt is the crossing whose paint a point of a track is on, or nil.
func (m *marks) crossingAt(p geom.Vec, height float64) *crossing {
	const reach = furniture.CrossingWidth / 2
	for i := range m.byCrossing.Within(site.Around(p, reach)) {
		c := &m.crossings[i]
		if on, share := c.Nearest(p); on.Dist(p) < reach && share > 0 && share < 1 && math.Abs(c.Height-height) < overhead {
			return c
		}
	}
	return nil
}

// crossingBy is the crossing that a line from kerb to kerb runs along, or nil.
func (m *marks) crossingBy(line geom.Segment) (nearest *crossing) {
	least, middle := furniture.CrossingWidth+0.5, line.A.Lerp(line.B, 0.5)
	for i := range m.byCrossing.Within(geom.BoxOf(line.A, line.B).Grow(least)) {
		c := &m.crossings[i]
		if dist := min(line.Dist(c.middle()), c.Dist(middle)); dist < least && sameAxis(c.B.Sub(c.A).Unit(), line.B.Sub(line.A).Unit()) {
			nearest, least = c, dist
		}
	}
	return nearest
}
