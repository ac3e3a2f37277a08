package importer

import (
	"math"
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// Lengths are in metres.
const (
	besideReach    = 10 // from the kerb, within which a parallel path belongs to a street
	besideAngle    = 20 * geom.Degree
	pavementReach  = 15 // the same, for one that the map calls a pavement
	pavementAngle  = 40 * geom.Degree
	minBeside      = 8   // a path that is parallel for less is only passing
	sameHeight     = 1.5 // ways further apart in height are on different levels
	minBranch      = 15  // a shorter dead end is a stub
	maxDoorPath    = 50  // a shorter dead end at a wall is the path to a door
	minThroughRoad = 30  // between its ends, for a service road to lead somewhere
	sampleStep     = 2.5
)

func (p *piece) isStreet() bool { return p.Kind == route.Street }

// isLoose reports whether p is a path that belongs to no street, so far.
func (p *piece) isLoose() bool { return p.Kind == route.Path || p.Kind == route.Across && !p.beside }

// findThroughRoads makes streets of the nameless service roads that lead from
// one street to another. The rest are driveways.
func (n *ways) findThroughRoads() {
	mayLead := func(p *piece) bool { return p.Kind == route.Driveway && p.way.source.Get("service") == "" }
	deadEnd := make([]bool, len(n.pieces))
	n.pruneDeadEnds(func(p *piece) bool { return mayLead(p) || p.isStreet() }, func(i int) bool {
		deadEnd[i] = mayLead(&n.pieces[i])
		return deadEnd[i]
	})
	offStreet := func(node route.NodeID) bool { return len(n.piecesAt(node, (*piece).isStreet)) == 0 }
	var through []int
	for _, group := range n.groups(mayLead, offStreet) {
		mouths := geom.BoxOf()
		for _, i := range group {
			for _, node := range n.pieces[i].ends() {
				if !offStreet(node) {
					mouths = mouths.With(n.nodes[node])
				}
			}
		}
		if size := mouths.Size(); size.Finite() && size.Len() > minThroughRoad {
			through = append(through, group...)
		}
	}
	for _, i := range through {
		if !deadEnd[i] {
			n.pieces[i].Kind = route.Street
		}
	}
}

// host is the street piece whose kerb is nearest to a point of piece i, within
// reach, within an angle of piece i, and with no building between; or -1.
func (n *ways) host(i int, at geom.Vec, reach, angle float64) int {
	along, height, cos := direction(n.line(i)), n.heightAt(i, at), math.Cos(angle)
	best := -1
	for _, j := range n.nearby.Around(at, reach+maxWidth/4) {
		if !n.pieces[j].isStreet() {
			continue
		}
		line := n.line(j)
		on, _ := line.Nearest(at)
		fromKerb := on.Dist(at) - n.pieces[j].width()/2
		if fromKerb > reach || math.Abs(direction(line).Dot(along)) < cos {
			continue
		}
		// Beyond the street's end, a path carries on from it and is not beside it.
		if angle < math.Pi/2 && math.Abs(at.Sub(on).Dot(direction(line))) > sampleStep {
			continue
		}
		if math.Abs(n.heightAt(j, at)-height) <= sameHeight && !n.walls.within(geom.Segment{A: at, B: on}, 0) {
			best, reach = j, fromKerb
		}
	}
	return best
}

// shareHosted is the share of a piece's length that has a host.
func (n *ways) shareHosted(i int, reach, angle float64) float64 {
	line, hosted := n.line(i), 0.0
	samples := min(math.Ceil(n.length(i)/sampleStep), 40)
	for k := 0.5; k < samples; k++ {
		if n.host(i, line.A.Lerp(line.B, k/samples), reach, angle) >= 0 {
			hosted++
		}
	}
	return hosted / samples
}

func (p *piece) calledPavement() bool {
	return p.way != nil && slices.ContainsFunc([]string{"footway", "cycleway", "path"}, func(key string) bool {
		return p.way.source.Is(key, "sidewalk", "sidepath", "crossing", "traffic_island")
	})
}

// mergePavements finds the paths that belong to a street: those that run
// beside it, and then the corners and crossings that join those up.
func (n *ways) mergePavements() {
	for i := range n.pieces {
		switch p := &n.pieces[i]; {
		case !p.isLoose():
		case p.calledPavement():
			p.beside = n.shareHosted(i, pavementReach, pavementAngle) > 0.5 || n.shareHosted(i, besideReach, math.Pi) > 0.5
		default:
			p.beside = n.shareHosted(i, besideReach, besideAngle) > 0.5
		}
	}
	for _, run := range n.groups(func(p *piece) bool { return p.beside }, anyNode) {
		n.setBeside(run, n.totalLength(run) >= minBeside || n.pieces[run[0]].calledPavement())
	}

	onStreet := func(node route.NodeID) bool {
		return len(n.piecesAt(node, func(p *piece) bool { return p.isStreet() || p.beside })) > 0
	}
	// What stays near the kerb and leads only from street to street is a link within it.
	nearKerb := make([]bool, len(n.pieces))
	for i := range n.pieces {
		nearKerb[i] = n.pieces[i].isLoose() && n.shareHosted(i, besideReach, math.Pi) == 1
	}
	var links []int
	for _, chain := range n.groups((*piece).isLoose, func(node route.NodeID) bool { return !onStreet(node) }) {
		if !slices.ContainsFunc(chain, func(i int) bool { return !nearKerb[i] }) && n.staysWithOneStreet(chain, onStreet) {
			links = append(links, chain...)
		}
	}
	n.setBeside(links, true)
}

// staysWithOneStreet tells a corner or a crossing from an alley between two
// streets that are close together: without it, its ends are still near by road.
func (n *ways) staysWithOneStreet(chain []int, onStreet func(route.NodeID) bool) bool {
	const detour = 80 // metres
	var hosts []int
	for _, i := range chain {
		for _, node := range n.pieces[i].ends() {
			if onStreet(node) {
				hosts = append(hosts, n.host(i, n.nodes[node], pavementReach, math.Pi))
			}
		}
	}
	hosts = slices.DeleteFunc(hosts, func(i int) bool { return i < 0 })
	if len(hosts) < 2 {
		return true
	}
	first := &n.pieces[hosts[0]]
	byRoad := n.spread([]reached{{node: first.From}, {node: first.To}}, detour, (*piece).isStreet)
	return !slices.ContainsFunc(hosts, func(i int) bool {
		_, from := byRoad[n.pieces[i].From]
		_, to := byRoad[n.pieces[i].To]
		return !from && !to && !twins(first.way, n.pieces[i].way)
	})
}

// twins reports whether two ways could be the halves of a divided road.
func twins(a, b *way) bool {
	return a != nil && b != nil && a.OneWay && b.OneWay && (a.Name == b.Name || a.Name == "" || b.Name == "")
}

func (n *ways) setBeside(pieces []int, beside bool) {
	for _, i := range pieces {
		p := &n.pieces[i]
		p.beside = beside
		if beside && p.Kind == route.Path {
			p.Kind = route.Beside
		}
	}
}

// findStubs makes driveways of dead ends that offer no real choice.
func (n *ways) findStubs() {
	counts := func(p *piece) bool { return p.Kind != route.Driveway }
	var stubs []int
	for node := range route.NodeID(len(n.nodes)) {
		here := n.piecesAt(node, counts)
		if len(here) != 1 {
			continue
		}
		limit := float64(minBranch)
		tip := geom.Segment{A: n.nodes[node], B: n.nodes[node]}
		if p := &n.pieces[here[0]]; p.Kind == route.Path && p.way.Name == "" && n.walls.within(tip, sampleStep) {
			limit = maxDoorPath
		}
		stubs = append(stubs, n.stubFrom(node, here[0], limit, counts)...)
	}
	for _, i := range stubs {
		n.pieces[i].Kind = route.Driveway
	}
}

// stubFrom is the dead end that starts with piece i at a tip, if it reaches a fork within limit.
func (n *ways) stubFrom(tip route.NodeID, i int, limit float64, counts func(*piece) bool) []int {
	var stub []int
	for node, metres := tip, n.length(i); metres < limit && !n.pieces[i].beside && n.pieces[i].way != nil; metres += n.length(i) {
		stub, node = append(stub, i), n.pieces[i].Other(node)
		onward := slices.DeleteFunc(n.piecesAt(node, counts), func(j int) bool { return j == i })
		if len(onward) == 0 {
			break
		}
		if i = onward[0]; len(onward) > 1 || n.pieces[i].beside {
			return stub
		}
	}
	return nil
}
