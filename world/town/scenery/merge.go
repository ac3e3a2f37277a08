package scenery

import (
	"slices"

	"pedal/assets/mesh"
)

// merge makes a tile in which no two parts show in the same way, and none is empty.
func merge(parts []mesh.Part) mesh.Tile {
	var tile mesh.Tile
	for i := range parts {
		alike := func(p mesh.Part) bool {
			return p.From == parts[i].From && p.To == parts[i].To && p.Shadow == parts[i].Shadow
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
