package importer

import (
	"cmp"
	"math"
	"slices"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// Lengths are in metres.
const (
	touching    = 1.5  // a node this near to a square's edge is on it
	cornerInset = 2.2  // a line over a square bends this far from a corner
	passBy      = 1.2  // and passes no nearer to what stands in it
	worthwhile  = 1.25 // times shorter than the streets, for a line to be added
	maxEntries  = 48   // of one square
	maxBends    = 96
)

// obstacles are what stands in squares.
type obstacles struct {
	walls
	outlines []geom.Polygon
	boxes    spatial.Index
}

func (o *obstacles) put(outline geom.Polygon) {
	o.addPolygon(outline)
	o.boxes.AddBox(len(o.outlines), geom.BoxOf(outline[0]...))
	o.outlines = append(o.outlines, outline)
}

func (o *obstacles) hold(p geom.Vec) bool {
	return slices.ContainsFunc(o.boxes.Around(p, 0), func(i int) bool { return o.outlines[i].Contains(p) })
}

// crossSquares joins the ways that touch each square by lines that stay inside it.
func (n *ways) crossSquares() {
	var squares, standing obstacles
	var limits []route.Limits
	for _, area := range n.Areas {
		if area.Open {
			limits = append(limits, n.squareLimits[area.ID])
			squares.put(area.Outline)
		}
	}
	consider := func(outline geom.Polygon) {
		if outline != nil && len(squares.boxes.InBox(geom.BoxOf(outline[0]...))) > 0 {
			standing.put(outline)
		}
	}
	for i := range n.Buildings {
		if n.Buildings[i].Blocks() {
			consider(n.Buildings[i].Outline)
		}
	}
	for _, area := range n.Areas {
		if area.Kind == "water" {
			consider(area.Outline)
		}
	}
	for _, prop := range n.Props {
		consider(footprint(prop))
	}

	gates := n.gates(squares.outlines)
	for i, square := range squares.outlines {
		if entries := append(n.entriesOf(square), gates[i]...); len(entries) > 1 {
			n.crossSquare(square, entries[:min(len(entries), maxEntries)], &standing, limits[i])
		}
	}
	n.dropCorridors()
	n.dropLooseLines()
}

// gates puts a node on the longest side that two squares share.
func (n *ways) gates(squares []geom.Polygon) map[int][]route.NodeID {
	owners := map[geom.Segment]int{}
	gates := map[int][]route.NodeID{}
	for i, square := range squares {
		var neighbours []int
		widest := map[int]geom.Segment{}
		for k := range square[0] {
			side := square[0].Edge(k)
			owners[side] = i
			j, shared := owners[geom.Segment{A: side.B, B: side.A}]
			if width := side.A.Dist(side.B); shared && j != i && width >= minPathWidth && width > widest[j].A.Dist(widest[j].B) {
				widest[j] = side
				if !slices.Contains(neighbours, j) {
					neighbours = append(neighbours, j)
				}
			}
		}
		for _, j := range neighbours {
			gate := n.addNode(middle(widest[j]), 0)
			gates[i], gates[j] = append(gates[i], gate), append(gates[j], gate)
		}
	}
	return gates
}

func covers(polygon geom.Polygon, p geom.Vec) bool {
	return polygon.Contains(p) || spatial.EdgeDist(p, polygon...) <= touching
}

// entriesOf are the nodes where a way comes to a square, or ends in it.
func (n *ways) entriesOf(square geom.Polygon) []route.NodeID {
	box := geom.BoxOf(square[0]...).Grow(touching)
	var entries []route.NodeID
	for _, i := range n.nearby.InBox(box) {
		p := &n.pieces[i]
		if p.way == nil || p.way.private {
			continue
		}
		for _, node := range p.ends() {
			at, from := n.nodes[node], n.nodes[p.Other(node)]
			if !box.Contains(at) || slices.Contains(entries, node) || !covers(square, at) {
				continue
			}
			onGround := p.way.layer == 0 || slices.Contains(square[0], at) || p.isSteps() && len(n.at[node]) == 1 && !p.way.passage
			if onGround && (len(n.at[node]) == 1 || !covers(square, at.Lerp(from, 0.5)) || !covers(square, from)) {
				entries = append(entries, node)
			}
		}
	}
	return entries
}

// crossSquare adds the shortest line between each two entries, the nearest
// first, unless the network is about as quick already.
func (n *ways) crossSquare(square geom.Polygon, entries []route.NodeID, standing *obstacles, limits route.Limits) {
	var points []geom.Vec
	for _, node := range entries {
		points = append(points, n.nodes[node])
	}
	points = append(points, bends(square, standing)...)
	distance, next := shortestLines(points, func(line geom.Segment) bool { return staysInside(line, square, standing) })

	var pairs [][2]int
	for a := range entries {
		for b := range a {
			if distance[a][b] > 0 && !math.IsInf(distance[a][b], 1) {
				pairs = append(pairs, [2]int{a, b})
			}
		}
	}
	slices.SortStableFunc(pairs, func(p, q [2]int) int { return cmp.Compare(distance[p[0]][p[1]], distance[q[0]][q[1]]) })
	nodes := map[int]route.NodeID{}
	for i, node := range entries {
		nodes[i] = node
	}
	for _, pair := range pairs {
		from, to := pair[0], pair[1]
		span := distance[from][to]
		if n.joinedWithin(nodes[from], nodes[to], span*worthwhile+cornerInset, limits) {
			continue
		}
		n.entries[nodes[from]], n.entries[nodes[to]] = true, true
		for ; from != to; from = next[from][to] {
			step := next[from][to]
			if _, made := nodes[step]; !made {
				nodes[step] = n.addNode(points[step], 0)
			}
			if !slices.ContainsFunc(n.at[nodes[from]], func(i int) bool { return n.pieces[i].Other(nodes[from]) == nodes[step] }) {
				n.pieces = append(n.pieces, piece{Edge: route.Edge{From: nodes[from], To: nodes[step], Kind: route.Across, Limits: limits}, span: span})
				n.indexPiece(len(n.pieces) - 1)
			}
		}
	}
}

// bends are the points at which a line over a square may turn: just off each
// corner that juts into it.
func bends(square geom.Polygon, standing *obstacles) []geom.Vec {
	var points []geom.Vec
	// Open ground lies to the left of a square's sides, and to the right of an obstacle's.
	add := func(ring geom.Ring, open float64) {
		for i := range ring {
			in, out := direction(ring.Edge((i+len(ring)-1)%len(ring))), direction(ring.Edge(i))
			if in.Cross(out)*open > -0.02 {
				continue
			}
			at := ring[i].Add(in.Add(out).Unit().Left().Scale(open * cornerInset))
			crowded := slices.ContainsFunc(points, func(p geom.Vec) bool { return p.Dist(at) < cornerInset })
			if !crowded && square.Contains(at) && !standing.hold(at) {
				points = append(points, at)
			}
		}
	}
	for _, ring := range square {
		add(ring, 1)
	}
	for _, i := range standing.boxes.InBox(geom.BoxOf(square[0]...)) {
		add(standing.outlines[i][0], -1)
	}
	if len(points) > maxBends {
		for i := range maxBends {
			points[i] = points[i*len(points)/maxBends]
		}
		points = points[:maxBends]
	}
	return points
}

func staysInside(line geom.Segment, square geom.Polygon, standing *obstacles) bool {
	// The ends may lie on the edge, or just outside it.
	share := min((touching+0.1)/line.A.Dist(line.B), 0.45)
	inner := geom.Segment{A: line.A.Lerp(line.B, share), B: line.B.Lerp(line.A, share)}
	for edge := range spatial.Edges(square...) {
		if _, crosses := inner.Crossing(edge); crosses {
			return false
		}
	}
	return square.Contains(middle(line)) && !standing.within(inner, passBy) && !standing.hold(middle(line))
}

// shortestLines is Floyd and Warshall's search over the points that see each
// other. next[a][b] is the point after a on the way to b.
func shortestLines(points []geom.Vec, sees func(geom.Segment) bool) (distance [][]float64, next [][]int) {
	for a := range points {
		distance, next = append(distance, make([]float64, len(points))), append(next, make([]int, len(points)))
		for b := range a {
			metres := math.Inf(1)
			if points[a] != points[b] && sees(geom.Segment{A: points[a], B: points[b]}) {
				metres = points[a].Dist(points[b])
			}
			distance[a][b], distance[b][a], next[a][b], next[b][a] = metres, metres, b, a
		}
	}
	for via := range points {
		for a := range points {
			for b := range points {
				if metres := distance[a][via] + distance[via][b]; metres < distance[a][b] {
					distance[a][b], next[a][b] = metres, next[a][via]
				}
			}
		}
	}
	return distance, next
}

// dropLooseLines removes lines over squares that lead to no way, and bridges
// and tunnels that only lifts lead to.
func (n *ways) dropLooseLines() {
	loose := make([]bool, len(n.pieces))
	n.pruneDeadEnds(anyPiece, func(i int) bool {
		loose[i] = n.pieces[i].way == nil
		return loose[i]
	})
	parts := n.groups(anyPiece, anyNode)
	longest := n.totalLength(slices.MaxFunc(parts, func(a, b []int) int { return cmp.Compare(n.totalLength(a), n.totalLength(b)) }))
	for _, part := range parts {
		if n.totalLength(part) < min(longest, town.MinIsland) {
			for _, i := range part {
				w := n.pieces[i].way
				loose[i] = w == nil || w.layer != 0 && !w.Cars
			}
		}
	}
	n.drop(loose)
}

// pruneDeadEnds offers prune each piece at a dead end of those that count,
// and then those that taking it has left at a dead end.
func (n *ways) pruneDeadEnds(counts func(*piece) bool, prune func(i int) bool) {
	gone := make([]bool, len(n.pieces))
	for node := range route.NodeID(len(n.nodes)) {
		for {
			left := slices.DeleteFunc(n.piecesAt(node, counts), func(i int) bool { return gone[i] })
			if len(left) != 1 || !prune(left[0]) {
				break
			}
			gone[left[0]], node = true, n.pieces[left[0]].Other(node)
		}
	}
}
