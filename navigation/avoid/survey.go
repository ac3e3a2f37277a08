package avoid

import (
	"math"
	"slices"

	"pedal/navigation/geom"
)

const (
	maxProminent = 12  // neighbours
	maxHeeded    = 32  // ordinary neighbours, in the worst crush
	spareSpeed   = 0.3 // metres a second
)

// nearestKeys keeps at most count keys.
func nearestKeys(keys []uint64, count int) []uint64 {
	if len(keys) <= count {
		return keys
	}
	slices.Sort(keys)
	return keys[:count]
}

// neighbour is another body as one body sees it.
type neighbour struct {
	offset geom.Vec // towards it
	dist   float64
	entry  int
}

// survey looks round a body. It gives those whom it might meet, prominent ones
// first, and the ones that it could touch within interval become its contacts.
func (c *Crowd) survey(id ID, wish geom.Vec, interval float64) []neighbour {
	a, x := &c.agents[id], &c.index
	p, closing := shifted(a.pos), max((a.MaxSpeed+x.fastest)*interval, wayLength)
	threats, contacts := 0, 0
	for _, key := range x.prominentNear(a, p, c.options.Horizon) {
		entry := int(key & entryMask)
		if b := &x.bodies[entry]; b.id != id && int64(b.group) != a.ignores() {
			offset := x.places[entry].Sub(p)
			c.neighbours[threats], a.contacts[contacts] = neighbour{offset, offset.Len(), entry}, b.id
			threats++
			contacts += oneIf(offset.Len()-a.Radius-b.radius < closing+(b.velocity.Len()+acceleration*interval)*interval)
		}
	}

	perHorizon, ignored := a.perHorizon(c.options.Horizon), a.ignores()
	for _, key := range x.ordinaryNear(a, p, a.Radius+x.largest+closing, &c.options) {
		entry := int(key & entryMask)
		b := &x.bodies[entry]
		if b.id == id || int64(b.group) == ignored || b.prominent {
			continue
		}
		offset := x.places[entry].Sub(p)
		dist := offset.Len()
		gap := dist - a.Radius - b.radius
		c.neighbours[threats], a.contacts[contacts] = neighbour{offset, dist, entry}, b.id
		// It is no threat if neither the velocity nor the wish comes near to closing the gap in time.
		needed := (gap*perHorizon-spareSpeed)*dist + b.velocity.Dot(offset)
		threats += oneIf(a.velocity.Dot(offset) >= needed) | oneIf(wish.Dot(offset) > needed)
		contacts += oneIf(gap < closing) & oneIf(contacts < maxContacts)
	}
	a.contactCount = contacts
	return c.neighbours[:threats]
}

// ignores is the group that a body takes no notice of, or a value that no group has.
func (a *agent) ignores() int64 {
	if a.Group == 0 {
		return math.MaxInt64
	}
	return int64(a.Group)
}

// oneIf compiles to no branch, for tests that no processor could predict.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// prominentNear lists the prominent bodies that a could meet within the horizon.
func (x *index) prominentNear(a *agent, p geom.Vec, horizon float64) []uint64 {
	keys := x.found[:0]
	for _, entry := range x.prominent {
		b, distSq := &x.bodies[entry], x.places[entry].Sub(p).LenSq()
		if reach := a.Radius + b.radius + (a.MaxSpeed+b.velocity.Len())*horizon; distSq < reach*reach {
			keys = append(keys, keyOf(distSq, int(entry)))
		}
	}
	return nearestKeys(keys, maxProminent)
}

// ordinaryNear lists the bodies in a's sight, which is never less than touch.
// Crowds change slowly, so rather than select the nearest each time, sight
// widens and narrows to hold about the wanted number.
func (x *index) ordinaryNear(a *agent, p geom.Vec, touch float64, options *Options) []uint64 {
	a.sight = max(a.sight, touch)
	keys := x.within(p, a.sight)
	wanted := float64(options.Neighbours + 1) // one is a itself
	a.sight = min(a.sight*(0.5+wanted/(wanted+float64(len(keys)))), options.Range)
	return nearestKeys(keys, maxHeeded)
}
