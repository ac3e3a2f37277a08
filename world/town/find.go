package town

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"pedal/navigation/geom"
	"pedal/world/town/internal/address"
)

const (
	samePlace     = 40 // metres within which two places of one name are one
	lendingReach  = 5  // metres within which a place lends its name to a position
	maxCandidates = 8  // listed when a name is ambiguous
	maxSpellings  = 3  // offered when a name is unknown
	maxQueryBytes = 1024
)

// minorKinds are often named after a neighbour, and give way to it.
var minorKinds = []string{
	"bus_stop", "tram_stop", "subway_entrance", "parking", "parking_entrance", "bicycle_parking", "bicycle_rental",
	"atm", "information", "charging_station", "taxi", "vending_machine", "post_box", "parcel_locker", "recycling",
	"suburb", "neighbourhood", "quarter", "locality",
}

// Find is the one place that Matches a text, or the place at LAT,LON, which may
// follow a label and " @". The place is always Tied.
func (t *Town) Find(text string) (Place, error) {
	text = strings.TrimSpace(text)
	if len(text) > maxQueryBytes {
		return Place{}, fmt.Errorf("%.40q… is too long for a place: give a name, an address or LAT,LON", text)
	}
	if text == "" {
		return Place{}, errors.New("no place was given: give a name, an address or LAT,LON")
	}
	if _, isPosition := readLatLon(text); isPosition {
		at, err := ParseLatLon(text)
		if err != nil {
			return Place{}, err
		}
		return t.findAt(at, "")
	}
	if label := Plain(text); label != text {
		at, _ := ParseLatLon(text[len(label)+len(labelMark):])
		place, err := t.findAt(at, label)
		if place.Kind == Position {
			place.Name = text
		}
		return place, err
	}
	matches := t.Matches(text)
	if len(matches) == 0 {
		return Place{}, t.unknown(text)
	}
	var distinct []Place
	for _, p := range matches {
		if !slices.ContainsFunc(distinct, p.sameAs) {
			distinct = append(distinct, p)
		}
	}
	if len(distinct) > 1 {
		return Place{}, t.ambiguous(text, distinct)
	}
	return tiedOrError(distinct[0])
}

// Position is the Kind of a place that is only a spot.
const Position = "position"

// homeKind is the Kind of the place that a patient lives in.
const homeKind = "home"

// labelMark joins words for people to a position, as in "Mill Lane @51.46,-0.08".
const labelMark = " @"

// Plain is a place's name as people should see it: a labelled position is its label.
func Plain(name string) string {
	if i := strings.LastIndex(name, labelMark); i > 0 {
		if _, err := ParseLatLon(name[i+len(labelMark):]); err == nil {
			return name[:i]
		}
	}
	return name
}

// Called gives a test of whether a place has a name or an address, as Find reads them.
func Called(text string) func(Place) bool {
	text = strings.TrimSpace(text)
	key := fold(text)
	return func(p Place) bool { return key != "" && p.fit(text, key) != noFit }
}

func tiedOrError(p Place) (Place, error) {
	if !p.Tied {
		return Place{}, fmt.Errorf("there is no way to %q: no connected street comes within %d m of it; choose a place nearer a street", p.Name, MaxTie)
	}
	return p, nil
}

// Address is the house number and street, or "" if either is unknown.
func (p Place) Address() string {
	if p.Number == "" || p.Street == "" {
		return ""
	}
	return p.Number + " " + p.Street
}

func (p Place) sameAs(other Place) bool {
	within := func(p, other Place) bool { return len(other.Grounds) > 0 && geom.Polygon{other.Grounds}.Contains(p.At) }
	return p.At.Dist(other.At) <= samePlace || p.Building >= 0 && p.Building == other.Building || within(p, other) || within(other, p)
}

// Matches are the places that fit a name or an address best, the likeliest
// first. Case, accents and punctuation do not matter. A street's name gives its
// middle. An address may be abbreviated, and a town or a postcode may follow it.
func (t *Town) Matches(text string) []Place {
	if text = strings.TrimSpace(text); len(text) > maxQueryBytes {
		return nil
	}
	places, key := t.Listed(), fold(text)
	var found []match
	for _, p := range places {
		if fit := p.fit(text, key); fit != noFit {
			found = append(found, match{p, fit})
		}
	}
	if len(found) > 0 {
		return likeliest(found)
	}
	if street, exists := t.findStreet(key); exists {
		return []Place{street}
	}
	return t.byAddress(places, text)
}

type match struct {
	Place
	fit int // above noFit, and below 100
}

func likeliest(found []match) []Place {
	var best []Place
	bestRank := 0
	for _, m := range found {
		// What kind of place it is counts for more than how its name was typed.
		rank := m.fit
		if !slices.Contains(minorKinds, m.Kind) {
			rank += 100
		}
		if m.Tied {
			rank += 200
		}
		if rank > bestRank {
			best, bestRank = best[:0], rank
		}
		if rank == bestRank {
			best = append(best, m.Place)
		}
	}
	// The home comes before the shop below it, and the shop before the building that bears its name.
	slices.SortStableFunc(best, func(a, b Place) int { return cmp.Compare(a.vagueness(), b.vagueness()) })
	return best
}

