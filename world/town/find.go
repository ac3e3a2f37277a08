package town

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pedal/navigation/geom"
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

// Find is the place with a name or an address, or at LAT,LON, which
// may follow a label and " @". Case, accents
// and punctuation do not matter. Failing those, it is the middle of the street
// with that name. The place is always Tied.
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
		return t.findAt(at)
	}
	if label := Plain(text); label != text {
		at, _ := ParseLatLon(text[len(label)+len(labelMark):])
		place, err := t.findAt(at)
		if place.Kind == Position {
			place.Name = text
		}
		return place, err
	}
	matches := t.matches(text)
	if len(matches) == 0 {
		if place, found := t.findStreet(fold(text)); found {
			return tiedOrError(place)
		}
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

// matches are the places that fit text best, the likeliest first.
func (t *Town) matches(text string) []Place {
	key := fold(text)
	var best []Place
	bestRank := 0
	for _, p := range t.Places {
		rank := p.fit(text, key)
		if rank == 0 {
			continue
		}
		// What kind of place it is counts for more than how its name was typed.
		if !slices.Contains(minorKinds, p.Kind) {
			rank += 2 * exactName
		}
		if p.Tied {
			rank += 4 * exactName
		}
		if rank > bestRank {
			best, bestRank = best[:0], rank
		}
		if rank == bestRank {
			best = append(best, p)
		}
	}
	// The shop comes before the building that bears its name.
	slices.SortStableFunc(best, func(a, b Place) int { return cmp.Compare(a.vagueness(), b.vagueness()) })
	return best
}

func (p Place) vagueness() int {
	return slices.Index([]string{"building", "address"}, p.Kind)
}

// How well a text fits a place.
const (
	noFit = iota
	otherName
	ownName
	exactName
)

func (p Place) fit(text, key string) int {
	is := func(name string) bool { return name != "" && fold(name) == key }
	switch {
	case key == "" && p.Name != text:
		return noFit
	case p.Kind != "address" && sameLetters(p.Name, text):
		return exactName
	case p.Kind != "address" && is(p.Name):
		return ownName
	case slices.ContainsFunc(p.Aliases, is), p.Street != "" && is(p.Name+" "+p.Street):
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

func (t *Town) findAt(at LatLon) (Place, error) {
	local := t.Projection.Local(at)
	if !t.Bounds.Contains(local) {
		remedy := fmt.Sprintf("give a place near %v, or a map that holds it", t.Projection.LatLon(t.Mapped.Centre()))
		if t.Bounds.Contains(t.Projection.Local(LatLon{at.Lon, at.Lat})) {
			remedy = "give the latitude first, then the longitude"
		}
		return Place{}, fmt.Errorf("%v is outside the map: %s", at, remedy)
	}
	var lender *Place
	least := float64(lendingReach)
	for i, p := range t.Places {
		// At one spot, a name is better than an address.
		if distance := p.At.Dist(local) + 0.01*float64(p.vagueness()); p.Tied && distance < least {
			lender, least = &t.Places[i], distance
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
	for _, p := range t.Places {
		names = append(append(names, p.Name, p.Address()), p.Aliases...)
	}
	for _, street := range t.Streets {
		names = append(names, street.Name)
	}
	spellings := nearestSpellings(text, names, maxSpellings)
	if len(spellings) == 0 {
		return fmt.Errorf("no place is called %q: give LAT,LON, since this map names none", text)
	}
	for i, name := range spellings {
		spellings[i] = fmt.Sprintf("%q", name)
	}
	return fmt.Errorf("no place is called %q: the nearest spellings are %s; 'pedal town info' lists every place", text, strings.Join(spellings, ", "))
}
