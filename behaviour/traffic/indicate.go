package traffic

import (
	"math"

	"pedal/navigation/geom"
)

// Side is the one on which a car's indicators flash.
type Side int8

const (
	Right   Side = -1
	Neither Side = 0
	Left    Side = 1
)

// indicator shows the turn that a car is making, or will make at the next junction.
func (t *Traffic) indicator(c *car) Side {
	const (
		notice    = 32 // points before the junction
		halfTurn  = smoothing + 2
		leastTurn = 35 * geom.Degree
	)
	for i := c.first - smoothing + 2; i < min(c.first+notice, c.finished-halfTurn); i++ {
		if !c.point(i).junction {
			continue
		}
		from, to := c.point(i-1).lane, c.point(i).lane
		turn := geom.Wrap(c.point(i+halfTurn).left.Heading() - c.point(i-halfTurn).left.Heading())
		switch {
		case to.onRoundabout():
		case from.onRoundabout() && t.site.LeftHand:
			return Left
		case from.onRoundabout():
			return Right
		case from.street != to.street && math.Abs(turn) > leastTurn:
			return Side(math.Copysign(1, turn))
		}
	}
	return Neither
}

func (l *lane) onRoundabout() bool { return l.street.Tags["junction"] == "roundabout" }
