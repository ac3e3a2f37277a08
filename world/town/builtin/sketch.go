package builtin

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/osm"
)

// atSea puts the town where no real one is, at a latitude with a mild sun.
var atSea = town.Projection{Centre: town.LatLon{Lat: 47, Lon: -20}}

// sketch draws a map in metres.
type sketch struct {
	osm.Map
	nodeAt  map[geom.Vec]int // indexes Nodes
	streets []street
	gardens []geom.Vec // behind each house
	random  *rand.Rand

	claims  []claim
	claimed spatial.Index
	areas   []geom.Polygon
}

// claim is ground that nothing else may be built on.
type claim struct {
	geom.Segment
	radius float64
}

type street struct {
	name     string
	frontage frontage
	points   []geom.Vec
	kerb     float64 // metres from the centre line to the back of the pavement
}

func newSketch(box geom.Box) *sketch {
	northWest, southEast := atSea.LatLon(box.Min), atSea.LatLon(box.Max)
	return &sketch{
		Map:    osm.Map{Bounds: []osm.Bounds{{South: southEast.Lat, West: northWest.Lon, North: northWest.Lat, East: southEast.Lon}}},
		nodeAt: map[geom.Vec]int{},
		random: rand.New(rand.NewPCG(1, 2)),
	}
}

// through makes points of x, z, x, z…
func through(coordinates ...float64) []geom.Vec {
	var points []geom.Vec
	for pair := range slices.Chunk(coordinates, 2) {
		points = append(points, geom.V(pair[0], pair[1]))
	}
	return points
}

// curve is a Catmull-Rom spline through some points.
func curve(points []geom.Vec) []geom.Vec {
	const step = 12 // metres
	var smooth []geom.Vec
	for i := range len(points) - 1 {
		a, b := points[i], points[i+1]
		leaving, arriving := b.Sub(points[max(i-1, 0)]).Unit(), points[min(i+2, len(points)-1)].Sub(a).Unit()
		smooth = append(smooth, a)
		steps := math.Ceil(a.Dist(b) / step)
		for k := 1.0; k < steps; k++ {
			t := k / steps
			bend := leaving.Scale(1 - t).Sub(arriving.Scale(t)).Scale(t * (1 - t) * a.Dist(b))
			smooth = append(smooth, a.Lerp(b, t*t*(3-2*t)).Add(bend))
		}
	}
	return append(smooth, points[len(points)-1])
}

// tagsOf reads "key=value". A later value for a key replaces an earlier one.
func tagsOf(pairs []string) osm.Tags {
	var tags osm.Tags
	for _, pair := range slices.Backward(pairs) {
		if key, value, _ := strings.Cut(pair, "="); tags.Get(key) == "" {
			tags = append(tags, osm.Tag{Key: key, Value: value})
		}
	}
	return tags
}

// node tags the node at a point, which it makes if there is none.
func (s *sketch) node(at geom.Vec, tags ...string) int64 {
	if _, known := s.nodeAt[at]; !known {
		s.nodeAt[at] = len(s.Nodes)
		lonLat := atSea.LatLon(at).GeoJSON()
		s.Nodes = append(s.Nodes, osm.Node{ID: int64(len(s.Nodes) + 1), Lat: lonLat[1], Lon: lonLat[0]})
	}
	node := &s.Nodes[s.nodeAt[at]]
	if len(tags) > 0 {
		node.Tags = append(node.Tags, tagsOf(tags)...)
		s.claim([]geom.Vec{at, at}, 1)
	}
	return node.ID
}

func (s *sketch) way(points []geom.Vec, tags ...string) {
	way := osm.Way{ID: int64(len(s.Ways) + 1), Tags: tagsOf(tags)}
	for _, at := range points {
		way.Nodes = append(way.Nodes, s.node(at))
	}
	s.Ways = append(s.Ways, way)
}

// line draws a way, and claims the ground within radius of it.
func (s *sketch) line(points []geom.Vec, radius float64, tags ...string) {
	s.way(points, tags...)
	s.claim(points, radius)
}

func (s *sketch) area(points []geom.Vec, tags ...string) {
	if points[0] != points[len(points)-1] {
		points = append(slices.Clip(points), points[0])
	}
	s.line(points, 0, tags...)
	s.areas = append(s.areas, geom.Polygon{points})
}

func (s *sketch) building(p plot, tags ...string) { s.area(p.outline(), tags...) }

// landmark is a building with a door in the middle of its front, and nothing built before it.
func (s *sketch) landmark(p plot, tags ...string) {
	const forecourt = 14 // metres
	outline := p.outline()
	door := outline[0].Lerp(outline[1], 0.5)
	s.node(door, "entrance=main")
	s.area(slices.Insert(outline, 1, door), tags...)
	s.claim([]geom.Vec{door, door.Add(p.facing.Scale(forecourt))}, min(p.width/2+2, widestClaim))
}

func (s *sketch) street(name string, lined frontage, points []geom.Vec, tags ...string) {
	kerb := 5.0
	if slices.Contains(tags, "highway=tertiary") {
		kerb = 6.2
	} else if lined == none {
		kerb = 3
	} else if slices.Contains(tags, "width=7") {
		kerb = 5.5
	}
	s.streets = append(s.streets, street{name, lined, curve(points), kerb})
	s.line(curve(points), kerb, append(tags, "name="+name)...)
}

// crossing puts a zebra crossing on the nearest node of a street.
func (s *sketch) crossing(near geom.Vec) {
	best := s.streets[0].points[0]
	for _, street := range s.streets {
		for _, at := range street.points {
			if at.Dist(near) < best.Dist(near) {
				best = at
			}
		}
	}
	s.node(best, "highway=crossing", "crossing=zebra")
}

func (s *sketch) claim(points []geom.Vec, radius float64) {
	for i := range points[1:] {
		line := geom.Segment{A: points[i], B: points[i+1]}
		s.claimed.AddSegment(len(s.claims), line)
		s.claims = append(s.claims, claim{line, radius})
	}
}

const widestClaim = 10 // metres

// clear reports whether every claim is more than margin from line.
func (s *sketch) clear(line geom.Segment, margin float64) bool {
	return !slices.ContainsFunc(s.claimed.Beside(line, widestClaim+margin), func(i int) bool {
		c := s.claims[i]
		_, crosses := c.Crossing(line)
		return crosses || min(c.Dist(line.A), c.Dist(line.B), line.Dist(c.A), line.Dist(c.B)) < c.radius+margin
	})
}

// areasAt counts the areas and buildings that hold a point.
func (s *sketch) areasAt(at geom.Vec) (count int) {
	for _, area := range s.areas {
		if area.Contains(at) {
			count++
		}
	}
	return count
}

func (s *sketch) between(low, high float64) float64 { return low + (high-low)*s.random.Float64() }

func (s *sketch) oneOf(words string) string {
	choices := strings.Fields(words)
	return choices[s.random.IntN(len(choices))]
}
