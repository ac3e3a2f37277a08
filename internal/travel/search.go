package travel

import (
	"math"
	"slices"

	"pedal/internal/heap"
	"pedal/navigation/geom"
)

// Search finds ways on one graph. Once it has grown to fit them, it allocates nothing.
type Search struct {
	*Graph
	NoSteps bool

	visits []visit // by link
	number uint32
	open   heap.Min[float32, arrival]
	path   []linkID
	line   line
}

type visit struct {
	number uint32
	from   linkID
}

// arrival is at the end of a link.
type arrival struct {
	link, from linkID
	spent      float32
}

// position is a point on a link, facing along it.
type position struct {
	link  linkID
	along float64 // metres from its start
}

// query is what one search looks for.
type query struct {
	from position
	// turnToll is the metres that it costs to set out the other way.
	turnToll float32
	// It ends on the link of to, either way; or if that is none, on any within radius of target.
	to     position
	target geom.Pos
	radius float64

	barred trait
	most   int                  // links to settle; 0 for no limit
	price  func(linkID) float32 // of a whole link; nil for the usual
}

const (
	turnToll       = 3 // metres: enough to prefer a plain way to a staircase of the same length
	restrictedRate = 30
	cliffToll      = 80 // metres
)

// NewSearch makes a search.
func (g *Graph) NewSearch() *Search {
	const usual = 4096
	return &Search{
		Graph: g, visits: make([]visit, len(g.links)), open: make(heap.Min[float32, arrival], 0, usual),
		path: make([]linkID, 0, usual), line: newLine(usual),
	}
}

func (g *Graph) price(id linkID) float32 {
	l := &g.links[id]
	if l.is&restricted != 0 {
		return l.length*l.rate*restrictedRate + l.toll
	}
	return l.length*l.rate + l.toll
}

func (g *Graph) reverse(p position) position {
	return position{p.link.back(), float64(g.links[p.link].length) - p.along}
}

func (g *Graph) point(p position) geom.Pos {
	line, l := g.segment(p.link), &g.links[p.link]
	return line.A.Lerp(line.B, p.along/float64(l.length)).On(l.level)
}

// project is the point of a link that is nearest to p, and how far that is from p.
func (g *Graph) project(id linkID, p geom.Vec) (position, float64) {
	foot, share := g.segment(id).Nearest(p)
	return position{id, share * float64(g.links[id].length)}, foot.Dist(p)
}

// find is A* over links, so that a turn can have a price. It leaves the way in s.path: if it
// reports false, to the nearest link that it came to.
func (s *Search) find(q *query) bool {
	s.number++
	s.open = s.open[:0]
	s.reach(q, arrival{q.from.link, none, 0}, q.from.along)
	back := s.reverse(q.from)
	s.reach(q, arrival{back.link, none, q.turnToll}, back.along)
	nearest, least := q.from.link, math.Inf(1)
	s.visits[nearest].from = none
	for settled := 0; len(s.open) > 0 && (q.most == 0 || settled < q.most); {
		here := s.open.Pop().Value
		if s.visits[here.link].number == s.number {
			continue
		}
		if s.ends(q, here) {
			s.trace(here)
			return true
		}
		// The link that the search starts on may be needed again, to reach a goal behind the start.
		if here.from != none || here.link|1 != q.to.link|1 {
			s.visits[here.link] = visit{s.number, here.from}
		}
		settled++
		node := s.links[here.link].to
		if dist := s.nodes[node].Dist(q.target.Vec); dist < least {
			nearest, least = here.link, dist
		}
		for _, id := range s.out[node] {
			if id == here.link.back() && len(s.out[node]) > 1 || s.visits[id].number == s.number {
				continue
			}
			next := arrival{id, here.link, here.spent}
			if len(s.out[node]) > 2 && s.direction(id).Dot(s.direction(here.link)) < 0.75 {
				next.spent += turnToll
			}
			if before, after := s.links[here.link].level, s.links[id].level; before != after && s.isCliff(s.nodes[node].On(before), s.nodes[node].On(after)) {
				next.spent += cliffToll
			}
			s.reach(q, next, 0)
		}
	}
	s.trace(arrival{link: nearest, from: s.visits[nearest].from})
	return false
}

// reach queues the rest of a link, from some metres along it.
func (s *Search) reach(q *query, a arrival, along float64) {
	l := &s.links[a.link]
	if l.is&q.barred != 0 {
		return
	}
	price, end := s.price(a.link), float64(l.length)
	if q.price != nil {
		price = q.price(a.link)
	}
	estimate := max(s.nodes[l.to].Dist(q.target.Vec)-q.radius, 0)
	if goal, on := s.goalOn(q, a.link); on && goal >= along {
		end, estimate = goal, 0
	}
	a.spent += price * float32(end-along) / l.length
	s.open.Push(a.spent+float32(estimate), a)
}

// goalOn is how far along a link the goal lies, if it does.
func (s *Search) goalOn(q *query, id linkID) (along float64, on bool) {
	switch {
	case q.to.link == none:
		at, dist := s.project(id, q.target.Vec)
		return at.along, dist <= q.radius && s.links[id].level == q.target.Level
	case id == q.to.link:
		return q.to.along, true
	}
	return s.reverse(q.to).along, id == q.to.link.back()
}

func (s *Search) ends(q *query, a arrival) bool {
	goal, on := s.goalOn(q, a.link)
	switch {
	case a.from != none:
		return on
	case a.link == q.from.link:
		return on && goal >= q.from.along
	}
	return on && goal >= s.reverse(q.from).along
}

func (s *Search) trace(last arrival) {
	s.path = append(s.path[:0], last.link)
	for id := last.from; id != none; id = s.visits[id].from {
		s.path = append(s.path, id)
		if s.visits[id].number != s.number {
			break // the start
		}
	}
	slices.Reverse(s.path)
}

// Apart is about how far a body is from the nearest line on its own level that runs its way, in metres.
func (g *Graph) Apart(p geom.Pos, heading float64) float64 {
	const reach = 8
	least := math.Inf(1)
	g.around(p.Vec, reach, func(id linkID) {
		if g.links[id].level == p.Level {
			_, misfit := g.fit(id, p.Vec, geom.Forward(heading))
			least = min(least, misfit)
		}
	})
	return min(least, reach)
}

// fit is the position on a link, either way, that is nearest to a body, and how badly it fits in metres.
func (g *Graph) fit(id linkID, p, forward geom.Vec) (position, float64) {
	const askew = 1.5 // metres, for a link at right angles
	if g.direction(id).Dot(forward) < 0 {
		id = id.back()
	}
	along := g.direction(id)
	at, dist := g.project(id, p.Sub(along.Left().Scale(float64(g.links[id].aside))))
	return at, dist + askew*(1-along.Dot(forward))
}

// locate is the position nearest to p that faces most nearly along a heading.
func (g *Graph) locate(p geom.Pos, heading float64) (best position, found bool) {
	const reach, otherLevel = 60, 15 // metres; the last is a penalty
	least, forward := float64(reach), geom.Forward(heading)
	g.around(p.Vec, reach/4, func(id linkID) {
		at, dist := g.fit(id, p.Vec, forward)
		if g.links[id].level != p.Level {
			dist += otherLevel
		}
		if dist < least {
			best, least, found = at, dist, true
		}
	})
	return best, found
}
