package buildings

import (
	"pedal/assets/mesh"
	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/look"
)

// finish is a material in a colour.
type finish struct {
	material mesh.Material
	colour   mesh.Colour
}

func (f finish) paint(layer uint8) mesh.Paint {
	return mesh.Paint{Material: f.material, Colour: f.colour, Layer: layer}
}

// in is f in another colour, unless that is the zero colour.
func (f finish) in(colour mesh.Colour) finish {
	if colour.A > 0 {
		f.colour = colour
	}
	return f
}

// mix lists a material in each of some colours, after the finishes in rest.
func mix(rest []finish, material mesh.Material, colours ...uint32) []finish {
	for _, colour := range colours {
		rest = append(rest, finish{material, mesh.RGB(colour)})
	}
	return rest
}

// What a tagged material looks like when its colour is not tagged.
var (
	claddings = map[look.Stuff]finish{
		look.Render: {mesh.RenderWall, mesh.RGB(0xe9dfc8)}, look.Brick: {mesh.BrickWall, mesh.RGB(0xa9634a)},
		look.Stone: {mesh.StoneWall, mesh.RGB(0xcfc2a6)}, look.Concrete: {mesh.ConcreteWall, mesh.RGB(0xc3bfb5)},
		look.Wood: {mesh.BoardWall, mesh.RGB(0xa57c56)}, look.Metal: {mesh.SheetWall, mesh.RGB(0xaab2b6)},
		look.Glass: {mesh.ConcreteWall, mesh.RGB(0x86a5b5)}, look.Tile: {mesh.ConcreteWall, mesh.RGB(0xb7cad8)},
		look.Slate: {mesh.BoardWall, mesh.RGB(0x6b7079)}, look.Copper: {mesh.SheetWall, mesh.RGB(0x6aa892)},
	}
	roofings = map[look.Stuff]finish{
		look.Tile: {mesh.TileRoof, mesh.RGB(0xb4654a)}, look.Slate: {mesh.SlateRoof, mesh.RGB(0x69707a)},
		look.Metal: {mesh.SheetRoof, mesh.RGB(0x8d969c)}, look.Copper: {mesh.SheetRoof, mesh.RGB(0x6aa892)},
		look.Glass: {mesh.GlassRoof, mesh.RGB(0x9dbcc8)}, look.Felt: {mesh.FlatRoof, mesh.RGB(0x6c6c6e)},
		look.Stone: {mesh.SlateRoof, mesh.RGB(0xa8a08e)}, look.Wood: {mesh.SlateRoof, mesh.RGB(0x8a6c50)},
		look.Thatch: {mesh.FlatRoof, mesh.RGB(0xb09a68)}, look.Grass: {mesh.FlatRoof, mesh.RGB(0x7f9d5c)},
		look.Concrete: {mesh.FlatRoof, mesh.RGB(0xaeaba3)},
	}
	flatRoofs = mix(nil, mesh.FlatRoof, 0x9a9791, 0x85868a, 0xaaa59a, 0x8f8a82)
	modern    = mix(mix(nil, mesh.ConcreteWall, 0xd9d5cb, 0xc7c0b2, 0xe4dfd3, 0xb4b8ba), mesh.StoneWall, 0xd8cbb0, 0xc9b69c)
	glazings  = mix(nil, mesh.ConcreteWall, 0x86a5b5, 0x7d9fa0, 0x93a3b8, 0x9aa8a6)
	sheds     = mix(nil, mesh.SheetWall, 0xbfc5c4, 0xa9b7bd, 0xd5d0c0, 0xa4b0a0)
	masonry   = mix(nil, mesh.StoneWall, 0xcfc2a6, 0xbdb5a4, 0xd6c39c)
)

// region is how buildings look in one part of the world, where the map does not say.
type region struct {
	walls, roofs []finish
	churches     []finish
	windows      []mesh.Opening
	shapes       []look.Roof // of houses
	steeple      look.Roof
	pitch        float64 // radians
	overhang     float64 // metres of eaves
	pitched      float64 // share of low blocks that have a pitched roof
	chimneys     float64 // share of pitched homes that have one
	ornate       float64 // share of low blocks with cornices and surrounds
	bayWindows   bool
}

