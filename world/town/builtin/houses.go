package builtin

import (
	"cmp"
	"fmt"
	"slices"

	"pedal/navigation/geom"
	"pedal/world/town/osm"
)

// frontage is how a street is built up. Lengths are in metres, from least to most.
type frontage struct {
	kind              string
	width, gap, depth [2]float64
	garden            float64 // between the pavement and the front wall
	storeys, roofs    string  // to choose from
}

var (
	none     frontage
	shops    = frontage{"house", [2]float64{8, 12}, [2]float64{0.1, 0.1}, [2]float64{10, 13}, 0.4, "2 3 3", "gabled gabled hipped"}
	terraces = frontage{"house", [2]float64{7, 10}, [2]float64{0.1, 0.1}, [2]float64{8, 10}, 1.5, "2 2 2 3", "gabled"}
	cottages = frontage{"house", [2]float64{9, 12}, [2]float64{4, 9}, [2]float64{7, 9}, 4.5, "1 2 2", "gabled gabled hipped"}
	villas   = frontage{"detached", [2]float64{11, 14}, [2]float64{7, 12}, [2]float64{10, 12}, 6, "2 2 3", "hipped hipped gabled pyramidal"}
)

const (
	// No wall is blue, so that Home is.
	plasterColours = "#f2e6cf #f0d9a8 #e8c39e #f4efe6 #e6b8a2 #d5dcc0 #efd98b #e9cfc4"
	brickColours   = "#b5654a #a8573f #c58a66 #9c5a48"
	roofColours    = "#a5523a #8f4632 #b8673f #5b646e #6d5a50"
)

// plot is a rectangle that faces a street.
type plot struct {
	centre, facing geom.Vec
	width, depth   float64
}

// outline is closed, and starts with the front wall.
func (p plot) outline() []geom.Vec {
	front, side := p.facing.Scale(p.depth/2), p.facing.Left().Scale(p.width/2)
	first := p.centre.Add(front).Sub(side)
	return []geom.Vec{first, p.centre.Add(front).Add(side), p.centre.Sub(front).Add(side), p.centre.Sub(front).Sub(side), first}
}

// beside is the point some metres along a street and to its left, if the street is that long.
func (st street) beside(along, left float64) (geom.Vec, bool) {
	for i := range st.points[1:] {
		step := st.points[i+1].Sub(st.points[i])
		if along <= step.Len() {
			return st.points[i].Add(step.Unit().Scale(along)).Add(step.Unit().Left().Scale(left)), true
		}
		along -= step.Len()
	}
	return geom.Vec{}, false
}

// buildFrontages lines every street with houses, wherever there is room.
func (s *sketch) buildFrontages() {
	type shop struct {
		centre geom.Vec
		way    int
	}
	var fronts []shop
	numbers := map[string]*[2]int{}
	for _, st := range s.streets {
		if st.frontage == none {
			continue
		}
		numbers[st.name] = cmp.Or(numbers[st.name], &[2]int{1, 2})
		for i, side := range [2]float64{1, -1} {
			for along := 0.0; ; {
				p, more := s.plotAt(st, along, side)
				if !more {
					break
				}
				if !s.vacant(p) {
					along += 0.5
					continue
				}
				if st.frontage == shops {
					fronts = append(fronts, shop{p.centre, len(s.Ways)})
				}
				s.house(p, st, numbers[st.name][i])
				numbers[st.name][i] += 2
				along += p.width + s.between(st.frontage.gap[0], st.frontage.gap[1])
			}
		}
	}
	slices.SortStableFunc(fronts, func(a, b shop) int { return cmp.Compare(a.centre.Len(), b.centre.Len()) })
	for i, front := range fronts[:min(len(fronts), len(businesses))] {
		way, own := &s.Ways[front.way], tagsOf(append(businesses[i], "building=retail"))
		way.Tags = append(slices.DeleteFunc(way.Tags, func(tag osm.Tag) bool { return own.Has(tag.Key) }), own...)
	}
}

