package avoid

import (
	"math"

	"pedal/navigation/geom"
)

const (
	maxProminent = 12  // neighbours
	maxHeeded    = 32  // ordinary neighbours, in the worst crush
	spareSpeed   = 0.3 // metres a second
)

// survey looks round a body. It gives the index entries of those whom it might
// meet, prominent ones first. The ones that it could touch within interval
// become its contacts.
func (c *Crowd) survey(a *agent, wish geom.Vec, interval float64) []int32 {
	x := &c.index
	p, closing := shifted(a.pos), greater((a.MaxSpeed+x.fastest)*interval, wayLength)
	threats, contacts := 0, 0
	for _, entry := range x.prominentNear(a, p, c.options.Horizon) {
		if b := &x.bodies[entry]; b.id != a.id && int64(b.group) != a.ignores() {
			c.threats[threats], a.contacts[contacts] = entry, b.id
			threats++
			contacts += oneIf(x.places[entry].Dist(p)-a.Radius-b.radius < closing+(b.velocity.Len()+acceleration*interval)*interval)
		}
	}

	a.contactCount = contacts
	return c.sift(a, x.ordinaryNear(a, p, a.Radius+x.largest+closing, &c.options), threats, wish, closing)
}

// sift adds ordinary bodies to the threats and to a's contacts. A body is a
// threat if a's velocity or wish comes within spareSpeed of closing the gap in
// time. It is a function of its own so that the loop's values stay in registers.
func (c *Crowd) sift(a *agent, entries []int32, threats int, wish geom.Vec, closing float64) []int32 {
	p, perHorizon, ignored, contacts := shifted(a.pos), a.perHorizon(c.options.Horizon), a.ignores(), a.contactCount
	mean, spread := wish.Add(a.velocity).Scale(0.5), wish.Sub(a.velocity).Scale(0.5)
	bodies := c.index.bodies
	places := c.index.places[:len(bodies)]
	for _, entry := range entries {
		b := &bodies[entry]
		if int64(b.group) == ignored || b.prominent {
			continue
		}
		c.threats[threats], a.contacts[contacts] = entry, b.id
		x, z := places[entry].X-p.X, places[entry].Z-p.Z
		dist := math.Sqrt(x*x + z*z)
		gap := dist - b.radius - a.Radius
		nearing := (mean.X-b.velocity.X)*x + (mean.Z-b.velocity.Z)*z + math.Abs(spread.X*x+spread.Z*z)
		threats += oneIf(nearing >= (gap*perHorizon-spareSpeed)*dist)
		contacts = min(contacts+oneIf(gap < closing), maxContacts)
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
func (x *index) prominentNear(a *agent, p geom.Vec, horizon float64) []int32 {
	entries, own := x.found[:0], a.Radius+a.MaxSpeed*horizon
	for i := range x.prominent {
		if s := &x.prominent[i]; s.centre.Sub(p).LenSq() < (own+s.radius)*(own+s.radius) {
			entries = append(entries, s.entry)
		}
	}
	if len(entries) > maxProminent {
		return x.nearestFirst(entries, p)[:maxProminent]
	}
	return entries
}

// ordinaryNear lists the others in a's sight, which is never less than touch.
// Crowds change slowly, so rather than select the nearest each time, sight
// widens and narrows to hold about the wanted number.
func (x *index) ordinaryNear(a *agent, p geom.Vec, touch float64, options *Options) []int32 {
	a.sight = greater(a.sight, touch)
	x.places[a.entry].X = math.MaxFloat32 // out of its own sight, which saves a test for each
	entries := x.within(p, a.sight)
	x.places[a.entry].X = p.X
	wanted := float64(options.Neighbours + 1) // counting a, so that one alone widens smoothly
	a.sight = lesser(a.sight*(0.5+wanted/(wanted+float64(len(entries)+1))), options.Range)
	if len(entries) > maxHeeded {
		return x.nearestFirst(entries, p)[:maxHeeded]
	}
	return entries
}
