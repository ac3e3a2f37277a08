package importer

import (
	"math"
	"slices"

	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/internal/access"
	"pedal/world/town/osm"
)

// readFeatures reads everything but the streets.
func (s *site) readFeatures() {
	for i := range s.source.Nodes {
		if node := &s.source.Nodes[i]; len(node.Tags) > 0 && s.Bounds.Contains(s.local(node)) {
			o := objectOf("node", node.ID, node.Tags)
			s.addProp(o, s.local(node))
			s.addPlace(o, town.Place{At: s.local(node)})
		}
	}
	drawnByRelation := map[int64]bool{}
	for _, relation := range s.source.Relations {
		o := objectOf("relation", relation.ID, relation.Tags)
		if !hasShape(o.Tags) {
			continue
		}
		var nodes []int64
		for _, member := range relation.Members {
			if way := s.source.Way(member.Way); way != nil && !member.Inner {
				nodes = append(nodes, way.Nodes...)
				// Old maps repeat the relation's tags on its outer way.
				drawnByRelation[way.ID] = drawnByRelation[way.ID] || o.Has("building") && way.Tags.Has("building")
			}
		}
		s.addShape(o, s.relationOutline(o, relation.Members), nodes)
	}
	for _, way := range s.source.Ways {
		if len(way.Tags) == 0 || drawnByRelation[way.ID] {
			continue
		}
		o := objectOf("way", way.ID, way.Tags)
		if isBuilding(o.Tags) || areaKind(o.Tags) != "" || closed(way.Nodes) && hasShape(o.Tags) {
			s.addShape(o, s.wayOutline(o, way.Nodes), way.Nodes)
		}
		s.addLine(o, way.Nodes)
	}
	s.matchParts()
	s.nameTown()
}

func hasShape(tags osm.Tags) bool {
	return isBuilding(tags) || areaKind(tags) != "" || placeKind(tags) != ""
}

func areaKind(tags osm.Tags) string {
	switch {
	case buried(tags) || isBuilding(tags):
		return ""
	case isSquare(tags):
		return "square"
	}
	return areaRules.kindOf(tags)
}

// isSquare reports whether an outline is paved and open to people.
func isSquare(tags osm.Tags) bool {
	return tags.Is("area:highway", "pedestrian") ||
		tags.Is("highway", "pedestrian", "footway", "living_street") && (tags.Is("area", "yes") || tags.Is("type", "multipolygon"))
}

func (s *site) addShape(o object, polygons []geom.Polygon, nodes []int64) {
	if len(polygons) == 0 {
		return
	}
	place := town.Place{At: interior(polygons[0]), Entrance: s.entrance(nodes)}
	if !isBuilding(o.Tags) || !s.addBuilding(o, polygons) {
		place.Grounds = polygons[0][0]
	}
	s.addPlace(o, place)
	s.addProp(o, place.At)
	if kind := areaKind(o.Tags); kind != "" {
		if kind == "square" {
			s.squareLimits[o.id] = access.OfWay(o.Get).Limits()
		}
		for _, polygon := range polygons {
			s.Areas = append(s.Areas, town.Area{ID: o.id, Kind: kind, Outline: polygon, Open: kind == "square" && rideableSquare(o.Tags), Tags: keptTags(o.Tags)})
		}
	}
}

func (s *site) addProp(o object, at geom.Vec) {
	if kind := propRules.kindOf(o.Tags); kind != "" && !buried(o.Tags) && !below(o.Tags, "level") && !isBuilding(o.Tags) {
		prop := town.Prop{ID: o.id, Kind: kind, At: at, Tags: keptTags(o.Tags)}
		if (kind == "crossing" || kind == "traffic_signals") && hasGreenFigure(o.Tags) {
			prop.Kind, prop.Tags["crossing"] = "crossing", "traffic_signals"
		}
		s.Props = append(s.Props, prop)
	}
}

// hasGreenFigure knows the many ways in which maps tag a crossing with lights. A town keeps only one.
// Taken for a zebra, it would teach that cars stop there.
func hasGreenFigure(tags osm.Tags) bool {
	lit := []string{"traffic_signals", "pelican", "puffin", "toucan", "pegasus"}
	if tags.Is("crossing", "no") || tags.Is("crossing:signals", "no") {
		return false
	}
	return tags.Is("crossing", lit...) || tags.Is("crossing_ref", lit...) || tags.Is("crossing:signals", "yes") ||
		tags.Is("traffic_signals", "crossing", "pedestrian_crossing")
}

func (s *site) addLine(o object, nodes []int64) {
	kind := lineRules.kindOf(o.Tags)
	if kind == "" || buried(o.Tags) || below(o.Tags, "level") {
		return
	}
	for _, run := range s.runs(o, nodes) {
		line := town.Line{ID: o.id, Kind: kind, Tags: keptTags(o.Tags)}
		for _, v := range run {
			line.Points = append(line.Points, v.Vec)
		}
		s.Lines = append(s.Lines, line)
	}
}

// vertex is a point of a way. It has no node where the town's edge cuts the way.
type vertex struct {
	geom.Vec
	node *osm.Node
}

// runs are the unbroken stretches of a way that lie within the town.
func (s *site) runs(o object, nodes []int64) [][]vertex {
	const inset = 2 // metres that keep a street's end on the grid
	var (
		runs           [][]vertex
		last           vertex
		joined, broken bool
	)
	for _, id := range nodes {
		next := vertex{node: s.source.Node(id)}
		if next.node == nil {
			last, joined, broken = next, false, true
			continue
		}
		next.Vec = s.local(next.node)
		if last.node != nil && last.node != next.node {
			part, inside := clipSegment(geom.Segment{A: last.Vec, B: next.Vec}, s.Bounds.Grow(-inset))
			if inside && (!joined || part.A != last.Vec) {
				runs = append(runs, []vertex{last.movedTo(part.A)})
			}
			joined = inside
			if inside {
				runs[len(runs)-1] = append(runs[len(runs)-1], next.movedTo(part.B))
			}
		}
		last = next
	}
	if broken {
		s.warn(missingNodes, o.id)
	}
	return runs
}

func (v vertex) movedTo(at geom.Vec) vertex {
	if at != v.Vec {
		return vertex{Vec: at}
	}
	return v
}

// nameTown takes the name of the largest settlement on the map, and of those the most central.
func (s *site) nameTown() {
	sizes := []string{"city", "town", "village", "suburb", "quarter", "hamlet", "neighbourhood"}
	least := math.Inf(1)
	for _, p := range s.Places {
		if rank := slices.Index(sizes, p.Kind); rank >= 0 && s.Mapped.Contains(p.At) {
			if score := float64(rank)*maxSpan + p.At.Len(); score < least {
				s.Name, least = p.Name, score
			}
		}
	}
}
