package footway

import (
	"math"
	"math/rand/v2"
	"slices"

	"pedal/internal/heap"
	"pedal/navigation/geom"
)

// MaxLeg is the most spots in a Leg.
const MaxLeg = 28

// Leg is the first stretch of a walk. Its spots last until the next plan.
type Leg struct {
	Spots []SpotID // from the start
	// Crossing, unless None, is where the walk goes on from the last spot, to Beyond.
	Crossing int32
	Beyond   SpotID
}

// Planner searches one map, for one goroutine, in fixed memory.
type Planner struct {
	*Map
	visits []visit // by spot
	open   heap.Min[float32, SpotID]
	search uint32
	spots  []SpotID
}

type visit struct {
	search       uint32
	from         SpotID
	crossing     int32 // taken to get here
	length, cost float32
	settled      bool
}

// mostSettled bounds the work of one search.
const mostSettled = 3000

// NewPlanner makes a planner.
func (m *Map) NewPlanner() *Planner {
	return &Planner{Map: m, visits: make([]visit, len(m.Spots)), open: make(heap.Min[float32, SpotID], 0, mostSettled), spots: make([]SpotID, 0, mostSettled)}
}

// Stroll asks for a walk with no destination.
type Stroll struct {
	From    SpotID
	Bearing geom.Vec // roughly the way to go
	Crossed int32    // a crossing not to take, or None, or Any
}

// Any stands for every crossing.
const Any = -2

// Wander plans a walk to somewhere a little way off, as far as its first crossing.
func (p *Planner) Wander(stroll Stroll, random *rand.Rand) Leg {
	const (
		distance = 32  // metres
		whim     = 0.5 // against 2 for going along the bearing rather than against it
		patience = 160 // spots
	)
	start := p.Spots[stroll.From].Vec
	best, highest := stroll.From, math.Inf(-1)
	p.begin(stroll.From)
	for range patience {
		id := p.settle()
		if id == None {
			break
		}
		v := &p.visits[id]
		// Anywhere far enough beats the farthest end of a blind alley.
		score := float64(v.length) - 2*distance
		if v.length < distance {
			p.expand(id, stroll.Crossed, nil)
		} else {
			score = (p.Spots[id].Sub(start).Dot(stroll.Bearing)-0.6*float64(v.cost-v.length))/float64(v.length) + whim*random.Float64()
		}
		if score > highest {
			best, highest = id, score
		}
	}
	leg := p.legTo(best)
	for i := 1; i < len(leg.Spots); i++ {
		if crossing := p.visits[leg.Spots[i]].crossing; crossing != None {
			return Leg{leg.Spots[:i], crossing, leg.Spots[i]}
		}
	}
	return leg
}

// Towards plans the start of the way to a spot or, if that is too far to
// search or cannot be reached, to the nearest that was found. It does not stop at crossings.
func (p *Planner) Towards(from, goal SpotID) Leg {
	target := p.Spots[goal].Vec
	best := from
	p.begin(from)
	for range mostSettled {
		id := p.settle()
		if id == None {
			break
		}
		if id == goal {
			return p.legTo(id)
		}
		if p.Spots[id].Dist(target) < p.Spots[best].Dist(target) {
			best = id
		}
		p.expand(id, None, &target)
	}
	return p.legTo(best)
}

func (p *Planner) begin(from SpotID) {
	p.search++
	p.visits[from] = visit{search: p.search, from: None, crossing: None}
	p.open = p.open[:0]
	p.open.Push(0, from)
}

// expand is a step of A* with a target, and of Dijkstra without.
func (p *Planner) expand(id SpotID, shunned int32, target *geom.Vec) {
	const haste = 1.3 // weighs the estimate: a slightly longer way, for a much shorter search
	here := p.visits[id]
	for _, l := range p.Spots[id].links {
		next, cost := &p.visits[l.to], here.cost+l.cost
		known := next.search == p.search && (next.settled || next.cost <= cost)
		if known || l.crossing != None && (l.crossing == shunned || shunned == Any) || len(p.open) == cap(p.open) {
			continue
		}
		*next = visit{search: p.search, from: id, crossing: l.crossing, length: here.length + l.length, cost: cost}
		if target != nil {
			cost += float32(haste * p.Spots[l.to].Dist(*target))
		}
		p.open.Push(cost, l.to)
	}
}

// settle takes the most promising spot from the heap, or None.
func (p *Planner) settle() SpotID {
	for len(p.open) > 0 {
		id := p.open.Pop().Value
		if v := &p.visits[id]; !v.settled {
			v.settled = true
			return id
		}
	}
	return None
}

func (p *Planner) legTo(end SpotID) Leg {
	p.spots = p.spots[:0]
	for id := end; id != None; id = p.visits[id].from {
		p.spots = append(p.spots, id)
	}
	slices.Reverse(p.spots)
	return Leg{p.spots[:min(len(p.spots), MaxLeg)], None, None}
}

// Reachable is the place nearest to target that one who starts at a spot can
// walk to and stand on.
func (m *Map) Reachable(from SpotID, target geom.Pos) geom.Pos {
	const spokes, searched, view = 24, 30, 40 // the last two in metres
	part := m.Spots[from].part
	best := m.Spots[from].Pos
	for i := range m.Spots {
		if spot := &m.Spots[i]; spot.part == part && spot.Sub(target.Vec).LenSq() < best.Sub(target.Vec).LenSq() {
			best = spot.Pos
		}
	}
	// Ground that is open but cut off is slow to rule out, so only a few places are tried.
	tries := spokes
	for radius := 0.0; radius < min(best.Dist(target.Vec), searched); radius += 0.25 + radius/10 {
		for spoke := range spokes {
			p := target.Add(geom.Forward(float64(spoke) * 2 * math.Pi / spokes).Scale(radius)).On(target.Level)
			if !m.Fits(p) {
				continue
			}
			if spot := m.Nearest(p, min(best.Dist(p.Vec)+float64(spotGrid), view)); spot != None && m.Spots[spot].part == part {
				return p
			}
			if tries--; tries == 0 {
				return best
			}
		}
	}
	return best
}
