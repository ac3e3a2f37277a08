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

// survey looks round a body. It gives the index entries of those whom it might
// meet, prominent ones first. The ones that it could touch within interval
// become its contacts.
func (c *Crowd) survey(id ID, wish geom.Vec, interval float64) []int32 {
	a, x := &c.agents[id], &c.index
	p, closing := shifted(a.pos), greater((a.MaxSpeed+x.fastest)*interval, wayLength)
	threats, contacts := 0, 0
	for _, key := range x.prominentNear(a, p, c.options.Horizon) {
		entry := int32(key & entryMask)
		if b := &x.bodies[entry]; b.id != id && int64(b.group) != a.ignores() {
			c.threats[threats], a.contacts[contacts] = entry, b.id
			threats++
			contacts += oneIf(x.places[entry].Dist(p)-a.Radius-b.radius < closing+(b.velocity.Len()+acceleration*interval)*interval)
		}
	}

	keys := x.ordinaryNear(a, p, a.Radius+x.largest+closing, &c.options)
	perHorizon, ignored := a.perHorizon(c.options.Horizon), a.ignores()
	bodies, places := x.bodies, x.places[:len(x.bodies)]
	for _, key := range keys {
		entry := key & entryMask
		b := &bodies[entry]
		if int64(b.group) == ignored || b.prominent {
			continue
		}
		offset, apart, other := places[entry].Sub(p), a.Radius+b.radius, oneIf(b.id != id)
		distSq := offset.LenSq()
		c.threats[threats], a.contacts[contacts] = int32(entry), b.id
		contacts += other & oneIf(distSq < (apart+closing)*(apart+closing)) & oneIf(contacts < maxContacts)
		// It is a threat if the velocity or the wish comes within spareSpeed of
		// closing the gap in time. Both sides are squared, to need no root.
		needed, spare := offset.Scale(perHorizon).Add(b.velocity), apart*perHorizon+spareSpeed
		short, wishShort, allowed := needed.Sub(a.velocity).Dot(offset), needed.Sub(wish).Dot(offset), spare*spare*distSq
		threats += other & (oneIf(short <= 0) | oneIf(short*short <= allowed) | oneIf(wishShort <= 0) | oneIf(wishShort*wishShort <= allowed))
	}
	a.contactCount = contacts
	return c.threats[:threats]
}

// greater and lesser are max and min without their cost of allowing for NaN.
func greater(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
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
	a.sight = greater(a.sight, touch)
	keys := x.within(p, a.sight)
	wanted := float64(options.Neighbours + 1) // one is a itself
	a.sight = lesser(a.sight*(0.5+wanted/(wanted+float64(len(keys)))), options.Range)
	return nearestKeys(keys, maxHeeded)
}
