package travel

import "pedal/navigation/route"

// gait is the lengths, in metres, that differ between a walker and a cyclist.
type gait struct {
	rounding  int     // the samples to each side over which a corner is spread
	tolerance float64 // by which a route's line may lie off its links

	lead   float64 // before a turning, at which it is taken or passed, or they wait
	sight  float64 // from which a fork is offered
	glance float64 // from which a driveway is
	corner float64 // the most that one choice leads through
	gauge  float64 // over which a way's heading is measured
}

var (
	walking = gait{rounding: 3, tolerance: 1.2, lead: 1.6, sight: 14, glance: 7, corner: 24, gauge: 5}
	cycling = gait{rounding: 9, tolerance: 6, lead: 5, sight: 28, glance: 15, corner: 160, gauge: 12}
)

func (g *Graph) gait() *gait {
	if g.As == route.Walker {
		return &walking
	}
	return &cycling
}
