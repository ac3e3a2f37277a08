package travel

import (
	"pedal/internal/disjoint"
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// findCorners gathers the nodes at which one choice is made. For a cyclist that is a whole junction.
// For a walker it is one corner of a junction, since each crossing is a choice of its own.
func (g *Graph) findCorners() {
	const together = 5 // metres: forks nearer than this are one
	zones := make([]int32, len(g.nodes))
	for node, out := range g.out {
		zones[node] = g.zoneOf(g.nodes[node].On(g.links[out[0]].level))
	}
	sets, member := disjoint.New(len(g.nodes)), make([]bool, len(g.nodes))
	for node, out := range g.out {
		member[node] = zones[node] != none || len(out) > 2
		for _, id := range out {
			if l := &g.links[id]; l.is&crossing == 0 && zones[node] != none && zones[node] == zones[l.to] {
				sets.Join(node, int(l.to))
			}
		}
	}
	var chain []nodeID
	for node, out := range g.out {
		for _, id := range out {
			chain = chain[:0]
			for metres := g.links[id].length; len(out) > 2 && metres < together && g.links[id].is&crossing == 0; metres += g.links[id].length {
				chain = append(chain, g.links[id].to)
				if next, plain := g.after(id); plain {
					id = next
					continue
				}
				for _, each := range chain {
					sets.Join(node, int(each))
					member[each] = true
				}
				break
			}
		}
	}
	g.corner = make([]int32, len(g.nodes))
	for node := range g.corner {
		g.corner[node] = none
		if member[node] {
			g.corner[node] = int32(sets.Of(node))
		}
	}
}

// zoneOf numbers the junction or roundabout that a point is in, or is none.
func (g *Graph) zoneOf(p geom.Pos) int32 {
	const margin = 3 // metres
	for i, ring := range g.roundabouts {
		if g.As != route.Walker && p.Level == ring.Level && p.Dist(ring.Vec) < ring.radius {
			return int32(len(g.Streets.Nodes) + i)
		}
	}
	if junction, dist := g.Streets.JunctionNear(p); junction != nil && dist < junction.Radius+margin {
		return int32(junction.Nodes[0])
	}
	return none
}
