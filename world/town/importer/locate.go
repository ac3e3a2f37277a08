package importer

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"pedal/world/town"
	"pedal/world/town/osm"
)

// Locate finds an address, a named place or a street in a region's map, which
// may be far too large to import. A comma and a town or a postcode may follow,
// to choose among several.
func Locate(ctx context.Context, region io.ReadSeeker, text string) (town.LatLon, error) {
	const (
		mostMatches = 20_000
		mostListed  = 8
		sameSpot    = 1000 // metres: near enough to cut out the same neighbourhood
		townReach   = 8000 // metres from a town's middle, within which its addresses lie
	)
	head, tail := text, ""
	if comma := strings.LastIndex(text, ","); comma >= 0 {
		head, tail = text[:comma], text[comma+1:]
	}
	isWhole, isHead, isTail := town.Called(text), town.Called(head), town.Called(tail)
	isSettlement := func(tags osm.Tags) bool { return tail != "" && tags.Has("place") && isTail(placeOf(tags)) }
	found, err := osm.Search(ctx, region, func(tags osm.Tags) bool {
		p := placeOf(tags)
		return p.Name != "" && (isWhole(p) || tail != "" && isHead(p) || isSettlement(tags))
	}, mostMatches)
	if err != nil {
		return town.LatLon{}, err
	}

	at := func(n osm.Node) town.LatLon { return town.LatLon{Lat: n.Lat, Lon: n.Lon} }
	apart := func(a, b osm.Node) float64 { return town.Projection{Centre: at(a)}.Local(at(b)).Len() }
	only := func(nodes []osm.Node, keep func(osm.Node) bool) []osm.Node {
		return slices.DeleteFunc(slices.Clone(nodes), func(n osm.Node) bool { return !keep(n) })
	}
	matches := only(found, func(n osm.Node) bool { return isWhole(placeOf(n.Tags)) })
	if len(matches) == 0 {
		matches = only(found, func(n osm.Node) bool { return isHead(placeOf(n.Tags)) })
		settlements := only(found, func(n osm.Node) bool { return isSettlement(n.Tags) })
		tagged := only(matches, func(n osm.Node) bool {
			return slices.ContainsFunc([]string{"addr:city", "addr:suburb", "addr:postcode"}, func(key string) bool { return isTail(town.Place{Name: n.Tags.Get(key)}) })
		})
		if len(tagged) > 0 {
			matches = tagged
		} else if len(settlements) > 0 {
			matches = only(matches, func(n osm.Node) bool {
				return slices.ContainsFunc(settlements, func(s osm.Node) bool { return apart(s, n) < townReach })
			})
		}
	}
	// A village comes before the stop and the shop that are named after it.
	if settlements := only(matches, func(n osm.Node) bool { return n.Tags.Has("place") }); len(settlements) > 0 {
		matches = settlements
	}

	var distinct []osm.Node
	var list []string
	for _, n := range matches {
		if len(distinct) < mostListed && !slices.ContainsFunc(distinct, func(other osm.Node) bool { return apart(other, n) < sameSpot }) {
			distinct = append(distinct, n)
			list = append(list, strings.TrimSpace(fmt.Sprint(at(n), " ", cmp.Or(n.Tags.Get("addr:city"), n.Tags.Get("addr:postcode")))))
		}
	}
	switch len(distinct) {
	case 0:
		return town.LatLon{}, fmt.Errorf("nothing in the map is called %.80q: try the street without its number, a place nearby, or LAT,LON", text)
	case 1:
		return at(distinct[0]), nil
	}
	return town.LatLon{}, fmt.Errorf("several places in the map are called %.80q: add a comma and the town or the postcode, or give the LAT,LON of one: %s", text, strings.Join(list, "; "))
}

// placeOf has the names of an object, and no more.
func placeOf(tags osm.Tags) town.Place {
	p := town.Place{Number: tags.Get("addr:housenumber"), Street: cmp.Or(tags.Get("addr:street"), tags.Get("addr:place"))}
	p.Name = cmp.Or(placeName(tags), p.Address())
	return p
}
