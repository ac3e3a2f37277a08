package travel

import (
	"math"
	"slices"

	"pedal/internal/heap"
	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// draft is a graph in the making. Maps draw the same way twice, and the crowd's web is a mesh, so
// lines are offered best first, and one is kept only if it saves a real detour. What is left forks
// only where a person would see a choice.
type draft struct {
	*Graph
	spare []bool // by pair of links: it leads nowhere worth going, unless it joins two others

	// For detours.
	byCrossings bool // one may lead over a road, though the line that it stands for does not
	search      int32
	reached     []int32
	open        heap.Min[float64, lead]
}

type lead struct {
	node   nodeID
	metres float64
}

// offer is a line that may be kept. Its links need no ends or length.
type offer struct {
	from, to    nodeID
	forth, back link
	spare       bool
}

func bothWays(from, to nodeID, l link) offer { return offer{from: from, to: to, forth: l, back: l} }

func (d *draft) addNode(at geom.Vec) nodeID {
	d.nodes, d.out, d.reached = append(d.nodes, at), append(d.out, nil), append(d.reached, 0)
	return nodeID(len(d.nodes) - 1)
}

func (d *draft) length(o offer) float64 { return d.nodes[o.from].Dist(d.nodes[o.to]) }

func (d *draft) keep(o offer) {
	if o.from == o.to {
		return
	}
	id, length := linkID(len(d.links)), float32(d.length(o))
	o.forth.to, o.forth.length, o.back.to, o.back.length = o.to, length, o.from, length
	d.links, d.spare = append(d.links, o.forth, o.back), append(d.spare, o.spare)
	d.out[o.from], d.out[o.to] = append(d.out[o.from], id), append(d.out[o.to], id.back())
}

// keepIfSaves keeps each line, in order, if the way round is longer by more than some metres.
func (d *draft) keepIfSaves(metres float64, offers []offer) {
	for _, o := range offers {
		if !d.joined(o, d.length(o)+metres) {
			d.keep(o)
		}
	}
}

// joined reports whether the ends of a line are within some metres, by links that are no harder than it.
func (d *draft) joined(o offer, metres float64) bool {
	if len(d.out[o.from]) == 0 || len(d.out[o.to]) == 0 {
		return o.from == o.to
	}
	d.search++
	d.open = d.open[:0]
	d.open.Push(0, lead{node: o.from})
	barred := (steps | restricted | crossing) &^ (o.forth.is & o.back.is)
	if d.byCrossings {
		barred &^= crossing
	}
	for len(d.open) > 0 {
		here := d.open.Pop().Value
		if here.node == o.to {
			return true
		} else if d.reached[here.node] == d.search {
			continue
		}
		d.reached[here.node] = d.search
		for _, id := range d.out[here.node] {
			l := &d.links[id]
			next := lead{l.to, here.metres + float64(l.length)}
			if least := next.metres + d.nodes[l.to].Dist(d.nodes[o.to]); least <= metres && l.is&d.links[id.back()].is&barred == 0 {
				d.open.Push(least, next)
			}
		}
	}
	return false
}

const (
	shortest   = 7    // metres of a dead end that is kept
	spareShare = 0.25 // of their length that its spare links count for
)

// trim cuts off each dead end that is short.
func (d *draft) trim() {
	// Ends are eaten back, shortest first, so that of two stubs from one fork the longer can stay.
	var stubs heap.Min[float64, nodeID]
	worth := func(id linkID) float64 {
		if d.spare[id/2] {
			return float64(d.links[id].length) * spareShare
		}
		return float64(d.links[id].length)
	}
	measure := func(tip nodeID) (metres float64, chain []linkID) {
		for id := d.out[tip][0]; metres < shortest; {
			metres, chain = metres+worth(id), append(chain, id)
			next, plain := d.after(id)
			if !plain {
				break
			}
			if d.spare[id/2] && !d.spare[next/2] && d.spare[chain[0]/2] {
				break // a spare tip goes, even from a long dead end
			}
			id = next
		}
		return metres, chain
	}
	for node, out := range d.out {
		if len(out) == 1 {
			metres, _ := measure(nodeID(node))
			stubs.Push(metres, nodeID(node))
		}
	}
	for len(stubs) > 0 {
		first := stubs.Pop()
		if len(d.out[first.Value]) != 1 {
			continue
		}
		metres, chain := measure(first.Value)
		if metres > first.Key {
			stubs.Push(metres, first.Value)
		} else if metres < shortest {
			for _, id := range chain {
				d.drop(id)
			}
			stubs.Push(0, d.links[chain[len(chain)-1]].to)
		}
	}
}

func (d *draft) drop(id linkID) {
	for _, each := range [2]linkID{id, id.back()} {
		from := d.tail(each)
		d.out[from] = slices.DeleteFunc(d.out[from], func(other linkID) bool { return other == each })
	}
}

// finish leaves out what was dropped, and indexes the rest.
func (d *draft) finish() *Graph {
	g := &Graph{Ways: d.Ways, As: d.As, web: d.web, near: spatial.Hash[linkID]{}}
	renamed := make([]nodeID, len(d.nodes))
	for node, out := range d.out {
		if len(out) > 0 {
			renamed[node], g.nodes = nodeID(len(g.nodes)), append(g.nodes, d.nodes[node])
		}
	}
	g.out = make([][]linkID, len(g.nodes))
	for _, out := range d.out {
		for _, old := range out {
			if old%2 != 0 {
				continue
			}
			id, forth, back, line := linkID(len(g.links)), d.links[old], d.links[old.back()], d.segment(old)
			forth.to, back.to = renamed[forth.to], renamed[back.to]
			forth.length = max(float32(line.A.Dist(line.B)), 0.01)
			back.length = forth.length
			g.links = append(g.links, forth, back)
			g.out[back.to], g.out[forth.to] = append(g.out[back.to], id), append(g.out[forth.to], id.back())
			for cell := range linkGrid.Under(geom.BoxOf(line.A, line.B)) {
				g.near.Add(id, cell)
			}
		}
	}
	return g
}

// piece is a short length of one of the town's edges.
type piece struct {
	from, to nodeID
	route.Edge
	street *town.Street // nil over a square
}

// divide cuts the wanted edges into pieces no longer than some metres.
func (d *draft) divide(longest float64, wanted func(route.Edge) bool) (pieces []piece) {
	network := &d.Town.Network
	added := slices.Repeat([]nodeID{none}, len(network.Nodes))
	end := func(node route.NodeID) nodeID {
		if added[node] == none {
			added[node] = d.addNode(network.Nodes[node])
		}
		return added[node]
	}
	for i, edge := range network.Edges {
		if !wanted(edge) {
			continue
		}
		p, line := piece{from: end(edge.From), Edge: edge}, network.Segment(route.EdgeID(i))
		if edge.Way >= 0 {
			p.street = &d.Town.Streets[edge.Way]
		}
		count := max(math.Ceil(line.A.Dist(line.B)/longest), 1)
		for k := 1.0; k < count; k++ {
			p.to = d.addNode(line.A.Lerp(line.B, k/count))
			pieces, p.from = append(pieces, p), p.to
		}
		p.to = end(edge.To)
		pieces = append(pieces, p)
	}
	return pieces
}

// anchors finds the nodes that others may be tied to.
type anchors spatial.Hash[anchor]

type anchor struct {
	node  nodeID
	level geom.Level
}

func (a anchors) add(node nodeID, at geom.Pos) {
	spatial.Hash[anchor](a).Add(anchor{node, at.Level}, linkGrid.At(at.Vec))
}

// nearest is the nearest anchor within reach that passes a test, or none.
func (a anchors) nearest(d *draft, at geom.Pos, reach float64, fits func(geom.Pos, nodeID) bool) nodeID {
	found := nodeID(none)
	for cell := range linkGrid.Around(at.Vec, reach) {
		for _, each := range a[cell] {
			to := d.nodes[each.node].On(each.level)
			if dist := to.Dist(at.Vec); dist < reach && each.level == at.Level && fits(to, each.node) {
				found, reach = each.node, dist
			}
		}
	}
	return found
}
