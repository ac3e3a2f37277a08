package scenery

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/scenery/buildings"
)

// Options are what scenery needs besides the town.
type Options struct {
	Dressing buildings.Dressing // a patient's photographs and models
}

// Key names a tile.
type Key struct{ x, z int32 }

func keyAt(p geom.Vec) Key {
	return Key{int32(math.Floor(p.X / mesh.TileSize)), int32(math.Floor(p.Z / mesh.TileSize))}
}

// Centre is the middle of the tile.
func (k Key) Centre() geom.Vec {
	return geom.V(float64(k.x)+0.5, float64(k.z)+0.5).Scale(mesh.TileSize)
}

// Scenery builds the tiles of one town. Any goroutine may use it.
type Scenery struct {
	town      *town.Town
	options   Options
	buildings *buildings.Builder
	housed    map[Key][]int
	streets   map[Key][]int
}

// New prepares to build the tiles of t.
func New(t *town.Town, options Options) *Scenery {
	s := &Scenery{town: t, options: options, housed: map[Key][]int{}, streets: map[Key][]int{}}
	s.buildings = buildings.New(t, buildings.Options{Dressing: options.Dressing})
	for i, b := range t.Buildings {
		key := keyAt(geom.BoxOf(b.Outline[0]...).Centre())
		s.housed[key] = append(s.housed[key], i)
	}
	for i, street := range t.Streets {
		key := keyAt(t.Network.Nodes[street.Nodes[0]])
		s.streets[key] = append(s.streets[key], i)
	}
	return s
}

// Tiles lists every tile.
func (s *Scenery) Tiles() []Key {
	var keys []Key
	low, high := keyAt(s.town.Bounds.Min), keyAt(s.town.Bounds.Max)
	for z := low.z; z <= high.z; z++ {
		for x := low.x; x <= high.x; x++ {
			keys = append(keys, Key{x, z})
		}
	}
	return keys
}

// Pictures are the images that mesh.Picture's Style names.
func (s *Scenery) Pictures() []image.Image { return s.options.Dressing.Pictures }

// Build makes one tile. It keeps nothing, so the caller may drop the tile.
func (s *Scenery) Build(key Key) mesh.Tile {
	var ground mesh.Part
	strip := func(a, b geom.Vec, half float64, paint mesh.Paint) {
		side := b.Sub(a).Unit().Left().Scale(half)
		at := func(p geom.Vec) mgl32.Vec3 { return mgl32.Vec3{float32(p.X), 0, float32(p.Z)} }
		ground.Face(paint, at(a.Sub(side)), at(b.Sub(side)), at(b.Add(side)), at(a.Add(side)))
	}
	half := geom.V(mesh.TileSize/2, 0)
	strip(key.Centre().Sub(half), key.Centre().Add(half), half.X, mesh.Paint{Colour: mesh.RGB(0x7fa257)})
	for _, i := range s.streets[key] {
		street, nodes := &s.town.Streets[i], s.town.Network.Nodes
		for n := range street.Nodes[1:] {
			a, b := nodes[street.Nodes[n]], nodes[street.Nodes[n+1]]
			strip(a, b, street.Width/2+street.Pavement[0], mesh.Paint{Colour: mesh.RGB(0xc4bcae), Layer: 1})
			if street.Cars {
				strip(a, b, street.Width/2, mesh.Paint{Colour: mesh.RGB(0x6c6b6d), Layer: 2})
			}
		}
	}
	parts := []mesh.Part{ground}
	for _, i := range s.housed[key] {
		parts = append(parts, s.buildings.Build(i)...)
	}
	return merge(parts)
}
