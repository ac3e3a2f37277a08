package scenery

import (
	"slices"

	"pedal/assets/mesh"
	"pedal/navigation/geom"
)

// The metres at which one level of detail gives way to the next.
const (
	closeRange  = 50
	middleRange = 170
)

// tile is a mesh.Tile while it is built.
type tile struct {
	*Scenery
	box   geom.Box
	parts []mesh.Part // from the ground and the buildings

	// What stands on the ground, by the ranges at which it shows.
	closeAndMiddle, always mesh.Mesh
	// Trees and the rails of fences, likewise. Plain trees show close and in the middle.
	close, middle, far, plainTrees mesh.Mesh

	mappedTrees []geom.Vec
}

func newTile(s *Scenery, box geom.Box) *tile { return &tile{Scenery: s, box: box} }

// owns reports whether p is in this tile, and so in no other.
func (t *tile) owns(p geom.Vec) bool {
	return t.box.Contains(p) && p.X < t.box.Max.X && p.Z < t.box.Max.Z
}

func (t *tile) finish() mesh.Tile {
	return merge(append(t.parts,
		mesh.Part{Mesh: t.close, To: closeRange, Shadow: true, Garnish: true},
		mesh.Part{Mesh: t.middle, From: closeRange, To: middleRange, Shadow: true, Garnish: true},
		mesh.Part{Mesh: t.far, From: middleRange, Shadow: true, Garnish: true},
		mesh.Part{Mesh: t.plainTrees, To: middleRange, Shadow: true, Garnish: true},
		mesh.Part{Mesh: t.closeAndMiddle, To: middleRange, Shadow: true},
		mesh.Part{Mesh: t.always, Shadow: true},
	))
}

// merge makes a tile in which no two parts show in the same way, and none is empty.
func merge(parts []mesh.Part) mesh.Tile {
	var tile mesh.Tile
	for i := range parts {
		alike := func(p mesh.Part) bool {
			return p.From == parts[i].From && p.To == parts[i].To && p.Shadow == parts[i].Shadow && p.Garnish == parts[i].Garnish
		}
		if len(parts[i].Indices) > 0 && !slices.ContainsFunc(tile.Parts, alike) {
			tile.Parts = append(tile.Parts, join(parts[i:], alike))
		}
	}
	return tile
}

// join puts the meshes of the chosen parts into a copy of the first.
func join(parts []mesh.Part, chosen func(mesh.Part) bool) mesh.Part {
	var vertices, indices int
	for _, p := range parts {
		if chosen(p) {
			vertices, indices = vertices+len(p.Vertices), indices+len(p.Indices)
		}
	}
	whole := parts[0]
	if len(whole.Indices) == indices {
		return whole
	}
	whole.Mesh = mesh.Mesh{Vertices: make([]mesh.Vertex, 0, vertices), Indices: make([]uint32, 0, indices)}
	for _, p := range parts {
		if chosen(p) {
			for _, index := range p.Indices {
				whole.Indices = append(whole.Indices, index+uint32(len(whole.Vertices)))
			}
			whole.Vertices = append(whole.Vertices, p.Vertices...)
		}
	}
	return whole
}
