package ridereport

import (
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/simplify"

	"pedal/internal/record/report"
	"pedal/navigation/geom"
)

// simplified drops the points of a line that move it by less than tolerance.
func simplified(points []geom.Vec, tolerance float64) []geom.Vec {
	line := make(orb.LineString, len(points))
	for i, p := range points {
		line[i] = orb.Point{p.X, p.Z}
	}
	line = simplify.DouglasPeucker(tolerance).LineString(line)
	kept := make([]geom.Vec, len(line))
	for i, p := range line {
		kept[i] = geom.V(p[0], p[1])
	}
	return kept
}

// frame turns a town's metres into a picture's pixels, with north up.
type frame struct {
	shown    geom.Box
	perMetre float64
}

// frameRound fits a box, with a margin, into a picture as wide as the page.
func frameRound(box geom.Box) frame {
	const lowest, highest, margin = 300, 470, 46 // pixels
	const closest = 3                            // pixels to a metre
	size := box.Size()
	perMetre := min((mapWidth-2*margin)/size.X, (highest-2*margin)/size.Z, closest)
	half := geom.V(mapWidth, max(size.Z*perMetre+2*margin, lowest)).Scale(0.5 / perMetre)
	return frame{geom.Box{Min: box.Centre().Sub(half), Max: box.Centre().Add(half)}, perMetre}
}

func (f frame) pixel(at geom.Vec) geom.Vec { return at.Sub(f.shown.Min).Scale(f.perMetre) }

// pixels is a line in the picture, or nil if it lies outside.
func (f frame) pixels(line []geom.Vec) []geom.Vec {
	const finest = 0.25 // pixels
	if !geom.BoxOf(line...).Overlaps(f.shown) {
		return nil
	}
	placed := make([]geom.Vec, len(line))
	for i, at := range line {
		placed[i] = f.pixel(at)
	}
	return simplified(placed, finest)
}

func (f frame) appendPolygon(path []byte, polygon geom.Polygon) []byte {
	for _, ring := range polygon {
		if placed := f.pixels(ring); len(placed) > 2 {
			path = append(report.AppendPath(path, placed), 'Z')
		}
	}
	return path
}
