package importer

import (
	"slices"
	"strings"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town/osm"
)

// inStation reports whether an underground way is too deep for a subway, or is part of a platform.
func inStation(tags osm.Tags) bool {
	for level := range strings.SplitSeq(tags.Get("level"), ";") {
		if floor, _ := readNumber(level); floor <= -2 {
			return true
		}
	}
	return tags.Has("railway") || tags.Has("public_transport")
}

func (p *piece) isSubway() bool { return p.way != nil && p.way.subway }

func (p *piece) isSteps() bool { return p.way != nil && p.way.isSteps() }

// dropCorridors keeps the underground footways that lead from street to street.
// The rest lead to stations, shops and car parks.
func (n *ways) dropCorridors() {
	belongs := func(p *piece) bool { return p.isSubway() || p.isSteps() }
	onSurface := func(node route.NodeID) bool {
		return len(n.piecesAt(node, func(p *piece) bool { return !belongs(p) })) > 0
	}
	metro := map[geom.Vec]bool{}
	for i := range n.source.Nodes {
		if node := &n.source.Nodes[i]; node.Tags.Is("railway", "subway_entrance") {
			metro[n.local(node)] = true
		}
	}
	dropped, underground := make([]bool, len(n.pieces)), make([]bool, len(n.pieces))
	for _, group := range n.groups(belongs, func(node route.NodeID) bool { return !onSurface(node) }) {
		if !slices.ContainsFunc(group, func(i int) bool { return n.pieces[i].isSubway() }) {
			continue
		}
		mouths, station := map[route.NodeID]bool{}, false
		for _, i := range group {
			for _, node := range n.pieces[i].ends() {
				station = station || metro[n.nodes[node]]
				if onSurface(node) {
					mouths[node] = true
				}
			}
		}
		for _, i := range group {
			underground[i], dropped[i] = true, station || len(mouths) < 2
		}
	}
	n.pruneDeadEnds(anyPiece, func(i int) bool {
		dropped[i] = dropped[i] || underground[i]
		return dropped[i]
	})
	n.drop(dropped)
}
