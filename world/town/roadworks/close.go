package roadworks

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// Lengths are in metres.
const (
	closeReach = 20 // from the street, at which a spot still means it
	slideReach = 40 // along the street, that a barrier moves to get out of a junction
	mostSpread = 6  // of open ground beside the street, that a barrier also spans
	// setBack is the room between a barrier and the ends of the ways that it cuts.
	setBack = town.ClosureRadius + town.MinClearance/2 + 0.25
)

// close puts a barrier right across a street, pavements and all. That leaves two
// dead ends, so every house on the street can still be reached.
func (s *site) close(w Work, at geom.Vec) (name string, err error) {
	i, found := s.nearest(at, closeReach, func(route.Edge) bool { return true })
	if !found {
		return "", fmt.Errorf("no street is within %d m of that spot: choose a spot on the street", closeReach)
	}
	meant := s.Network.Edges[i]
	if meant.Way < 0 {
		return "", errors.New("that is an open square, which a barrier would not close: close the streets that lead into it")
	}
	name = s.Streets[meant.Way].Name
	e, spot, found := s.roomForBarrier(meant, at)
	if !found {
		return name, errors.New("there is no room for a barrier in a junction, on a bridge or in a tunnel: choose a spot further along the street")
	}
	line := s.line(e)
	left := line.B.Sub(line.A).Unit().Left()
	barrier := geom.Segment{A: s.edgeOfOpen(spot, left, e.Left), B: s.edgeOfOpen(spot, left.Scale(-1), e.Right)}
	s.clear(barrier)
	s.Lines = append(s.Lines, town.Line{ID: w.id(), Kind: town.Closure, Points: []geom.Vec{barrier.A, barrier.B}})
	return name, nil
}

// roomForBarrier is the spot of a street, nearest to at, that is on the ground and in no junction.
func (s *site) roomForBarrier(meant route.Edge, at geom.Vec) (best route.Edge, spot geom.Vec, found bool) {
	street, least := &s.Streets[meant.Way], float64(slideReach)
	junctions := slices.DeleteFunc(slices.Clone(s.Network.Junctions), func(j route.Junction) bool { return j.At.Dist(at) > 2*slideReach })
	for _, e := range s.Network.Edges {
		line := s.line(e)
		if e.Way < 0 || line.Dist(at) >= least || !s.grounded(e) {
			continue
		}
		if other := &s.Streets[e.Way]; other.ID != street.ID && (other.Name == "" || other.Name != street.Name || e.Kind != meant.Kind) {
			continue
		}
		steps := math.Ceil(line.A.Dist(line.B))
		for step := 0.5; step < steps; step++ {
			p := line.A.Lerp(line.B, step/steps)
			if p.Dist(at) < least && !slices.ContainsFunc(junctions, func(j route.Junction) bool { return j.At.Dist(p) < j.Radius+setBack+1 }) {
				best, spot, least, found = e, p, p.Dist(at), true
			}
		}
	}
	return best, spot, found
}

// edgeOfOpen is where the ground that can be ridden ends, to one side of a street.
func (s *site) edgeOfOpen(from, side geom.Vec, metres float64) geom.Vec {
	const step = 0.25
	for most := metres + mostSpread; metres < most && s.Grid.OpenAt(from.Add(side.Scale(metres)).On(0)); {
		metres += step
	}
	return from.Add(side.Scale(metres + step))
}

// clear takes the ways on the ground out of the rectangle round a barrier.
func (s *site) clear(barrier geom.Segment) {
	middle, across := barrier.A.Lerp(barrier.B, 0.5), barrier.B.Sub(barrier.A).Unit()
	sides := [2]struct {
		axis geom.Vec
		half float64
	}{{across, barrier.A.Dist(barrier.B) / 2}, {across.Left(), setBack}}
	var kept []route.Edge
	for _, e := range s.Network.Edges {
		line := s.line(e)
		enters, leaves := 0.0, 1.0
		for _, side := range sides {
			from, travel := line.A.Sub(middle).Dot(side.axis), cmp.Or(line.B.Sub(line.A).Dot(side.axis), 1e-9)
			one, other := (-side.half-from)/travel, (side.half-from)/travel
			enters, leaves = max(enters, min(one, other)), min(leaves, max(one, other))
		}
		if e.Level != 0 || enters >= leaves {
			kept = append(kept, e)
			continue
		}
		const shortest = 0.1 // metres of an edge that are worth keeping
		before, after, length := e, e, line.A.Dist(line.B)
		if enters*length > shortest {
			before.To = s.nodeAlong(e, enters)
			kept = append(kept, before)
		}
		if (1-leaves)*length > shortest {
			after.From = s.nodeAlong(e, leaves)
			kept = append(kept, after)
		}
	}
	s.Network.Edges = kept
}
