package corridor

import (
	"cmp"
	"math"
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// node is a place where corridors meet, or a link ends.
type node struct {
	at       geom.Vec
	triangle int32
	branches int32 // its first in Map.branches
	// Nodes form trees in which a body no wider than joined can reach the parent.
	parent int32
	joined float64
}

// corridor is a stretch of the axis between two nodes, or a link between levels.
type corridor struct {
	from, to   int32 // nodes
	first, end int32 // in Map.gates
	link       int32 // in Map.links, or -1
	width      float64
	lengths    [Areas]float32
	bounds     geom.Box
}

func (m *Map) gatesOf(c *corridor) []side { return m.gates[c.first:c.end] }

func (m *Map) branchesOf(n int32) []int32 {
	return m.branches[m.nodes[n].branches:m.nodes[n+1].branches]
}

// link is a point at which a body can step between two levels.
type link struct {
	at        geom.Vec
	triangles [2]int32
	clearance float64
}

const (
	linkPatch     = 16 // cells: linked cells give one link for each patch of this size
	linkClearance = 12 // cells: no link is measured as wider than this each way
)

// findLinks picks the roomiest point of each connected patch of linked cells.
func (m *Map) findLinks() {
	type pair struct {
		grid.Cell
		upper geom.Level
	}
	var pairs []pair
	waiting := map[pair]bool{}
	for cell, other := range m.grid.AllLinks() {
		if p := (pair{cell, other}); m.grid.Open(cell) && m.grid.Open(cell.On(other)) {
			pairs, waiting[p] = append(pairs, p), true
		}
	}
	for _, seed := range pairs {
		if !waiting[seed] {
			continue
		}
		delete(waiting, seed)
		var best link
		for patch := []pair{seed}; len(patch) > 0; patch = patch[1:] {
			p := patch[0]
			best = m.roomier(best, p.Cell, p.upper)
			for _, step := range [4][2]int32{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
				next := p
				next.X, next.Z = p.X+step[0], p.Z+step[1]
				if waiting[next] && next.X/linkPatch == seed.X/linkPatch && next.Z/linkPatch == seed.Z/linkPatch {
					delete(waiting, next)
					patch = append(patch, next)
				}
			}
		}
		best.triangles = [2]int32{m.locate(best.at.On(seed.Level)), m.locate(best.at.On(seed.upper))}
		m.links = append(m.links, best)
	}
}

// roomier tries a cell's centre and its corners, where the axis of a way of even width runs.
func (m *Map) roomier(best link, cell grid.Cell, upper geom.Level) link {
	const low, high = 1e-6, 1 - 1e-6
	for _, within := range [...]geom.Vec{{X: 0.5, Z: 0.5}, {X: low, Z: low}, {X: high, Z: low}, {X: low, Z: high}, {X: high, Z: high}} {
		at := within.Add(geom.V(float64(cell.X), float64(cell.Z)))
		clearance := m.clearance(at.On(upper), m.clearance(at.On(cell.Level), linkClearance))
		if clearance > best.clearance+low {
			best = link{at: at, clearance: clearance}
		}
	}
	return best
}

// traceAxis reduces the triangles to a small graph: dead ends are folded away,
// and each run of triangles between two junctions becomes one corridor.
func (m *Map) traceAxis() {
	for _, l := range m.links {
		m.addNode(l.triangles[0])
		m.addNode(l.triangles[1])
	}
	for t := range m.triangles {
		m.foldDeadEnd(int32(t))
	}
	for t := range m.triangles {
		if m.triangles[t].role == unknown {
			if count, _ := m.waysOn(int32(t), wall); count != 2 {
				m.addNode(int32(t))
			}
		}
	}
	for n := range m.nodes {
		m.traceFrom(int32(n))
	}
	for t := range m.triangles { // what is left runs in rings
		if m.triangles[t].role == unknown {
			m.traceFrom(m.addNode(int32(t)))
		}
	}
	for i, l := range m.links {
		end := int32(len(m.gates))
		c := corridor{from: m.addNode(l.triangles[0]), to: m.addNode(l.triangles[1]), first: end, end: end, link: int32(i), width: 2 * l.clearance, bounds: geom.BoxOf()}
		c.lengths[0] = float32(m.nodes[c.from].at.Dist(l.at) + l.at.Dist(m.nodes[c.to].at))
		m.corridors = append(m.corridors, c)
	}
	m.joinByWidth()
	m.listBranches()
}

func (m *Map) addNode(t int32) int32 {
	if m.triangles[t].role != junction {
		n := int32(len(m.nodes))
		m.triangles[t].role, m.triangles[t].ref = junction, n
		m.nodes = append(m.nodes, node{at: m.centre(t), triangle: t, parent: n, joined: -1})
	}
	return m.triangles[t].ref
}

// waysOn counts a triangle's gates, other than except, that lead to no dead end, and gives one.
func (m *Map) waysOn(t int32, except side) (count int, way side) {
	for s := firstSide(t); s < firstSide(t+1); s++ {
		if twin := m.twin[s]; twin != wall && s != except && m.triangles[twin.triangle()].role != deadEnd {
			count, way = count+1, s
		}
	}
	return count, way
}

func (m *Map) foldDeadEnd(t int32) {
	for m.triangles[t].role == unknown {
		count, out := m.waysOn(t, wall)
		if count != 1 {
			return
		}
		m.triangles[t].role, m.triangles[t].ref = deadEnd, int32(out)
		t = m.twin[out].triangle()
	}
}

func (m *Map) traceFrom(n int32) {
	t := m.nodes[n].triangle
	for out := firstSide(t); out < firstSide(t+1); out++ {
		if m.twin[out] == wall {
			continue
		}
		if beyond := m.triangles[m.twin[out].triangle()]; beyond.role != unknown && (beyond.role != junction || beyond.ref < n) {
			continue
		}
		c := corridor{from: n, first: int32(len(m.gates)), link: -1, bounds: geom.BoxOf(m.nodes[n].at)}
		for gate := out; ; {
			m.gates = append(m.gates, gate)
			in := m.twin[gate]
			c.bounds = c.bounds.With(m.centre(in.triangle()))
			next := &m.triangles[in.triangle()]
			if next.role == junction {
				c.to, c.end = next.ref, int32(len(m.gates))
				break
			}
			next.role, next.ref = passage, int32(len(m.gates))
			_, gate = m.waysOn(in.triangle(), in)
		}
		c.width, c.lengths = m.narrowest(m.gatesOf(&c)), m.measure(m.gatesOf(&c))
		m.corridors = append(m.corridors, c)
	}
}

// measure is the length of the axis through gates, in each kind of area. It
// takes long strides, since the axis zigzags between walls that run askew.
func (m *Map) measure(gates []side) (lengths [Areas]float32) {
	const stride = 3 // cells
	if len(gates) == 0 {
		return lengths
	}
	last := m.centre(gates[0].triangle())
	for i, gate := range gates {
		t := m.twin[gate].triangle()
		if at := m.centre(t); at.Sub(last).LenSq() > stride*stride || i == len(gates)-1 {
			lengths[m.triangles[t].area] += float32(at.Dist(last))
			last = at
		}
	}
	return lengths
}

// corridorAt is the corridor that holds an index of Map.gates.
func (m *Map) corridorAt(index int32) int32 {
	i, _ := slices.BinarySearchFunc(m.corridors, index, func(c corridor, index int32) int { return cmp.Compare(c.end, index+1) })
	return int32(i)
}

// joinByWidth unites the nodes, widest corridor first, and keeps the width of
// each union. That holds the connected components for every size of body at once.
func (m *Map) joinByWidth() {
	order := make([]int32, len(m.corridors))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(m.corridors[b].width, m.corridors[a].width) })
	height := make([]uint8, len(m.nodes))
	for _, i := range order {
		c := &m.corridors[i]
		low, high := m.component(c.from, 0), m.component(c.to, 0)
		if height[low] > height[high] {
			low, high = high, low
		}
		if low != high {
			m.nodes[low].parent, m.nodes[low].joined = high, c.width
			height[high] = max(height[high], height[low]+1)
		}
	}
}

// component is the same for two nodes just when a body of this width can go between them.
func (m *Map) component(n int32, width float64) int32 {
	for m.nodes[n].joined >= width {
		n = m.nodes[n].parent
	}
	return n
}

func (m *Map) listBranches() {
	m.nodes = append(m.nodes, node{joined: math.Inf(-1)}) // marks the end of the last list
	for _, c := range m.corridors {
		m.nodes[c.from].branches++
		m.nodes[c.to].branches++
	}
	for n := 1; n < len(m.nodes); n++ {
		m.nodes[n].branches += m.nodes[n-1].branches
	}
	m.branches = make([]int32, 2*len(m.corridors))
	for i, c := range m.corridors {
		for _, n := range [2]int32{c.from, c.to} {
			m.nodes[n].branches--
			m.branches[m.nodes[n].branches] = int32(i)
		}
	}
}
