package audit

import (
	"math"
	"slices"

	"pedal/behaviour/crowd"
	"pedal/behaviour/traffic"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/world/town/scenery/site"
)

func (a *Audit) watchCar(slot int, car *traffic.Car) {
	s, f, cars := &a.cars[slot], &a.findings, a.now.Street.Traffic.Cars
	was := s.become(car.Seed, car.At.Vec)
	a.carsSeen++
	a.carSpeed.add(car.Speed)
	s.doing = "car " + string(car.Reason)

	wait := slowChecks * sim.Step
	if car.Reason.Excused() {
		wait = 0
	}
	stall := s.stall(car.Reason != traffic.Arriving, wait)
	f.CarStall = max(f.CarStall, stall)
	a.judge(s, stuck, &f.Stuck, stall >= StuckAfter, "a car is stuck")
	a.watchLock(slot, s)
	a.watchPassing(car, s)

	axis := car.Axis()
	a.judge(s, inWall, &f.InWalls, a.inWall(axis.A, car.Height) || a.inWall(axis.B, car.Height), "a car is inside a wall")
	touches := slices.ContainsFunc(cars[:slot], func(other traffic.Car) bool {
		return other.Present && other.At.Dist(s.at) < traffic.Length && math.Abs(other.Height-car.Height) < overhead &&
			min(other.Gap(axis.A), other.Gap(axis.B), car.Gap(other.Axis().A), car.Gap(other.Axis().B)) < -car.Gap(axis.A)
	})
	for i := range a.now.People {
		if p := &a.now.People[i]; p.At.Sub(s.at).LenSq() < 9 && p.Present && math.Abs(p.Height-car.Height) < overhead {
			touches = touches || car.Gap(p.At) < crowd.BodyRadius-0.02
		}
	}
	a.judge(s, touching, &f.CarContacts, touches, "a car touched someone")
	a.judge(s, wrongWay, &f.WrongWay, !a.isAllowed(car), "a car is going the wrong way")

	nose, ranRed := geom.Forward(car.Heading).Scale(traffic.Length/2), false
	for i := range a.now.Street.Traffic.Lights {
		light := &a.now.Street.Traffic.Lights[i]
		if light.At.Sub(s.at).LenSq() > 20*20 || geom.Forward(light.Heading).Dot(nose.Unit()) > -0.85 {
			continue
		}
		if _, passed := light.Stop.Crossing(geom.Segment{A: was.Add(nose), B: s.at.Add(nose)}); passed {
			f.LightsPassed++
			ranRed = ranRed || light.Aspect(a.now.Time) == traffic.Red
		}
	}
	a.judge(s, atRed, &f.RedLightsPassed, ranRed, "a car passed a red light")
}

// lockedAfter is the seconds for which cars may stand in a ring, each waiting for the next. It is less than any stands before it is withdrawn.
const lockedAfter = 10

// watchLock counts a ring once, at its lowest slot.
func (a *Audit) watchLock(slot int, s *subject) {
	s.ringed += slowChecks * sim.Step
	if !leadsRing(slot, a.now.Street.Traffic.Cars, a.now.Street.Traffic.WaitsFor) {
		s.ringed = 0
	}
	a.judge(s, locked, &a.findings.Locks, s.ringed >= lockedAfter, "cars have locked a junction")
}

func leadsRing(slot int, cars []traffic.Car, waitsFor func(int) (int, bool)) bool {
	const atRest = 0.1 // m/s
	for at, length := slot, 0; length < len(cars); length++ {
		next, waits := waitsFor(at)
		if !waits || next < slot || cars[at].Speed > atRest {
			return false
		}
		if at = next; at == slot {
			return true
		}
	}
	return false
}

// watchPassing counts the cars that come by the rider, and those that would frighten one who is on foot.
func (a *Audit) watchPassing(car *traffic.Car, s *subject) {
	const (
		nearby, armsLength = 12, 0.6 // metres
		running            = 5.0     // m/s
		harsh              = 4.5     // m/s²
	)
	rider := a.now.Street.Rider
	gap, slowing := car.Gap(rider.At.Vec)-rider.Radius(), (s.speed-car.Speed)/(slowChecks*sim.Step)
	near := gap < nearby && math.Abs(car.Height-rider.Height) < overhead
	if s.speed = car.Speed; near && !s.met {
		s.met = true
		a.findings.CarsMet++
	}
	// A car that is all but at rest may stop within one look.
	emergency := car.Reason == traffic.ForRider && slowing > harsh && slowing*slowChecks*sim.Step+car.Speed > 1
	frightens := rider.OnFoot && near && (gap < armsLength && car.Speed > running || emergency)
	a.judge(s, frightening, &a.findings.Frights, frightens, "a car passed the walker too fast, or braked hard for them")
}

// isAllowed reports whether some road nearby may be driven as the car is
// going. Near the rider, whom it may be passing, and in a turn, the side of the road does not count.
func (a *Audit) isAllowed(car *traffic.Car) bool {
	const slack, passing = 2.5, 45 // metres
	forward := geom.Forward(car.Heading)
	for span := range a.site.SpansWithin(site.Around(car.At.Vec, slack)) {
		on, _ := span.Nearest(car.At.Vec)
		along := span.Ahead().Dot(forward)
		if !site.IsRoad(span.Street) || on.Dist(car.At.Vec) > span.Street.Width/2+slack || span.Street.OneWay && along < 0.3 || math.Abs(along) < 0.3 {
			continue
		}
		turning := math.Abs(along) < 0.99 || math.Abs(car.TurnRate) > 0.02
		if span.Street.OneWay || turning || car.At.Sub(on).Dot(a.site.Nearside(forward)) > -0.3 || car.At.Dist(a.now.Player.At.Vec) < passing {
			return true
		}
	}
	return false
}
