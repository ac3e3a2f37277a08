package ground

import (
	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/scenery/site"
)

func (s *sheet) layStreets() {
	// A mitre reaches a little past the box of its span.
	for span := range s.site.SpansWithin(s.reach.Grow(2)) {
		s.laySpan(span)
	}
	for i := range s.byCorner.Within(s.reach) {
		s.layCorner(&s.corners[i])
	}
	for i := range s.byMark.Within(s.box) {
		s.add(&s.cover, s.marks[i])
	}
}

// rankOf puts wide streets over narrow ones, in the same order in every tile.
func rankOf(span *site.Span) float64 {
	return span.Street.Width - 1e-7*float64(span.Way) - 1e-11*float64(span.Index)
}

func traitsOf(street *town.Street) traits {
	return traits{level: street.Level, bridge: tagged(street.Tags, "bridge")}
}

func (s *sheet) laySpan(span *site.Span) {
	street, line, rank := span.Street, s.stretchOf(span), rankOf(span)
	half, paint := street.Width/2, streetPaint(street)
	left, right := street.Pavement[0], street.Pavement[1]
	plain := traitsOf(street)
	road, path := plain, plain
	road.kerbed, path.crosses = true, span.Ahead()
	if left > 0 {
		s.addWay(line.band(half, half+left, half), on(layerPavement, flags), rank, plain)
	}
	if right > 0 {
		s.addWay(line.band(-half-right, -half, -half), on(layerPavement, flags), rank, plain)
	}
	if site.IsRoad(street) {
		s.addWay(line.band(-half, half, 0), paint, rank, road)
		s.layLaneLines(span, line)
		return
	}
	s.addWay(line.band(-half, half, -half), paint, rank, path)
	for i, end := range [2]station{line.a, line.b} {
		if end.blunt && s.needsRoundEnd(span, i) {
			s.addWay(disc(point{Vec: end.at, y: end.y}, half), paint, rank-100, plain)
		}
	}
}

// needsRoundEnd reports whether a path's square end would leave a notch. It
// does not where the path ends in a road or in the side of another path.
func (s *sheet) needsRoundEnd(span *site.Span, end int) bool {
	arms := s.site.Arms(span.Street.Nodes[span.Index+end], anyStreet)
	for i, arm := range arms {
		next := arms[(i+1)%len(arms)]
		if site.IsRoad(arm.Street) {
			return false
		}
		if len(arms) == 1 || gapBetween(arm, next) > 188*geom.Degree {
			return true
		}
	}
	return false
}
