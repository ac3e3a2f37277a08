package streetmap

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"pedal/navigation/geom"
	"pedal/world/town"
)

// Sizes on the map, in pixels.
const (
	letterWidth  = 5.2
	letterRadius = 5.5
	routeRadius  = 4.5
)

// Label is a street's name, centred on a point.
type Label struct {
	geom.Vec
	Degrees float64 // clockwise
	Text    string
}

// Room is the part of a map that nothing is written on yet.
type Room struct {
	page  geom.Box
	route []geom.Vec
	taken []disc
}

type disc struct {
	geom.Vec
	radius float64
}

// NewRoom keeps writing off a route, which is in pixels.
func NewRoom(f Frame, route []geom.Vec) *Room {
	const footer = 26 // the scale and the credit
	return &Room{page: geom.BoxOf(geom.Vec{}, f.Size().Sub(geom.V(0, footer))), route: route}
}

// Take keeps writing off a disc.
func (r *Room) Take(at geom.Vec, radius float64) { r.taken = append(r.taken, disc{at, radius}) }

func (r *Room) fromRoute(at geom.Vec) float64 {
	nearest := math.Inf(1)
	for i := 1; i < len(r.route); i++ {
		nearest = min(nearest, geom.Segment{A: r.route[i-1], B: r.route[i]}.Dist(at))
	}
	return nearest
}

func (r *Room) free(at geom.Vec, radius float64) bool {
	return r.page.Grow(-radius).Contains(at) && r.fromRoute(at) >= radius+routeRadius &&
		!slices.ContainsFunc(r.taken, func(d disc) bool { return d.Dist(at) < d.radius+radius })
}

// Beside takes the nearest free place for a junction's number. It tries
// diagonals first, where side streets and the wrong turns down them are rarer.
func (r *Room) Beside(at geom.Vec, radius float64) geom.Vec {
	for reach := 20.0; reach < 130; reach += 12 {
		for _, degrees := range []float64{45, 135, 225, 315, 0, 90, 180, 270, 22, 68, 112, 158, 202, 248, 292, 338} {
			if place := at.Add(geom.Forward(degrees * geom.Degree).Scale(reach)); r.free(place, radius) {
				r.Take(place, radius)
				return place
			}
		}
	}
	return at
}

// NameStreets names the streets nearest to the route, each along a straight stretch. With no language, names are the map's own.
func (r *Room) NameStreets(t *town.Town, f Frame, language string) (labels []Label) {
	const mostNames, straightWithin = 22, 3 // pixels
	type stretch struct {
		geom.Segment
		name string
		rank float64
	}
	var stretches []stretch
	for _, street := range t.Streets {
		if street.Name == "" {
			continue
		}
		line := simplified(f.Pixels(lineOf(t, street)), straightWithin)
		for i := 1; i < len(line); i++ {
			s := geom.Segment{A: line[i-1], B: line[i]}
			stretches = append(stretches, stretch{s, town.FirstName(street.Name), r.fromRoute(s.A.Lerp(s.B, 0.5)) - s.A.Dist(s.B)/4})
		}
	}
	slices.SortStableFunc(stretches, func(a, b stretch) int { return cmp.Compare(a.rank, b.rank) })
	named := map[string]bool{}
	for _, s := range stretches {
		if len(labels) == mostNames || named[s.name] {
			continue
		}
		text := s.name
		if language != "" {
			text = t.StreetName(s.name, language)
		}
		if placed, ok := r.write(text, s.Segment); ok {
			labels, named[s.name] = append(labels, placed), true
		}
	}
	return labels
}

// write takes room for text on a stretch, or beside it where the route runs.
func (r *Room) write(text string, s geom.Segment) (Label, bool) {
	const overhang, aside = 1.5, routeRadius + letterRadius + 2
	if s.B.X < s.A.X {
		s.A, s.B = s.B, s.A
	}
	length, along := float64(utf8.RuneCountInString(text))*letterWidth, s.B.Sub(s.A).Unit()
	if length > overhang*s.A.Dist(s.B) {
		return Label{}, false
	}
	for _, offset := range []float64{0, aside, -aside} {
		for _, share := range []float64{0.5, 0.35, 0.65, 0.2, 0.8} {
			middle := s.A.Lerp(s.B, share).Add(along.Left().Scale(offset))
			var letters []disc
			for d := -length / 2; d <= length/2; d += letterRadius {
				letters = append(letters, disc{middle.Add(along.Scale(d)), letterRadius})
			}
			if !slices.ContainsFunc(letters, func(d disc) bool { return !r.free(d.Vec, d.radius) }) {
				r.taken = append(r.taken, letters...)
				return Label{middle, math.Atan2(along.Z, along.X) / geom.Degree, text}, true
			}
		}
	}
	return Label{}, false
}
