package importer

import (
	"fmt"
	"math"
	"slices"

	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/osm"
)

const (
	// maxSpan is the metres that a town may measure from side to side.
	maxSpan = 30_000
	// MinRadius and MaxRadius limit a Circle, in metres.
	MinRadius, MaxRadius = 50, maxSpan / 2

	margin   = 300  // metres of town beyond what the map covers
	handful  = 400  // corners of buildings: so few may be strays
	tinyArea = 5000 // square metres: hardly more than a building
)

// Circle is a neighbourhood. The town covers the square around it.
type Circle struct {
	Centre town.LatLon
	Radius float64 // metres
}

func (c Circle) box() geom.Box { return geom.BoxOf(geom.Vec{}).Grow(c.Radius) }

// Within tells osm.Read which nodes the town of c needs.
func (c Circle) Within() func(lat, lon float64) bool {
	const leastMetresPerDegree = 110_000
	projection, box := town.Projection{Centre: c.Centre}, c.box().Grow(margin)
	degrees := box.Max.Len() / leastMetresPerDegree
	return func(lat, lon float64) bool {
		return math.Abs(lat-c.Centre.Lat) <= degrees && box.Contains(projection.Local(town.LatLon{Lat: lat, Lon: lon}))
	}
}

// frame decides what the town covers: the part asked for, else the file's
// bounds, else its buildings, else its streets. Stray nodes count for nothing.
func (s *site) frame(part *Circle) error {
	streets := s.pointsOf(isOpenWay)
	buildings := s.pointsOf(func(tags osm.Tags) bool { return tags.Has("building") })
	var corners []town.LatLon
	for _, b := range s.source.Bounds {
		corners = append(corners, town.LatLon{Lat: b.South, Lon: b.West}, town.LatLon{Lat: b.North, Lon: b.East},
			town.LatLon{Lat: b.South, Lon: b.East}, town.LatLon{Lat: b.North, Lon: b.West})
	}
	if part != nil {
		s.Projection, s.Mapped = town.Projection{Centre: part.Centre}, part.box()
		if !s.holdsAny(streets) {
			return fmt.Errorf("the map has no streets within %.0f m of %v: check that the latitude comes first, or give a map that holds the place", part.Radius, part.Centre)
		}
		s.Bounds = s.Mapped.Grow(margin)
		s.Blank = s.blankShare(corners, slices.Concat(streets, buildings))
		return nil
	}
	if len(streets) == 0 {
		return errNoStreets
	}
	for i, points := range [][]town.LatLon{corners, buildings, streets} {
		if len(points) == 0 {
			continue
		}
		s.cover(points)
		byBuildings := i == 1
		if s.span() > maxSpan || !s.holdsAny(streets) || byBuildings && len(buildings) < handful && s.cutsOff(streets) {
			continue
		}
		s.Bounds = s.Mapped.Grow(margin)
		if byBuildings {
			s.widenToStreets(streets)
			s.warnOfStreetsLeftOut()
		}
		return nil
	}
	return fmt.Errorf("the map is %.0f km across, past the limit of %d km: cut a neighbourhood out of it with 'pedal town import --around LAT,LON --radius M'", s.span()/1000, maxSpan/1000)
}

// blankShare is how much of a cut-out lies beyond the file's bounds, or with none beyond its content.
func (s *site) blankShare(corners, content []town.LatLon) float64 {
	covered := s.boxOf(corners)
	if len(corners) == 0 || !covered.Overlaps(s.Mapped) {
		covered = s.boxOf(content)
	}
	if !covered.Overlaps(s.Mapped) {
		return 1
	}
	return 1 - boxArea(overlap(s.Mapped, covered))/boxArea(s.Mapped)
}

// cutsOff reports whether Mapped leaves out any of a small map's streets, or most of a large one's.
// Round a lone building, any street counts.
func (s *site) cutsOff(streets []town.LatLon) bool {
	outside := slices.DeleteFunc(slices.Clone(streets), func(at town.LatLon) bool { return s.Mapped.Grow(margin).Contains(s.Projection.Local(at)) })
	small := maxSpan / 6.0
	if boxArea(s.Mapped) < tinyArea {
		small = maxSpan
	}
	return len(outside) > 0 && s.spanOf(streets) <= small || 2*len(outside) > len(streets)
}

// widenToStreets takes the streets within Bounds into a tiny Mapped.
func (s *site) widenToStreets(streets []town.LatLon) {
	if around := overlap(s.Bounds, s.boxOf(streets)); boxArea(s.Mapped) < tinyArea && boxArea(around) >= tinyArea {
		s.Mapped = s.Mapped.With(around.Min).With(around.Max)
	}
}

func (s *site) warnOfStreetsLeftOut() {
	inside := func(id int64) bool {
		node := s.source.Node(id)
		return node == nil || s.Bounds.Contains(s.local(node))
	}
	for _, way := range s.source.Ways {
		if isOpenWay(way.Tags) && len(way.Nodes) > 0 && !slices.ContainsFunc(way.Nodes, inside) {
			s.warn(streetLeftOut, objectOf("way", way.ID, nil).id)
		}
	}
}

func overlap(a, b geom.Box) geom.Box {
	return geom.Box{Min: geom.V(max(a.Min.X, b.Min.X), max(a.Min.Z, b.Min.Z)), Max: geom.V(min(a.Max.X, b.Max.X), min(a.Max.Z, b.Max.Z))}
}

func boxArea(b geom.Box) float64 { return b.Size().X * b.Size().Z }

func (s *site) span() float64 { return max(s.Mapped.Size().X, s.Mapped.Size().Z) }

func (s *site) spanOf(points []town.LatLon) float64 {
	size := s.boxOf(points).Size()
	return max(size.X, size.Z)
}

func (s *site) boxOf(points []town.LatLon) geom.Box {
	box := geom.BoxOf()
	for _, at := range points {
		box = box.With(s.Projection.Local(at))
	}
	return box
}

// cover centres the town on some points.
func (s *site) cover(points []town.LatLon) {
	s.Projection.Centre = points[0]
	centre := s.Projection.LatLon(s.boxOf(points).Centre()).GeoJSON()
	s.Projection.Centre = town.LatLon{Lat: centre[1], Lon: centre[0]}
	s.Mapped = s.boxOf(points)
}

func (s *site) holdsAny(points []town.LatLon) bool {
	return slices.ContainsFunc(points, func(at town.LatLon) bool { return s.Mapped.Grow(margin).Contains(s.Projection.Local(at)) })
}

func (s *site) pointsOf(wanted func(osm.Tags) bool) []town.LatLon {
	var points []town.LatLon
	for _, way := range s.source.Ways {
		if !wanted(way.Tags) {
			continue
		}
		for _, id := range way.Nodes {
			if node := s.source.Node(id); node != nil {
				points = append(points, town.LatLon{Lat: node.Lat, Lon: node.Lon})
			}
		}
	}
	return points
}

func (s *site) local(node *osm.Node) geom.Vec {
	return s.Projection.Local(town.LatLon{Lat: node.Lat, Lon: node.Lon})
}
