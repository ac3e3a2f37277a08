package avoid

import "pedal/navigation/geom"

const (
	acceleration = 6.0 // metres a second², except where the guard steps in
	maxContacts  = 14
)

// guard holds all that a body could touch before it next looks ahead.
type guard struct {
	contactCount int
	faces        []halfPlane // of positions, in faceStore
	contacts     [maxContacts]ID
	faceStore    [maxFaces]halfPlane
}

// watch keeps as contacts the neighbours that could close the gap in interval
// seconds, in which two ordinary bodies close by at most closing metres.
func (a *agent) watch(neighbours []neighbour, closing, interval float64) {
	a.contactCount = 0
	for _, b := range neighbours {
		reach := a.Radius + b.radius + closing
		if b.prominent {
			reach += (b.velocity.Len() + acceleration*interval) * interval
		}
		if b.offset.LenSq() < reach*reach && a.contactCount < maxContacts {
			a.contacts[a.contactCount] = b.id
			a.contactCount++
		}
	}
}

func (a *agent) gapTo(face halfPlane) float64 {
	return face.normal.Dot(a.pos.Vec) - face.least - a.Radius
}

// move eases every body towards its plan, and then moves them all at once.
func (c *Crowd) move(dt float64) {
	for _, id := range c.live {
		if a := &c.agents[id]; !a.Driven {
			a.velocity = a.velocity.Add(atMost(a.plan.Sub(a.velocity), acceleration*dt))
			if a.contactCount+len(a.faces) > 0 {
				a.velocity = closest(a.velocity, a.MaxSpeed, c.guardLimits(a, dt))
			}
		}
	}
	for _, id := range c.live {
		if a := &c.agents[id]; !a.Driven {
			a.pos.Vec = a.pos.Add(a.velocity.Scale(dt))
		}
	}
	c.index.fresh = false
}

// guardLimits let a body use its own half of each gap in one step. Standing
// still always meets them, so no gap can ever close. Only a driven body can
// force its way in, and then it pushes the other out as far as there is room.
func (c *Crowd) guardLimits(a *agent, dt float64) []halfPlane {
	limits := c.limits[:0]
	for _, face := range a.faces {
		limits = append(limits, halfPlane{face.normal, -max(a.gapTo(face), 0) / dt})
	}
	var shove halfPlane
	for _, other := range a.contacts[:a.contactCount] {
		b := &c.agents[other]
		away := a.pos.Sub(b.pos.Vec)
		dist := away.Len()
		if b.slot < 0 || b.pos.Level != a.pos.Level || dist == 0 {
			continue
		}
		away = away.Scale(1 / dist)
		gap := dist - a.Radius - b.Radius
		limits = append(limits, halfPlane{away, -max(gap, 0) / (2 * dt)})
		if least := away.Dot(b.velocity) - gap/dt; b.Driven && least > shove.least {
			shove = halfPlane{away, min(least, 0.99*a.MaxSpeed)}
		}
	}
	if shove.normal != (geom.Vec{}) {
		limits = append(limits, shove)
	}
	return limits
}
