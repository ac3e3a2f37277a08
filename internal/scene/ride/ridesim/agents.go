package ridesim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/behaviour/crowd"
	"pedal/behaviour/footway"
	"pedal/behaviour/pedestrian"
	"pedal/behaviour/traffic"
	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/internal/spatial"
	"pedal/navigation/avoid"
	"pedal/navigation/geom"
	"pedal/world/town/scenery/furniture"
	"pedal/world/town/scenery/site"
)

// Crowds say how many people and cars a town has, and what the people are like.
type Crowds struct {
	pedestrian.Settings
	Cars int `json:"cars"`
}

// DefaultCrowds suit a patient: a quiet morning, and no cars.
func DefaultCrowds() Crowds { return Crowds{Settings: pedestrian.DefaultSettings()} }

// BusyCrowds are those of the benchmark, spread widely enough for a suburb's pavements to hold them.
func BusyCrowds() Crowds {
	c := DefaultCrowds()
	c.People, c.Tours, c.Cars, c.AppearWithin, c.LeaveBeyond = 1000, 4, 50, 240, 280
	return c
}

// Check names the first setting that is wrong.
func (c Crowds) Check() error {
	if err := c.Settings.Check(); err != nil {
		return err
	}
	return traffic.CheckCars(c.Cars)
}

// StreetOrders are the operator's, for one step. The zero value orders nothing.
type StreetOrders struct {
	// With SetPeople or SetCars, so many are wanted from now on.
	SetPeople, SetCars bool
	People, Cars       int
	Companions         pedestrian.Order
}

// Street is a town's people and cars after a step.
type Street struct {
	People  *pedestrian.People
	Traffic *traffic.Traffic
}

// carReach is how much farther from the rider than people cars come and go, since they are so much faster.
const carReach = 2

// streetAgents is a town's people and cars. They yield to the rider, who is a body among theirs.
// A nil one is empty streets.
type streetAgents struct {
	Street
	bodies *avoid.Crowd
	rider  crowd.Rider
	discs  [2]avoid.ID
	near   []avoid.ID // scratch
}

func newStreetAgents(o TownOptions, body sim.Body) (*streetAgents, error) {
	t, crowds, seed := o.Town, *o.Crowds, o.Seed
	if err := crowds.Check(); err != nil {
		return nil, err
	}
	const capacity = pedestrian.Capacity + traffic.MaxCars*traffic.Discs + 2
	s := site.New(t)
	layout := furniture.Arrange(s)
	ways := footway.New(s, layout)
	bodies, err := avoid.New(avoid.Options{Capacity: capacity, Grid: ways.Open, KeepLeft: t.LeftHand})
	if err != nil {
		return nil, err
	}
	l := &streetAgents{bodies: bodies, near: make([]avoid.ID, 0, capacity)}
	for i := range l.discs {
		if l.discs[i], err = bodies.Add(avoid.Body{Radius: crowd.RiderRadius, Driven: true}, body.At); err != nil {
			return nil, err
		}
	}
	l.rider = riderOf(body, &Input{State: action.Rest()})
	l.placeRider()
	l.Traffic, err = traffic.New(traffic.Options{
		Site: s, Layout: layout, Bodies: bodies, Cars: crowds.Cars, Seed: seed,
		AppearWithin: carReach * crowds.AppearWithin, LeaveBeyond: carReach * crowds.LeaveBeyond,
	}, &l.rider)
	if err != nil {
		return nil, err
	}
	l.People, err = pedestrian.New(pedestrian.Options{Settings: crowds.Settings, Ways: ways, Bodies: bodies, Traffic: l.Traffic, Seed: seed}, &l.rider)
	if err == nil {
		l.People.Obey(o.FirstOrder)
	}
	return l, err
}

// Gaze is the heading along which a rider looks.
func Gaze(body sim.Body, head action.Pose) float64 {
	look := head.Orientation.Rotate(mgl32.Vec3{0, 0, -1})
	if level := spatial.Flat(look); level.Len() > 0 {
		return body.Heading + level.Heading()
	}
	return body.Heading
}

