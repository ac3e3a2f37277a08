package travel

import (
	"iter"
	"math"
	"slices"

	"pedal/behaviour/footway"
	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town/scenery/site"
)

// Tolls are the metres that a walker goes out of their way to avoid a crossing.
const (
	markedToll = 10
	// jaywalkToll is the least for crossing within jaywalkReach metres of a marked crossing over the same road.
	jaywalkToll, jaywalkReach = 72, 45
	islandToll                = 200 // onto the middle of a roundabout
	midBlockToll              = 8   // more than at a corner, where cars are slower
)

// glancing is the sine of the angle to a road below which a line runs along it, and does not cross.
const glancing = 0.5

// unmarkedTolls are by the road's busyness.
var unmarkedTolls = [...]float32{24, 55, 75, 100, 160}

func (w *weaver) layCrossings() {
	w.eachLink(func(a, b footway.SpotID, index int32) {
		if index != footway.None {
			c := w.web.Crossings[index]
			w.keep(bothWays(w.nodeOf[a], w.nodeOf[b], w.crossingLink(c.Segment, w.web.Spots[a].Level, c.Marked || c.Signals)))
		}
	})
}

func (w *weaver) crossingLink(line geom.Segment, level geom.Level, marked bool) link {
	l := link{way: none, rate: 1, toll: markedToll, level: level, is: crossing}
	for road := range w.roadsCrossed(line, level) {
		l.way, l.busy = int32(road.Way), max(l.busy, busyness(road.Street))
	}
	if marked {
		return l
	}
	l.toll = unmarkedTolls[l.busy]
	if l.way != none && isRoundabout(&w.Town.Streets[l.way]) {
		l.toll, l.is = islandToll, l.is|minor
	}
	middle, across := line.A.Lerp(line.B, 0.5), line.B.Sub(line.A).Unit()
	for _, i := range w.marked().Around(middle, jaywalkReach) {
		other := w.web.Crossings[i]
		to := other.A.Lerp(other.B, 0.5).Sub(middle)
		sameRoad := math.Abs(other.B.Sub(other.A).Unit().Dot(across)) > 0.85 && math.Abs(to.Dot(across)) < line.A.Dist(line.B)
		if sameRoad && to.Len() < jaywalkReach {
			l.toll = max(l.toll, jaywalkToll)
		}
	}
	return l
}

// markStrayCrossings prices the links that lead over a road where none was laid to, as at a junction with no pavements.
func (w *weaver) markStrayCrossings() {
	for _, out := range w.out {
		for _, id := range out {
			l, line := &w.links[id], w.segment(id)
			for road := range w.roadsCrossed(line, l.level) {
				if l.is&crossing == 0 && math.Abs(road.Ahead().Cross(w.direction(id))) >= glancing {
					l.is, l.toll = l.is|crossing, l.toll+unmarkedTolls[busyness(road.Street)]
				}
			}
		}
	}
}

// marked indexes the crossings that have paint or lights.
func (w *weaver) marked() *spatial.Index {
	if w.painted == nil {
		w.painted = new(spatial.Index)
		for i, c := range w.web.Crossings {
			if c.Marked || c.Signals {
				w.painted.AddSegment(i, c.Segment)
			}
		}
	}
	return w.painted
}

// roadsCrossed visits the carriageways whose middle a line crosses, and where.
func (g *Graph) roadsCrossed(line geom.Segment, level geom.Level) iter.Seq2[*site.Span, geom.Vec] {
	return func(yield func(*site.Span, geom.Vec) bool) {
		for span := range g.Site().SpansWithin(geom.BoxOf(line.A, line.B)) {
			if at, met := line.Crossing(span.Segment); met && site.IsRoad(span.Street) && span.Street.Level == level && !yield(span, at) {
				return
			}
		}
	}
}

// overMiddle reports whether the middle of a road lies between two points.
func (g *Graph) overMiddle(a, b geom.Pos) bool {
	for range g.roadsCrossed(geom.Segment{A: a.Vec, B: b.Vec}, a.Level) {
		return true
	}
	return false
}

