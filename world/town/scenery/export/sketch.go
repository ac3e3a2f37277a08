package export

import (
	"image"
	"image/color"
	"image/draw"

	"pedal/assets/mesh"
)

// A sketch is one bay of one storey, white but for a dark opening.
const (
	window = iota
	glazing
	door
	sketchCount
)

func sketches() (pictures []image.Image) {
	const side = 64
	openings := [sketchCount]image.Rectangle{window: image.Rect(20, 11, 44, 45), glazing: image.Rect(3, 9, 61, 48), door: image.Rect(19, 12, 45, side)}
	for _, opening := range openings {
		picture := image.NewRGBA(image.Rect(0, 0, side, side))
		draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(picture, opening, image.NewUniform(color.RGBA{70, 90, 120, 255}), image.Point{}, draw.Src)
		pictures = append(pictures, picture)
	}
	return pictures
}

// sketchOf is the sketch for a vertex, if it is on a wall that has openings.
func sketchOf(v mesh.Vertex) (int, bool) {
	switch v.Opening() {
	case mesh.Blank, mesh.PaintedDoor, mesh.PaintedDoubleDoor:
		return 0, false
	case mesh.FrontDoor, mesh.DoubleDoor, mesh.Portal, mesh.GarageDoor, mesh.ShopDoor:
		return door, true
	case mesh.RibbonWindow, mesh.CurtainWall, mesh.GridWindow, mesh.ShopWindow:
		return glazing, true
	}
	return window, true
}
