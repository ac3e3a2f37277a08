package ridesim

import (
	"math"

	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/geom"
)

const (
	// tightestTurn is the radius, in metres, at full lock.
	tightestTurn = 1.0
	// gentleShare of the handlebar's effect is linear and the rest cubic, so a
	// wobble near the middle does little.
	gentleShare = 0.2
	// pivotSteering is where the handlebar starts to turn a bike at rest. Less
	// may be a badly centred sensor, which must not spin the world.
	pivotSteering = 0.2

	braking            = 2.5               // times the comfortable acceleration
	handlebarRate      = 5.0               // of its half range a second
	facingRate         = 1.5               // a second: the share of the angle left that a turn to face something makes
	steepest, settling = 0.7, 0.3          // metres that the eye may rise for each metre on, and each second besides
	turnEasing         = 150 * geom.Degree // each second, each second
)

// bicycle turns pedalling and steering into motion within the comfort limits.
type bicycle struct {
	sim.Body
	road    road
	agents  *streetAgents
	comfort sim.Comfort
	stop    Stop
	guided  bool    // it is on a line that is known to be clear, so the road's edge is not felt
	drift   float64 // m/s to the left, away from a kerb
}

// curvature is 1/radius for a handlebar position; positive is left.
func curvature(steer float64) float64 {
	return -(gentleShare*steer + (1-gentleShare)*steer*steer*steer) / tightestTurn
}

// sane reads a device's number, taking anything that is not one as 0.
func sane(v, low, high float64) float64 {
	if math.IsNaN(v) {
		return 0
	}
	return geom.Clamp(v, low, high)
}

func (b *bicycle) step(in *action.State) {
	var (
		fastestTurn = b.comfort.TurnRate * geom.Degree
		brakeRate   = braking * b.comfort.Acceleration
		brake       = sane(in.Brake, 0, 1)
		pedalled    = sane(in.Speed*b.comfort.Gain, 0, b.comfort.TopSpeed) * (1 - brake)
	)
	b.Handlebar = geom.Approach(b.Handlebar, sane(in.Steer, -1, 1), handlebarRate*sim.Step)
	bend := curvature(b.Handlebar)
	edge := edge{speed: math.Inf(1)}
	if !b.guided {
		edge = b.road.look(b.Body, brakeRate, fastestTurn)
	}

	// Firm steering slows the bike until the turn fits, as does a wall ahead.
	safe := b.agents.safeSpeed(b.Body, brakeRate)
	if b.stop.On {
		safe = min(safe, math.Sqrt(2*b.comfort.Acceleration*max(b.stop.Within, 0)))
	}
	limit := min(fastestTurn/math.Abs(bend), edge.speed, safe)
	b.HeldUp = safe < min(pedalled, b.Speed+1)
	before := b.Body
	switch target := min(pedalled, limit); {
	case b.Speed > limit:
		b.Speed = max(b.Speed-brakeRate*sim.Step, limit)
	case b.Speed > target:
		b.Speed = max(b.Speed-max(b.comfort.Acceleration, brake*brakeRate)*sim.Step, target)
	default:
		b.Speed = min(b.Speed+b.comfort.Acceleration*sim.Step, target)
	}

	turn := bend * b.Speed
	if pivot := (math.Abs(b.Handlebar) - pivotSteering) / (1 - pivotSteering); pivot*fastestTurn > math.Abs(turn) {
		// The pivot gives way to the wheels as the bike gathers speed.
		turn += (math.Copysign(pivot*fastestTurn, bend) - turn) * max(1-b.Speed, 0)
	}
	rolling := pedalled > 0 || b.Speed > 0
	if rolling && math.Abs(b.Handlebar) < sim.FirmSteering && edge.turn*(edge.turn-turn) > 0 {
		turn = edge.turn
	}
	if b.stop.Face && b.Speed == 0 {
		turn = facingRate * geom.Wrap(b.stop.Towards.Sub(b.At.Vec).Heading()-b.Heading)
	}
	b.TurnRate = geom.Approach(b.TurnRate, geom.Clamp(turn, -fastestTurn, fastestTurn), turnEasing*sim.Step)
	b.Heading = geom.Wrap(b.Heading + b.TurnRate*sim.Step)

	b.drift = geom.Approach(b.drift, edge.drift*b.Speed, b.comfort.Acceleration*sim.Step)
	forward := geom.Forward(b.Heading)
	direction := forward.Scale(b.Speed).Add(forward.Left().Scale(b.drift)).Unit()
	if step := direction.Scale(b.Speed * sim.Step); b.guided {
		b.At.Vec = b.At.Add(step)
	} else {
		b.At = b.road.move(b.At, step, forward)
	}
	if b.agents.wouldTouch(before, b.Body) {
		b.halt()
		b.At, b.Heading, b.HeldUp = before.At, before.Heading, true
	}
	// Where a map's ways meet at odd heights, the eye still rises no more steeply than on steps.
	b.Height = geom.Approach(b.Height, b.road.town.Height(b.At), (settling+steepest*b.Speed)*sim.Step)
}

// halt stops at once. Visible slowing that the body does not feel would cause sickness.
func (b *bicycle) halt() { b.Speed, b.TurnRate, b.drift, b.HeldUp = 0, 0, 0, false }