// crossAtPaths lets a walker over a road where a path leaves it, as they would at a street's corner.
func (w *weaver) crossAtPaths() {
	const detour = 25 // metres
	isPath := func(id route.EdgeID) bool { return w.Streets.Edges[id].Kind == route.Path }
	for span := range w.crossableRoads() {
		for k, end := range [2]geom.Vec{span.A, span.B} {
			if !slices.ContainsFunc(w.Streets.EdgesAt(span.Street.Nodes[span.Index+k]), isPath) {
				continue
			}
			// At a bend, the inner pavement begins a little way along.
			for _, metres := range [...]float64{0, 3, 6, 9} {
				w.crossAt(span, end.Add(span.Ahead().Scale(min(metres, span.A.Dist(span.B))*float64(1-2*k))), detour, 0)
			}
		}
	}
}

// crossLongBlocks lets a walker over a road that has no corner or crossing for a long way.
func (w *weaver) crossLongBlocks() {
	const step, detour = 6, 70 // metres
	for span := range w.crossableRoads() {
		count := math.Ceil(span.A.Dist(span.B) / step)
		for k := 0.5; k < count; k++ {
			w.crossAt(span, span.A.Lerp(span.B, k/count), detour, minor)
		}
	}
}

func (w *weaver) crossableRoads() iter.Seq[*site.Span] {
	return func(yield func(*site.Span) bool) {
		for span := range w.web.SpansWithin(w.web.Bounds) {
			if street := span.Street; site.IsRoad(street) && street.Limits&route.NoWalking == 0 && !isRoundabout(street) && !yield(span) {
				return
			}
		}
	}
}

// crossAt lays an unmarked crossing through a point of a road's middle, if the way round is longer by some metres.
func (w *weaver) crossAt(span *site.Span, middle geom.Vec, detour float64, is trait) {
	const miss = 2.2 // metres by which its ends may lie aside
	street, ends := span.Street, [2]nodeID{}
	for side, sign := range [2]float64{1, -1} {
		out := span.Ahead().Left().Scale(sign)
		at := middle.Add(out.Scale(street.Width/2 + min(street.Pavement[side]/2, 1.5))).On(street.Level)
		ends[side] = w.leading.nearest(w.draft, at, miss, func(geom.Pos, nodeID) bool { return true })
	}
	if ends[0] == none || ends[1] == none {
		return
	}
	a, b := w.nodes[ends[0]].On(street.Level), w.nodes[ends[1]].On(street.Level)
	if o := bothWays(ends[0], ends[1], link{is: crossing}); w.web.Clear(a, b) && !w.joined(o, w.length(o)+detour) {
		l := w.crossingLink(geom.Segment{A: a.Vec, B: b.Vec}, street.Level, false)
		l.toll, l.is = l.toll+midBlockToll*float32(count(is == minor)), l.is|is
		w.keep(bothWays(ends[0], ends[1], l))
	}
}

// crossingsOf finds where a walker's line passes over the middle of a road, and the kerbs to each side.
func (g *Graph) crossingsOf(r *route.Route) (found []route.Crossing) {
	const step = 0.1 // metres
	end := math.Inf(-1)
	for i, p := range r.Points[:len(r.Points)-1] {
		line := geom.Segment{A: p.Vec, B: r.Points[i+1].Vec}
		for road, at := range g.roadsCrossed(line, p.Level) {
			along := p.Along + at.Dist(p.Vec)
			if along < end || math.Abs(road.Ahead().Cross(line.B.Sub(line.A).Unit())) < glancing {
				continue
			}
			kerb := func(direction float64) float64 {
				metres := 0.0
				for metres < road.Street.Width && g.roadAt(r.At(along+direction*metres)) != nil {
					metres += step
				}
				if metres >= road.Street.Width { // on from one carriageway to another, or along one with no pavement
					metres = road.Street.Width / 2
				}
				return geom.Clamp(along+direction*metres, 0, r.Length())
			}
			start := max(kerb(-1), end)
			end = kerb(1)
			found = append(found, route.Crossing{From: r.At(start), To: r.At(end), Along: start, Kind: g.crossingKind(at)})
		}
	}
	return found
}

func (g *Graph) crossingKind(at geom.Vec) route.CrossingKind {
	const reach, islandReach = 2.5, 6 // metres
	kind := route.Unmarked
	for _, c := range g.web.Crossings {
		if c.Signals && c.Dist(at) < reach {
			return route.Lights
		} else if c.Marked && c.Dist(at) < reach {
			kind = route.Zebra
		}
	}
	for _, prop := range g.Town.Props {
		if prop.Kind != "crossing" || prop.At.Dist(at) > islandReach {
			continue
		}
		if prop.Tags["crossing"] == "island" || prop.Tags["crossing:island"] == "yes" && kind == route.Unmarked {
			return route.Island
		}
	}
	return kind
}
