package assist

import (
	"math"

	"pedal/behaviour/assist/internal/neural"
	"pedal/navigation/geom"
	"pedal/navigation/steer"
)

// easyTurn is the fastest turn, in radians a second, that is advised without slowing.
const easyTurn = 20 * geom.Degree

// Geometric advises by the whiskers that the town's cars steer with.
type Geometric struct{}

func (Geometric) Advise(s *Situation) Advice {
	reach := nearReach(s.Speed)
	wish := s.along(reach).Sub(s.At.Vec)
	// The whiskers are three thin lines, so they are spread wider than the room that is wanted.
	way := steer.ByPriority(steer.Swerve(s.Ground, s.At, wish, nearRoom+0.1, reach+1), wish)
	bend := 2 * geom.Wrap(way.Heading()-s.Heading) / reach
	return Advice{Bend: bend, Slow: way == wish || math.Abs(bend)*s.Speed > easyTurn}
}

// Demonstrator is a careful scripted rider for the networks to learn from. It
// tries a fan of arcs, which is too slow for a frame, and takes the one nearest
// to the goal that has room.
type Demonstrator struct{}

func (Demonstrator) Advise(s *Situation) Advice {
	const (
		arcs      = 16 // each way
		easeRoom  = nearRoom + 0.2
		blockCost = 12 // of an arc that is blocked at once, in 1/m
		crampCost = 3  // of having no room half way along
	)
	reach := min(nearReach(s.Speed)+1, rayReach-easeRoom)
	best, least, clear := s.Bend, math.Inf(1), false
	for i := -arcs; i <= arcs; i++ {
		share, tried := float64(i)/arcs, s.Motion
		tried.Bend = geom.Clamp(s.Bend+sharpestBend*share*(0.3+0.7*math.Abs(share)), -sharpestBend, sharpestBend)
		cost := math.Abs(tried.Bend - s.Bend)
		if cost >= least {
			continue
		}
		free := s.Ground.free(tried, easeRoom, reach)
		cramp := 1 - s.Ground.Room(tried.along(reach/2), easeRoom)/easeRoom
		if cost += blockCost*(1-free/reach) + crampCost*cramp; cost < least {
			best, least, clear = tried.Bend, cost, free >= reach
		}
	}
	soon := nearReach(s.Speed) / 2
	return Advice{Bend: best, Slow: !clear || s.Ground.free(s.Motion, nearRoom, soon) < soon || math.Abs(best)*s.Speed > easyTurn}
}

// Learned advises by a model's three networks.
type Learned struct {
	model    *Model
	features Features
	scratch  [len(roles)]neural.Scratch
}

// Adviser makes an adviser for one rider. Any number may share the model.
func (m *Model) Adviser() *Learned {
	l := &Learned{model: m}
	for i, net := range m.nets {
		l.scratch[i] = net.Scratch(1)
	}
	return l
}

func (l *Learned) Advise(s *Situation) Advice {
	s.Sense(&l.features)
	var out [len(roles)]float64
	for i, net := range l.model.nets {
		out[i] = net.Run(l.features[:], l.scratch[i])
	}
	if math.IsNaN(out[side] + out[pace]) {
		return Advice{Bend: math.NaN()}
	}
	return Advice{Bend: math.Copysign(out[size]*sharpestBend, out[side]-0.5), Slow: out[pace] < 0.5}
}
