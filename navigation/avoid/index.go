package avoid

import (
	"math"
	"slices"

	"pedal/navigation/geom"
)

const (
	binSize = 1.5 // metres
	// levelShift lays the levels side by side, so that distance alone keeps them apart.
	levelShift = 4*maxCoordinate + 37

	// A body larger or faster than these is prominent: everyone heeds it,
	// however many others are nearer.
	ordinaryRadius = 0.6 // metres
	ordinarySpeed  = 2.5 // metres a second

	maxHeeded = 40 // ordinary and prominent neighbours together
)

// indexed is what neighbours need of a body, packed in the order of the bins.
type indexed struct {
	pos, velocity geom.Vec // pos is shifted by level
	radius        float64
	id            ID
	group         int32
	priority      int8
	driven        bool
	prominent     bool
}

// index is a spatial hash whose bins wrap round like a torus. Its size follows
// the crowd's and not the world's, and a row of bins is one run of memory.
type index struct {
	fresh     bool
	side      int     // bins, a power of two
	starts    []int32 // by bin: its first entry in bodies
	bins      []int32 // by Crowd.live
	bodies    []indexed
	prominent []int32 // entries
	largest   float64 // radius among ordinary bodies
	fastest   float64 // top speed among ordinary bodies
	found     []uint64
}

func newIndex(capacity int) index {
	side := 32
	for side*side < 2*capacity {
		side *= 2
	}
	return index{
		side: side, starts: make([]int32, side*side+1), bins: make([]int32, capacity),
		bodies: make([]indexed, 0, capacity), prominent: make([]int32, 0, capacity), found: make([]uint64, capacity+1),
	}
}

func shifted(p geom.Pos) geom.Vec { return geom.V(p.X+float64(p.Level)*levelShift, p.Z) }

// binOf adds a bias so that truncation rounds down.
func binOf(coordinate float64) int { return int(coordinate*(1/binSize) + 1<<30) }

// reindex is a counting sort of the bodies by bin.
func (c *Crowd) reindex() {
	x := &c.index
	if x.fresh {
		return
	}
	x.fresh, x.largest, x.fastest = true, 0, 0
	x.bodies, x.prominent = x.bodies[:len(c.live)], x.prominent[:0]
	clear(x.starts)
	for i, id := range c.live {
		p := shifted(c.agents[id].pos)
		bin := binOf(p.Z)&(x.side-1)*x.side + binOf(p.X)&(x.side-1)
		x.bins[i] = int32(bin)
		x.starts[bin]++
	}
	total := int32(0)
	for bin, count := range x.starts {
		total += count
		x.starts[bin] = total
	}
	for i, id := range c.live {
		a := &c.agents[id]
		x.starts[x.bins[i]]--
		entry := x.starts[x.bins[i]]
		speed := a.MaxSpeed
		if a.Driven {
			speed = a.velocity.Len()
		}
		b := &x.bodies[entry]
		b.pos, b.velocity, b.radius, b.id, b.group = shifted(a.pos), a.velocity, a.Radius, id, a.Group
		b.priority, b.driven, b.prominent = a.Priority, a.Driven, a.Radius > ordinaryRadius || speed > ordinarySpeed
		if b.prominent {
			x.prominent = append(x.prominent, entry)
		} else if a.Radius > x.largest || speed > x.fastest {
			x.largest, x.fastest = max(x.largest, a.Radius), max(x.fastest, speed)
		}
	}
}

// within lists the bodies whose centres are within reach of p, as keys that
// sort by distance: the square of it above, the entry below.
func (x *index) within(p geom.Vec, reach float64) []uint64 {
	mask, count := x.side-1, 0
	west, north := binOf(p.X-reach), binOf(p.Z-reach)
	columns, rows := min(binOf(p.X+reach)-west, mask)+1, min(binOf(p.Z+reach)-north, mask)+1
	west &= mask
	for row := range rows {
		starts := x.starts[(north+row)&mask*x.side:]
		count = x.scan(count, starts[west], starts[min(west+columns, x.side)], p, reach*reach)
		if wrapped := west + columns - x.side; wrapped > 0 {
			count = x.scan(count, starts[0], starts[wrapped], p, reach*reach)
		}
	}
	return x.found[:count]
}

