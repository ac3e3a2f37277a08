package furniture

import (
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/scenery/site"
)

// Crossing is where people cross a road.
type Crossing struct {
	geom.Segment         // from kerb to kerb
	Height       float64 // metres above the terrain
	Way          int     // the road's place among the town's Streets
	Marked       bool    // it is painted on the road
	Signals      bool    // it has lights
}

// CrossingWidth is the metres of road that a crossing takes up.
const CrossingWidth = 3.0

// Light is a traffic light. Its Heading faces the traffic that it stops.
type Light struct {
	Item
	Stop geom.Segment // the line at which that traffic waits, ending at its nearside kerb
}

func (a *arranger) placeCrossings() {
	for _, prop := range a.Props {
		if prop.Kind != "crossing" || prop.Tags["crossing"] == "no" {
			continue
		}
		road := a.Nearest(prop.At, 0, site.IsRoad)
		if road == nil {
			continue
		}
		at, t := road.Nearest(prop.At)
		spot := a.clearOfJunctions(road, site.Spot{At: at, Ahead: road.Ahead(), Height: road.Height(t)}, CrossingWidth/2+0.5)
		kerb := spot.Ahead.Left().Scale(road.Street.Width / 2)
		kind := prop.Tags["crossing"]
		a.Crossings = append(a.Crossings, Crossing{
			Segment: geom.Segment{A: spot.At.Add(kerb), B: spot.At.Sub(kerb)}, Height: spot.Height, Way: road.Way,
			Marked:  kind != "unmarked" && kind != "informal" && prop.Tags["crossing:markings"] != "no",
			Signals: kind == "traffic_signals",
		})
		a.take(spot.At.Add(kerb), 1)
		a.take(spot.At.Sub(kerb), 1)
	}
}

// clearOfJunctions slides a spot along its road until it is so many metres
// outside the mouth of a junction at either end of its span. Streets are often
// drawn wider than the mapper saw them.
func (a *arranger) clearOfJunctions(road *site.Span, spot site.Spot, gap float64) site.Spot {
	for index := max(road.Index-1, 0); index <= min(road.Index+2, len(road.Street.Nodes)-1); index++ {
		node := road.Street.Nodes[index]
		arms := a.Arms(node, site.IsRoad)
		for _, arm := range arms {
			facesSpot := arm.Street == road.Street && arm.Index == index && (arm.Step > 0) == (index <= road.Index)
			if mouth := site.Mouth(arm, arms) + gap; len(arms) > 2 && facesSpot && a.Network.Nodes[node].Dist(spot.At) < mouth {
				return a.Walk(arm, mouth)
			}
		}
	}
	return spot
}

const (
	// stopGap is the metres from a stop line to the middle of its crossing.
	stopGap = CrossingWidth/2 + 1.5
	// lightSpacing is the least metres between two lights that stop the same traffic.
	lightSpacing = 18
	// junctionReach is how far before a junction its lights may be mapped, in metres.
	junctionReach = 25
)

func (a *arranger) placeLights() {
	for _, c := range a.Crossings {
		if c.Signals {
			ahead := c.B.Sub(c.A).Unit().Left()
			a.lightBothWays(a.Nearest(c.A.Lerp(c.B, 0.5), 1, func(s *town.Street) bool { return s == &a.Streets[c.Way] }),
				site.Spot{At: c.A.Lerp(c.B, 0.5), Ahead: ahead, Height: c.Height}, stopGap)
		}
	}
	for _, prop := range a.Props {
		if prop.Kind != "traffic_signals" {
			continue
		}
		if road := a.Nearest(prop.At, 3, site.IsRoad); road != nil && !a.lightJunction(road, prop.At) {
			at, t := road.Nearest(prop.At)
			a.lightBothWays(road, a.clearOfJunctions(road, site.Spot{At: at, Ahead: road.Ahead(), Height: road.Height(t)}, 2), 0)
		}
	}
}

// lightJunction lights every way in, if the signals are mapped on the junction itself.
func (a *arranger) lightJunction(road *site.Span, signals geom.Vec) bool {
	for _, node := range road.Street.Nodes[road.Index : road.Index+2] {
		arms := a.Arms(node, site.IsRoad)
		if len(arms) < 3 || a.Network.Nodes[node].Dist(signals) > 1 {
			continue
		}
		for _, arm := range arms {
			if arm.Inbound() {
				spot := a.Walk(arm, site.Mouth(arm, arms)+stopGap+CrossingWidth/2)
				spot.Ahead = spot.Ahead.Scale(-1)
				a.light(arm.Street, spot)
			}
		}
		return true
	}
	return false
}

// lightBothWays stops the traffic so many metres before a spot, but for that
// which has just left a junction.
func (a *arranger) lightBothWays(road *site.Span, spot site.Spot, before float64) {
	if road == nil {
		return
	}
	with := spot.Ahead
	if with.Dot(road.Ahead()) < 0 {
		with = with.Scale(-1)
	}
	behind, beyond := a.junctionDistance(road, spot.At, -1), a.junctionDistance(road, spot.At, 1)
	if behind >= beyond || road.Street.OneWay && behind > 12 {
		a.light(road.Street, site.Spot{At: spot.At.Sub(with.Scale(before)), Ahead: with, Height: spot.Height})
	}
	if beyond >= behind && !road.Street.OneWay {
		a.light(road.Street, site.Spot{At: spot.At.Add(with.Scale(before)), Ahead: with.Scale(-1), Height: spot.Height})
	}
}

// junctionDistance is the metres from p to the road's next junction towards
// its end (step 1) or its start (-1), up to junctionReach.
func (a *arranger) junctionDistance(road *site.Span, p geom.Vec, step int) float64 {
	nodes := road.Street.Nodes
	for i := road.Index + max(step, 0); i >= 0 && i < len(nodes) && a.Network.Nodes[nodes[i]].Dist(p) < junctionReach; i += step {
		if a.isRoadJunction(nodes[i]) {
			return a.Network.Nodes[nodes[i]].Dist(p)
		}
	}
	return junctionReach
}

func (a *arranger) isRoadJunction(node route.NodeID) bool { return len(a.Arms(node, site.IsRoad)) > 2 }

// light stops the traffic that comes to a spot.
func (a *arranger) light(street *town.Street, spot site.Spot) {
	stop, heading := a.Lanes(street, spot.At, spot.Ahead), spot.Ahead.Scale(-1).Heading()
	twin := func(l Light) bool {
		return l.Stop.B.Dist(stop.B) < lightSpacing && geom.Forward(l.Heading).Dot(spot.Ahead) < -0.85
	}
	if street.Level != 0 || slices.ContainsFunc(a.Lights, twin) {
		return
	}
	const radius = 0.3
	if at, ok := a.settle(stop.B.Add(a.Nearside(spot.Ahead).Scale(radius+kerbGap)).Add(spot.Ahead.Scale(0.5)), radius); ok {
		a.Lights = append(a.Lights, Light{Item{At: at, Height: a.Height(at.On(0)), Heading: heading}, stop})
	}
}
