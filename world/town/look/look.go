package look

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"pedal/assets/mesh"
)

// Look is what a building's tags say. A zero field means that they are silent
// or unreadable.
type Look struct {
	WallColour, RoofColour mesh.Colour
	Wall, Roofing          Stuff
	Roof                   Roof
	Across                 bool    // the ridge runs along the short side
	Faces                  bool    // Direction is set
	Direction              float64 // radians clockwise from north: the way that the roof sheds water
	Pitch                  float64 // radians
	Unreadable             []string
}

// Stuff is what a wall or a roof is made of.
type Stuff uint8

const (
	Render Stuff = iota + 1
	Brick
	Stone
	Concrete
	Wood
	Metal
	Glass
	Tile
	Slate
	Copper
	Felt
	Thatch
	Grass
)

// Roof is a roof's shape.
type Roof uint8

const (
	Flat Roof = iota + 1
	Gabled
	Hipped
	Pyramidal
	Skillion
	Dome
	Onion
	Spire
	Mansard
	Round
)

var stuffs = Words(map[Stuff]string{
	Render:   "plaster render rendered stucco cement painted paint adobe clay mud loam rammed_earth timber_framing plastic vinyl",
	Brick:    "brick bricks brickwork red_brick clinker",
	Stone:    "stone sandstone limestone granite marble masonry flint portland_stone rock travertine basalt",
	Concrete: "concrete reinforced_concrete cement_block block blocks panel panels eternit asbestos",
	Wood:     "wood timber wooden log logs weatherboard clapboard bamboo",
	Metal:    "metal steel metal_plates metal_sheet sheet_metal aluminium aluminum tin zinc lead iron corrugated_iron gold",
	Glass:    "glass mirror acrylic_glass solar_panels",
	Tile:     "roof_tiles roof_tile tile tiles ceramic terracotta clay_tiles",
	Slate:    "slate slates shingle shingles asphalt_shingle wood_shingles",
	Copper:   "copper bronze",
	Felt:     "tar_paper tar felt asphalt bitumen gravel rubber membrane fabric canvas",
	Thatch:   "thatch reed straw palm_leaves",
	Grass:    "grass plants roof_greening",
})

// Rare shapes are read as the nearest that Pedal builds.
var roofs = Words(map[Roof]string{
	Flat:      "flat many butterfly sawtooth",
	Gabled:    "gabled gable pitched saltbox double_saltbox crosspitched cross_gabled gambrel bellcast_gable gabled_row",
	Hipped:    "hipped hip half_hipped side_hipped side_half_hipped hipped_and_gabled quadruple_saltbox",
	Pyramidal: "pyramidal pyramid cone conical",
	Skillion:  "skillion lean_to shed monopitch sloped",
	Dome:      "dome half_dome",
	Onion:     "onion",
	Spire:     "spire",
	Mansard:   "mansard",
	Round:     "round arched barrel",
})

var compass = strings.Fields("n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw")

// Words turns lists of the words that share a meaning into the meaning of each word.
func Words[T comparable](lists map[T]string) map[string]T {
	meanings := map[string]T{}
	for meaning, list := range lists {
		for word := range strings.FieldsSeq(list) {
			meanings[word] = meaning
		}
	}
	return meanings
}

// Read reads a building's tags.
func Read(tags map[string]string) Look {
	r := &reader{tags: tags}
	l := Look{Across: first(tags["roof:orientation"]) == "across"}
	l.WallColour, _ = read(r, "colour", Colour, "building:colour", "building:color", "building:facade:colour", "colour")
	l.RoofColour, _ = read(r, "colour", Colour, "roof:colour", "roof:color")
	l.Wall, _ = read(r, "material", oneOf(stuffs), "building:facade:material", "building:cladding", "building:material", "material")
	l.Roofing, _ = read(r, "material", oneOf(stuffs), "roof:material")
	l.Roof, _ = read(r, "roof", oneOf(roofs), "roof:shape")
	l.Direction, l.Faces = read(r, "roof", direction, "roof:direction")
	l.Pitch, _ = read(r, "roof", pitch, "roof:angle")
	l.Unreadable = r.unreadable
	return l
}

// Unreadable names, once each, the kinds of tag that Read has to pass over.
func Unreadable(tags map[string]string) []string { return Read(tags).Unreadable }

type reader struct {
	tags       map[string]string
	unreadable []string
}

// read parses the first of keys that is there and readable.
func read[T any](r *reader, kind string, parse func(string) (T, bool), keys ...string) (none T, ok bool) {
	for _, key := range keys {
		text := r.tags[key]
		if text == "" {
			continue
		}
		if value, ok := parse(text); ok {
			return value, true
		}
		if warning := "unreadable " + kind; !slices.Contains(r.unreadable, warning) {
			r.unreadable = append(r.unreadable, warning)
		}
	}
	return none, false
}

var underscores = strings.NewReplacer(" ", "_", "-", "_")

func oneOf[T any](meanings map[string]T) func(string) (T, bool) {
	return func(text string) (T, bool) {
		meaning, ok := meanings[underscores.Replace(first(text))]
		return meaning, ok
	}
}

var initials = strings.NewReplacer("north", "n", "east", "e", "south", "s", "west", "w", "-", "", " ", "")

func direction(text string) (float64, bool) {
	if point := slices.Index(compass, initials.Replace(first(text))); point >= 0 {
		return float64(point) * math.Pi / 8, true
	}
	return degrees(text, -360, 360)
}

func pitch(text string) (float64, bool) { return degrees(text, 0, 89) }

func degrees(text string, low, high float64) (float64, bool) {
	value, err := strconv.ParseFloat(strings.Replace(strings.Trim(text, " °"), ",", ".", 1), 64)
	return value * math.Pi / 180, err == nil && value >= low && value <= high
}