// scan writes every key and keeps only some, which needs no branch.
func (x *index) scan(count int, first, end int32, p geom.Vec, reachSq float64) int {
	bodies, found, limit := x.bodies[first:end], x.found, math.Float64bits(reachSq)
	for i := range bodies {
		distSq := math.Float64bits(bodies[i].pos.Sub(p).LenSq())
		found[count] = distSq&^entryMask | uint64(int(first)+i)
		count += int((distSq - limit) >> 63)
	}
	return count
}

const entryMask = MaxCapacity - 1

func keyDistSq(key uint64) float64 { return math.Float64frombits(key &^ entryMask) }

// sortKeys ranks short lists by counting, since the branches of a sort cannot be predicted.
func sortKeys(keys []uint64) {
	var sorted [32]uint64
	if len(keys) > len(sorted) {
		slices.Sort(keys)
		return
	}
	for _, key := range keys {
		rank := uint64(0)
		for _, other := range keys {
			rank += (other - key) >> 63
		}
		sorted[rank%32] = key
	}
	copy(keys, sorted[:])
}

// neighbour is another body as one body sees it.
type neighbour struct {
	*indexed
	offset geom.Vec // towards it
}

// findNeighbours lists, most pressing first, the prominent bodies that a could
// meet within the horizon, its nearest ordinary ones, and any more that it
// could touch within interval.
func (c *Crowd) findNeighbours(id ID, interval float64) []neighbour {
	a, x, found := &c.agents[id], &c.index, c.neighbours[:0]
	p := shifted(a.pos)
	ignored := func(b *indexed) bool { return b.id == id || a.Group != 0 && b.group == a.Group }

	keys := x.found[:0]
	for _, entry := range x.prominent {
		b := &x.bodies[entry]
		distSq := b.pos.Sub(p).LenSq()
		reach := a.Radius + b.radius + (a.MaxSpeed+b.velocity.Len())*c.options.Horizon
		if distSq < reach*reach && !ignored(b) {
			keys = append(keys, math.Float64bits(distSq)&^entryMask|uint64(entry))
		}
	}
	sortKeys(keys)
	for _, key := range keys[:min(len(keys), MaxNeighbours)] {
		b := &x.bodies[key&entryMask]
		found = append(found, neighbour{b, b.pos.Sub(p)})
	}

	// Crowds change slowly, so the search starts a little wider than it ended last time.
	const widen, retry = 1.08, 1.3
	wanted := c.options.Neighbours
	touch := a.Radius + x.largest + (a.MaxSpeed+x.fastest)*interval
	farthest := max(c.options.Range, touch)
	a.sight = min(max(a.sight*widen, touch), farthest)
	for keys = x.within(p, a.sight); len(keys) <= wanted && a.sight < farthest; keys = x.within(p, a.sight) {
		a.sight = min(a.sight*retry, farthest)
	}
	sortKeys(keys)
	if len(keys) > wanted {
		a.sight = math.Sqrt(keyDistSq(keys[wanted]))
	}
	for i, key := range keys {
		if i > wanted && keyDistSq(key) > touch*touch || len(found) == maxHeeded {
			break
		}
		if b := &x.bodies[key&entryMask]; !b.prominent && !ignored(b) {
			found = append(found, neighbour{b, b.pos.Sub(p)})
		}
	}
	return found
}

// Near appends the bodies whose centres are within reach of p, nearest first.
func (c *Crowd) Near(ids []ID, p geom.Pos, reach float64) []ID {
	if !(reach > 0 && p.LenSq() <= maxCoordinate*maxCoordinate) {
		return ids
	}
	c.reindex()
	keys := c.index.within(shifted(p), min(reach, maxCoordinate))
	sortKeys(keys)
	for _, key := range keys {
		ids = append(ids, c.index.bodies[key&entryMask].id)
	}
	return ids
}
