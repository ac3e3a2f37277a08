package travel

import (
	"math"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town/scenery/site"
)

// Passage is a way over a road, from kerb to kerb. Carriageways with no room to stand between them are one road.
type Passage struct {
	From, To geom.Pos
	Near     float64      // metres along the path to From
	Over     geom.Vec     // where it first meets the middle of a carriageway
	Middle   geom.Segment // of the last carriageway
}

// Line is from kerb to kerb.
func (p Passage) Line() geom.Segment { return geom.Segment{A: p.From.Vec, B: p.To.Vec} }

// KindOf is the help that a walker has on a passage.
func (g *Graph) KindOf(p Passage) route.CrossingKind { return g.crossingKind(p.Over) }

// Path is where a body is going: points Gap metres apart. It runs straight on past the last.
type Path struct {
	Points []geom.Pos
	Gap    float64
	// Crossing says that it was last seen to cross a road, so a slant at the very limit does not come and go.
	Crossing bool
}

func (p Path) at(metres float64) geom.Pos {
	i := min(int(metres/p.Gap), len(p.Points)-2)
	return p.Points[i].Lerp(p.Points[i+1].Vec, metres/p.Gap-float64(i)).On(p.Points[i].Level)
}

// PassageAhead is the first that a path leads over, after some metres. It finds kerbs as a
// route's crossings do, and allocates nothing.
func (g *Graph) PassageAhead(path Path, after float64) (Passage, bool) {
	const (
		beyond = 10  // metres past the path, since a wide road's middle is far from its kerb
		refuge = 1.5 // metres

		mostCarriageways = 4
	)
	if len(path.Points) < 2 {
		return Passage{}, false
	}
	known := float64(len(path.Points)-1) * path.Gap
	road, middle := g.middleAhead(path, after, known+beyond)
	if road == nil {
		return Passage{}, false
	}
	near, far := max(g.kerbOf(path, road, middle, -1), after), g.kerbOf(path, road, middle, 1)
	for range mostCarriageways - 1 {
		next, along := g.middleAhead(path, far+path.Gap/2, far+beyond)
		if next == nil || math.Abs(next.Ahead().Dot(road.Ahead())) < 0.8 || g.kerbOf(path, next, along, -1) > far+refuge {
			break
		}
		road, far = next, g.kerbOf(path, next, along, 1)
	}
	return Passage{From: path.at(near), To: path.at(far), Near: near, Over: path.at(middle).Vec, Middle: road.Segment}, near < known
}

// middleAhead is the first carriageway whose middle a part of a path passes over, and the metres to there.
func (g *Graph) middleAhead(path Path, from, to float64) (first *site.Span, metres float64) {
	glancing := 0.5 // the sine of an angle
	if path.Crossing {
		glancing = 0.3
	}
	box := geom.BoxOf()
	for along := from; along < to+path.Gap; along += path.Gap {
		box = box.With(path.at(along).Vec)
	}
	metres = to
	for span := range g.Site().SpansWithin(box) {
		if !site.IsRoad(span.Street) || !box.Overlaps(geom.BoxOf(span.A, span.B)) {
			continue
		}
		for along, a := from, path.at(from); along < metres; along += path.Gap {
			b := path.at(along + path.Gap)
			at, met := geom.Segment{A: a.Vec, B: b.Vec}.Crossing(span.Segment)
			if met && span.Street.Level == a.Level && math.Abs(span.Ahead().Cross(b.Sub(a.Vec).Unit())) >= glancing {
				first, metres = span, along+at.Dist(a.Vec)
			}
			a = b
		}
	}
	return first, metres
}

// kerbOf is the metres along a path at which it leaves a road, going back (-1) or on (1) from its middle.
func (g *Graph) kerbOf(path Path, road *site.Span, middle, direction float64) float64 {
	const firstStep, lastStep = 0.5, 0.05 // metres
	metres := 0.0
	for step := firstStep; step > lastStep; {
		switch next := middle + direction*(metres+step); {
		case metres >= road.Street.Width || next < 0 && g.roadAt(path.at(0)) != nil: // there is no pavement
			return middle + direction*road.Street.Width/2
		case next >= 0 && g.roadAt(path.at(next)) != nil:
			metres += step
		default:
			step /= 2
		}
	}
	return middle + direction*metres
}
