package importer

import (
	"cmp"
	"hash/fnv"
	"math"
	"strings"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/look"
	"pedal/world/town/osm"
)

// Heights, in metres.
const (
	storey      = 3.0
	pitchedRoof = 2.5 // where the map gives a roof no height
	parapet     = 0.6
	canopy      = 0.5 // the thickness of a roof on posts
	headroom    = 3.5 // under a canopy or a raised building that gives none
	maxHeight   = 1000
	maxStoreys  = 250
)

// usualStoreys are the fewest and the most that an untagged building of a type gets.
var usualStoreys = []struct {
	types        string
	fewest, most float64
}{
	{"garage garages shed hut kiosk carport cabin greenhouse service toilets bungalow static_caravan roof guardhouse boathouse", 1, 1},
	{"house detached semidetached_house farm villa barn kindergarten", 2, 2},
	{"terrace school train_station civic public", 2, 3},
	{"industrial warehouse retail supermarket sports_hall hangar", 2, 2},
	{"apartments dormitory hotel hospital office commercial university", 3, 5},
	{"chapel", 3, 3},
	{"church mosque temple synagogue castle", 4, 5},
	{"cathedral tower water_tower bell_tower chimney", 7, 9},
}

func isBuilding(tags osm.Tags) bool {
	return tags.Has("building") || tags.Has("building:part") || tags.Is("man_made", "tower", "chimney", "water_tower")
}

// addBuilding reports whether the building stands above ground.
func (s *site) addBuilding(o object, polygons []geom.Polygon) bool {
	storeys, _ := readNumber(o.Get("building:levels"))
	sunk := below(o.Tags, "layer") && storeys <= 0 && !o.Has("height")
	if sunk || o.Is("location", "underground") || o.Is("parking", "underground") && storeys <= 0 {
		return false
	}
	b := town.Building{ID: o.id, Name: placeName(o.Tags), Type: o.Get("building"), Tags: keptTags(o.Tags)}
	if b.Part = !o.Has("building") && o.Has("building:part"); b.Part {
		b.Type = o.Get("building:part")
	} else if !o.Has("building") {
		b.Type = o.Get("man_made")
	}
	for _, kind := range look.Unreadable(b.Tags) {
		s.warn(flaw(strings.ReplaceAll(kind, " ", "_")), o.id)
	}
	b.MinHeight, b.Height = s.heights(o, b.Type, polygons[0][0].Area())
	for _, b.Outline = range polygons {
		s.Buildings = append(s.Buildings, b)
	}
	return true
}

// heights are those of a building's underside and top.
func (s *site) heights(o object, kind string, area float64) (under, top float64) {
	under, raised := s.metres(o, "min_height", maxHeight)
	if first, ok := s.number(o, "building:min_level", maxStoreys); ok && !raised {
		under = max(first, 0) * storey
	}
	if under == 0 && kind == "bridge" {
		under = headroom + storey/2
	}
	top, _ = s.metres(o, "height", maxHeight)
	if top == 0 {
		top, _ = s.metres(o, "building:height", maxHeight)
	}
	storeys, _ := s.number(o, "building:levels", maxStoreys)
	open := among(kind, "roof carport canopy")
	switch {
	case top > 0:
	case open:
		top = max(storeys*storey, under+canopy, headroom+canopy)
	case storeys > 0:
		top = storeys*storey + s.roofHeight(o, kind, area)
	default:
		top = under + plausibleStoreys(o, kind, area)*storey + s.roofHeight(o, kind, area)
	}
	if open && under == 0 {
		roof, _ := town.Metres(o.Get("roof:height"))
		under = max(top-max(roof, canopy), top/2)
	}
	if top <= under {
		top += under // the mapper measured from the underside
	}
	return under, top
}

func (s *site) roofHeight(o object, kind string, area float64) float64 {
	if height, ok := s.metres(o, "roof:height", maxHeight); ok {
		return height
	}
	if storeys, _ := s.number(o, "roof:levels", maxStoreys); storeys > 0 {
		return storeys * storey
	}
	const small, large = 30, 400 // square metres, outside which a roof is likelier flat
	if o.Is("roof:shape", "flat") || !o.Has("roof:shape") && (area < small || area > large && !among(kind, "church chapel cathedral")) {
		return parapet
	}
	return pitchedRoof
}

// plausibleStoreys depends only on the building, so it is the same after every import.
func plausibleStoreys(o object, kind string, area float64) float64 {
	if o.Is("amenity", "place_of_worship") && kind == "yes" {
		kind = "church"
	} else if o.Is("man_made", "tower", "water_tower", "chimney", "lighthouse") {
		kind = "tower"
	}
	fewest, most := 2.0, 4.0
	switch {
	case area < 35:
		fewest, most = 1, 1
	case area < 150:
		most = 2
	case area < 300 || area > 2500:
		most = 3
	}
	for _, usual := range usualStoreys {
		if among(kind, usual.types) {
			fewest, most = usual.fewest, usual.most
		}
	}
	hash := fnv.New32a()
	hash.Write([]byte(o.id))
	return fewest + math.Floor(float64(hash.Sum32()%1009)/1009*(most-fewest+1))
}

// matchParts marks the buildings whose parts stand for them. Parts that cover
// little of a building, such as one tower, are additions to it instead.
func (s *site) matchParts() {
	const enough = 0.6 // of the outline's area
	var wholes spatial.Index
	for i, b := range s.Buildings {
		if !b.Part {
			wholes.AddBox(i, geom.BoxOf(b.Outline[0]...))
		}
	}
	covered := make([]float64, len(s.Buildings))
	for i := range s.Buildings {
		part := &s.Buildings[i]
		if !part.Part {
			continue
		}
		inside := interior(part.Outline)
		for _, j := range wholes.Around(inside, 0) {
			if whole := &s.Buildings[j]; whole.Outline.Contains(inside) {
				covered[j] += spatial.Area(part.Outline)
				whole.HasParts = covered[j] >= enough*spatial.Area(whole.Outline)
				inherit(part, whole)
			}
		}
	}
}

// inherit gives a part what only its building says.
func inherit(part, whole *town.Building) {
	if part.Type == "yes" {
		part.Type = whole.Type
	}
	if cmp.Or(part.Tags["height"], part.Tags["building:levels"], part.Tags["building:height"]) == "" && whole.Height > part.MinHeight && part.Type != "roof" {
		part.Height = whole.Height
	}
	for _, key := range []string{"building:colour", "building:material", "roof:colour", "roof:material"} {
		if part.Tags[key] == "" && whole.Tags[key] != "" {
			part.Tags[key] = whole.Tags[key]
		}
	}
}