var (
	britain = region{
		walls: mix(mix(nil, mesh.BrickWall, 0xab634a, 0x9e5a46, 0xb5704f, 0xc4a87c, 0xb89a72, 0xa6876a), mesh.RenderWall, 0xece4d2),
		roofs: mix(mix(nil, mesh.SlateRoof, 0x69707a, 0x5f636d, 0x74757a), mesh.TileRoof, 0x9c5f4a), churches: masonry,
		windows: []mesh.Opening{mesh.SashWindow}, shapes: []look.Roof{look.Gabled, look.Gabled, look.Hipped}, steeple: look.Spire,
		pitch: 35 * geom.Degree, overhang: 0.3, pitched: 0.35, chimneys: 0.9, ornate: 0.55, bayWindows: true,
	}
	north = region{
		walls: mix(mix(nil, mesh.RenderWall, 0xe8cd8e, 0xe6dcc6, 0xd9a98a, 0xc3cdbd, 0xd6cfc4, 0xe3bf9a), mesh.BrickWall, 0xa55e48),
		roofs: mix(nil, mesh.SheetRoof, 0x5b6066, 0x96503f, 0x6b9483, 0x767c82), churches: mix(mix(nil, mesh.BrickWall, 0xa55e48), mesh.RenderWall, 0xf0ece2),
		windows: []mesh.Opening{mesh.CasementWindow}, shapes: []look.Roof{look.Gabled}, steeple: look.Spire,
		pitch: 28 * geom.Degree, overhang: 0.45, pitched: 0.75, chimneys: 0.7, ornate: 0.7,
	}
	middleEurope = region{
		walls: mix(nil, mesh.RenderWall, 0xeed9a0, 0xf0e8d6, 0xe6bfa4, 0xcdd8bc, 0xc6d3da, 0xe9cdc0, 0xe5c07f),
		roofs: mix(mix(nil, mesh.TileRoof, 0xb4654a, 0x9d5843, 0x87574a), mesh.SlateRoof, 0x69707a), churches: mix(nil, mesh.RenderWall, 0xf0e6cf, 0xecd596),
		windows: []mesh.Opening{mesh.CasementWindow, mesh.CasementWindow, mesh.ShutteredWindow},
		shapes:  []look.Roof{look.Gabled, look.Gabled, look.Hipped}, steeple: look.Spire,
		pitch: 40 * geom.Degree, overhang: 0.4, pitched: 0.9, chimneys: 0.8, ornate: 0.6,
	}
	mediterranean = region{
		walls: mix(mix(nil, mesh.RenderWall, 0xeccf94, 0xe3b183, 0xf0e4ca, 0xd99b7c, 0xeadbb4, 0xe8bfa6), mesh.BrickWall, 0xbf8562),
		roofs: mix(nil, mesh.TileRoof, 0xc0714e, 0xb4654a, 0xc68560), churches: mix(mix(nil, mesh.BrickWall, 0xbf8562), mesh.StoneWall, 0xdccdab),
		windows: []mesh.Opening{mesh.ShutteredWindow, mesh.ShutteredWindow, mesh.BalconyWindow},
		shapes:  []look.Roof{look.Hipped, look.Hipped, look.Gabled}, steeple: look.Pyramidal,
		pitch: 21 * geom.Degree, overhang: 0.55, pitched: 0.9, chimneys: 0.3, ornate: 0.45,
	}
	iberia = region{
		walls: mix(nil, mesh.RenderWall, 0xf2eee4, 0xf0e8d4, 0xe8c878, 0xa9c2d8, 0xdca08e, 0xb4cbb4, 0xede6da),
		roofs: mediterranean.roofs, churches: mix(mix(nil, mesh.RenderWall, 0xf2eee4), mesh.StoneWall, 0xbdb5a4),
		windows: []mesh.Opening{mesh.BalconyWindow, mesh.BalconyWindow, mesh.SashWindow},
		shapes:  []look.Roof{look.Hipped}, steeple: look.Pyramidal,
		pitch: 24 * geom.Degree, overhang: 0.4, pitched: 0.9, chimneys: 0.2, ornate: 0.85,
	}
	eastAsia = region{
		walls: mix(mix(nil, mesh.ConcreteWall, 0xe2ddd2, 0xcfc6b6, 0xbfc2c2, 0xb89a82), mesh.BoardWall, 0xe6dfcd, 0xa89684),
		roofs: mix(nil, mesh.SheetRoof, 0x565c66, 0x55708c, 0x8a5246), churches: mix(nil, mesh.RenderWall, 0xf0ece2),
		windows: []mesh.Opening{mesh.WideWindow}, shapes: []look.Roof{look.Gabled, look.Hipped, look.Flat}, steeple: look.Spire,
		pitch: 24 * geom.Degree, overhang: 0.55, pitched: 0.05,
	}
	tropics = region{
		walls: mix(mix(nil, mesh.RenderWall, 0xf0d98e, 0xf0bfae, 0xf2eee4, 0xa9d3c8), mesh.BoardWall, 0xaecbe0, 0xc9dba6, 0xf0e4c8),
		roofs: mix(nil, mesh.SheetRoof, 0xb5533f, 0xd8d8d2, 0x9aa3a6, 0x5f9a86), churches: mix(nil, mesh.RenderWall, 0xf2eee4, 0xf0d98e),
		windows: []mesh.Opening{mesh.ShutteredWindow}, shapes: []look.Roof{look.Hipped, look.Hipped, look.Gabled}, steeple: look.Pyramidal,
		pitch: 25 * geom.Degree, overhang: 0.6, pitched: 0.7, ornate: 0.3,
	}
	newWorld = region{
		walls: mix(mix(nil, mesh.BrickWall, 0xab634a, 0xb98a66, 0x96594a), mesh.RenderWall, 0xece4d2, 0xe0cba2, 0xc5d0d2),
		roofs: mix(mix(nil, mesh.SlateRoof, 0x69707a, 0x7d7268), mesh.TileRoof, 0xb4654a), churches: masonry,
		windows: []mesh.Opening{mesh.SashWindow}, shapes: []look.Roof{look.Gabled, look.Hipped}, steeple: look.Spire,
		pitch: 28 * geom.Degree, overhang: 0.45, pitched: 0.15, chimneys: 0.4, ornate: 0.45,
	}
)

// regionAt goes by rough boxes of latitude and longitude: the first that fits.
func regionAt(at town.LatLon) *region {
	for _, box := range []struct {
		south, north, west, east float64
		*region
	}{
		{49.9, 61, -11, 1.8, &britain},
		{45, 50, -22, -18, &britain},   // the built-in town, out at sea
		{50.8, 54, 2.5, 7.2, &britain}, // the brick towns of the Low Countries
		{54.5, 72, -25, 60, &north},
		{36, 43.8, -10, 3.4, &iberia},
		{27, 45.8, -10, 45, &mediterranean},
		{43, 54.5, -5, 60, &middleEurope},
		{21, 54, 100, 146, &eastAsia},
		{-27, 27, -180, 180, &tropics},
	} {
		if at.Lat >= box.south && at.Lat <= box.north && at.Lon >= box.west && at.Lon <= box.east {
			return box.region
		}
	}
	return &newWorld
}
