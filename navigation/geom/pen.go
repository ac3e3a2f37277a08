package geom

import "math"

// Pen is how an algorithm shows its work without knowing any graphics. A
// picture and the 3D overlay each implement it.
type Pen interface {
	Line(from, to Pos, ink Ink)
}

// Ink says what a line means. The pen chooses its colour.
type Ink uint8

const (
	InkWall     Ink = iota // what never moves
	InkObstacle            // what blocks the way for now
	InkAxis                // the middle of a corridor
	InkFaint               // construction lines: clearances, visited nodes
	InkPath                // a planned way
	InkBody                // someone's outline
	InkWish                // the velocity that a body would like
	InkVelocity            // the velocity that it has
)

// Circle draws a ring round centre.
func Circle(pen Pen, centre Pos, radius float64, ink Ink) {
	const sides = 16
	sin, cos := math.Sincos(2 * math.Pi / sides)
	spoke := V(radius, 0)
	for range sides {
		next := spoke.Scale(cos).Add(spoke.Left().Scale(sin))
		pen.Line(centre.Add(spoke).On(centre.Level), centre.Add(next).On(centre.Level), ink)
		spoke = next
	}
}

// Polyline draws lines that join the points in order.
func Polyline(pen Pen, points []Pos, ink Ink) {
	for i := 1; i < len(points); i++ {
		pen.Line(points[i-1], points[i], ink)
	}
}
