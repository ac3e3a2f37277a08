package ridesim

import (
	"math"
	"slices"

	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/internal/travel"
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// Guidance sets up guided steering: the body follows the pavement or lane, and the rider only chooses.
type Guidance struct {
	NoSteps bool
	Buttons bool // they choose by a left and a right button, and not by the handlebar
}

// guidedSteering works the handlebar for the rider, so that the body keeps to the steering's line.
type guidedSteering struct {
	*travel.Steering
	buttons bool
	bar     float64 // where the rider holds it
	slows   bool    // a bend or a new choice all but stops them, which is no hesitation of theirs
}

// newGuidedSteering is nil if the body is far from any line.
func newGuidedSteering(o TownOptions, body sim.Body) *guidedSteering {
	s := &guidedSteering{buttons: o.Guidance.Buttons}
	s.Steering = o.Lines.NewSteering(travel.SteeringOptions{NoSteps: o.Guidance.NoSteps, Opens: keysOf(o.Lesson.Route)})
	if !s.Join(body.At, body.Heading) {
		return nil
	}
	return s
}

// keysOf opens the gates that a route takes to be the rider's own, and the ways that it has them push along.
func keysOf(r *route.Route) func(geom.Vec) bool {
	const reach = 8 // metres
	if r == nil {
		return nil
	}
	var keys []geom.Vec
	for _, s := range r.Stretches {
		for along := s.From; along <= s.To && (s.Kind == route.OwnGate || s.Kind == route.Pushing); along += reach / 2 {
			keys = append(keys, r.At(along).Vec)
		}
	}
	return func(p geom.Vec) bool {
		return slices.ContainsFunc(keys, func(key geom.Vec) bool { return key.Dist(p) < reach })
	}
}

// steer replaces the handlebar in a copy of the rider's controls.
func (s *guidedSteering) steer(b *bicycle, in action.State) action.State {
	pedalling := in.Speed > 0 && in.Brake < 1
	hands := travel.Hands{AtRest: b.Speed == 0 && (!pedalling || b.stop.On)}
	if s.buttons {
		hands.Left, hands.Right = in.Pressed&action.TurnLeft != 0, in.Pressed&action.TurnRight != 0
	} else {
		hands.Bar = sane(in.Steer, -1, 1)
	}
	s.bar = geom.Approach(s.bar, hands.Bar, handlebarRate*sim.Step)
	s.Step(b.At.Vec, b.Heading, hands, sim.Step)

	wish := follow(b.Body, &s.Line, s.Along, s.aim(b.Body), b.comfort)
	wish.speed = min(wish.speed, s.Most, math.Sqrt(2*inHand*b.comfort.Acceleration*s.Room))
	switch {
	case b.Speed == 0 && !pedalling, s.Facing: // nobody is turned unless they pedal
		wish.steer = 0
	case s.Pivot != 0 && b.Speed == 0:
		wish.steer = -float64(s.Pivot)
	case b.Speed == 0 && s.Room < sim.Step:
		wish.steer = 0 // they wait as they stand
	}
	if s.Pivot != 0 {
		wish.speed = 0
	}
	b.turningRound = s.Pivot != 0
	crawls := wish.speed < sim.Creeping/2 || s.slows && b.Speed < sim.Creeping/2
	s.slows = crawls && pedalling && s.Pivot == 0 && s.Room > 1
	in.Speed, in.Steer = min(in.Speed, wish.speed/b.comfort.Gain), wish.steer
	if overrun := b.Speed - wish.speed; overrun > 0.2 {
		in.Brake = max(in.Brake, min(overrun, 1))
	}
	return in
}

func (s *guidedSteering) aim(body sim.Body) float64 {
	if s.As == route.Walker {
		return walkersAim(body)
	}
	return ridersAim(body)
}

// lookAhead fills in the points of the line from the body on. Where it ends, they all lie at its end.
func (s *guidedSteering) lookAhead(ahead []geom.Pos, body sim.Body) {
	for i := range ahead {
		ahead[i] = s.Line.At(s.Along + min(float64(i)*AheadGap, s.Room))
		if i == 0 || s.Pivot != 0 {
			ahead[i] = body.At
		}
	}
}
