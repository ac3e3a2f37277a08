package roadworks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// Lengths are in metres.
const (
	joinReach    = 25 // from a street, at which a path's end still joins it
	sameNode     = 1  // a joint nearer than this to a node is that node
	shortestPath = 5
	mostRadius   = 15 // of a junction
)

// open lays a footpath, joined to the ways at its ends and to all that it crosses.
func (s *site) open(w Work, points []geom.Vec) error {
	for _, end := range [2]*geom.Vec{&points[0], &points[len(points)-1]} {
		i, found := s.nearest(*end, joinReach, s.walkable)
		if !found {
			return fmt.Errorf("an end of the path is over %d m from any street on the ground that is open to walkers: begin and end it on a street", joinReach)
		}
		*end, _ = s.line(s.Network.Edges[i]).Nearest(*end)
	}
	if err := s.checkCourse(points); err != nil {
		return err
	}
	var nodes []route.NodeID
	for _, p := range s.withCrossings(points) {
		if len(nodes) == 0 || s.Network.Nodes[nodes[len(nodes)-1]].Dist(p) > sameNode {
			nodes = append(nodes, s.nodeAt(p))
		}
	}
	nodes = slices.Compact(nodes)
	s.Streets = append(s.Streets, town.Street{ID: w.id(), Name: w.Name, Class: "footway", Kind: route.Path, Width: town.MinClearance})
	way := int32(len(s.Streets) - 1)
	for i := range nodes[1:] {
		s.Network.Edges = append(s.Network.Edges, route.Edge{
			From: nodes[i], To: nodes[i+1], Kind: route.Path, Left: town.MinClearance / 2, Right: town.MinClearance / 2, Way: way})
	}
	s.addJunctions(nodes, way)
	s.dropBarriers(points)
	return nil
}

// walkable reports whether a path that ends on an edge would serve every walker.
func (s *site) walkable(e route.Edge) bool {
	return s.grounded(e) && e.Limits&(route.NoWalking|route.Steps) == 0
}

// dropBarriers takes away the gates and walls that a path runs through.
func (s *site) dropBarriers(points []geom.Vec) {
	for i := range points[1:] {
		s.Lines = slices.DeleteFunc(s.Lines, func(line town.Line) bool {
			if line.Kind != town.Barrier {
				return false
			}
			_, crosses := geom.Segment{A: points[i], B: points[i+1]}.Crossing(geom.Segment{A: line.Points[0], B: line.Points[1]})
			return crosses
		})
	}
}

func (s *site) checkCourse(points []geom.Vec) error {
	length := 0.0
	for i := range points[1:] {
		piece := geom.Segment{A: points[i], B: points[i+1]}
		length += piece.A.Dist(piece.B)
		for _, line := range s.Lines {
			if line.Kind != town.Closure {
				continue
			}
			if _, crosses := piece.Crossing(geom.Segment{A: line.Points[0], B: line.Points[1]}); crosses {
				return errors.New("the path runs through the barrier of a closed street: undo that closure, or go round it")
			}
		}
	}
	if length < shortestPath || length > maxLength {
		return fmt.Errorf("the path is %.0f m long: give one of %d to %d m", length, shortestPath, maxLength)
	}
	return nil
}

// withCrossings is a line with a point added wherever it crosses a way on the ground.
func (s *site) withCrossings(points []geom.Vec) []geom.Vec {
	all := []geom.Vec{points[0]}
	for i, to := range points[1:] {
		from, first := points[i], len(all)
		for _, e := range s.Network.Edges {
			if at, crosses := (geom.Segment{A: from, B: to}).Crossing(s.line(e)); crosses && s.grounded(e) && at.Dist(to) > sameNode {
				all = append(all, at)
			}
		}
		slices.SortFunc(all[first:], func(a, b geom.Vec) int { return cmp.Compare(a.Dist(from), b.Dist(from)) })
		all = append(all, to)
	}
	return all
}

// nodeAt is a node at a point: one of the way that passes there, if any does.
func (s *site) nodeAt(p geom.Vec) route.NodeID {
	i, found := s.nearest(p, sameNode, s.grounded)
	if !found {
		return s.addNode(p, 0)
	}
	e := s.Network.Edges[i]
	on, share := s.line(e).Nearest(p)
	for _, end := range [2]route.NodeID{e.From, e.To} {
		if s.Network.Nodes[end].Dist(on) <= sameNode {
			return end
		}
	}
	rest := e
	rest.From = s.nodeAlong(e, share)
	s.Network.Edges[i].To = rest.From
	s.Network.Edges = slices.Insert(s.Network.Edges, i+1, rest)
	return rest.From
}

// addJunctions marks the new choices, so that they are taught and scored like any other.
func (s *site) addJunctions(nodes []route.NodeID, path int32) {
	for _, node := range nodes {
		at := s.Network.Nodes[node]
		var exits, fresh []float64
		breadth := 0.0
		for _, e := range s.Network.Edges {
			if e.From != node && e.To != node || e.Kind == route.Beside || e.Kind == route.Driveway {
				continue
			}
			heading := s.Network.Nodes[e.Other(node)].Sub(at).Heading()
			exits, breadth = append(exits, heading), max(breadth, e.Left, e.Right)
			if e.Way == path {
				fresh = append(fresh, heading)
			}
		}
		if len(exits) < 3 {
			continue
		}
		i := slices.IndexFunc(s.Network.Junctions, func(j route.Junction) bool {
			return slices.Contains(j.Nodes, node) || j.At.Level == 0 && j.At.Dist(at) <= min(j.Radius+breadth, mostRadius)
		})
		if i < 0 {
			s.Network.Junctions = append(s.Network.Junctions, route.Junction{At: at.On(0), Radius: min(breadth, mostRadius), Nodes: []route.NodeID{node}, Exits: exits})
			continue
		}
		j := &s.Network.Junctions[i]
		if !slices.ContainsFunc(s.Network.Junctions, func(j route.Junction) bool { return slices.Contains(j.Nodes, node) }) {
			j.Nodes, j.Radius = append(slices.Clip(j.Nodes), node), max(j.Radius, j.At.Dist(at))
		}
		j.Exits = slices.Concat(j.Exits, fresh)
	}
}
