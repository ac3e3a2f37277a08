package buildings

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/world/town/look"
	"pedal/world/town/scenery/buildings/internal/skeleton"
)

const (
	deepestSlope = 7.0  // metres in from the eaves at which a roof that is not tagged goes level
	mansardDepth = 1.1  // metres
	plainOblong  = 0.88 // share of its bounding rectangle that an outline fills, to get one ridge
)

// addRoof builds the roof between eave and top, and sets each wall's skyline.
// One that cannot be built is flat.
func (s *site) addRoof() {
	for _, w := range s.walls {
		w.skyline = []point{{0, s.eave}, {w.length, s.eave}}
	}
	if s.shape == look.Flat || !s.addPitchedRoof() {
		s.shape = look.Flat
		s.addFlatRoof()
	}
}

func (s *site) addPitchedRoof() bool {
	var built bool
	switch s.shape {
	case look.Dome, look.Onion, look.Pyramidal, look.Spire:
		if s.addCap() {
			return true
		}
		built = s.addHips()
	case look.Skillion:
		built = s.addRidged(point{0, 1}, point{1, 0})
	case look.Round:
		built = s.addRidged(barrel...)
	case look.Gabled:
		oneRidge := s.tags.Faces || s.tags.Across || s.outline[0].Area() > plainOblong*s.box.length*s.box.width && len(s.outline) == 1 &&
			(s.tags.Roof != 0 || s.box.width < 3*deepestSlope || s.use != dwelling && s.use != flats)
		built = !oneRidge && s.addHips() || s.addRidged(point{0, 0}, point{0.5, 1}, point{1, 0})
	default:
		built = s.addHips()
	}
	if built {
		s.addEaves()
	}
	return built
}

func (s *site) addFlatRoof() {
	deck := max(s.eave, s.top-parapet)
	if s.tags.Roofing == 0 {
		s.roof = flatRoofs[s.dice.Pick("deck", len(flatRoofs))].in(s.tags.RoofColour)
	}
	addLevel(s.shell, s.roof.paint(s.layer), s.outline, deck, 1)
	for _, w := range s.walls {
		w.skyline = []point{{0, s.top}, {w.length, s.top}}
		if deck < s.top {
			s.shell.Face(s.wallPaint(mesh.Blank, 0), spatial.Lift(w.B, deck), spatial.Lift(w.A, deck), spatial.Lift(w.A, s.top), spatial.Lift(w.B, s.top))
		}
	}
	if deck < s.top {
		s.addCoping(s.top - deck)
	}
}

// rise is the roof's height over a slope that is run metres deep. Where the map
// does not fix it, the roof takes its natural pitch.
func (s *site) rise(run float64) float64 {
	if !s.fixedRise {
		s.top = s.eave + min(run*math.Tan(s.pitch), 1.6*(s.top-s.eave))
	}
	s.slope = (s.top - s.eave) / run
	return s.top - s.eave
}

// barrel is the section of a round roof.
var barrel = []point{{0, 0}, {0.04, 0.39}, {0.15, 0.71}, {0.31, 0.92}, {0.5, 1}, {0.69, 0.92}, {0.85, 0.71}, {0.96, 0.39}, {1, 0}}

// fall is the direction across the ridge. In a terrace, that is along the party walls.
func (s *site) fall() geom.Vec {
	fall, longest := s.box.along.Left(), 0.0
	for _, w := range s.walls {
		if w.party && w.length > longest && s.use == dwelling && w.length < 3*deepestSlope {
			fall, longest = w.along, w.length
		}
	}
	switch {
	case s.tags.Faces:
		fall = geom.Forward(-s.tags.Direction)
		// Mappers round a direction to a point of the compass, and mean square to a wall.
		for _, w := range s.walls {
			if w.out.Dot(fall) > math.Cos(23*geom.Degree) && w.length > 0.3*s.box.width {
				return w.out
			}
		}
	case s.tags.Across:
		fall = s.box.along
	}
	return fall
}

// addRidged covers the outline with one section, drawn in a unit square, that
// runs the whole length of the building.
func (s *site) addRidged(unit ...point) bool {
	fall := s.fall()
	low, high := extent(s.outline[0], fall)
	rise := s.rise((high - low) / float64(min(len(unit)-1, 2)))
	section := make([]point, len(unit))
	for i, p := range unit {
		section[i] = point{low + p.u*(high-low), s.eave + p.y*rise}
	}
	corners, triangles := slices.Concat(s.outline...), mesh.Triangulate(s.outline)
	for t := range slices.Chunk(triangles, 3) {
		for i, end := range section[1:] {
			strip := clip(clip([]geom.Vec{corners[t[0]], corners[t[1]], corners[t[2]]}, fall, end.u), fall.Scale(-1), -section[i].u)
			var face []mgl32.Vec3
			for _, p := range strip {
				face = append(face, spatial.Lift(p, interpolate(section, p.Dot(fall))))
			}
			first := len(s.shell.Vertices)
			s.shell.Face(s.roof.paint(s.layer), face...)
			gradient := (end.y - section[i].y) / (end.u - section[i].u)
			s.tile(first, spatial.Lift(fall.Scale(-gradient), 1).Normalize())
		}
	}
	for _, w := range s.walls {
		from, to := w.A.Dot(fall), w.B.Dot(fall)
		w.skyline = []point{{0, interpolate(section, from)}, {w.length, interpolate(section, to)}}
		for _, bend := range section {
			if u := (bend.u - from) / (to - from) * w.length; u > 0.01 && u < w.length-0.01 {
				w.skyline = append(w.skyline, point{u, bend.y})
			}
		}
		sortAlong(w.skyline)
	}
	s.ridge = s.box.centre
	return len(triangles) > 0
}

