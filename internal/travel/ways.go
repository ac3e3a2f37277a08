package travel

import (
	"math"
	"math/rand/v2"

	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// mostToRecover bounds the work of one search in a frame.
const mostToRecover = 3000

// findNear leaves in s.path the start of the way to within some metres of a target.
func (s *Search) findNear(from position, target geom.Pos, radius float64) {
	const turningRound = 25 // metres
	q := query{from: from, turnToll: turningRound, to: position{link: none}, target: target, radius: radius, barred: restricted, most: mostToRecover}
	if s.NoSteps {
		q.barred |= steps
	}
	if !s.find(&q) && (len(s.open) == 0 || !s.mainNear(target, radius)) {
		q.barred &^= restricted
		s.find(&q)
	}
}

func (g *Graph) mainNear(p geom.Pos, radius float64) (found bool) {
	g.around(p.Vec, radius, func(id linkID) {
		found = found || g.main[g.links[id].to] && g.main[g.tail(id)] && g.segment(id).Dist(p.Vec) <= radius
	})
	return found
}

// Way appends the line from a body to a point of a route, a metre between its points, as far as dst has
// room. A point that is very far gives only the start of the way. It appends nothing if no line is near.
func (s *Search) Way(dst []geom.Pos, from geom.Pos, heading float64, to geom.Pos) []geom.Pos {
	s.layWay(from, heading, to)
	for i := 0; i < len(s.line.samples) && len(dst) < cap(dst); i += int(1 / sampleGap) {
		dst = append(dst, s.line.smooth(i, s.gait().rounding))
	}
	return dst
}

func (s *Search) layWay(from geom.Pos, heading float64, to geom.Pos) {
	s.line.clear()
	start, found := s.locate(from, heading)
	if !found {
		return
	}
	s.findNear(start, to, s.gait().tolerance)
	if s.path[0] != start.link {
		start = s.reverse(start)
	}
	end, _ := s.project(s.path[len(s.path)-1], to.Vec)
	s.line.extend(s.Graph, s.path, start.along, end.along)
}

// WayTo is Way as a bare route, or nil. It allocates.
func (s *Search) WayTo(from geom.Pos, heading float64, to geom.Pos) *route.Route {
	s.layWay(from, heading, to)
	return s.bareRoute()
}

func (s *Search) bareRoute() *route.Route {
	if len(s.line.samples) < 2 {
		return nil
	}
	r, _ := s.route()
	return r
}

// Wander is an aimless line of up to some metres, which sets out along the heading and never meets
// itself. It is nil where no line is near. It allocates.
func (s *Search) Wander(from geom.Pos, heading, metres float64, random *rand.Rand) *route.Route {
	start, found := s.locate(from, heading)
	if !found {
		return nil
	}
	barred := restricted | minor
	if s.NoSteps {
		barred |= steps
	}
	s.path = s.path[:0]
	visited := map[nodeID]bool{s.tail(start.link): true}
	for id := start.link; id != none && metres > 0; {
		in, total := id, 0.0
		s.path, metres, visited[s.links[in].to] = append(s.path, in), metres-float64(s.links[in].length), true
		id = none
		for _, next := range s.out[s.links[in].to] {
			if l := &s.links[next]; !visited[l.to] && l.is&barred&^s.links[in].is == 0 {
				weight := 1.05 + s.direction(in).Dot(s.direction(next)) // gentle turns are likelier
				total += weight
				if random.Float64()*total < weight {
					id = next
				}
			}
		}
	}
	s.line.clear()
	s.line.extend(s.Graph, s.path, start.along, math.Inf(1))
	return s.bareRoute()
}
