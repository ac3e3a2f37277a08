package importer

import (
	"cmp"
	"strings"

	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/internal/access"
	"pedal/world/town/osm"
)

// class is what a way is like where its tags are silent.
type class struct {
	kind          route.EdgeKind
	cars          bool
	width, oneWay float64 // metres
	pavement      float64 // metres on each side
}

var classes = map[string]class{
	"trunk":          {route.Street, true, 9, 7, 2},
	"primary":        {route.Street, true, 8.5, 6.5, 2.2},
	"secondary":      {route.Street, true, 7.5, 6, 2},
	"tertiary":       {route.Street, true, 7, 5, 2},
	"trunk_link":     {route.Street, true, 6.5, 4.5, 1.5},
	"primary_link":   {route.Street, true, 6.5, 4.5, 1.5},
	"secondary_link": {route.Street, true, 6.5, 4.5, 1.5},
	"tertiary_link":  {route.Street, true, 6, 4, 1.5},
	"unclassified":   {route.Street, true, 5.5, 4.5, 1.6},
	"residential":    {route.Street, true, 6, 4.5, 1.8},
	"road":           {route.Street, true, 5.5, 4.5, 1.6},
	"busway":         {route.Street, true, 6.5, 4, 0},
	"living_street":  {route.Street, true, 5, 4, 0},
	"service":        {route.Street, true, 4, 3.5, 0},
	"pedestrian":     {route.Street, false, 6, 6, 0},
	"track":          {route.Path, false, 3, 3, 0},
	"cycleway":       {route.Path, false, 3, 3, 0},
	"bridleway":      {route.Path, false, 3, 3, 0},
	"footway":        {route.Path, false, 3, 3, 0},
	"path":           {route.Path, false, 3, 3, 0},
	"steps":          {route.Path, false, 3, 3, 0},
}

// Widths, in metres.
const (
	laneWidth        = 3.0
	maxWidth         = 40
	maxPavement      = 12
	narrowPavement   = 1.6 // where a class has none but a tag says otherwise
	drivewayWidth    = 3.0
	minCarriageway   = 3.0
	minPathWidth     = 2.0
	maxLanes, layers = 12, 5
)

// role is what a way of the map is to the town.
type role uint8

const (
	leftOut role = iota
	openWay      // a public road or path, which stays
	stepsWay
	subwayWay  // an underground footway, which stays if it leads from street to street
	privateWay // which stays if it is the way to someone's home
)

func roleOf(tags osm.Tags) role {
	c, known := classes[tags.Get("highway")]
	if !known || tags.Is("area", "yes") || indoors(tags) {
		return leftOut
	}
	// Underground, a service road leads to a car park.
	sunk := underground(tags) && (!c.cars && !tags.Is("highway", "cycleway") || tags.Is("highway", "service"))
	rights := access.OfWay(tags.Get)
	switch {
	case sunk && (c.cars || inStation(tags) || !public(tags)):
		return leftOut
	case sunk:
		return subwayWay
	case !public(tags) && (rights.Foot == access.Private || rights.Bicycle == access.Private):
		return privateWay
	case !public(tags):
		return leftOut
	case tags.Is("highway", "steps"):
		return stepsWay
	}
	return openWay
}

func isOpenWay(tags osm.Tags) bool { return roleOf(tags) == openWay }

// public reports whether anyone may use a way, if only by car.
func public(tags osm.Tags) bool {
	closed := access.OfWay(tags.Get).Limits() == access.Closed
	return !closed || !tags.Is("access", "private", "no", "permit", "residents", "military") && !tags.Is("foot", "private")
}

func indoors(tags osm.Tags) bool { return tags.Has("indoor") || tags.Has("conveying") }

func underground(tags osm.Tags) bool {
	return tags.Is("location", "underground") || below(tags, "level") || tags.Has("tunnel") && !tags.Is("tunnel", "building_passage") && below(tags, "layer")
}

func rideableSquare(tags osm.Tags) bool {
	layer, _ := readNumber(tags.Get("layer"))
	level, _ := readNumber(tags.Get("level"))
	return (isSquare(tags) || tags.Is("place", "square") && !tags.Has("leisure") && !tags.Has("landuse")) &&
		public(tags) && !indoors(tags) && layer == 0 && level == 0 && !tags.Has("bridge")
}

// way is one way of the map that can be walked or ridden.
type way struct {
	source          object
	town.Street     // what all its streets share
	layer           int
	passage         bool // the map says that it runs through or under a building
	subway, private bool // see role
	reversed        bool // its pieces run against the order of the map's nodes
}

func (w *way) isSteps() bool { return w.Class == "steps" }

func (s *site) newWay(o object, r role) *way {
	c := classes[o.Get("highway")]
	w := &way{source: o, Street: town.Street{ID: o.id, Name: o.Get("name"), Class: o.Get("highway"), Kind: c.kind, Cars: c.cars, Tags: keptTags(o.Tags)}}
	w.subway, w.private = r == subwayWay, r == privateWay
	w.OneWay = c.cars && access.Traffic(o.Get) != access.Both
	w.reversed = cmp.Or(access.Traffic(o.Get), access.Cycling(o.Get)) == access.Backward
	w.Limits = limitsOf(w)
	w.passage = o.Has("tunnel") || o.Has("covered")

	w.Width = c.width
	if w.OneWay {
		w.Width = c.oneWay
	}
	if w.Class == "service" && (w.Name == "" && !o.Is("service", "alley") || o.Is("service", "driveway", "parking_aisle", "drive-through")) {
		w.Kind = route.Driveway
	}
	if o.Is("service", "driveway") {
		w.Width = drivewayWidth
	}
	if lanes, _ := s.number(o, "lanes", maxLanes); lanes >= 1 && c.cars {
		w.Width = max(lanes*laneWidth, min(w.Width, lanes*laneWidth+1.5))
	}
	if width, _ := s.metres(o, "width", maxWidth); width > 0 {
		w.Width = max(width, minPathWidth)
		if c.cars {
			w.Width = max(width, minCarriageway)
		}
	}
	if c.cars {
		w.Pavement = [2]float64{s.pavement(o, c, "left"), s.pavement(o, c, "right")}
	}
	if w.reversed {
		w.Pavement[0], w.Pavement[1] = w.Pavement[1], w.Pavement[0]
	}

	layer, _ := s.number(o, "layer", layers)
	switch w.layer = int(layer); {
	case o.Has("bridge") && w.layer == 0 && !o.Is("layer", "0"):
		w.layer = 1
	case o.Has("tunnel") && !o.Is("tunnel", "building_passage") && o.Get("layer") == "", w.subway && w.layer == 0 && !w.isSteps():
		w.layer = -1
	}
	return w
}

// pavement is the width of the pavement that a road's own tags give one side of it.
func (s *site) pavement(o object, c class, side string) float64 {
	said := cmp.Or(o.Get("sidewalk:"+side), o.Get("sidewalk:both"), o.Get("sidewalk"))
	if said == "" {
		return c.pavement
	}
	if !among(strings.ToLower(said), "yes both separate "+side) {
		return 0
	}
	for _, key := range []string{"sidewalk:" + side + ":width", "sidewalk:both:width", "sidewalk:width"} {
		if width, _ := s.metres(o, key, maxPavement); width > 0 {
			return width
		}
	}
	return max(c.pavement, narrowPavement)
}
