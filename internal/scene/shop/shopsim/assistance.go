package shopsim

import (
	"math"

	"pedal/behaviour/assist"
	"pedal/behaviour/shopper"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// assistedVelocity is a walker's velocity with assistance. Turning, backing away or queueing overrules it.
func (v *visitor) assistedVelocity(at, velocity geom.Vec, in *Input) geom.Vec {
	a := &v.assistance
	if a.Assistant == nil {
		return velocity
	}
	a.Ground.Discs = shoppersNear(a.Ground.Discs[:0], v.show, at)
	guided := a.Walk(&a.Ground, at.On(0), velocity, math.Abs(in.Turn) >= sim.FirmSteering || v.speed < 0 || v.Queue.Lane >= 0 || v.Queue.Turn, sim.Step)
	if a.Failed {
		v.assisted = sim.AssistFailed
	} else if guided != velocity {
		v.assisted = sim.Helped
	}
	return guided
}

// shoppersNear lists other people and their carts. In a crush the farthest are left out.
func shoppersNear(discs []assist.Disc, show *shopper.Show, at geom.Vec) []assist.Disc {
	const cartRadius = 0.3 // metres, about each of two points
	for sight, crowded := float64(sim.DiscSight), true; crowded; sight /= 2 {
		discs, crowded = discs[:0], false
		add := func(p geom.Vec, radius float64) {
			if p.Sub(at).LenSq() < sight*sight {
				if crowded = len(discs) == cap(discs); !crowded {
					discs = append(discs, assist.Disc{At: p, Radius: radius})
				}
			}
		}
		for who := range show.People {
			if person := &show.People[who]; person.Present && who != int(shopper.ThePatient) {
				add(person.At, shopper.BodyRadius)
			}
		}
		for who := range show.Carts {
			if cart := &show.Carts[who]; cart.Present && who != int(shopper.ThePatient) {
				add(cart.Point(0, cartRadius), cartRadius)
				add(cart.Point(0, market.CartLength-cartRadius), cartRadius)
			}
		}
	}
	return discs
}