func riderOf(body sim.Body, in *Input) crowd.Rider {
	return crowd.Rider{
		At: body.At, Height: body.Height, Heading: body.Heading, Gaze: Gaze(body, in.Head),
		Speed: body.Speed, Pedalling: !in.Hold && in.Speed > 0 && in.Brake < 1, HeldUp: body.HeldUp,
	}
}

func (l *streetAgents) placeRider() {
	outline, velocity := l.rider.Outline(), geom.Forward(l.rider.Heading).Scale(l.rider.Speed)
	for i, at := range [2]geom.Vec{outline.A, outline.B} {
		_ = l.bodies.Place(l.discs[i], at.On(l.rider.At.Level), velocity) // a driven body may be anywhere
	}
}

func (l *streetAgents) step(body sim.Body, in *Input) {
	if l == nil {
		return
	}
	l.rider = riderOf(body, in)
	if in.Street.SetPeople {
		l.People.SetPeople(in.Street.People)
	}
	if in.Street.SetCars {
		l.Traffic.SetCars(in.Street.Cars)
	}
	l.People.Obey(in.Street.Companions)

	l.Traffic.Step(l.People.Walkers, sim.Step)
	l.placeRider()
	l.People.Step(sim.Step)
}

func (l *streetAgents) show(s *Snapshot) {
	if l != nil {
		s.People, s.Street = l.People.Actors, &l.Street
	}
}

func (l *streetAgents) draw(pen geom.Pen, near geom.Box) {
	if l != nil {
		l.People.Draw(pen, near)
		l.Traffic.Draw(pen, near)
	}
}

const (
	// Metres that the bicycle keeps from anyone: ahead, and at the least.
	courtesy, leastGap = 0.6, 0.08
	largestBody        = 1.0 // metres: the radius of any
)

// safeSpeed is the most at which the bicycle could still stop short of everyone in its way.
func (l *streetAgents) safeSpeed(b sim.Body, brakeRate float64) float64 {
	safe := math.Inf(1)
	if l == nil {
		return safe
	}
	gentle, forward := 0.7*brakeRate, geom.Forward(b.Heading)
	wheel := outlineOf(b).B
	sight := largestBody + crowd.RiderRadius + 2*courtesy + b.Speed/2 + b.Speed*b.Speed/(2*gentle)
	l.near = l.bodies.Near(l.near[:0], wheel.On(b.At.Level), sight+1)
	for _, id := range l.near {
		to, apart := l.bodies.Pos(id).Sub(wheel), l.bodies.Body(id).Radius+crowd.RiderRadius+leastGap
		ahead, aside := to.Dot(forward), to.Dot(forward.Left())
		if id == l.discs[0] || id == l.discs[1] || ahead < 0 || math.Abs(aside) >= apart {
			continue
		}
		free := ahead - math.Sqrt(apart*apart-aside*aside) - courtesy
		away := max(l.bodies.Velocity(id).Dot(forward), 0)
		safe = min(safe, math.Sqrt(max(away*away+2*gentle*free, 0)))
	}
	return safe
}

// wouldTouch reports whether a move closes on someone who is all but touching. It follows safeSpeed, whose search it shares.
func (l *streetAgents) wouldTouch(from, to sim.Body) bool {
	if l == nil {
		return false
	}
	if from.At.Level != to.At.Level {
		l.near = l.bodies.Near(l.near[:0], to.At, 2*largestBody+1)
	}
	before, after := outlineOf(from), outlineOf(to)
	for _, id := range l.near {
		at := l.bodies.Pos(id).Vec
		if gap := after.Dist(at); id != l.discs[0] && id != l.discs[1] && gap < l.bodies.Body(id).Radius+crowd.RiderRadius+leastGap && gap < before.Dist(at) {
			return true
		}
	}
	return false
}

func outlineOf(b sim.Body) geom.Segment {
	return (&crowd.Rider{At: b.At, Heading: b.Heading}).Outline()
}
