package director

import "pedal/navigation/geom"

// StuckAfter is the seconds on one spot after which a simulated ride ends. It is longer than any wait at a kerb.
const StuckAfter = 180

// headway is where and when the rider last got anywhere.
type headway struct {
	at    geom.Vec
	clock float64
}

// getsNowhere reports whether a simulated rider, whom nobody may be there to stop, is stuck.
func (r *Director) getsNowhere() bool {
	const spot = 10 // metres
	if at := r.scene.Player.At.Vec; at.Dist(r.stuck.at) > spot {
		r.stuck = headway{at, r.Clock}
	}
	return r.Simulated && r.Route != nil && r.Clock-r.stuck.clock > StuckAfter
}
