package ridesim

import (
	"math"

	"pedal/internal/sim"
	"pedal/internal/travel"
)

// chooser is what a simulated rider needs for guided steering.
type chooser struct {
	pilot    *travel.Pilot
	tips     []float64 // of the way's U-turns that lie ahead
	wrongFor float64   // seconds for which the wrong way has been picked
	lean     float64   // what they add to the bar for that
}

// choose works the handlebar of a guided body.
func (p *ScriptedRider) choose(steering *travel.Steering) controls {
	const (
		nearTip           = 4      // metres
		timeToPick, creep = 2, 0.2 // seconds; m/s
	)
	for len(p.tips) > 0 && p.tips[0] < p.along+nearTip+steering.Lead() {
		p.along, p.tips = max(p.along, p.tips[0]), p.tips[1:]
	}
	to := p.way.Length()
	if len(p.tips) > 0 {
		to = p.tips[0]
	}
	intent := p.pilot.Follow(steering, p.way, p.along, to)
	p.correct(intent)
	stopping := math.Sqrt(2 * inHand * p.Comfort.Acceleration * max(p.way.Length()-p.along, 0))
	hands := controls{speed: min(p.Comfort.TopSpeed, stopping, max(intent.Room/timeToPick, creep)), steer: intent.Bar + p.lean}
	if intent.Rest {
		hands.speed = 0
	}
	return hands
}

// correct leans further while they see that the wrong way is picked.
func (c *chooser) correct(intent travel.Intent) {
	const (
		dt                  = reactionSteps * sim.Step
		noticing, leanFades = 0.4, 2.0 // seconds
		leanRate            = 0.35     // of full lock, each second
	)
	c.wrongFor += dt
	c.lean *= 1 - dt/leanFades
	if intent.Bar == intent.Seen {
		c.wrongFor = 0
	} else if c.wrongFor > noticing {
		c.lean += math.Copysign(leanRate*dt, intent.Bar-intent.Seen)
	}
}
