package importer

import (
	"math"
	"slices"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
	"pedal/navigation/route"
	"pedal/world/town"
)

// Lengths are in metres.
const (
	coreRadius  = town.MinClearance/2 + 0.1
	grazeRadius = 1.0 // a wall nearer than this to a centre line is opened
	maxPassage  = 7   // wide
	passageRoom = 3.0 // high
	linkBand    = 1.0 // each level runs on this far past the node where they meet
	linkStep    = 0.3 // levels that differ by more in height are not linked
)

// Rebuild is t with other buildings and places. Streets win over the new
// buildings as they do at import, and every place is tied again.
func Rebuild(t *town.Town, buildings []town.Building, places []town.Place) *town.Town {
	changed := t.Copy()
	changed.Buildings, changed.Places = slices.Clone(buildings), slices.Clone(places)
	openPassages(changed, func(town.ID) {})
	paintGrid(changed)
	changed.TiePlaces()
	return changed
}

// openPassages opens each building that a way runs through. It calls
// unexplained once for each way whose tags give no reason.
func openPassages(t *town.Town, unexplained func(town.ID)) {
	var buildings spatial.Index
	for i := range t.Buildings {
		t.Buildings[i].Passages = nil
		buildings.AddBox(i, geom.BoxOf(t.Buildings[i].Outline[0]...))
	}
	warned := map[town.ID]bool{}
	for _, street := range t.Streets {
		explained := street.Tags["tunnel"] != "" || street.Tags["covered"] != "" || street.Tags["layer"] != "" || street.Tags["bridge"] != ""
		for k := range street.Nodes[1:] {
			passage := town.Passage{Segment: geom.Segment{A: t.Network.Nodes[street.Nodes[k]], B: t.Network.Nodes[street.Nodes[k+1]]}}
			if street.Heights != nil {
				passage.Floor = (street.Heights[k] + street.Heights[k+1]) / 2
			}
			for _, i := range buildings.Beside(passage.Segment, grazeRadius) {
				b := &t.Buildings[i]
				if passage.Floor+passageRoom <= b.MinHeight || passage.Floor >= b.Height {
					continue
				}
				enters, grazes := meets(passage.Segment, b.Outline)
				passage.Width = town.MinClearance
				if enters {
					passage.Width = geom.Clamp(street.Width, town.MinClearance, maxPassage)
				}
				if enters || grazes {
					b.Passages = append(b.Passages, passage)
				}
				if enters && b.Blocks() && !explained && !warned[street.ID] {
					warned[street.ID] = true
					unexplained(street.ID)
				}
			}
		}
	}
}

// meets tells whether a line runs into a building, or only close along it. A
// line that ends at a wall, as a path does at a door, does neither.
func meets(line geom.Segment, outline geom.Polygon) (enters, grazes bool) {
	if !geom.BoxOf(outline[0]...).Grow(grazeRadius).Overlaps(geom.BoxOf(line.A, line.B)) {
		return false, false
	}
	const slack = 0.1 // metres
	share := min(slack/line.A.Dist(line.B), 0.4)
	line = geom.Segment{A: line.A.Lerp(line.B, share), B: line.B.Lerp(line.A, share)}
	for edge := range spatial.Edges(outline...) {
		metres, on, wall := gap(line, edge)
		if metres == 0 {
			return true, false
		}
		grazes = grazes || metres < grazeRadius && on != line.A && on != line.B ||
			metres < grazeRadius && edge.Dist(middle(line)) < grazeRadius && math.Abs(wall.Sub(on).Unit().Dot(direction(line))) < 0.3
	}
	return outline.Contains(line.A), grazes
}

// painter opens the ground that can be ridden.
type painter struct {
	*town.Town
	levels [][]geom.Level // that meet at each node
}

