package importer

import (
	"slices"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// propRadius is the metres of ground that a thing in a square takes up.
var propRadius = map[string]float64{"fountain": 3, "statue": 1.2}

// walls finds straight sides by where they are.
type walls struct {
	sides []geom.Segment
	index spatial.Index
}

func (w *walls) add(side geom.Segment) {
	w.index.AddSegment(len(w.sides), side)
	w.sides = append(w.sides, side)
}

func (w *walls) addPolygon(polygon geom.Polygon) {
	for edge := range spatial.Edges(polygon...) {
		w.add(edge)
	}
}

// beside lists the sides that may lie within margin of line.
func (w *walls) beside(line geom.Segment, margin float64) []geom.Segment {
	box := geom.BoxOf(line.A, line.B).Grow(margin)
	var found []geom.Segment
	for _, i := range w.index.Beside(line, margin) {
		if side := w.sides[i]; box.Overlaps(geom.BoxOf(side.A, side.B)) {
			found = append(found, side)
		}
	}
	return found
}

// within reports whether any side comes within margin of line.
func (w *walls) within(line geom.Segment, margin float64) bool {
	return slices.ContainsFunc(w.beside(line, margin), func(side geom.Segment) bool {
		metres, _, _ := gap(line, side)
		return metres <= margin
	})
}

// footprint is the ground that a prop takes up, or nil.
func footprint(prop town.Prop) geom.Polygon {
	const corners = 8
	if propRadius[prop.Kind] == 0 {
		return nil
	}
	return geom.Polygon{spatial.Circle(prop.At, propRadius[prop.Kind], corners)}
}

func (n *ways) findWalls() {
	for i := range n.Buildings {
		if b := &n.Buildings[i]; b.Blocks() {
			n.walls.addPolygon(b.Outline)
		}
	}
	for _, line := range n.Lines {
		if among(line.Kind, "wall hedge fence railway stream river") {
			for i := range line.Points[1:] {
				n.barriers.add(geom.Segment{A: line.Points[i], B: line.Points[i+1]})
			}
		}
	}
}

// easeOffWalls moves ways that graze a building a little away from it, or to
// the middle of an alley. Clearing their width would otherwise cut into façades.
func (n *ways) easeOffWalls() {
	const (
		rounds   = 4
		wanted   = town.MinClearance/2 + 0.1 // metres
		maxShift = 1.2
	)
	start := slices.Clone(n.nodes)
	grazed := make([][]geom.Segment, len(n.pieces))
	for i, p := range n.pieces {
		if p.way.layer == 0 && !p.way.passage && n.walls.within(n.line(i), wanted) && !n.walls.within(n.line(i), 0) {
			grazed[i] = n.walls.beside(n.line(i), wanted+maxShift)
		}
	}
	for range rounds {
		for i, sides := range grazed {
			line := n.line(i)
			var fromLeft, fromRight float64
			for _, side := range sides {
				metres, on, wall := gap(line, side)
				// A wall ahead is the way's end, and no reason to move.
				if across := wall.Sub(on).Unit().Dot(direction(line).Left()); across > 0.7 {
					fromLeft = max(fromLeft, wanted-metres)
				} else if across < -0.7 {
					fromRight = max(fromRight, wanted-metres)
				}
			}
			if fromLeft == fromRight {
				continue
			}
			push := direction(line).Left().Scale((fromRight - fromLeft) * 0.6)
			for _, node := range n.pieces[i].ends() {
				if to := n.nodes[node].Add(push); n.mayMove(node, to) && to.Dist(start[node]) <= maxShift {
					n.nodes[node] = to
				}
			}
		}
	}
	n.index()
}

// mayMove keeps a node from folding a short piece over.
func (n *ways) mayMove(node route.NodeID, to geom.Vec) bool {
	return !slices.ContainsFunc(n.at[node], func(i int) bool {
		other := n.nodes[n.pieces[i].Other(node)]
		return to.Sub(other).Unit().Dot(n.nodes[node].Sub(other).Unit()) < 0.8
	})
}
