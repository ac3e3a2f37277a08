package edits

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/scenery/buildings"
)

const (
	// A redrawn building moves a little. One with the same id that is further
	// off than this is another map's: editors number new objects alike.
	wandering = 200 // metres
	nearMiss  = 3   // metres outside a wall at which a position still means that building
)

var idForm = regexp.MustCompile(`^(way|relation|node|added|house)/\S+$`)

// Choose finds the building that a person means: by its id, by LAT,LON, or by
// a place in it.
func Choose(t *town.Town, text string) (Target, error) {
	text = strings.TrimSpace(text)
	var place town.Place
	index := -1
	if id := town.ID(strings.ToLower(text)); idForm.MatchString(string(id)) {
		index = slices.IndexFunc(t.Buildings, func(b town.Building) bool { return b.ID == id })
		if i := slices.IndexFunc(t.Places, func(p town.Place) bool { return p.ID == id }); index < 0 && i >= 0 {
			place, index = t.Places[i], int(t.Places[i].Building)
		}
		if index < 0 {
			return Target{}, fmt.Errorf("the town has no building %.60s: give a name, an address, or the LAT,LON of its roof", id)
		}
	} else if at, err := town.ParseLatLon(text); err == nil {
		index = standingAt(t.Buildings, t.Projection.Local(at), nearMiss)
	}
	if index < 0 {
		var err error
		if place, err = t.Find(text); err != nil {
			return Target{}, err
		}
		index = int(place.Building)
		if buildings.Strays(&place) {
			index = standingAt(t.Buildings, place.At, buildings.StrayReach) // where its sign shows
		}
		if index < 0 {
			return Target{}, fmt.Errorf("there is no building at %.80q: give the LAT,LON of a roof, or put one there with 'pedal landmark add'", text)
		}
	}
	b := &t.Buildings[t.Wholes()[index]]
	label := cmp.Or(place.Name, b.Name)
	if own := slices.IndexFunc(t.Places, func(p town.Place) bool { return p.ID == b.ID }); label == "" && own >= 0 {
		label = t.Places[own].Name // its address
	}
	return Target{ID: b.ID, Place: place.ID, At: t.Projection.LatLon(b.Inside()), Label: cmp.Or(label, string(b.ID))}, nil
}

// standingAt is the index of the building at a point, or the nearest within reach, or -1.
func standingAt(buildings []town.Building, at geom.Vec, reach float64) int {
	best := -1
	for i, b := range buildings {
		if b.Outline == nil || b.Part || !geom.BoxOf(b.Outline[0]...).Grow(reach).Contains(at) {
			continue
		}
		if b.Outline.Contains(at) {
			return i
		}
		if d := spatial.EdgeDist(at, b.Outline[0]); d < reach {
			best, reach = i, d
		}
	}
	return best
}

// find is the index of an edit's building in the draft, or -1.
func (d *draft) find(target Target) int {
	at, best, least := d.Projection.Local(target.At), -1, float64(wandering)
	for i, b := range d.Buildings {
		if b.ID != target.ID || b.Outline == nil {
			continue
		}
		if b.Outline.Contains(at) {
			return i
		}
		if distance := spatial.EdgeDist(at, b.Outline[0]); distance < least {
			best, least = i, distance
		}
	}
	if best < 0 {
		return standingAt(d.Buildings, at, 0)
	}
	return best
}
