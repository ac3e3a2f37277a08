package look

import (
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"pedal/assets/mesh"
)

// paints are what plain colour words mean on a building. A "red" church is
// brick red, not the red of a screen. Other words are read as in CSS.
var paints = map[string]uint32{
	"red": 0xb0483a, "darkred": 0x7f322b, "lightred": 0xd98473, "maroon": 0x74362f, "brick": 0xa3553f,
	"orange": 0xe09650, "terracotta": 0xbf6a45, "pink": 0xe9b7b0, "purple": 0x85608f, "violet": 0xab8cbd,
	"yellow": 0xecd07a, "lightyellow": 0xf3e7b5, "ochre": 0xd3a253, "gold": 0xd9b24c,
	"green": 0x5e8a62, "darkgreen": 0x35593f, "lightgreen": 0xadcca0, "copper": 0x6aa892, "lime": 0xa5c86c,
	"blue": 0x5580b3, "darkblue": 0x30486f, "navy": 0x2c3e66, "cyan": 0x7cc3c9,
	"brown": 0x87614a, "darkbrown": 0x584032, "lightbrown": 0xb8946f,
	"white": 0xf1eee6, "offwhite": 0xebe6d9, "cream": 0xf0e4c4, "beige": 0xe0d0b0, "sand": 0xdcc79c,
	"grey": 0x94938f, "lightgrey": 0xc9c8c3, "darkgrey": 0x5e5f61, "anthracite": 0x42464a, "black": 0x333437,
}

// Colour reads a colour word ("red", "Light Grey", "yellow-brown") or a hex
// code with or without its "#". Of a list, it takes the first.
func Colour(text string) (mesh.Colour, bool) {
	text = first(text)
	name := strings.NewReplacer(" ", "", "_", "", "-", "", "gray", "grey").Replace(text)
	if hex, ok := paints[name]; ok {
		return mesh.RGB(hex), true
	}
	if c, ok := colornames.Map[name]; ok {
		return mesh.Colour{R: c.R, G: c.G, B: c.B, A: 255}, true
	}
	if c, ok := hexColour(strings.TrimPrefix(name, "#")); ok {
		return c, true
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '_' || r == '-' })
	if len(words) != 2 {
		return mesh.Colour{}, false
	}
	hue, ok := Colour(words[1])
	switch words[0] {
	case "light", "pale":
		return Mix(hue, mesh.RGB(0xffffff), 0.4), ok
	case "dark":
		return Mix(hue, mesh.RGB(0), 0.35), ok
	}
	other, known := Colour(words[0])
	return Mix(hue, other, 0.5), ok && known
}

func hexColour(digits string) (mesh.Colour, bool) {
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	hex, err := strconv.ParseUint(digits, 16, 24)
	return mesh.RGB(uint32(hex)), err == nil && len(digits) == 6
}

// Mix goes the share t of the way from a to b.
func Mix(a, b mesh.Colour, t float64) mesh.Colour {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*t + 0.5) }
	return mesh.Colour{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: a.A}
}

// first is the first of a list of values, trimmed and in lower case.
func first(text string) string {
	if end := strings.IndexAny(text, ";,/"); end >= 0 {
		text = text[:end]
	}
	return strings.ToLower(strings.TrimSpace(text))
}
