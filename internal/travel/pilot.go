package travel

import (
	"math"
	"slices"
	"sort"

	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// Pilot works the handlebar of a guided body as someone would who knows their way. It allocates nothing.
type Pilot struct {
	search *Search
	near   []route.Point // the next part of their way
	bound  []sample      // a line whose links count as on the way
	goal   geom.Vec
	price  func(linkID) float32
}

// Intent is what a pilot means to do.
type Intent struct {
	Bar  float64 // as in Hands
	Rest bool    // they stop pedalling
	Room float64 // metres before it is too late for a driveway that they mean to take
	// Seen is where the bar would have to be for what is picked now, so they can see that they are too far over.
	Seen float64
}

// NewPilot makes a pilot for the steerings of one graph.
func (g *Graph) NewPilot() *Pilot {
	p := &Pilot{search: g.NewSearch()}
	p.price = p.priceNearWay
	return p
}

// priceNearWay makes the links under the next part of the way the cheapest.
func (p *Pilot) priceNearWay(id linkID) float32 {
	const otherLevel, offRate = 9, 6 // square metres; for each metre off
	s, l := p.search, &p.search.links[id]
	if slices.ContainsFunc(p.bound, func(at sample) bool { return at.link == id }) {
		return l.length
	}
	middle := s.point(position{id, float64(l.length) / 2})
	middle.Vec = middle.Add(s.direction(id).Left().Scale(float64(l.aside)))
	off := math.Inf(1)
	for _, at := range p.near {
		off = min(off, at.Sub(middle.Vec).LenSq()+float64(otherLevel*count(at.Level != middle.Level)))
	}
	off = min(max(math.Sqrt(off)-1, 0), 4*s.gait().tolerance)
	return l.length * float32(1+offRate/s.gait().tolerance*off+float64(count(l.is&restricted != 0)))
}

// Follow keeps a steering to a way, between two distances along it. The way must not turn back between them.
func (p *Pilot) Follow(s *Steering, way *route.Route, from, to float64) (intent Intent) {
	const turningRound = 12 // metres
	reach := s.gait().sight
	for _, o := range s.offers {
		f := s.forks[o.fork]
		reach = max(reach, f.start.metres+f.tree[f.exits[o.exit].branch].metres-s.Along)
	}
	to = min(to, from+reach+2*s.gait().gauge)
	index := func(along float64) int {
		return sort.Search(len(way.Points), func(i int) bool { return way.Points[i].Along >= along })
	}
	p.near = way.Points[index(from-2):index(to+2)]
	goal, found := s.locate(way.At(to), way.Heading(to-1, to))
	if !found {
		return Intent{Rest: true}
	}
	here, _ := s.project(s.underfoot().link, s.underfoot().Vec)
	q := query{from: here, turnToll: turningRound, to: goal, target: s.point(goal), most: mostToRecover, price: p.price}
	if end := way.End().Pos; s.As != route.Walker && to > way.Length()-s.gait().gauge {
		// A cyclist's way ends by pulling in, perhaps nearer to another line than to their own.
		q.to.link, q.target, q.radius = none, end, q.target.Dist(end.Vec)+s.gait().tolerance
	}
	if s.noSteps {
		q.barred = steps
	}
	p.goal, p.bound = q.target.Vec, nil
	p.search.find(&q)
	if p.search.path[0] != here.link {
		// The steering may go through a corner by another line than their way does, and that is no mistake.
		p.bound = s.line.samples
		p.search.find(&q)
	}
	if p.search.path[0] != here.link || s.AtDeadEnd() && slices.Contains(p.search.path, s.last.back()) {
		intent = turnRound(s)
		intent.Room = math.Inf(1)
		return intent
	}
	for _, o := range s.offers {
		if o.Picked {
			intent.Seen = o.bar()
		}
	}
	meant, offered := p.meant(s)
	if offered && s.spent <= 0 {
		intent.Bar = meant.bar()
	}
	intent.Room = p.roomToPick(s)
	return intent
}

// bar is the middle of the band that picks an offer.
func (o Offer) bar() float64 { return -float64(o.Side) * (o.low + o.high) / 2 }

// meant is the offer that the search's path takes first.
func (p *Pilot) meant(s *Steering) (best Offer, offered bool) {
	for index, f := range s.forks {
		// Until a driveway is offered, they keep to the way that it leaves.
		for _, exit := range [2]int{p.exitOf(f, true), p.exitOf(f, false)} {
			if i := slices.IndexFunc(s.offers, func(o Offer) bool { return o.fork == index && o.exit == exit }); i >= 0 {
				return s.offers[i], true
			}
		}
		if p.exitOf(f, true) != f.ahead {
			break
		}
	}
	return best, false
}

func (p *Pilot) roomToPick(s *Steering) float64 {
	for _, f := range s.forks {
		if exit := p.exitOf(f, true); exit != f.picked && exit != none && f.exits[exit].minor {
			return f.turnsOff(f.exits[exit]) - s.gait().lead - s.Along
		} else if exit != f.picked {
			break
		}
	}
	return math.Inf(1)
}

// exitOf is the exit by which the search's path leaves a fork. If it takes none, it is the one that
// meets the path last, or of those the one that ends nearest to the goal.
func (p *Pilot) exitOf(f *fork, minorToo bool) int {
	s := p.search
	best, latest, least := f.ahead, -1, math.Inf(1)
	for i, e := range f.exits {
		if e.gone || e.minor && !minorToo {
			continue
		} else if slices.Contains(s.path, f.tree[e.branch].link) {
			return i
		}
		met, dist := -1, s.nodes[s.links[f.tree[e.branch].link].to].Dist(p.goal)
		for at := e.branch; at != none && (!e.minor || f.exits[0].minor); at = f.tree[at].parent {
			node := s.links[f.tree[at].link].to
			met = max(met, slices.IndexFunc(s.path, func(id linkID) bool { return s.links[id].to == node }))
		}
		if met > latest || met == latest && met >= 0 && dist < least {
			best, latest, least = i, met, dist
		}
	}
	return best
}

// turnRound holds the bar over to a side that has no way on it. If both have, it stops first.
func turnRound(s *Steering) Intent {
	if s.Pivot != 0 {
		return Intent{Bar: -float64(s.Pivot), Seen: -float64(s.Pivot)}
	} else if s.stale {
		return Intent{Rest: true}
	}
	for _, side := range [2]Side{s.awayFromKerb(), -s.awayFromKerb()} {
		if s.asksToPivot(side, 1, true) {
			return Intent{Bar: -float64(side), Seen: -float64(side), Rest: true}
		}
	}
	// They are at the turning itself, so they go on until there is room.
	if i := slices.IndexFunc(s.offers, func(o Offer) bool { return !o.Minor || o.Picked || s.waits() }); i >= 0 {
		return Intent{Bar: s.offers[i].bar(), Seen: s.offers[i].bar()}
	}
	return Intent{}
}
