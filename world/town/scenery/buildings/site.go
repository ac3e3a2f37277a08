package buildings

import (
	"math"

	"pedal/assets/mesh"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

const (
	touching    = 0.45 // metres between two walls that count as shared
	streetReach = 40   // metres within which a wall looks for its street
)

// site is one building while it is made.
type site struct {
	*Builder
	*town.Building
	style
	index   int
	outline geom.Polygon // tidied
	box     oblong
	walls   []*wall     // through all the rings
	ways    []geom.Ring // the ground that passages keep open
	streets []int       // edges of the network nearby
	layer   uint8

	eave    float64 // metres up to the top of the walls, gables apart
	top     float64 // and to the top of the roof
	storeys int
	// fixedRise says that the map gives the roof's height. If not, top is a first guess.
	fixedRise bool
	slope     float64  // metres that the roof rises for each that it goes in
	ridge     geom.Vec // a point under the top of the roof

	shell, trim, signs *mesh.Mesh
}

// survey finds how a building stands among its neighbours and streets. It
// gives nil for an outline with no area.
func (b *Builder) survey(index int) *site {
	s := &site{Builder: b, Building: &b.town.Buildings[index], index: index, shell: new(mesh.Mesh), trim: new(mesh.Mesh), signs: new(mesh.Mesh)}
	if !s.layOut(s.Outline) {
		return nil
	}
	bounds := geom.BoxOf(s.outline[0]...)
	s.streets = b.find(&b.edges, bounds.Grow(streetReach/2))
	neighbours := b.neighboursOf(index)
	s.layer = layersEach * uint8(b.rankOf(index)%mostOverlaps)
	s.style = b.styleOf(index)
	s.ways = waysOf(s.Passages)
	for _, w := range s.walls {
		s.divide(w, neighbours)
	}
	s.setHeights()
	if s.isTerrace() {
		s.door = mesh.FrontDoor
	}
	s.suitHome()
	return s
}

func (s *site) layOut(outline geom.Polygon) bool {
	if s.outline = tidy(outline); s.outline == nil {
		return false
	}
	s.box = oblongRound(s.outline[0])
	for _, ring := range s.outline {
		first := len(s.walls)
		for i := range ring {
			s.walls = append(s.walls, newWall(ring.Edge(i)))
		}
		for i, w := range s.walls[first:] {
			w.next = s.walls[first+(i+1)%len(ring)]
			w.next.prev = w
		}
	}
	return true
}

// front is the stretch of wall that the building shows to its street, or nil
// if all its walls are shared.
func (s *site) front() *span {
	if places := s.places[s.index]; len(places) > 0 {
		if p := s.spanAt(places[0].Door, 1); p != nil {
			return p
		}
	}
	var best *span
	least := math.Inf(1)
	for p := range s.frontages {
		// A few metres more of wall are worth one more of distance.
		if cost := s.streetFrom(p) - min(p.length(), 12)/3; cost < least {
			best, least = p, cost
		}
	}
	return best
}

// frontages yields each span that could hold a door.
func (s *site) frontages(yield func(*span) bool) {
	const narrowest = 1.5
	for _, w := range s.walls {
		for i := range w.spans {
			if p := &w.spans[i]; !p.open && p.hidden == 0 && p.length() >= narrowest && !yield(p) {
				return
			}
		}
	}
}

// spanAt is the frontage nearest to a point, if any is within reach.
func (s *site) spanAt(at geom.Vec, reach float64) (best *span) {
	for p := range s.frontages {
		if d := (geom.Segment{A: p.wall.plan(p.from, 0), B: p.wall.plan(p.to, 0)}).Dist(at); d < reach {
			best, reach = p, d
		}
	}
	return best
}

// streetFrom is the metres from a span to the nearest way in front of it,
// with paths and driveways counted as further off.
func (s *site) streetFrom(p *span) float64 {
	const lesserWay = 8
	from, least := p.wall.plan((p.from+p.to)/2, 0), float64(streetReach)
	for _, i := range s.streets {
		on, _ := s.town.Network.Segment(route.EdgeID(i)).Nearest(from)
		distance := on.Dist(from)
		if on.Sub(from).Dot(p.wall.out) < 0.6*distance {
			continue
		}
		if s.town.Network.Edges[i].Kind != route.Street {
			distance += lesserWay
		}
		least = min(least, distance)
	}
	return least
}

// roomAt is the metres from a point to the nearest ground that is ridden on,
// with or without the pavements. It is negative on that ground.
func (s *site) roomAt(p geom.Vec, pavements bool) float64 {
	room := float64(streetReach)
	for _, i := range s.streets {
		edge, half := s.town.Network.Edges[i], town.MinClearance/2
		if pavements {
			half = max(half, edge.Left, edge.Right)
		} else if edge.Way >= 0 {
			half = max(half, s.town.Streets[edge.Way].Width/2)
		}
		room = min(room, s.town.Network.Segment(route.EdgeID(i)).Dist(p)-half)
	}
	return room
}

// annex adds a tower or a turret that stands on the building.
func (s *site) annex(ring geom.Ring, base, eave, top float64, look style) {
	a := &site{Builder: s.Builder, Building: &town.Building{MinHeight: base, Height: top}, style: look,
		index: s.index, layer: s.layer + 1, eave: eave, top: top, fixedRise: true, shell: s.shell, trim: s.trim, signs: s.signs}
	if !a.layOut(geom.Polygon{ring}) {
		return
	}
	a.storeys = max(1, int(math.Round((eave-base)/look.storey)))
	for _, w := range a.walls {
		a.divide(w, nil)
	}
	a.raise()
	if look.battlements {
		a.addBattlements()
	}
}

// raise makes the roof, which gives each wall its skyline, and then the walls.
func (s *site) raise() {
	s.addRoof()
	s.addWalls()
	s.addPassages()
	if s.MinHeight > 0 {
		addLevel(s.shell, s.soffit(), s.outline, s.MinHeight, -1)
	}
}
