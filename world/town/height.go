package town

import (
	"math"
	"slices"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

const (
	// verge is the metres beyond a raised street's edge in which the ground returns to the terrain.
	verge = 2.0
	// overlap is the metres of a way that also count on the level that it joins,
	// so that both levels agree where a rider changes between them.
	overlap = 4.0
	// overlapRise cuts that short on steps, which would lift the ways beside them.
	overlapRise = 1.1
)

// slope is one straight piece of a street, with a height at each end.
type slope struct {
	geom.Segment
	from, to float64
	reach    float64 // metres from the line to the foot of its verge
}

const slopeGrid = spatial.Grid(32)

type heightKey struct {
	spatial.Cell
	level geom.Level
}

// Height is the metres from the terrain up to the ground that a body at p
// stands on. It is continuous along every way, and allocates nothing.
func (t *Town) Height(p geom.Pos) float64 {
	var sum, weights, cover float64
	for _, s := range t.slopes[heightKey{slopeGrid.At(p.Vec), p.Level}] {
		on, along := s.Nearest(p.Vec)
		distance := on.Dist(p.Vec)
		if distance >= s.reach {
			continue
		}
		// The nearest piece all but decides; the blend only removes the step between two.
		inside := min((s.reach-distance)/verge, 1)
		weight := 1 / (distance*distance + 0.01)
		weight *= weight
		weight *= weight * inside
		sum += weight * (s.from + (s.to-s.from)*along)
		weights += weight
		cover = max(cover, inside)
	}
	if weights == 0 {
		return 0
	}
	return cover * sum / weights
}

// IndexHeights makes Height follow Streets. The importer and Read call it.
func (t *Town) IndexHeights() {
	t.slopes = map[heightKey][]slope{}
	// Flat pieces matter only where they meet sloping ones, so those go first.
	for _, flat := range [2]bool{false, true} {
		t.eachSlope(func(s slope, level geom.Level) {
			if flat != (s.from == 0 && s.to == 0) {
				return
			}
			for cell := range slopeGrid.Along(s.Segment, s.reach, 2*float64(slopeGrid)) {
				key := heightKey{cell, level}
				if held := t.slopes[key]; len(held) == 0 && !flat || len(held) > 0 && held[len(held)-1] != s {
					t.slopes[key] = append(held, s)
				}
			}
		})
	}
}

func (t *Town) eachSlope(visit func(slope, geom.Level)) {
	levels := map[route.NodeID][]geom.Level{}
	for _, street := range t.Streets {
		for _, node := range street.Nodes {
			if !slices.Contains(levels[node], street.Level) {
				levels[node] = append(levels[node], street.Level)
			}
		}
	}
	for _, street := range t.Streets {
		reach := max(street.Width/2+max(street.Pavement[0], street.Pavement[1]), MinClearance/2) + 0.5 + verge
		piece := func(i, j int) slope {
			s := slope{Segment: geom.Segment{A: t.Network.Nodes[street.Nodes[i]], B: t.Network.Nodes[street.Nodes[j]]}, reach: reach}
			if street.Heights != nil {
				s.from, s.to = street.Heights[i], street.Heights[j]
			}
			return s
		}
		for i := 1; i < len(street.Nodes); i++ {
			visit(piece(i-1, i), street.Level)
			for _, ends := range [2][2]int{{i - 1, i}, {i, i - 1}} {
				for _, level := range levels[street.Nodes[ends[0]]] {
					if level != street.Level {
						visit(piece(ends[0], ends[1]).start(), level)
					}
				}
			}
		}
	}
}

// start is the part of s that overlaps the level at A.
func (s slope) start() slope {
	share := min(overlap/s.A.Dist(s.B), overlapRise/math.Abs(s.to-s.from), 1)
	s.B, s.to = s.A.Lerp(s.B, share), s.from+(s.to-s.from)*share
	return s
}
