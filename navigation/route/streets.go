package route

import (
	"math"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// Streets is a network and its grid, indexed for planning and for finding what
// is near. It is read-only, so any goroutine may use it.
type Streets struct {
	*Network
	Grid *grid.Grid

	edgesAt       [][]EdgeID // by node
	junctionOf    []int32    // by node; -1 for none
	edgesNear     spatial.Hash[EdgeID]
	junctionsNear spatial.Hash[int32]
}

const streetGrid = spatial.Grid(32)

// junctionReach is the farthest from its middle that JunctionNear finds a junction.
const junctionReach = 30

// NewStreets indexes a network.
func NewStreets(network *Network, g *grid.Grid) *Streets {
	s := &Streets{
		Network: network, Grid: g,
		edgesAt:    make([][]EdgeID, len(network.Nodes)),
		junctionOf: make([]int32, len(network.Nodes)),
		edgesNear:  spatial.Hash[EdgeID]{}, junctionsNear: spatial.Hash[int32]{},
	}
	for i, edge := range network.Edges {
		s.edgesAt[edge.From] = append(s.edgesAt[edge.From], EdgeID(i))
		s.edgesAt[edge.To] = append(s.edgesAt[edge.To], EdgeID(i))
		for cell := range streetGrid.Along(network.Segment(EdgeID(i)), 0, float64(streetGrid)) {
			if listed := s.edgesNear[cell]; len(listed) == 0 || listed[len(listed)-1] != EdgeID(i) {
				s.edgesNear.Add(EdgeID(i), cell)
			}
		}
	}
	for node := range s.junctionOf {
		s.junctionOf[node] = -1
	}
	for i, junction := range network.Junctions {
		for _, node := range junction.Nodes {
			s.junctionOf[node] = int32(i)
		}
		for cell := range streetGrid.Around(junction.At.Vec, junctionReach) {
			s.junctionsNear.Add(int32(i), cell)
		}
	}
	return s
}

// EdgesAt lists the edges that meet at a node. The caller must not change it.
func (s *Streets) EdgesAt(node NodeID) []EdgeID { return s.edgesAt[node] }

// Other is the end of e that is not node.
func (e Edge) Other(node NodeID) NodeID { return e.From + e.To - node }

// AnyLevel stands for the level of a point that has none, such as a GPS fix.
const AnyLevel geom.Level = math.MinInt8

func sameLevel(a, b geom.Level) bool { return a == b || a == AnyLevel || b == AnyLevel }

// NearestEdge is the edge on p's level whose line is nearest, if one is within reach.
func (s *Streets) NearestEdge(p geom.Pos, reach float64) (nearest EdgeID, found bool) {
	for cell := range streetGrid.Around(p.Vec, reach) {
		for _, id := range s.edgesNear[cell] {
			if !sameLevel(p.Level, s.Edges[id].Level) {
				continue
			}
			if dist := s.Segment(id).Dist(p.Vec); dist < reach {
				nearest, reach, found = id, dist, true
			}
		}
	}
	return nearest, found
}

// JunctionNear is the junction on p's level with the nearest middle, or nil if
// none is within junctionReach.
func (s *Streets) JunctionNear(p geom.Pos) (nearest *Junction, dist float64) {
	dist = junctionReach
	for _, id := range s.junctionsNear[streetGrid.At(p.Vec)] {
		junction := &s.Junctions[id]
		if d := junction.At.Dist(p.Vec); d < dist && s.touches(junction, p.Level) {
			nearest, dist = junction, d
		}
	}
	return nearest, dist
}

// touches reports whether any way on a level meets j: one at a bridge's end is on two.
func (s *Streets) touches(j *Junction, level geom.Level) bool {
	if sameLevel(j.At.Level, level) {
		return true
	}
	for _, node := range j.Nodes {
		for _, id := range s.edgesAt[node] {
			if s.Edges[id].Level == level {
				return true
			}
		}
	}
	return false
}