func (s *sketch) plotAt(st street, along, side float64) (plot, bool) {
	f := st.frontage
	p := plot{width: s.between(f.width[0], f.width[1]), depth: s.between(f.depth[0], f.depth[1])}
	a, _ := st.beside(along, side*(st.kerb+f.garden))
	b, more := st.beside(along+p.width, side*(st.kerb+f.garden))
	p.facing = b.Sub(a).Unit().Left().Scale(-side)
	p.centre = a.Lerp(b, 0.5).Sub(p.facing.Scale(p.depth / 2))
	return p, more
}

func (s *sketch) vacant(p plot) bool {
	outline := p.outline()
	for i := range outline[1:] {
		if !s.clear(geom.Segment{A: outline[i], B: outline[i+1]}, 0.05) {
			return false
		}
	}
	return s.clear(geom.Segment{A: outline[0], B: outline[2]}, 0) && s.areasAt(p.centre) == 0
}

func (s *sketch) house(p plot, st street, number int) {
	f := st.frontage
	material, colours := "plaster", plasterColours
	if s.random.IntN(3) == 0 {
		material, colours = "brick", brickColours
	}
	s.building(p, "building="+f.kind, "building:levels="+s.oneOf(f.storeys), "building:material="+material, "building:colour="+s.oneOf(colours),
		"roof:shape="+s.oneOf(f.roofs), "roof:colour="+s.oneOf(roofColours), "addr:street="+st.name, fmt.Sprint("addr:housenumber=", number))

	const hedgedGarden, gate = 4, 1.2 // metres
	if f.garden >= hedgedGarden {
		middle := p.centre.Add(p.facing.Scale(p.depth/2 + f.garden - 1))
		barrier := "barrier=" + s.oneOf("hedge hedge fence")
		for _, side := range [2]geom.Vec{p.facing.Left(), p.facing.Left().Scale(-1)} {
			if hedge := (geom.Segment{A: middle.Add(side.Scale(gate)), B: middle.Add(side.Scale(p.width/2 + 1))}); s.clear(hedge, 0.3) {
				s.line([]geom.Vec{hedge.A, hedge.B}, 0.4, barrier, "height=1")
			}
		}
	}
	s.gardens = append(s.gardens, p.centre.Sub(p.facing.Scale(p.depth/2+s.between(6, 16))))
}

// furnishStreets puts lamps along the streets and trees in the gardens.
func (s *sketch) furnishStreets() {
	const lampSpacing, treeSpacing = 32, 18 // metres
	for _, st := range s.streets {
		if st.frontage == none {
			continue
		}
		s.plantAlong(st, lampSpacing, st.kerb+0.2, 0.1, "highway=street_lamp")
		if st.frontage == villas {
			s.plantAlong(st, treeSpacing, st.kerb+2.5, 1, "natural=tree", "leaf_type=broadleaved")
		}
	}
	for _, at := range s.gardens {
		if s.areasAt(at) == 0 {
			s.tree(at)
		}
	}
}

// plantAlong puts things on alternate sides of a street.
func (s *sketch) plantAlong(st street, spacing, offset, margin float64, tags ...string) {
	for along := spacing / 2; ; along, offset = along+spacing, -offset {
		at, more := st.beside(along, offset)
		if !more {
			return
		}
		if s.clear(geom.Segment{A: at, B: at}, margin) {
			s.node(at, tags...)
		}
	}
}

func (s *sketch) scatterTrees(park geom.Ring, tries int) {
	box := geom.BoxOf(park...)
	for range tries {
		if at := geom.V(s.between(box.Min.X, box.Max.X), s.between(box.Min.Z, box.Max.Z)); (geom.Polygon{park}).Contains(at) && s.areasAt(at) == 1 {
			s.tree(at)
		}
	}
}

func (s *sketch) tree(at geom.Vec) {
	const crown = 3.5 // metres
	if s.clear(geom.Segment{A: at, B: at}, crown) {
		s.node(at, "natural=tree", "leaf_type="+s.oneOf("broadleaved broadleaved broadleaved needleleaved"))
	}
}
