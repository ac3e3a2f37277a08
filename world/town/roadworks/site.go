package roadworks

import (
	"errors"
	"math"
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/importer"
)

// Outcome is what became of one change.
type Outcome struct {
	Street string // the name of the street that was closed, if it has one
	Err    error  // why it does not fit this map; nil if it was made
}

// Apply makes a new town, and leaves t as it is. A change that does not fit the
// map is left out, and its outcome says why.
func (l List) Apply(t *town.Town) (*town.Town, []Outcome) {
	s := newSite(t)
	outcomes, changed := make([]Outcome, len(l.Works)), false
	for i, w := range l.Works {
		var points []geom.Vec
		for _, p := range w.Points {
			points = append(points, t.Projection.Local(town.LatLon{Lon: p[0], Lat: p[1]}))
		}
		switch outcome := &outcomes[i]; {
		case slices.ContainsFunc(points, func(p geom.Vec) bool { return !t.Bounds.Contains(p) }):
			outcome.Err = errors.New("it is outside the map: choose a spot inside it")
		case w.Kind == Close:
			outcome.Street, outcome.Err = s.close(w, points[0])
		default:
			outcome.Err = s.open(w, points)
		}
		changed = changed || outcomes[i].Err == nil
	}
	if !changed {
		return t, outcomes
	}
	s.gatherStreets()
	s.IndexHeights()
	return importer.Rebuild(s.Town, s.Buildings, s.Places), outcomes
}

// site is a town whose network is being changed. The edges of a street stay
// together and in order, and its Nodes are out of date until gatherStreets.
type site struct {
	*town.Town
	heights []float64 // of each node
}

func newSite(t *town.Town) *site {
	s := &site{Town: t.Copy(), heights: make([]float64, len(t.Network.Nodes))}
	n := &s.Network
	n.Nodes, n.Edges, n.Junctions = slices.Clone(n.Nodes), slices.Clone(n.Edges), slices.Clone(n.Junctions)
	s.Streets, s.Lines = slices.Clone(t.Streets), slices.Clone(t.Lines)
	for _, street := range t.Streets {
		for i, height := range street.Heights {
			s.heights[street.Nodes[i]] = height
		}
	}
	return s
}

func (s *site) line(e route.Edge) geom.Segment {
	return geom.Segment{A: s.Network.Nodes[e.From], B: s.Network.Nodes[e.To]}
}

// grounded reports whether an edge is neither a bridge, a tunnel nor a ramp.
func (s *site) grounded(e route.Edge) bool {
	const step = 0.3 // metres
	return e.Level == 0 && math.Abs(s.heights[e.From]) < step && math.Abs(s.heights[e.To]) < step
}

// nearest is the edge within reach that a person would mean by a point: a
// street before its pavement.
func (s *site) nearest(p geom.Vec, reach float64, wanted func(route.Edge) bool) (index int, found bool) {
	const pavementPenalty = 8 // metres
	least := math.Inf(1)
	for i, e := range s.Network.Edges {
		distance := s.line(e).Dist(p)
		if distance > reach || !wanted(e) {
			continue
		}
		if e.Kind == route.Beside {
			distance += pavementPenalty
		}
		if distance < least {
			index, least, found = i, distance, true
		}
	}
	return index, found
}

func (s *site) addNode(at geom.Vec, height float64) route.NodeID {
	s.Network.Nodes, s.heights = append(s.Network.Nodes, at), append(s.heights, height)
	return route.NodeID(len(s.heights) - 1)
}

// nodeAlong is a new node some share of the way along an edge.
func (s *site) nodeAlong(e route.Edge, share float64) route.NodeID {
	line := s.line(e)
	return s.addNode(line.A.Lerp(line.B, share), s.heights[e.From]+(s.heights[e.To]-s.heights[e.From])*share)
}

// gatherStreets makes a street of each unbroken run of a street's edges.
func (s *site) gatherStreets() {
	var streets []town.Street
	before := route.Edge{Way: -1}
	for i, e := range s.Network.Edges {
		if e.Way >= 0 {
			if e.Way != before.Way || e.From != before.To {
				streets = append(streets, s.Streets[e.Way])
				streets[len(streets)-1].Nodes = []route.NodeID{e.From}
			}
			last := len(streets) - 1
			streets[last].Nodes, s.Network.Edges[i].Way = append(streets[last].Nodes, e.To), int32(last)
		}
		before = e
	}
	for i := range streets {
		if street := &streets[i]; street.Heights != nil {
			street.Heights = nil
			for _, node := range street.Nodes {
				street.Heights = append(street.Heights, s.heights[node])
			}
		}
	}
	s.Streets = streets
}
