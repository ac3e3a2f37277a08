package importer

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"pedal/world/town"
	"pedal/world/town/osm"
)

// rule gives a kind to objects whose key has one of some values.
type rule struct{ kind, key, values string }

type rules []rule

// kindOf is the kind that the first fitting rule gives, or "".
func (r rules) kindOf(tags osm.Tags) string {
	for _, rule := range r {
		if value := tags.Get(rule.key); value != "" && among(value, rule.values) {
			return rule.kind
		}
	}
	return ""
}

// among reports whether word is one of the words of a list.
func among(word, list string) bool {
	for candidate := range strings.SplitSeq(list, " ") {
		if candidate == word {
			return true
		}
	}
	return false
}

var areaRules = rules{
	{"water", "natural", "water"},
	{"water", "waterway", "riverbank dock"},
	{"water", "landuse", "reservoir basin"},
	{"water", "leisure", "swimming_pool"},
	{"water", "amenity", "fountain"},
	{"square", "place", "square"},
	{"square", "amenity", "marketplace"},
	{"pitch", "leisure", "pitch"},
	{"playground", "leisure", "playground"},
	{"park", "leisure", "park garden common dog_park"},
	{"park", "landuse", "recreation_ground village_green"},
	{"cemetery", "landuse", "cemetery"},
	{"cemetery", "amenity", "grave_yard"},
	{"wood", "natural", "wood"},
	{"wood", "landuse", "forest"},
	{"scrub", "natural", "scrub heath wetland shrubbery"},
	{"grass", "landuse", "grass meadow greenfield flowerbed"},
	{"grass", "natural", "grassland"},
	{"grass", "leisure", "golf_course"},
	{"farmland", "landuse", "farmland orchard vineyard allotments"},
	{"parking", "amenity", "parking"},
	{"sand", "natural", "sand beach"},
}

var lineRules = rules{
	{"railway", "railway", "rail light_rail narrow_gauge subway preserved funicular"},
	{"tram", "railway", "tram"},
	{"river", "waterway", "river canal"},
	{"stream", "waterway", "stream ditch drain"},
	{"coastline", "natural", "coastline"},
	{"motorway", "highway", "motorway motorway_link"},
	{"wall", "barrier", "wall city_wall retaining_wall"},
	{"hedge", "barrier", "hedge"},
	{"fence", "barrier", "fence"},
	{"tree_row", "natural", "tree_row"},
}

var propRules = rules{
	{"tree", "natural", "tree"},
	{"lamp", "highway", "street_lamp"},
	{"bench", "amenity", "bench"},
	{"bus_stop", "highway", "bus_stop"},
	{"post_box", "amenity", "post_box"},
	{"fountain", "amenity", "fountain"},
	{"statue", "memorial", "statue bust sculpture obelisk war_memorial"},
	{"statue", "artwork_type", "statue sculpture bust"},
	{"statue", "historic", "monument"},
	{"crossing", "highway", "crossing"},
	{"traffic_signals", "highway", "traffic_signals"},
	{"give_way", "highway", "give_way"},
	{"stop", "highway", "stop"},
	{"mini_roundabout", "highway", "mini_roundabout"},
}

// lookKeys are the tags that say how a thing looks. Each stands also for its
// subkeys, as roof does for roof:shape.
var lookKeys = strings.Fields(`
	building roof height min_height colour color material surface width lanes lane_markings oneway junction
	sidewalk cycleway footway service bridge tunnel covered layer lit crossing crossing_ref traffic_signals direction
	amenity shop tourism leisure historic man_made tower religion denomination office craft public_transport
	railway electrified gauge waterway water natural landuse barrier fence_type wall sport parking
	leaf_type leaf_cycle genus species diameter_crown circumference denotation memorial artwork_type backrest shelter
	highway area start_date tracktype stop handrail`)

// keptTags are the tags that a town keeps of an object.
func keptTags(tags osm.Tags) town.Tags {
	var kept town.Tags
	for _, tag := range tags {
		if key, _, _ := strings.Cut(tag.Key, ":"); tag.Key == "name" || tag.Key == "incline" && tags.Is("highway", "steps") || slices.Contains(lookKeys, key) {
			if kept == nil {
				kept = town.Tags{}
			}
			kept[tag.Key] = tag.Value
		}
	}
	return kept
}

// metres reads a length of at most limit. One that is there but unreadable is counted.
func (s *site) metres(o object, key string, limit float64) (float64, bool) {
	text := o.Get(key)
	if text == "" {
		return 0, false
	}
	length, ok := town.Metres(text)
	if ok && length <= limit {
		return length, true
	}
	if strings.HasSuffix(key, "height") {
		s.warn(unreadableHeight, o.id)
	} else {
		s.warn(unreadableTag, o.id)
	}
	return 0, false
}

// number reads a count within ±limit. One that is there but unreadable is counted.
func (s *site) number(o object, key string, limit float64) (float64, bool) {
	if o.Get(key) == "" {
		return 0, false
	}
	n, ok := readNumber(o.Get(key))
	if !ok || math.Abs(n) > limit {
		s.warn(unreadableTag, o.id)
		return 0, false
	}
	return n, true
}

func readNumber(text string) (float64, bool) {
	text, _, _ = strings.Cut(text, ";")
	n, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	return n, err == nil && !math.IsNaN(n)
}

// below reports whether a key such as layer or level is negative.
func below(tags osm.Tags, key string) bool {
	n, ok := readNumber(tags.Get(key))
	return ok && n < 0
}

// buried reports whether a thing cannot be seen from the street.
func buried(tags osm.Tags) bool {
	return tags.Is("location", "underground") || tags.Is("parking", "underground", "rooftop", "multi-storey") || tags.Has("indoor") ||
		tags.Has("tunnel") && !tags.Is("tunnel", "building_passage")
}
