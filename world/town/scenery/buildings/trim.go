package buildings

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/world/town/look"
)

const (
	parapet     = 0.7  // metres from a flat roof to the top of its walls
	fasciaDepth = 0.18 // metres: the board at the edge of a roof
	slightest   = 1.0  // metres across a building that is too slight for trim
)

// bead is one point of a moulding's section, and the paint from it to the next.
type bead struct {
	out, up float64 // metres from the wall's skyline
	droops  bool    // it sinks with the eaves
	paint   mesh.Paint
}

// mitre is how far w's left end moves when the wall before it and w itself each move outwards.
func mitre(w *wall, before, own float64) geom.Vec {
	turn := w.prev.out.Cross(w.out)
	if math.Abs(turn) < 0.2 {
		return w.out.Add(w.prev.out).Scale((before + own) / 4)
	}
	move := w.prev.out.Left().Scale(own).Sub(w.out.Left().Scale(before)).Scale(1 / turn)
	if most := 2 * max(math.Abs(before), math.Abs(own)); move.Len() > most {
		return move.Unit().Scale(most)
	}
	return move
}

// mould runs a section along the top of every wall. It stands out from none
// that is shared, and eaves sink by droop metres.
func (s *site) mould(droop float64, section ...bead) {
	if s.box.width < slightest {
		return
	}
	allOutside := !slices.ContainsFunc(section, func(b bead) bool { return b.out < 0 })
	reach := func(w *wall, b bead) float64 {
		if w.party {
			return min(b.out, 0)
		}
		return b.out
	}
	isEaves := func(w *wall) bool {
		return !w.party && !slices.ContainsFunc(w.skyline, func(p point) bool { return p.y > s.eave+0.3 })
	}
	for _, w := range s.walls {
		if w.party && allOutside {
			continue
		}
		// cut is the section at one point of the skyline.
		cut := func(p point) (corners []mgl32.Vec3) {
			for _, b := range section {
				at, y, corner := w.plan(p.u, reach(w, b)), p.y+b.up, (*wall)(nil)
				if p.u < straight {
					corner = w
				} else if p.u > w.length-straight {
					corner = w.next
				}
				if corner != nil {
					at = corner.A.Add(mitre(corner, reach(corner.prev, b), reach(corner, b)))
				}
				if b.droops && (isEaves(w) || corner != nil && (isEaves(corner) || isEaves(corner.prev))) {
					y -= droop
				}
				corners = append(corners, spatial.Lift(at, y))
			}
			return corners
		}
		left := cut(w.skyline[0])
		if allOutside && w.prev.party {
			s.trim.Face(section[0].paint, left...)
		}
		for i, p := range w.skyline[1:] {
			right := cut(p)
			for k := 1; k < len(section) && p.u > w.skyline[i].u+straight; k++ {
				s.trim.Face(section[k-1].paint, left[k-1], right[k-1], right[k], left[k])
			}
			left = right
		}
		if allOutside && w.next.party {
			slices.Reverse(left)
			s.trim.Face(section[0].paint, left...)
		}
	}
}

// droop is the metres that the roof sinks in so many of overhang.
func (s *site) droop(overhang float64) float64 { return overhang * min(s.slope, 0.8) }

func (s *site) addEaves() {
	overhang, board := s.region.overhang, s.plain(s.trimColour, 0)
	if s.shape == look.Mansard || s.shape == look.Round || s.Part {
		overhang = 0.25
	}
	s.mould(s.droop(overhang), bead{0, -fasciaDepth, true, board}, bead{overhang, -fasciaDepth, true, board},
		bead{overhang, 0, true, s.roof.paint(s.layer)}, bead{})
}

// addCoping caps a parapet that is so many metres high, with a cornice if the building is ornate.
func (s *site) addCoping(height float64) {
	const thickness = 0.3
	stone, out, drop := s.plain(s.trimColour, 1), 0.06, 0.12
	if s.joinery.Ornate {
		out, drop = 0.35, 0.55
	}
	s.mould(0, bead{up: -drop, paint: stone}, bead{out: out, up: -drop / 3, paint: stone}, bead{out: out, up: 0.04, paint: stone},
		bead{out: -thickness, up: 0.04, paint: s.wallPaint(mesh.Blank, 0)}, bead{out: -thickness, up: -height})
}

// addChimney stands a stack on the ridge, against a gable if there is one.
func (s *site) addChimney() {
	const length, width, potWidth = 1.1, 0.55, 0.2
	at, along := s.ridge, s.box.along
	for _, w := range s.walls {
		if peak := slices.IndexFunc(w.skyline, func(p point) bool { return p.y > s.top-0.01 && p.u > length && p.u < w.length-length }); peak > 0 {
			at, along = w.plan(w.skyline[peak].u, -width/2-0.05), w.along
		}
	}
	if !s.outline.Contains(at) {
		return
	}
	top := s.top + 0.8
	addPrism(s.trim, s.wallPaint(mesh.Blank, 0), oblong{at, along, length, width}.ring(), s.eave, top)
	for _, side := range [2]float64{-1, 1} {
		addPrism(s.trim, s.plain(mesh.RGB(0xb8704c), 0), oblong{at.Add(along.Scale(side * length / 4)), along, potWidth, potWidth}.ring(), top, top+0.4)
	}
}
