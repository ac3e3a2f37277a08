package crowd

import "pedal/navigation/geom"

// Seat is a place for one person to sit.
type Seat struct {
	Location  geom.Vec // its middle, which nobody can walk to
	Access    geom.Pos // the open ground that it is taken from, and left by
	Direction float64  // the heading of one who sits on it
	Height    float64  // metres above the ground
}

// seatReach is how near to a seat, in metres, a target means "sit".
const seatReach = 1.0

// SeatAt is the index of the nearest free seat that a target is on or near, or -1.
func SeatAt(seats []Seat, taken []bool, target geom.Pos) int {
	nearest, least := -1, seatReach
	for i, seat := range seats {
		if dist := seat.Location.Dist(target.Vec); dist < least && seat.Access.Level == target.Level && !taken[i] {
			nearest, least = i, dist
		}
	}
	return nearest
}
