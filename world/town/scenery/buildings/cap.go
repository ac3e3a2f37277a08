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

// Caps are drawn as rings of the outline: u is how much of its size each keeps, y how high it is.
var caps = map[look.Roof][]point{
	look.Pyramidal: {{1, 0}, {0, 1}},
	look.Spire:     {{1, 0}, {0.7, 0.1}, {0, 1}},
	look.Dome:      {{1, 0}, {0.966, 0.259}, {0.866, 0.5}, {0.707, 0.707}, {0.5, 0.866}, {0.259, 0.966}, {0, 1}},
	look.Onion:     {{1, 0}, {1.2, 0.12}, {1.25, 0.25}, {1.1, 0.4}, {0.7, 0.55}, {0.3, 0.7}, {0.1, 0.84}, {0, 1}},
}

// addCap draws the outline together to a point, if its centre can see every wall.
func (s *site) addCap() bool {
	centre, section := s.box.centre, caps[s.shape]
	if len(s.walls) == 3 {
		centre = s.walls[0].A.Add(s.walls[1].A).Add(s.walls[2].A).Scale(1.0 / 3)
	}
	if slices.ContainsFunc(s.walls, func(w *wall) bool { return centre.Sub(w.A).Dot(w.out) > -0.05 }) {
		return false
	}
	rise := s.top - s.eave
	if s.shape == look.Pyramidal {
		rise = s.rise(s.box.width / 2)
		defer s.addEaves()
	}
	paint := s.roof.paint(s.layer)
	for _, w := range s.walls {
		reach := w.A.Sub(centre).Dot(w.out)
		// corner is on ring i, lit as the piece of the section between two others.
		corner := func(end geom.Vec, beyond *wall, i, below, above int) mesh.Vertex {
			out := w.out
			if out.Dot(beyond.out) > 0.8 {
				out = out.Add(beyond.out).Unit()
			}
			normal := spatial.Lift(out.Scale((section[above].y-section[below].y)*rise), (section[below].u-section[above].u)*reach).Normalize()
			at := centre.Lerp(end, section[i].u)
			uv := mgl32.Vec2{float32(at.Sub(centre).Dot(w.along)), float32(math.Hypot(section[i].y*rise, (1-section[i].u)*reach))}
			return paint.Vertex(spatial.Lift(at, s.eave+section[i].y*rise), normal, uv)
		}
		for i := range len(section) - 1 {
			below, above := i, i+1
			if len(section) > 3 { // It is curved.
				below, above = max(i-1, 0), min(i+2, len(section)-1)
			}
			face := []mesh.Vertex{corner(w.A, w.prev, i, below, i+1), corner(w.B, w.next, i, below, i+1), corner(w.B, w.next, i+1, i, above)}
			if section[i+1].u > 0 {
				face = append(face, corner(w.A, w.prev, i+1, i, above))
			}
			s.shell.Fan(face...)
		}
	}
	s.ridge = centre
	return true
}
