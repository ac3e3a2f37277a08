package importer

import (
	"cmp"
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/internal/access"
	"pedal/world/town/osm"
)

// Lengths are in metres.
const (
	barrierLength = 2   // of the piece of way that a barrier closes
	barrierSnap   = 0.5 // a node this near serves as that piece's end
	ownGateReach  = 40  // along a private way, within which a mapped gate is its gate
)

// barrier is something that stands across a way, and bars someone.
type barrier struct {
	object
	limits route.Limits
}

// arm is a way of the map as it leaves a node.
type arm struct {
	way     *osm.Way
	forward bool     // it leaves in the order of the way's nodes
	out     geom.Vec // to the next node
}

// closing is a barrier on one arm of a node.
type closing struct {
	barrier
	node       route.NodeID
	way        *way
	outward    bool // the way's pieces point away from the node
	atJunction bool
}

// findBarriers decides which ways the map's barrier nodes close. Ways that the
// town leaves out count too: a gate at the mouth of a private drive is not across the street.
func (n *ways) findBarriers(read map[int64]*way, nodeAt map[geom.Vec]route.NodeID) {
	arms := map[int64][]arm{}
	var nodes []*osm.Node
	for i := range n.source.Nodes {
		if node := &n.source.Nodes[i]; len(node.Tags) > 0 && access.OfBarrier(node.Tags.Get) != 0 {
			nodes, arms[node.ID] = append(nodes, node), nil
		}
	}
	for i := range n.source.Ways {
		source := &n.source.Ways[i]
		if !source.Tags.Has("highway") {
			continue
		}
		for k, id := range source.Nodes {
			if _, isBarrier := arms[id]; !isBarrier {
				continue
			}
			for _, next := range [2]int{k - 1, k + 1} {
				if next >= 0 && next < len(source.Nodes) && n.source.Node(source.Nodes[next]) != nil {
					out := n.local(n.source.Node(source.Nodes[next])).Sub(n.local(n.source.Node(id)))
					arms[id] = append(arms[id], arm{source, next > k, out})
				}
			}
		}
	}
	for _, node := range nodes {
		at, inTown := nodeAt[n.local(node)]
		b := barrier{objectOf("node", node.ID, node.Tags), access.OfBarrier(node.Tags.Get)}
		for _, a := range barredArms(arms[node.ID]) {
			if w := read[a.way.ID]; w != nil && inTown {
				n.closings = append(n.closings, closing{b, at, w, a.forward != w.reversed, len(arms[node.ID]) > 2})
			}
		}
	}
}

// rank is higher for the way that is likelier to run past a barrier than through it.
func (a arm) rank() float64 {
	c := classes[a.way.Tags.Get("highway")]
	switch {
	case access.OfWay(a.way.Tags.Get).Limits() == access.Closed && !a.way.Tags.Has("motorroad"):
		return -1
	case isSquare(a.way.Tags):
		return 2
	case a.way.Tags.Is("footway", "sidewalk"):
		return 1.5
	case c.cars && !a.way.Tags.Is("highway", "service"):
		return 3
	}
	return 1
}

// barredArms are the arms that a barrier at their node stands across: the
// lesser of two, or all but the two that make the through street.
func barredArms(arms []arm) []arm {
	if len(arms) < 2 {
		return nil
	}
	if len(arms) == 2 {
		return []arm{slices.MinFunc(arms, func(a, b arm) int {
			return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(b.out.Len(), a.out.Len()))
		})}
	}
	var through [2]int
	best := 0.0
	for i, a := range arms {
		for j, b := range arms[:i] {
			score := 10*(a.rank()+b.rank()) - a.out.Unit().Dot(b.out.Unit())
			if a.way == b.way {
				score += 3
			}
			if i == 1 || score > best {
				through, best = [2]int{j, i}, score
			}
		}
	}
	return slices.Delete(slices.Delete(slices.Clone(arms), through[1], through[1]+1), through[0], through[0]+1)
}

