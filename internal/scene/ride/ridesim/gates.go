package ridesim

import (
	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// shutGates are the gates and walls across a town's ways, which its grid leaves open.
type shutGates spatial.Hash[geom.Segment]

const (
	gateGrid  = spatial.Grid(32)
	gateSight = 24 // metres: farther than any rider looks
)

// findShutGates leaves out those that a route goes through, which are the rider's own. A route
// down the middle of its streets was laid with no thought of gates, so it has none.
func findShutGates(t *town.Town, r *route.Route) shutGates {
	if r != nil && r.As == "" {
		return nil
	}
	gates := spatial.Hash[geom.Segment]{}
	for _, line := range t.Lines {
		if line.Kind != town.Barrier || len(line.Points) != 2 {
			continue
		}
		if gate := (geom.Segment{A: line.Points[0], B: line.Points[1]}); r == nil || !r.Crosses(gate) {
			for cell := range gateGrid.Around(gate.A, gateSight+gate.A.Dist(gate.B)) {
				gates.Add(gate, cell)
			}
		}
	}
	return shutGates(gates)
}

// run is how far one can go straight from p before a gate, up to most.
func (g shutGates) run(p geom.Pos, direction geom.Vec, most float64) float64 {
	for _, gate := range g[gateGrid.At(p.Vec)] {
		if at, met := gate.Crossing(geom.Segment{A: p.Vec, B: p.Add(direction.Scale(most))}); met && p.Level == 0 {
			most = at.Dist(p.Vec)
		}
	}
	return most
}
