package render

import (
	"cmp"
	"image"
)

// Quality trades looks for the GPU's time. Each field is a share of the best, and 0 stands for 1.
type Quality struct {
	Resolution float32 // of the picture's width and height
	Shadows    float32 // of the distance to which they reach
	Detail     float32 // of the distances at which figures and garnish turn coarser
}

func (q Quality) filled() Quality {
	share := func(x float32) float32 { return cmp.Or(unit(x), 1) }
	return Quality{share(q.Resolution), share(q.Shadows), share(q.Detail)}
}

// of is the pixels that are drawn for a picture of some size.
func (q Quality) of(size image.Point) image.Point {
	side := func(pixels int) int { return max(int(float32(pixels)*q.Resolution+0.5), 1) }
	return image.Pt(side(size.X), side(size.Y))
}