// closeBarriers gives each barrier a short piece of its way, and then a gate to each private way that has none.
func (n *ways) closeBarriers() {
	n.closeAll(n.closings)
	var gates []closing
	for i := range n.pieces {
		p := &n.pieces[i]
		for _, node := range p.ends() {
			if !p.isPrivate() || len(n.piecesAt(node, func(q *piece) bool { return !q.isPrivate() })) == 0 {
				continue
			}
			if !slices.ContainsFunc(n.chain(node, i, ownGateReach), func(j int) bool { return n.pieces[j].Limits&access.Closed == access.Closed }) {
				gate := barrier{object{p.way.ID, osm.Tags{{Key: "barrier", Value: "gate"}}}, route.Gate | access.Closed}
				gates = append(gates, closing{gate, node, p.way, p.From == node, len(n.at[node]) > 2})
			}
		}
	}
	n.closeAll(gates)
}

// chain lists the pieces that lead on from a node by piece i, up to a fork or for some metres.
func (n *ways) chain(node route.NodeID, i int, metres float64) []int {
	chain := []int{i}
	for {
		node, metres = n.pieces[i].Other(node), metres-n.length(i)
		if metres <= 0 || len(n.at[node]) != 2 {
			return chain
		}
		i = n.at[node][0] + n.at[node][1] - i
		chain = append(chain, i)
	}
}

func (n *ways) closeAll(closings []closing) {
	type span struct {
		*barrier
		way      *way
		from, to route.NodeID
	}
	var spans []span
	c := cuts{}
	for k := range closings {
		closing := &closings[k]
		first := n.piecesAt(closing.node, func(p *piece) bool { return p.way == closing.way && (p.From == closing.node) == closing.outward })
		if len(first) == 0 {
			continue
		}
		setBack := 0.0
		if closing.atJunction {
			setBack = n.widestAt(closing.node, closing.way) / 2
		}
		// It takes the piece of its own way in which the other street ends, or else the last before a fork.
		node, i := closing.node, first[0]
		for _, next := range n.chain(node, i, setBack+barrierSnap)[1:] {
			if n.pieces[next].way != closing.way {
				break
			}
			node, setBack, i = n.pieces[i].Other(node), setBack-n.length(i), next
		}
		from, to, length := n.nodes[node], n.nodes[n.pieces[i].Other(node)], n.length(i)
		start := geom.Clamp(setBack, 0, max(length-barrierLength, 0))
		near := n.nodeOn(c, i, from.Lerp(to, start/length), barrierSnap)
		far := n.nodeOn(c, i, from.Lerp(to, min(start+barrierLength, length)/length), barrierSnap)
		spans = append(spans, span{&closing.barrier, n.pieces[i].way, near, far})
	}
	n.cut(c)
	for _, s := range spans {
		ahead := n.nodes[s.to].Sub(n.nodes[s.from]).Unit()
		for _, i := range n.at[s.from] {
			if p := &n.pieces[i]; p.way == s.way && n.nodes[p.Other(s.from)].Sub(n.nodes[s.from]).Unit().Dot(ahead) > 0.99 {
				p.Limits |= s.limits
				p.barrier = s.barrier
			}
		}
	}
}

// widestAt is the width, with its pavements, of the widest way at a node but one.
func (n *ways) widestAt(node route.NodeID, but *way) (metres float64) {
	for _, i := range n.piecesAt(node, func(p *piece) bool { return p.way != but }) {
		p := &n.pieces[i]
		metres = max(metres, p.width()+2*max(p.pavement[0], p.pavement[1]))
	}
	return metres
}

// publishBarriers draws a line across each piece on the ground that a barrier closes to walkers.
func (n *ways) publishBarriers() {
	drawn := map[*barrier]bool{}
	for i := range n.pieces {
		p := &n.pieces[i]
		if p.barrier == nil || drawn[p.barrier] || p.Level != 0 {
			continue
		}
		drawn[p.barrier] = true
		at, left := middle(n.line(i)), direction(n.line(i)).Left()
		ends := []geom.Vec{at.Add(left.Scale(p.width()/2 + p.pavement[0])), at.Sub(left.Scale(p.width()/2 + p.pavement[1]))}
		if p.barrier.limits&route.NoWalking != 0 {
			n.Lines = append(n.Lines, town.Line{ID: p.barrier.id, Kind: town.Barrier, Points: ends, Tags: keptTags(p.barrier.Tags)})
		}
	}
}
