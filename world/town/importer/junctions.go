package importer

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"pedal/internal/disjoint"
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// Lengths are in metres.
const (
	maxJunctionRadius = 15
	forkSlack         = 6  // forks whose streets come this near to touching are one junction
	exitReach         = 14 // along a way out, at which its heading is taken
	snapToNode        = 2.5

	sameExit      = 15 * geom.Degree // ways out that are nearer in heading look like one
	sameOverOpen  = 40 * geom.Degree // the same, where one crosses a square
	splitsInto    = 70 * geom.Degree // the same, for the two halves of one road
	sideBySideGap = 12               // between the kerbs of two ways out that look like one
)

// isChoice reports whether a rider sees p as a way of its own.
func (p *piece) isChoice() bool { return p.isStreet() || p.isLoose() }

// findJunctions gathers the forks of the network into junctions, and keeps
// those that have three distinct ways out.
func (n *ways) findJunctions() {
	clusters := n.cluster(n.forks())
	owner := map[route.NodeID]int{}
	for i, nodes := range clusters {
		for _, node := range nodes {
			owner[node] = i
		}
	}
	var junctions []route.Junction
	for i, nodes := range clusters {
		if exits := n.exits(nodes, i, owner); len(exits) >= 3 {
			centre, _ := n.enclose(nodes)
			level := n.pieces[slices.MinFunc(n.at[nodes[0]], func(a, b int) int { return cmp.Compare(n.pieces[a].Kind, n.pieces[b].Kind) })].Level
			junctions = append(junctions, route.Junction{At: centre.On(level), Nodes: nodes, Exits: exits})
		}
	}
	n.Network.Junctions = junctions
	n.takeInPavements()
}

// forks lists the nodes where ways part. A path that leaves a pavement parts
// from the pavement's street, so that fork is a pair of nodes.
func (n *ways) forks() [][]route.NodeID {
	var forks [][]route.NodeID
	c := cuts{}
	for node := range route.NodeID(len(n.nodes)) {
		choices := n.piecesAt(node, func(p *piece) bool { return p.isChoice() && (p.way != nil || n.entries[node]) })
		onPavement := len(n.piecesAt(node, func(p *piece) bool { return p.beside })) > 0
		if len(choices) > 0 && onPavement && len(n.piecesAt(node, (*piece).isStreet)) == 0 {
			if host := n.host(choices[0], n.nodes[node], pavementReach, math.Pi); host >= 0 {
				on, _ := n.line(host).Nearest(n.nodes[node])
				forks = append(forks, []route.NodeID{n.nodeOn(c, host, on, snapToNode), node})
				continue
			}
		}
		if len(choices) >= 3 {
			forks = append(forks, []route.NodeID{node})
		}
	}
	n.cut(c)
	return forks
}

// enclose is a circle that holds some nodes.
func (n *ways) enclose(nodes []route.NodeID) (centre geom.Vec, radius float64) {
	box := geom.BoxOf()
	for _, node := range nodes {
		box = box.With(n.nodes[node])
	}
	for _, node := range nodes {
		radius = max(radius, n.nodes[node].Dist(box.Centre()))
	}
	return box.Centre(), radius
}

// cluster merges forks that are close along the network, the closest first,
// for as long as they fit in a junction.
func (n *ways) cluster(forks [][]route.NodeID) [][]route.NodeID {
	type link struct {
		a, b   route.NodeID
		metres float64
	}
	var links []link
	members := map[route.NodeID][]route.NodeID{}
	for _, fork := range forks {
		for _, node := range fork {
			members[node] = []route.NodeID{node}
		}
		links = append(links, link{fork[0], fork[len(fork)-1], 0})
	}
	for _, a := range slices.Sorted(maps.Keys(members)) {
		for b, metres := range n.spread([]reached{{node: a}}, 2*maxJunctionRadius, (*piece).isChoice) {
			if b > a && members[b] != nil && metres <= n.breadth(a)+n.breadth(b)+forkSlack {
				links = append(links, link{a, b, metres})
			}
		}
	}
	slices.SortFunc(links, func(p, q link) int {
		return cmp.Or(cmp.Compare(p.metres, q.metres), cmp.Compare(p.a, q.a), cmp.Compare(p.b, q.b))
	})

	sets := disjoint.New(len(n.nodes))
	for _, l := range links {
		a, b := route.NodeID(sets.Of(int(l.a))), route.NodeID(sets.Of(int(l.b)))
		both := slices.Concat(members[a], members[b])
		if _, radius := n.enclose(both); a != b && radius <= maxJunctionRadius {
			sets.Join(int(a), int(b))
			members[min(a, b)] = both
			delete(members, max(a, b))
		}
	}
	var clusters [][]route.NodeID
	for _, first := range slices.Sorted(maps.Keys(members)) {
		clusters = append(clusters, members[first])
	}
	return clusters
}

