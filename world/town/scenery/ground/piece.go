package ground

import (
	"iter"

	"pedal/assets/mesh"
	"pedal/navigation/geom"
	"pedal/world/town/scenery/site"
)

// piece is a part of a surface.
type piece struct {
	polygon
	box       geom.Box
	low, high float64 // the range of its heights
	paint     mesh.Paint
	rank      float64 // of two pieces in one layer, the higher rank shows
	traits
}

// traits say what goes with a piece of a way.
type traits struct {
	level   geom.Level
	bridge  bool // it has parapets even at the height of the terrain, as over a river
	kerbed  bool
	crosses geom.Vec // for a path, the way that it runs: a kerb across it is lowered
}

func newPiece(g polygon, paint mesh.Paint, rank float64, t traits) piece {
	p := piece{polygon: g, box: g.bounds(), paint: paint, rank: rank, traits: t}
	for i, corner := range g {
		if i == 0 {
			p.low, p.high = corner.y, corner.y
		}
		p.low, p.high = min(p.low, corner.y), max(p.high, corner.y)
	}
	return p
}

func (p *piece) onTerrain() bool { return p.low == 0 && p.high == 0 }

// givesWayToTrenches is false for what must carry on over a trench, as a bridge.
func (p *piece) givesWayToTrenches() bool {
	return p.onTerrain() && !p.bridge && (p.paint.Layer < layerTrack || p.paint.Layer == layerPavement)
}

func (p *piece) heightAt(at geom.Vec) float64 {
	if p.low == p.high {
		return p.low
	}
	sideways, up := p.normal()
	return geom.Clamp(p.polygon[0].y-sideways.Dot(at.Sub(p.polygon[0].Vec))/up, p.low, p.high)
}

func sameHeight(a, b, tolerance float64) bool { return a-b < tolerance && b-a < tolerance }

// pieces can be searched once they are indexed.
type pieces struct {
	all   []piece
	byBox *site.Index
}

func (s *pieces) index(bounds geom.Box) {
	if len(s.all) > 0 {
		s.byBox = site.NewIndex(bounds, len(s.all), func(i int) geom.Box { return s.all[i].box })
	}
}

func (s *pieces) within(box geom.Box) iter.Seq[*piece] {
	return func(yield func(*piece) bool) {
		if s.byBox == nil {
			return
		}
		for i := range s.byBox.Within(box) {
			if !yield(&s.all[i]) {
				return
			}
		}
	}
}

// probe is the metres outside an edge at which to look for a piece that joins it.
const probe = 0.01

// uncovered lists the parts of e that, moved outwards by so many metres, run
// through none of the pieces that count. counts is told the heights of the
// edge and of the piece where they meet.
func (s *pieces) uncovered(e edge, outwards float64, counts func(p *piece, edgeY, pieceY float64) bool) []edge {
	aside := e.outward().Scale(outwards)
	taken := make([]interval, 0, 8)
	for p := range s.within(geom.BoxOf(e.a.Add(aside), e.b.Add(aside))) {
		if from, to := e.through(p.polygon, aside); from < to {
			if middle := e.a.towards(e.b, (from+to)/2); counts(p, middle.y, p.heightAt(middle.Vec)) {
				if from == 0 && to == 1 {
					return nil
				}
				taken = append(taken, interval{from, to})
			}
		}
	}
	const shortest = 0.04 // metres
	var parts []edge
	for _, gap := range gaps(interval{0, 1}, taken) {
		if part := e.part(gap.from, gap.to); part.length() > shortest {
			parts = append(parts, part)
		}
	}
	return parts
}
