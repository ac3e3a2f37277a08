package footway

import (
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/scenery/furniture"
	"pedal/world/town/scenery/site"
)

// reluctance is the metres that a walker would go to save the crossing.
func (c *Crossing) reluctance() float64 {
	if c.Marked || c.Signals {
		return 2
	}
	return c.A.Dist(c.B) * 1.5
}

// layCrossings lays those of the map. Few maps have them all, so it adds
// unmarked ones at the mouth of each road, and where a path runs over one.
func (m *Map) layCrossings(mapped []furniture.Crossing) {
	for _, c := range mapped {
		m.layCrossing(Crossing{c.Segment, c.Marked, c.Signals}, m.Streets[c.Way].Level)
	}
	isPath := func(street *town.Street) bool { return !site.IsRoad(street) && street.Kind != route.Driveway }
	for node := range m.Network.Nodes {
		arms := m.Arms(route.NodeID(node), site.IsRoad)
		switch {
		case len(arms) > 2:
			for _, arm := range arms {
				m.layUnmarked(arm, site.Mouth(arm, arms)+2)
			}
		case len(arms) == 2 && len(m.Arms(route.NodeID(node), isPath)) >= 2:
			m.layUnmarked(arms[0], 0)
		}
	}
}

func (m *Map) layUnmarked(arm site.Arm, metresOut float64) {
	const apart = 14 // metres from the next crossing of the same road
	spot := m.Walk(arm, metresOut)
	needless := false
	m.around(spot.At, apart, func(id SpotID, _ float64) {
		needless = needless || slices.ContainsFunc(m.Spots[id].links, func(l link) bool {
			c := m.Crossings[l.crossing]
			_, met := c.Crossing(geom.Segment{A: spot.At.Sub(spot.Ahead.Scale(2)), B: spot.At.Add(spot.Ahead.Scale(apart))})
			return met
		})
	})
	if kerb := spot.Ahead.Left().Scale(arm.Street.Width / 2); !needless && !closed(arm.Street) {
		m.layCrossing(Crossing{Segment: geom.Segment{A: spot.At.Add(kerb), B: spot.At.Sub(kerb)}}, arm.Street.Level)
	}
}

// layCrossing is given the line from kerb to kerb, and finds a place to wait at each end.
func (m *Map) layCrossing(c Crossing, level geom.Level) {
	across := c.B.Sub(c.A).Unit()
	a, okA := m.behindKerb(c.A.On(level), across.Scale(-1))
	b, okB := m.behindKerb(c.B.On(level), across)
	if !okA || !okB || !m.Clear(a, b) {
		return
	}
	from, to := m.settle(a, 0.5), m.settle(b, 0.5)
	c.Segment = geom.Segment{A: m.Spots[from].Vec, B: m.Spots[to].Vec}
	m.Crossings = append(m.Crossings, c)
	m.join(from, to, int32(len(m.Crossings)-1))
}

// behindKerb goes out from a kerb to the first safe ground, over the other half
// of a divided road if need be.
func (m *Map) behindKerb(kerb geom.Pos, out geom.Vec) (geom.Pos, bool) {
	const setBack, farthest, step = 0.7, 10, 0.25 // metres
	for metres := setBack; metres < farthest; metres += step {
		p := kerb.Add(out.Scale(metres)).On(kerb.Level)
		if m.OnRoad(p) || m.OnRoad(p.Sub(out.Scale(2*step)).On(p.Level)) {
			continue
		}
		return m.findRoom(p, out.Left(), false)
	}
	return kerb, false
}
