package jostle

import (
	"math"
	"slices"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
)

const (
	acceleration = 2.6 // metres a second²
	spinUp       = 6.0 // radians a second²
	maxSpeed     = 2.0 // metres a second
	maxSpin      = 2.5 // radians a second
	inertia      = 0.3 // square metres: that of turning, for each unit of weight

	skin        = 0.04 // metres that bodies keep between them
	contactGap  = 0.42 // metres within which they start to slow for each other
	closingTime = 0.3  // seconds: none closes a gap faster than it would in this time
	partingTime = 0.12 // seconds in which those inside the skin are eased apart

	lent       = 0.85 // share of its weight that a body lends to one in its way
	outweighs  = 1.1  // times the other's own, for that to count
	borrowTime = 0.5  // seconds in which it fades
	yieldSpeed = 0.3  // metres a second

	partingSpeed = 0.4 // metres a second, at the most

	// A body that the guard has stopped is wedged: there is no room for every skin. For a while its contacts
	// ask only that no gap closes, and weights are even, so that there is an answer and the sweeps find it.
	wedgedTime = 0.5    // seconds
	creep      = 0.0005 // metres by which rounding may deepen an overlap in a step
	deepest    = 0.01   // and in all, which is less than capsules have to spare

	sweeps = 8 // over the contacts, in a step
)

// contact limits how fast two points may close. With a solid, b is nil.
type contact struct {
	a, b           *body
	normal         geom.Vec // from b to a
	leverA, leverB float64  // how much a spin of each moves its point along the normal
	least          float64  // of their parting speed
	weight         float64  // of the two together, as the contact feels it
	impulse        float64
}

// pinch is two shapes that one step could bring to overlap. With a solid, b is nil.
type pinch struct {
	a, b  *body
	other *shape
	gap   float64
}

// Step moves every body on by dt seconds, at most 1/30, and forgets their wishes.
func (f *Floor) Step(dt float64) {
	for i := range f.bodies {
		if b := &f.bodies[i]; b.present {
			b.accelerate(dt)
		}
	}
	f.findContacts(dt)
	most := sweeps
	if slices.ContainsFunc(f.pinches, func(p pinch) bool { return p.a.wedged > 0 }) {
		most *= 4
	}
	for range most {
		if f.sweep() < 1e-3 {
			break
		}
	}
	f.passOnWeight()
	for i := range f.bodies {
		if b := &f.bodies[i]; b.present && b.give > 0 {
			b.wish, b.wishSpin = geom.Vec{}, 0
			b.velocity, b.spin = spatial.AtMost(b.velocity, maxSpeed), geom.Clamp(b.spin, -maxSpin, maxSpin)
			b.At = b.At.Add(b.velocity.Scale(dt))
			b.Forward = b.Forward.Add(b.Forward.Left().Scale(b.spin * dt)).Unit()
		}
	}
	for f.guard() {
	}
	f.indexed = false
}

func (b *body) accelerate(dt float64) {
	if b.Weight > 0 {
		b.give = 1 / max(b.Weight, b.borrowed)
		if b.wedged -= dt; b.wedged > 0 {
			b.give = 1
		}
		if b.borrowed *= 1 - dt/borrowTime; b.borrowed > b.Weight {
			b.wish = b.wish.Add(b.giveWay.Scale(max(yieldSpeed-b.wish.Dot(b.giveWay), 0)))
		}
		b.velocity = b.velocity.Add(spatial.AtMost(b.wish.Sub(b.velocity), acceleration*dt))
		b.spin = geom.Approach(b.spin, b.wishSpin, spinUp*dt)
	} else {
		b.give, b.velocity, b.spin, b.borrowed, b.wedged = 0, geom.Vec{}, 0, 0, 0
	}
	b.before = b.Frame
}

// passOnWeight has a body that a far heavier one presses on make way. It borrows most of
// that weight, so that those behind it make way too, and the heaviest in a knot gets out.
func (f *Floor) passOnWeight() {
	lend := func(from, to *body, way geom.Vec) {
		if weight := lent / from.give; weight > outweighs*to.Weight && weight > to.borrowed && from.wish.Dot(way) > 0.05 {
			to.borrowed, to.giveWay = weight, way
		}
	}
	for i := range f.contacts {
		if c := &f.contacts[i]; c.impulse > 0 && c.least > -0.3 && c.b != nil && c.b.give > 0 {
			lend(c.b, c.a, c.normal)
			lend(c.a, c.b, c.normal.Scale(-1))
		}
	}
}

