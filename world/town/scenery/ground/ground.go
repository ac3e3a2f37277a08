package ground

import (
	"cmp"
	"slices"
	"sync"

	"pedal/assets/mesh"
	"pedal/navigation/geom"
	"pedal/world/town/scenery/furniture"
	"pedal/world/town/scenery/site"
)

// Ground lays the ground of one town. Any goroutine may use it.
type Ground struct {
	site *site.Site

	corners  []corner
	byCorner *site.Index
	marks    []piece // painted across the roads
	byMark   *site.Index
	unlined  map[int][]interval // by way: the metres along it that have no lane lines
	tracks   []track
	byTrack  *site.Index
	doors    []geom.Segment
	byDoor   *site.Index

	areas []func() []polygon // each of the town's Areas in triangles, cut when first needed
	coast coast
}

// New prepares to lay the ground of a site.
func New(s *site.Site, layout *furniture.Layout) *Ground {
	g := &Ground{site: s, unlined: map[int][]interval{}, coast: newCoast(s.Town)}
	g.findCorners()
	g.planMarkings(layout)
	g.planTracks()
	g.planDoorPaths()
	for _, area := range s.Areas {
		g.areas = append(g.areas, sync.OnceValue(func() []polygon { return triangles(area.Outline) }))
	}
	return g
}

// detailRange is the metres to which kerbs show. Further off they are thinner than a pixel.
const detailRange = 60

// Build lays the ground within box.
func (g *Ground) Build(box geom.Box) []mesh.Part {
	s := sheet{Ground: g, box: box, frame: rectangle(box), reach: box.Grow(1)}
	s.layStreets()
	s.layTracks()
	s.digTrenches()
	s.layLand()
	s.paint()
	s.raiseKerbs()
	s.raiseStructures()
	return []mesh.Part{{Mesh: s.floor}, {Mesh: s.kerbs, To: detailRange}, {Mesh: s.walls, Shadow: true}}
}

// sheet is one tile while it is laid.
type sheet struct {
	*Ground
	box, reach geom.Box // the tile, and how far around it pieces matter
	frame      polygon

	ways  []piece // what people or trains move on
	cover []piece // all other surfaces
	holes []piece // where the ground is open above a sunken way

	floor, kerbs, walls mesh.Mesh
}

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
	return p.onTerrain() && (p.paint.Layer < layerTrack || p.paint.Layer == layerPavement)
}

func (p *piece) heightAt(at geom.Vec) float64 {
	if p.low == p.high {
		return p.low
	}
	sideways, up := p.normal()
	return geom.Clamp(p.polygon[0].y-sideways.Dot(at.Sub(p.polygon[0].Vec))/up, p.low, p.high)
}

func (s *sheet) addWay(g polygon, paint mesh.Paint, rank float64, t traits) {
	if p := newPiece(g, paint, rank, t); g != nil && p.box.Overlaps(s.reach) {
		s.ways = append(s.ways, p)
	}
}

func (s *sheet) addCover(g polygon, paint mesh.Paint) {
	if p := newPiece(g, paint, 0, traits{}); g != nil && p.box.Overlaps(s.box) {
		s.cover = append(s.cover, p)
	}
}

// paint turns the pieces into triangles, topmost first, so that the GPU shades
// each pixel once. Within a layer they are cut to fit, so none fight.
func (s *sheet) paint() {
	pieces := make([]*piece, 0, len(s.ways)+len(s.cover))
	for _, list := range [][]piece{s.ways, s.cover} {
		for i := range list {
			pieces = append(pieces, &list[i])
		}
	}
	slices.SortStableFunc(pieces, func(a, b *piece) int {
		return cmp.Or(cmp.Compare(b.paint.Layer, a.paint.Layer), cmp.Compare(b.rank, a.rank))
	})
	var shown, spare []polygon
	cut := func(by polygon) {
		spare = spare[:0]
		for _, g := range shown {
			spare = g.without(by, spare)
		}
		shown, spare = spare, shown
	}
	for i, p := range pieces {
		inside := p.within(s.frame)
		if inside == nil {
			continue
		}
		shown = append(shown[:0], inside)
		for j := i - 1; j >= 0 && pieces[j].paint.Layer == p.paint.Layer && p.paint.Layer > layerLastArea; j-- {
			if fight(pieces[j], p) {
				cut(pieces[j].polygon)
			}
		}
		for j := range s.holes {
			if hole := &s.holes[j]; hole.box.Overlaps(p.box) && p.givesWayToTrenches() {
				cut(hole.polygon)
			}
		}
		for _, g := range shown {
			g.addTo(&s.floor, p.paint)
		}
	}
}

// fight reports whether two pieces of one layer may overlap in one plane and look different.
func fight(a, b *piece) bool {
	if !a.box.Overlaps(b.box) || a.paint == b.paint && !followsUV(a.paint) {
		return false
	}
	if a.low == a.high && b.low == b.high {
		return a.low == b.low
	}
	shared := b.within(a.polygon)
	return shared != nil && !slices.ContainsFunc(shared, func(p point) bool { return !sameHeight(p.y, a.heightAt(p.Vec), 0.03) })
}

func sameHeight(a, b, tolerance float64) bool { return a-b < tolerance && b-a < tolerance }

// uncovered lists the parts of e that, moved outwards by so many metres, run
// through none of the pieces that count. counts is told the heights of the
// edge and of the piece where they meet.
func uncovered(e edge, outwards float64, pieces []piece, counts func(p *piece, edgeY, pieceY float64) bool) []edge {
	aside := e.outward().Scale(outwards)
	box := geom.BoxOf(e.a.Add(aside), e.b.Add(aside))
	taken := make([]interval, 0, 8)
	for i := range pieces {
		if p := &pieces[i]; p.box.Overlaps(box) {
			if from, to := e.through(p.polygon, aside); from < to {
				if middle := e.a.towards(e.b, (from+to)/2); counts(p, middle.y, p.heightAt(middle.Vec)) {
					taken = append(taken, interval{from, to})
				}
			}
		}
	}
	const shortest = 0.08 // metres
	var parts []edge
	for _, gap := range gaps(interval{0, 1}, taken) {
		if part := e.part(gap.from, gap.to); part.length() > shortest {
			parts = append(parts, part)
		}
	}
	return parts
}

// edges visits the parts of a piece's edges that lie in the tile.
func (s *sheet) edges(p *piece, visit func(edge)) {
	for i := range p.polygon {
		e := p.edge(i)
		if from, to := e.through(s.frame, geom.Vec{}); from < to {
			visit(e.part(from, to))
		}
	}
}