func sortAlong(line []point) {
	slices.SortStableFunc(line, func(a, b point) int { return cmp.Compare(a.u, b.u) })
}

// clip keeps the part of a convex polygon that is at most limit along a unit vector.
func clip(polygon []geom.Vec, along geom.Vec, limit float64) (kept []geom.Vec) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		overA, overB := a.Dot(along)-limit, b.Dot(along)-limit
		if overA <= 0 {
			kept = append(kept, a)
		}
		if overA*overB < 0 {
			kept = append(kept, a.Lerp(b, overA/(overA-overB)))
		}
	}
	return kept
}

// tile gives the shell's vertices from first on the normal of one slope, and
// courses that run level across it, measured from the building's own centre.
func (s *site) tile(first int, normal mgl32.Vec3) {
	level := mgl32.Vec3{1, 0, 0}
	if across := (mgl32.Vec3{normal[2], 0, -normal[0]}); across.Len() > 1e-3 {
		level = across.Normalize()
	}
	for i, v := range s.shell.Vertices[first:] {
		p := v.Position.Sub(spatial.Lift(s.box.centre, s.eave))
		s.shell.Vertices[first+i] = s.roof.paint(s.layer).Vertex(v.Position, normal, mgl32.Vec2{p.Dot(level), p.Dot(normal.Cross(level))})
	}
}

// addHips covers any outline with slopes from its eaves, and gables where they suit.
func (s *site) addHips() bool {
	limit := deepestSlope
	if s.shape == look.Mansard {
		limit = mansardDepth
	} else if s.tags.Roof != 0 || s.use.monument() {
		limit = s.box.length
	}
	roof, ok := skeleton.Raise(s.outline, nil, limit)
	if !ok || roof.Rise <= 0 {
		return false
	}
	gables := s.chooseGables(roof)
	if slices.Contains(gables, true) {
		if gabled, ok := skeleton.Raise(s.outline, gables, min(limit, max(deepestSlope, 1.3*roof.Rise))); ok && standsUpright(gabled, gables, s.walls) {
			roof = gabled
		} else {
			clear(gables)
		}
	}
	scale := s.rise(roof.Rise) / roof.Rise
	for i, face := range roof.Faces {
		w, plan, first := s.walls[i], make(geom.Ring, len(face)), len(s.shell.Vertices)
		if gables[i] {
			w.skyline = gableOf(w, face, s.eave, scale)
			continue
		}
		for k, p := range face {
			plan[k] = p.Vec
			s.shell.Vertices = append(s.shell.Vertices, mesh.Vertex{Position: spatial.Lift(p.Vec, s.eave+p.Rise*scale)})
			if p.Rise == roof.Rise {
				s.ridge = p.Vec
			}
		}
		for _, corner := range mesh.Triangulate(geom.Polygon{plan}) {
			s.shell.Indices = append(s.shell.Indices, uint32(first)+corner)
		}
		s.tile(first, spatial.Lift(w.out.Scale(scale), 1).Normalize())
	}
	for _, flat := range roof.Flats {
		addLevel(s.shell, finish{mesh.FlatRoof, look.Mix(s.roof.colour, flatRoofs[0].colour, 0.6)}.paint(s.layer), flat, s.top, 1)
	}
	return true
}

// chooseGables marks party walls, so that a terrace has one roof, and on a
// gabled roof the ends of its wings.
func (s *site) chooseGables(hipped skeleton.Roof) []bool {
	gable := map[*wall]bool{}
	for _, w := range s.walls {
		gable[w] = w.party
	}
	for i, w := range s.walls {
		square := w.prev.along.Cross(w.along) > 0.7 && w.along.Cross(w.next.along) > 0.7
		besideParty := func(side *wall) bool { return side.along.Dot(w.along) < -0.9 && side.party && s.use == dwelling }
		if s.shape == look.Gabled && square && !gable[w.prev] && !gable[w.next] &&
			(len(hipped.Faces[i]) == 3 || besideParty(w.next.next) || besideParty(w.prev.prev)) {
			gable[w] = true
		}
	}
	// A gable cannot run on as eaves in the same line.
	for range 2 {
		for _, w := range s.walls {
			if w.along.Dot(w.next.along) > 0.8 && gable[w] != gable[w.next] {
				longer := gable[w]
				if w.next.length > w.length {
					longer = gable[w.next]
				}
				gable[w], gable[w.next] = longer, longer
			}
		}
	}
	gables := make([]bool, len(s.walls))
	for i, w := range s.walls {
		gables[i] = gable[w]
	}
	return gables
}

// standsUpright reports whether every gable keeps within its own wall's ends, and some eaves are left.
func standsUpright(roof skeleton.Roof, gables []bool, walls []*wall) bool {
	for i, w := range walls {
		if gables[i] && slices.ContainsFunc(roof.Faces[i], func(p skeleton.Point) bool { return w.Dist(p.Vec) > straight }) {
			return false
		}
	}
	return slices.Contains(gables, false)
}

// gableOf turns an upright face of a roof into a wall's skyline.
func gableOf(w *wall, face []skeleton.Point, eave, scale float64) []point {
	skyline := []point{{0, eave}}
	for _, p := range slices.Backward(face[2:]) {
		u := geom.Clamp(p.Sub(w.A).Dot(w.along), skyline[len(skyline)-1].u, w.length)
		skyline = append(skyline, point{u, eave + p.Rise*scale})
	}
	return append(skyline, point{w.length, eave})
}