func (p Place) vagueness() int {
	if p.Kind == homeKind {
		return -2
	}
	return slices.Index([]string{"building", "address"}, p.Kind)
}

// How well a text fits a place.
const (
	noFit = iota
	otherName
	ownName
	exactName
	theHome // before a café called Home
)

func (p Place) fit(text, key string) int {
	is := func(name string) bool { return name != "" && fold(name) == key }
	inStreet := func(name string) bool { return p.Street != "" && is(name+" "+p.Street) }
	switch {
	case key == "" && p.Name != text:
		return noFit
	case p.Kind == homeKind && key == homeKind:
		return theHome
	case p.Kind != "address" && sameLetters(p.Name, text):
		return exactName
	case p.Kind != "address" && is(p.Name):
		return ownName
	case slices.ContainsFunc(p.Aliases, is), inStreet(p.Name), slices.ContainsFunc(p.Aliases, inStreet):
		return otherName
	case p.Address() == "":
		if is(p.Name) {
			return otherName
		}
		return noFit
	}
	// A door may have several numbers, and countries differ on which comes first.
	numbers := append(strings.FieldsFunc(p.Number, func(r rune) bool { return r == ';' || r == ',' }), p.Number)
	for _, number := range numbers {
		if is(number+" "+p.Street) || is(p.Street+" "+number) {
			return otherName
		}
	}
	return noFit
}

// findAt is the place that is nearest to a position, or of those near it the one with the label.
func (t *Town) findAt(at LatLon, label string) (Place, error) {
	local := t.Projection.Local(at)
	if !t.Bounds.Contains(local) {
		remedy := fmt.Sprintf("give a place near %v, or a map that holds it", t.Projection.LatLon(t.Mapped.Centre()))
		if t.Bounds.Contains(t.Projection.Local(LatLon{at.Lon, at.Lat})) {
			remedy = "give the latitude first, then the longitude"
		}
		return Place{}, fmt.Errorf("%v is outside the map: %s", at, remedy)
	}
	var lender *Place
	least, isLabelled := float64(lendingReach), Called(label)
	places := t.Listed()
	for i, p := range places {
		// At one spot, a home is better than the shop below it, and a name than an address.
		distance := p.At.Dist(local) + 0.01*float64(p.vagueness())
		if distance < lendingReach && isLabelled(p) {
			distance -= lendingReach
		}
		if p.Tied && distance < least {
			lender, least = &places[i], distance
		}
	}
	if lender != nil {
		return *lender, nil
	}
	place := Place{Name: at.String(), Kind: Position, At: local}
	t.tiePosition(&place)
	return tiedOrError(place)
}

// findStreet is the point of a named street that is nearest to its middle.
func (t *Town) findStreet(key string) (Place, bool) {
	place := Place{Kind: "street"}
	var pieces []geom.Segment
	box := geom.BoxOf()
	for _, street := range t.Streets {
		if key == "" || fold(street.Name) != key {
			continue
		}
		place.ID, place.Name, place.Street = street.ID, street.Name, street.Name
		for i, node := range street.Nodes[1:] {
			piece := geom.Segment{A: t.Network.Nodes[street.Nodes[i]], B: t.Network.Nodes[node]}
			pieces, box = append(pieces, piece), box.With(piece.A).With(piece.B)
		}
	}
	if len(pieces) == 0 {
		return Place{}, false
	}
	middle := box.Centre()
	place.At, _ = slices.MinFunc(pieces, func(a, b geom.Segment) int { return cmp.Compare(a.Dist(middle), b.Dist(middle)) }).Nearest(middle)
	t.tiePosition(&place)
	return place, true
}

func (t *Town) ambiguous(text string, places []Place) error {
	var list []string
	for _, p := range places[:min(len(places), maxCandidates)] {
		about := strings.ReplaceAll(p.Kind, "_", " ")
		if street := cmp.Or(p.Address(), p.Street); street != "" {
			about += ", " + street
		}
		list = append(list, fmt.Sprintf("%v (%s)", t.Projection.LatLon(p.At), about))
	}
	if more := len(places) - len(list); more > 0 {
		list = append(list, fmt.Sprintf("and %d more in 'pedal town info'", more))
	}
	return fmt.Errorf("%d places are called %q: give the LAT,LON of one: %s", len(places), text, strings.Join(list, "; "))
}

func (t *Town) unknown(text string) error {
	var names []string
	for _, p := range t.Listed() {
		names = append(append(names, p.Name, p.Address()), p.Aliases...)
	}
	for _, street := range t.Streets {
		names = append(names, street.Name)
	}
	asListed := text
	if readings := address.Read(text); len(readings) > 0 && readings[0].Number != "" && !unicode.IsDigit(rune(text[0])) {
		asListed = readings[0].Number + " " + readings[0].Street
	}
	spellings := nearestSpellings(asListed, names, maxSpellings)
	if len(spellings) == 0 {
		return fmt.Errorf("no place is called %q: give LAT,LON, since this map names none", text)
	}
	for i, name := range spellings {
		spellings[i] = fmt.Sprintf("%q", name)
	}
	return fmt.Errorf("no place is called %q: the nearest spellings are %s; 'pedal town info' lists every place", text, strings.Join(spellings, ", "))
}