func paintGrid(t *town.Town) {
	size := t.Bounds.Size().Scale(1 / grid.DefaultCellSize)
	g, err := grid.New(grid.Options{Origin: t.Bounds.Min, Width: int(math.Ceil(size.X)), Height: int(math.Ceil(size.Z))})
	if err != nil {
		panic(err) // maxSpan keeps a town within the grid's limit
	}
	t.Grid = g
	p := painter{Town: t, levels: make([][]geom.Level, len(t.Network.Nodes))}
	for _, e := range t.Network.Edges {
		for _, node := range [2]route.NodeID{e.From, e.To} {
			if !slices.Contains(p.levels[node], e.Level) {
				p.levels[node] = append(p.levels[node], e.Level)
			}
		}
	}

	// Each layer of paint wins over the one before.
	p.paintSquares()
	for _, e := range t.Network.Edges {
		if e.Way >= 0 {
			street := &t.Streets[e.Way]
			p.open(e, street.Width/2+street.Pavement[0], street.Width/2+street.Pavement[1])
		}
	}
	for _, prop := range t.Props {
		g.PaintPolygon(footprint(prop), 0, false)
	}
	for i := range t.Buildings {
		if b := &t.Buildings[i]; b.Blocks() {
			g.PaintPolygon(b.Outline, 0, false)
		}
	}
	for _, line := range t.Lines {
		if line.Kind == town.Closure && len(line.Points) == 2 {
			g.PaintSegment(geom.Segment{A: line.Points[0], B: line.Points[1]}, town.ClosureRadius, 0, false)
		}
	}
	p.paintCores()
	p.linkLevels()
}

func (p *painter) paintSquares() {
	var squares spatial.Index
	for i, area := range p.Areas {
		if area.Open {
			p.Grid.PaintPolygon(area.Outline, 0, true)
			squares.AddBox(i, geom.BoxOf(area.Outline[0]...))
		}
	}
	// A pond in a square blocks it, but a pier over a harbour stays open.
	for _, area := range p.Areas {
		if area.Kind != "water" {
			continue
		}
		inside := interior(area.Outline)
		if slices.ContainsFunc(squares.Around(inside, 0), func(i int) bool { return p.Areas[i].Outline.Contains(inside) }) {
			p.Grid.PaintPolygon(area.Outline, 0, false)
		}
	}
}

// open paints an edge out to some metres on each side. Its ends are round,
// except where it meets another level: there the two overlap by a short band.
func (p *painter) open(e route.Edge, left, right float64) {
	a, b := p.Network.Nodes[e.From], p.Network.Nodes[e.To]
	along := b.Sub(a).Unit()
	side := along.Left()
	round := func(at geom.Vec) {
		at = at.Add(side.Scale((left - right) / 2))
		p.Grid.PaintSegment(geom.Segment{A: at, B: at}, (left+right)/2, e.Level, true)
	}
	if len(p.levels[e.From]) > 1 {
		a = a.Sub(along.Scale(linkBand))
	} else {
		round(a)
	}
	if len(p.levels[e.To]) > 1 {
		b = b.Add(along.Scale(linkBand))
	} else {
		round(b)
	}
	p.Grid.PaintPolygon(geom.Polygon{{a.Sub(side.Scale(right)), b.Sub(side.Scale(right)), b.Add(side.Scale(left)), a.Add(side.Scale(left))}}, e.Level, true)
}

// paintCores opens what every way is owed, whatever stands there.
func (p *painter) paintCores() {
	for i, e := range p.Network.Edges {
		p.Grid.PaintSegment(p.Network.Segment(route.EdgeID(i)), coreRadius, e.Level, true)
	}
	for _, b := range p.Buildings {
		for _, passage := range b.Passages {
			if passage.Floor == 0 && passage.Width > town.MinClearance {
				p.Grid.PaintSegment(passage.Segment, passage.Width/2-grid.DefaultCellSize, 0, true)
			}
		}
	}
}

// linkLevels joins two levels where they overlap, at one height, round a node that they share.
func (p *painter) linkLevels() {
	reach := make([]float64, len(p.Network.Nodes))
	for _, street := range p.Streets {
		for _, node := range street.Nodes {
			reach[node] = max(reach[node], street.Width/2+max(street.Pavement[0], street.Pavement[1]))
		}
	}
	for node, levels := range p.levels {
		for i, one := range levels {
			for _, other := range levels[:i] {
				p.link(p.Network.Nodes[node], max(reach[node], coreRadius)+linkBand, one, other)
			}
		}
	}
}

func (p *painter) link(at geom.Vec, radius float64, one, other geom.Level) {
	box := geom.BoxOf(at).Grow(radius)
	first, last := p.Grid.CellAt(box.Min.On(one)), p.Grid.CellAt(box.Max.On(one))
	for c := first; c.Z <= last.Z; c.Z++ {
		for c.X = first.X; c.X <= last.X; c.X++ {
			centre := p.Grid.Centre(c)
			if distance := centre.Dist(at); distance <= radius && p.Grid.Open(c) && p.Grid.Open(c.On(other)) &&
				(distance <= linkBand || math.Abs(p.Height(centre)-p.Height(centre.On(other))) <= linkStep) {
				p.Grid.Link(c, other)
			}
		}
	}
}
