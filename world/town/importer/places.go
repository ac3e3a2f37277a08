package importer

import (
	"cmp"
	"slices"
	"strings"

	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/osm"
)

// placeKeys make a place of a named object. The first that it has gives its kind.
var placeKeys = []string{"shop", "amenity", "tourism", "leisure", "healthcare", "craft", "office", "historic", "club", "place", "man_made", "landuse"}

var placeRules = rules{
	{"station", "railway", "station halt"},
	{"station", "public_transport", "station"},
	{"tram_stop", "railway", "tram_stop"},
	{"subway_entrance", "railway", "subway_entrance"},
	{"bus_stop", "highway", "bus_stop"},
	{"water", "natural", "water"},
	{"wood", "natural", "wood"},
	{"beach", "natural", "beach"},
}

var aliasKeys = []string{"alt_name", "short_name", "official_name", "old_name", "loc_name", "int_name", "addr:housename"}

func placeName(tags osm.Tags) string {
	return cmp.Or(tags.Get("name"), tags.Get("name:en"), tags.Get("brand"), tags.Get("addr:housename"))
}

// placeKind is the map's word for a place, or "" for what is no place.
func placeKind(tags osm.Tags) string {
	if placeName(tags) == "" {
		if tags.Get("addr:housenumber") != "" {
			return "address"
		}
		return ""
	}
	for _, key := range placeKeys {
		if tags.Is(key, "yes") {
			return key
		} else if tags.Has(key) {
			return tags.Get(key)
		}
	}
	switch kind := placeRules.kindOf(tags); {
	case kind != "":
		return kind
	case isSquare(tags):
		return "square"
	case tags.Has("building") || tags.Has("addr:housenumber") || tags.Has("addr:housename"):
		return "building"
	}
	return ""
}

// addPlace fills in a place that has its position, if o is one.
func (s *site) addPlace(o object, p town.Place) {
	if p.Kind = placeKind(o.Tags); p.Kind != "" {
		s.Places = append(s.Places, placeOf(o, p))
	}
}

// placeOf is p with the names and the address of o.
func placeOf(o object, p town.Place) town.Place {
	p.ID, p.Number, p.Street = o.id, o.Get("addr:housenumber"), streetOf(o.Tags)
	p.Name, p.Aliases = cmp.Or(placeName(o.Tags), p.Address(), p.Number), otherNames(o.Tags)
	slices.Sort(p.Aliases)
	if p.Aliases = slices.DeleteFunc(slices.Compact(p.Aliases), func(name string) bool { return name == p.Name || name == "" }); len(p.Aliases) == 0 {
		p.Aliases = nil
	}
	return p
}

func otherNames(tags osm.Tags) (names []string) {
	for _, tag := range tags {
		if slices.Contains(aliasKeys, tag.Key) || isTranslation(tag.Key) {
			names = append(names, strings.Split(tag.Value, ";")...)
		}
	}
	return names
}

// isTranslation is true of name:de and name:ja-Latn, and false of name:etymology.
func isTranslation(key string) bool {
	language, isName := strings.CutPrefix(key, "name:")
	return isName && strings.IndexAny(language+"-", "-_") <= 3
}

// entrance is the main one among an outline's nodes, or its only one.
func (s *site) entrance(nodes []int64) *geom.Vec {
	var doors []geom.Vec
	for _, id := range nodes {
		if node := s.source.Node(id); node != nil && node.Tags.Is("entrance", "main", "yes", "home") {
			at := s.local(node)
			if node.Tags.Is("entrance", "main") {
				return &at
			} else if !slices.Contains(doors, at) {
				doors = append(doors, at)
			}
		}
	}
	if len(doors) != 1 {
		return nil
	}
	return &doors[0]
}