func (f *Floor) findContacts(dt float64) {
	f.contacts, f.pinches = f.contacts[:0], f.pinches[:0]
	for i := range f.bodies {
		a := &f.bodies[i]
		if !a.present || a.give == 0 {
			continue
		}
		reach := a.halfDepth + a.radius + contactGap
		for id, b := range f.around(a.At) {
			if within := reach + b.radius; (id > ID(i) || b.give == 0) && b.away(a.At).LenSq() < within*within && !a.ignores(&b.Manner) {
				f.meet(a, b, &b.shape, skin+max(a.Margin, b.Margin), dt)
			}
		}
		for _, s := range f.solidsNear(a.At) {
			if s := &f.solids[s]; s.stuff&a.Passes == 0 && s.away(a.At).LenSq() < reach*reach {
				f.meet(a, nil, &s.shape, skin, dt)
			}
		}
	}
}

// meet adds a contact for each corner of either shape that is near the other.
func (f *Floor) meet(a, b *body, other *shape, keep, dt float64) {
	radii, least := a.radius+other.radius, math.Inf(1)
	fastestParting := partingSpeed
	if a.wedged > 0 || b != nil && b.wedged > 0 {
		fastestParting = 0
	}
	add := func(point, away geom.Vec) {
		if within := radii + contactGap; away.LenSq() >= within*within {
			return
		}
		distance := away.Len()
		least = min(least, distance-radii)
		if distance < 1e-9 || len(f.contacts) == cap(f.contacts) {
			return
		}
		c := contact{a: a, b: b, normal: away.Scale(1 / distance), least: (radii + keep - distance) / closingTime}
		if c.least > 0 {
			c.least = min(c.least*closingTime/partingTime, fastestParting)
		}
		c.leverA = point.Sub(a.At).Cross(c.normal)
		give := a.give * (1 + c.leverA*c.leverA/inertia)
		if b != nil {
			c.leverB = point.Sub(b.At).Cross(c.normal)
			give += b.give * (1 + c.leverB*c.leverB/inertia)
		}
		c.weight = 1 / give
		f.contacts = append(f.contacts, c)
	}
	mine, n := a.corners()
	for _, p := range mine[:n] {
		add(p, other.away(p))
	}
	if theirs, m := other.corners(); n > 1 {
		for _, p := range theirs[:m] {
			add(p, a.away(p).Scale(-1))
		}
	}
	if least < 2*(maxSpeed+maxSpin*a.halfDepth+1)*dt {
		f.pinches = append(f.pinches, pinch{a, b, other, least})
	}
}

// sweep mends each contact in turn, and returns the largest change of speed.
func (f *Floor) sweep() (largest float64) {
	for i := range f.contacts {
		c := &f.contacts[i]
		parting := c.a.velocity.Dot(c.normal) + c.a.spin*c.leverA
		if c.b != nil {
			parting -= c.b.velocity.Dot(c.normal) + c.b.spin*c.leverB
		}
		if parting >= c.least && c.impulse == 0 {
			continue
		}
		push := max((c.least-parting)*c.weight, -c.impulse)
		c.impulse += push
		c.a.push(c.normal, c.leverA, push)
		if c.b != nil {
			c.b.push(c.normal, c.leverB, -push)
		}
		largest = max(largest, math.Abs(push)/c.weight)
	}
	return largest
}

func (b *body) push(normal geom.Vec, lever, impulse float64) {
	b.velocity = b.velocity.Add(normal.Scale(impulse * b.give))
	b.spin += lever * impulse * b.give / inertia
}

// guard puts back the bodies that have come to overlap, and reports whether there were any.
// At worst all go back to where they were, so it always ends.
func (f *Floor) guard() (undone bool) {
	for _, p := range f.pinches {
		moved := p.a.Frame != p.a.before || p.b != nil && p.b.Frame != p.b.before
		if moved && p.a.gap(p.other) < min(p.gap, max(min(p.gap, 0)-creep, -deepest)) {
			undone = true
			for _, b := range [...]*body{p.a, p.b} {
				if b != nil {
					b.Frame, b.velocity, b.spin, b.wedged = b.before, geom.Vec{}, 0, wedgedTime
				}
			}
		}
	}
	return undone
}
