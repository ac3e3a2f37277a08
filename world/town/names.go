package town

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"
)

// Translation is a name as the map gives it in one language.
type Translation struct {
	ID       ID     // of the place; empty for a street, whose ways all share it
	Name     string // the usual one. A place that is renamed loses its translations.
	Language string // as in the map's name:fr or name:ja-Latn
	Text     string
}

// PlaceName is what a place is called in a language: by the map's name in it, or else by its usual name.
// A home that has no name of its own is called by its address, or else by nothing. An address is in the language's order.
func (t *Town) PlaceName(p Place, language string) string {
	if p.Kind == homeKind && fold(p.Name) == homeKind {
		return t.addressIn(language, p.Number, p.Street)
	}
	if p.Kind == "address" {
		if number, street, found := t.splitAddress(p.Name); found {
			return t.addressIn(language, number, street)
		}
	}
	return Plain(t.translate(p.ID, p.Name, language))
}

// streetFirst are the languages that put a house's number after its street.
var streetFirst = strings.Fields("bg bs ca cs da de el es et eu fi gl hr hu is it lt lv nb nl nn no pl pt ro ru sk sl sr sv tr uk")

// addressIn is an address as a language orders it, or "" if either part is unknown.
func (t *Town) addressIn(language, number, street string) string {
	if number == "" || street == "" {
		return ""
	}
	number, street = FirstName(number), t.StreetName(street, language)
	if base, _, _ := strings.Cut(language, "-"); slices.Contains(streetFirst, base) {
		return street + " " + number
	}
	return number + " " + street
}

// splitAddress finds the parts of a bare address's name, which is all that a kept route remembers. Either may have spaces in it.
func (t *Town) splitAddress(name string) (number, street string, found bool) {
	for _, p := range t.Places {
		if p.Street != "" && p.Address() == name {
			return p.Number, p.Street, true
		}
	}
	for _, l := range t.Directory.Listings {
		if l.Number+" "+l.Street == name {
			return l.Number, l.Street, true
		}
	}
	return "", "", false
}

// StreetName is PlaceName for the Name of a street.
func (t *Town) StreetName(name, language string) string { return t.translate("", name, language) }

func (t *Town) translate(id ID, name, code string) string {
	name = FirstName(name)
	base, _, _ := strings.Cut(code, "-")
	var exact, near, english, romanised string
	for _, other := range t.Directory.Translations {
		if other.Name != name || other.ID != id && other.ID != "" {
			continue
		}
		switch {
		case strings.EqualFold(other.Language, code):
			exact = other.Text
		case other.Language == base:
			near = other.Text
		case other.Language == "en":
			english = other.Text
		case strings.HasSuffix(other.Language, "-Latn") || strings.HasSuffix(other.Language, "_rm"):
			romanised = other.Text
		}
	}
	// A French voice cannot read a Japanese name, and nor can most of those who hear it.
	if script, _ := language.Make(code).Script(); script.String() == "Latn" && strings.ContainsFunc(name, isNotLatin) {
		return cmp.Or(exact, near, english, romanised, name)
	}
	return cmp.Or(exact, near, name)
}

func isNotLatin(r rune) bool {
	return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Common)
}

// FirstName is one name for a thing that the map gives several, with semicolons between.
func FirstName(names string) string {
	name, _, _ := strings.Cut(names, ";")
	return strings.TrimSpace(name)
}
