package importer

import (
	"slices"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// piece is one straight part of a way: an edge of the network, in the making.
type piece struct {
	route.Edge
	way      *way       // nil over a square
	pavement [2]float64 // metres, left and right
	beside   bool       // it belongs to a street
	divided  bool       // it is one half of a divided road
	span     float64    // metres of the line over a square that it is part of
}

// ways is the network under construction. The pieces of a way stay together and in order.
type ways struct {
	*site
	nodes   []geom.Vec
	heights []float64 // of each node
	pieces  []piece
	at      [][]int               // the pieces at each node
	nearby  spatial.Index         // of pieces
	entries map[route.NodeID]bool // where lines over squares start

	walls, barriers walls // of buildings; and fences, hedges, rails and streams
}

func (s *site) readWays() *ways {
	n := &ways{site: s, entries: map[route.NodeID]bool{}}
	// Nodes at one spot are one node, so that a careless join still joins.
	ids := map[geom.Vec]route.NodeID{}
	nodeAt := func(at geom.Vec) route.NodeID {
		if _, known := ids[at]; !known {
			ids[at] = n.addNode(at, 0)
		}
		return ids[at]
	}
	drawn := map[[2]route.NodeID]bool{}
	for _, source := range s.source.Ways {
		class, kept := classOf(source.Tags)
		if !kept {
			continue
		}
		w := s.newWay(objectOf("way", source.ID, source.Tags), class)
		nodes := source.Nodes
		if source.Tags.Is("oneway", "-1") {
			nodes = slices.Clone(nodes)
			slices.Reverse(nodes)
			w.Pavement[0], w.Pavement[1] = w.Pavement[1], w.Pavement[0]
		}
		for _, run := range s.runs(w.source, nodes) {
			for i := range run[1:] {
				if run[i].Vec == run[i+1].Vec {
					continue
				}
				from, to := nodeAt(run[i].Vec), nodeAt(run[i+1].Vec)
				if pair := [2]route.NodeID{min(from, to), max(from, to)}; !drawn[pair] {
					drawn[pair] = true
					n.pieces = append(n.pieces, piece{Edge: route.Edge{From: from, To: to, Kind: w.Kind}, way: w, pavement: w.Pavement})
				}
			}
		}
	}
	n.index()
	return n
}

// width is the metres of carriageway or path.
func (p *piece) width() float64 {
	if p.way == nil {
		return town.MinClearance
	}
	return p.way.Width
}

// follows reports whether p carries on along the same way as before.
func (p *piece) follows(before *piece) bool {
	return p.way != nil && p.way == before.way && p.From == before.To
}

// publish gives the town its network, and a street for each run of like pieces.
func (n *ways) publish() {
	n.Network.Nodes = n.nodes
	for i := range n.pieces {
		p := &n.pieces[i]
		p.Left = max(p.Left, p.width()/2+p.pavement[0], town.MinClearance/2)
		p.Right = max(p.Right, p.width()/2+p.pavement[1], town.MinClearance/2)
		p.Way = -1
		if p.way != nil {
			if before := &n.pieces[max(i-1, 0)]; !p.follows(before) || p.Kind != before.Kind || p.Level != before.Level || p.pavement != before.pavement {
				street := p.way.Street
				street.Kind, street.Level, street.Pavement, street.Nodes = p.Kind, p.Level, p.pavement, []route.NodeID{p.From}
				n.Streets = append(n.Streets, street)
			}
			p.Way = int32(len(n.Streets) - 1)
			n.Streets[p.Way].Nodes = append(n.Streets[p.Way].Nodes, p.To)
		}
		n.Network.Edges = append(n.Network.Edges, p.Edge)
	}
	for i := range n.Streets {
		street := &n.Streets[i]
		if slices.ContainsFunc(street.Nodes, func(node route.NodeID) bool { return n.heights[node] != 0 }) {
			for _, node := range street.Nodes {
				street.Heights = append(street.Heights, n.heights[node])
			}
		}
	}
}
