package furniture

import (
	"math"
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/scenery/buildings"
	"pedal/world/town/scenery/site"
)

// Signpost is a pole at a junction that names the streets which meet there.
type Signpost struct {
	Item
	Blades []Blade // from the lowest up
	Place  bool    // it names a place instead, which has no building to bear its name
}

// Blade is one name, on a board that lies along its street.
type Blade struct {
	Name  string
	Along geom.Vec // a unit vector
}

// BladeReach is the most metres that a blade reaches to each side of its pole.
const BladeReach = 1.5

const maxBlades = 3

func (a *arranger) placeSignposts() {
	for _, junction := range a.Network.Junctions {
		arms := a.namedArms(junction)
		var blades []Blade
		for _, arm := range arms {
			name := town.FirstName(arm.Street.Name)
			named := func(b Blade) bool { return b.Name == name }
			if len(blades) < maxBlades && !slices.ContainsFunc(blades, named) {
				blades = append(blades, Blade{name, arm.Out})
			}
		}
		// A lone name is worth a post only where a road branches.
		if len(blades) == 0 || len(blades) == 1 && !slices.ContainsFunc(junction.Nodes, a.isRoadJunction) {
			continue
		}
		if at, ok := a.signCorner(arms, blades); ok {
			a.take(at, 1)
			a.Signposts = append(a.Signposts, Signpost{Item: Item{At: at, Height: a.Height(at.On(0))}, Blades: blades})
		}
	}
}

// namePlaces stands a sign at the way in to each park, and to each shop or
// church whose building the map lacks. It faces those who ride along the street.
func (a *arranger) namePlaces() {
	for i := range a.Places {
		p := &a.Places[i]
		if p.Building >= 0 || !p.Tied || !buildings.Notable(p) || p.Grounds == nil && a.Room(p.At, buildings.StrayReach) < buildings.StrayReach {
			continue
		}
		span := a.Nearest(p.Access.Vec, 1, func(s *town.Street) bool { return s.Level == 0 })
		if span == nil {
			continue
		}
		out := span.Ahead().Left()
		out = out.Scale(math.Copysign(1, out.Dot(p.At.Sub(span.A))))
		blades := []Blade{{p.Name, out}}
		at, ok := a.settle(p.Access.Add(out.Scale(span.Reach(p.At)+BladeReach/2)), 0.5)
		if ok && a.bladesFit(at, blades) {
			a.Signposts = append(a.Signposts, Signpost{Item{At: at, Height: a.Height(at.On(0))}, blades, true})
		}
	}
}

// namedArms lists a junction's named streets, roads first.
func (a *arranger) namedArms(junction route.Junction) (arms []site.Arm) {
	for _, roads := range []bool{true, false} {
		for _, node := range junction.Nodes {
			arms = append(arms, a.Arms(node, func(s *town.Street) bool {
				return s.Name != "" && s.Level == 0 && s.Kind != route.Beside && site.IsRoad(s) == roads
			})...)
		}
	}
	return arms
}

// signCorner finds the spot behind a kerb that is nearest to the junction,
// where the blades touch no wall and no tree hides them.
func (a *arranger) signCorner(arms []site.Arm, blades []Blade) (best geom.Vec, found bool) {
	const radius, treeCost = 0.3, 6
	least := math.Inf(1)
	for _, arm := range arms {
		for _, side := range [2]float64{1, -1} {
			for out := 3.0; out < min(least, 18); out += 1.5 {
				spot := a.Walk(arm, out)
				at := spot.At.Add(spot.Ahead.Left().Scale(side * (arm.Street.Width/2 + radius + 2*kerbGap)))
				// Rounded corners cut into the pavement, so keep well away from the crossing road.
				other := a.Nearest(at, 2.6, func(s *town.Street) bool { return site.IsRoad(s) && s.Name != arm.Street.Name })
				if other != nil || !a.free(at, radius) || !a.bladesFit(at, blades) {
					continue
				}
				cost := out
				if a.crowded(at) {
					cost += treeCost
				}
				if cost < least {
					best, least, found = at, cost, true
				}
			}
		}
	}
	return best, found
}

func (a *arranger) bladesFit(at geom.Vec, blades []Blade) bool {
	for _, blade := range blades {
		reach := blade.Along.Scale(BladeReach)
		if a.Room(at.Add(reach), 0.1) == 0 || a.Room(at.Sub(reach), 0.1) == 0 {
			return false
		}
	}
	return true
}

// crowded reports whether anything else stands within a few metres.
func (a *arranger) crowded(p geom.Vec) bool {
	return slices.ContainsFunc(a.taken[claimGrid.At(p)], func(c claim) bool { return c.radius < 1 && c.at.Dist(p) < float64(claimGrid) })
}
