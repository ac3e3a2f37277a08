package sketch

import (
	"testing"

	"pedal/navigation/route"
)

// Blocks is a grid of streets 100 m apart, with a driveway on the south side.
func Blocks(t testing.TB) Town {
	var ways []Way
	for _, c := range []float64{-100, 0, 100} {
		ways = append(ways,
			Street(-200, c, -100, c, -50, c, 0, c, 100, c, 200, c),
			Street(c, -200, c, -100, c, 0, c, 100, c, 200))
	}
	return Draw(t, append(ways, Tagged("highway=service service=driveway", -50, 100, -50, 130))...)
}

// WayHome is a route through Blocks. It goes east, straight over junction 1, left at 2, straight over 3 and right at 4.
func (in Town) WayHome(t testing.TB) *route.Route {
	return in.Route(t, -180, 100, -20, 100, 0, -50, 80, -100)
}