// breadth is the metres from a node to the edge of the widest street there.
func (n *ways) breadth(node route.NodeID) (metres float64) {
	for _, i := range n.piecesAt(node, (*piece).isChoice) {
		p := &n.pieces[i]
		if p.way != nil && p.way.source.Has("junction") {
			return maxJunctionRadius // a small roundabout is one junction
		}
		metres = max(metres, p.Left, p.Right, p.width()/2)
	}
	return metres
}

// exit is a way out of a junction.
type exit struct {
	*piece           // its first
	outward bool     // the piece points away from the junction
	heading float64  // of its first stretch
	end     geom.Vec // of that stretch
}

// exits are the headings of the distinct ways out of a cluster of forks.
func (n *ways) exits(nodes []route.NodeID, self int, owner map[route.NodeID]int) []float64 {
	var all []exit
	for _, node := range nodes {
		for _, i := range n.piecesAt(node, (*piece).isChoice) {
			if p := &n.pieces[i]; p.way == nil && (!n.entries[node] || p.span < minBranch) {
				continue
			}
			if e, leaves := n.follow(node, i, self, owner); leaves {
				all = append(all, e)
			}
		}
	}
	// Streets go first, so that it is their headings that are kept.
	slices.SortStableFunc(all, func(a, b exit) int { return cmp.Compare(a.Kind, b.Kind) })
	var distinct []exit
	var headings []float64
	for _, e := range all {
		if !slices.ContainsFunc(distinct, e.looksLike) {
			distinct, headings = append(distinct, e), append(headings, e.heading)
		}
	}
	return headings
}

// follow goes along a way from a junction's node, and reports whether it leads out.
func (n *ways) follow(start route.NodeID, i, self int, owner map[route.NodeID]int) (exit, bool) {
	e := exit{piece: &n.pieces[i], outward: n.pieces[i].From == start}
	for node, metres := start, 0.0; ; {
		next := n.pieces[i].Other(node)
		if metres < exitReach {
			e.end = n.nodes[node].Lerp(n.nodes[next], min((exitReach-metres)/n.length(i), 1))
			e.heading = e.end.Sub(n.nodes[start]).Heading()
		}
		node, metres = next, metres+n.length(i)
		cluster, isFork := owner[node]
		if metres > 3*maxJunctionRadius || isFork {
			return e, !isFork || cluster != self || metres > 3*maxJunctionRadius
		}
		onward := slices.DeleteFunc(n.piecesAt(node, (*piece).isChoice), func(j int) bool { return j == i })
		if len(onward) != 1 {
			return e, len(onward) > 1 || metres >= minBranch || e.isStreet()
		}
		i = onward[0]
	}
}

func (e exit) looksLike(other exit) bool {
	angle := math.Abs(geom.Wrap(e.heading - other.heading))
	across := math.Abs(e.end.Sub(other.end).Dot(geom.Forward(e.heading).Left()))
	switch {
	case e.way == nil || other.way == nil:
		return angle < sameOverOpen
	case twins(e.way, other.way) && e.outward != other.outward:
		return angle < splitsInto
	}
	return angle < sameExit && across-(e.width()+other.width())/2 < sideBySideGap
}

// takeInPavements gives each junction a node on every pavement, crossing and
// other carriageway that passes it, so that no route slips by unnoticed.
func (n *ways) takeInPavements() {
	taken := map[route.NodeID]bool{}
	for _, j := range n.Network.Junctions {
		for _, node := range j.Nodes {
			taken[node] = true
		}
	}
	c := cuts{}
	for k := range n.Network.Junctions {
		j := &n.Network.Junctions[k]
		_, core := n.enclose(j.Nodes)
		breadth, height := 0.0, n.heights[j.Nodes[0]]
		for _, node := range j.Nodes {
			breadth = max(breadth, n.breadth(node))
		}
		reach := min(core+breadth*math.Sqrt2, maxJunctionRadius)
		inside := n.spread(starts(j.Nodes), reach, (*piece).isChoice)
		for _, i := range n.nearby.Around(j.At.Vec, reach) {
			p := &n.pieces[i]
			on, _ := n.line(i).Nearest(j.At.Vec)
			_, fromInside := inside[p.From]
			_, toInside := inside[p.To]
			passes := p.beside || p.divided && !fromInside && !toInside
			if !passes || on.Dist(j.At.Vec) > reach || math.Abs(n.heightAt(i, on)-height) > sameHeight || n.walls.within(geom.Segment{A: on, B: j.At.Vec}, 0) {
				continue
			}
			if node := n.nodeOn(c, i, on, min(snapToNode, maxJunctionRadius-on.Dist(j.At.Vec))); !taken[node] {
				j.Nodes, taken[node] = append(j.Nodes, node), true
			}
		}
		j.Radius = min(breadth, maxJunctionRadius)
		for _, node := range j.Nodes {
			j.Radius = max(j.Radius, n.nodes[node].Dist(j.At.Vec))
		}
	}
	n.cut(c)
}

func starts(nodes []route.NodeID) []reached {
	list := make([]reached, len(nodes))
	for i, node := range nodes {
		list[i].node = node
	}
	return list
}
