package route

import (
	"math/rand/v2"

	"pedal/navigation/geom"
)

// Wander is an aimless line of up to the given metres, which sets out along the
// heading and never crosses itself. It is nil where no street is near.
func (s *Streets) Wander(from geom.Pos, heading, metres float64, random *rand.Rand) *Route {
	id, found := s.NearestEdge(from, snapReach)
	if !found {
		return nil
	}
	d := dart(2 * id)
	if l := s.legOf(d); l.B.Sub(l.A).Dot(geom.Forward(heading)) < 0 {
		d ^= 1
	}
	legs := []leg{s.legOf(d)}
	legs[0].A, _ = legs[0].Nearest(from.Vec)
	visited := map[NodeID]bool{s.head(d ^ 1): true}
	for ok := true; ok && metres > 0; {
		last := legs[len(legs)-1]
		metres -= last.A.Dist(last.B)
		visited[s.head(d)] = true
		if d, ok = s.drift(d, visited, random); ok && metres > 0 {
			legs = append(legs, s.legOf(d))
		}
	}
	points := s.sample(legs)
	if len(points) < 2 {
		return nil
	}
	s.relax(points)
	return &Route{Points: points}
}

// drift draws a way on from the head of d, favouring streets and gentle turns.
func (s *Streets) drift(d dart, visited map[NodeID]bool, random *rand.Rand) (next dart, found bool) {
	in, node, total := s.legOf(d), s.head(d), 0.0
	for _, id := range s.edgesAt[node] {
		if visited[s.Edges[id].Other(node)] || s.Edges[id].closed() {
			continue
		}
		out := s.legOf(s.leaving(node, id))
		weight := 1.05 + in.B.Sub(in.A).Unit().Dot(out.B.Sub(out.A).Unit())
		if kind := s.Edges[id].Kind; kind == Beside || kind == Driveway {
			weight /= 20
		}
		if total += weight; random.Float64()*total < weight {
			next, found = s.leaving(node, id), true
		}
	}
	return next, found
}
