package search

import (
	"cmp"
	"iter"

	"pedal/navigation/corridor"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// usualClearance is in cells: 1 m in a town.
const usualClearance = 2

// alongCorridors puts a corridor map's finder behind the Searcher interface. Its
// body is a point, so that it reaches all that the grid searches do.
type alongCorridors struct {
	terrain   terrain
	finder    *corridor.Finder
	clearance float64 // metres
	searched  bool    // the finder ran the last query
	path      Path
}

func newAlongCorridors(g *grid.Grid, options Options) (Searcher, error) {
	m := options.Corridors
	if m == nil {
		var err error
		if m, err = corridor.Build(g); err != nil {
			return nil, err
		}
	}
	clearance := cmp.Or(options.Clearance, min(usualClearance*g.Shape().CellSize, corridor.MaxRadius))
	return &alongCorridors{terrain: newTerrain(g), finder: m.NewFinder(), clearance: clearance}, nil
}

func (s *alongCorridors) Find(start, goal geom.Pos) (Path, error) {
	g, p := s.terrain.grid, &s.path
	from, to, err := s.terrain.ends(start, goal)
	if s.searched = err == nil; !s.searched {
		return Path{}, err
	}
	if p.points, err = s.finder.Find(p.points[:0], corridor.Query{From: g.Centre(from), To: g.Centre(to), Clearance: s.clearance}); err != nil {
		return Path{}, err
	}
	p.begin(from)
	for i, point := range p.points[1:] {
		p.Cells = append(p.Cells, g.CellAt(point))
		p.Length += point.Dist(p.points[i].Vec) / g.Shape().CellSize
	}
	return *p, nil
}

func (s *alongCorridors) Stats() Stats {
	if !s.searched {
		return Stats{}
	}
	work := s.finder.Work()
	return Stats{Expanded: work.Expanded, MostOpen: work.MostOpen, Fill: work.Touched}
}

func (s *alongCorridors) Visited() iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for _, junction := range s.finder.Visited(nil) {
			if !s.searched || !yield(s.terrain.grid.CellAt(junction)) {
				return
			}
		}
	}
}
