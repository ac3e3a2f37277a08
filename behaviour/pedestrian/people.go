package pedestrian

import (
	"math/rand/v2"

	"pedal/behaviour/anim"
	"pedal/behaviour/crowd"
	"pedal/behaviour/footway"
	"pedal/behaviour/traffic"
	"pedal/navigation/avoid"
	"pedal/navigation/geom"
)

// Capacity is the most bodies that People add to their crowd.
const Capacity = MaxPeople + MaxCompanions

// Options set up the people of a town.
type Options struct {
	Settings
	Ways    *footway.Map
	Bodies  *avoid.Crowd // on Ways.Open; People step it
	Traffic *traffic.Traffic
	Seed    uint64
}

// People are everyone on foot in one town.
type People struct {
	Actors  []anim.Actor     // after the last step; companions have the first slots
	Walkers []traffic.Walker // what cars must know of them
	// Refusal says why the last order could not be obeyed, for a few seconds after it.
	Refusal string

	settings Settings
	ways     *footway.Map
	planner  *footway.Planner
	bodies   *avoid.Crowd
	traffic  *traffic.Traffic
	rider    *crowd.Rider
	random   *rand.Rand

	persons    []person
	byBody     []*person
	byWalker   []*person
	seatTaken  []bool
	tours      [maxTours]party
	companions party
	headcount  int // companions apart

	steps       int
	now         float64
	routed      bool       // a long search has been made in this step
	nextGreeter float64    // the time before which nobody else greets
	riderMoved  float64    // the time at which they last did
	ordered     float64    // the time of the last order
	near        []avoid.ID // scratch
}

// New fills the streets round the rider.
func New(o Options, rider *crowd.Rider) (*People, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	const mostBodies = Capacity + 2*(traffic.MaxCars*traffic.Discs+2) // cars and the rider have twins
	all := &People{
		Actors: make([]anim.Actor, 0, Capacity), Walkers: make([]traffic.Walker, 0, Capacity),
		settings: o.Settings, ways: o.Ways, planner: o.Ways.NewPlanner(), bodies: o.Bodies, traffic: o.Traffic, rider: rider,
		random: rand.New(rand.NewPCG(o.Seed, 0x70656f706c65)), persons: make([]person, 0, Capacity),
		byBody: make([]*person, mostBodies), byWalker: make([]*person, 0, Capacity),
		seatTaken: make([]bool, len(o.Ways.Seats)), near: make([]avoid.ID, 0, mostBodies),
	}
	if err := all.meetCompanions(); err != nil {
		return nil, err
	}
	all.fill()
	return all, nil
}

// SetPeople changes how many are wanted. They come and go out of sight, so it takes a while.
func (all *People) SetPeople(people int) { all.settings.People = min(max(people, 0), MaxPeople) }

const (
	// A person thinks once in so many steps, and half as often beyond a distance in metres from the rider.
	// Out there they move less often too: by under a tenth of a degree at a time.
	thinkEvery = 9
	farOff     = 60
	// And looks whether to leave once in so many.
	leaveEvery = 10 * thinkEvery

	refusalTime = 4 // seconds
)

// Step moves everyone on by dt seconds.
func (all *People) Step(dt float64) {
	all.steps++
	all.now, all.routed = float64(all.steps)*dt, false
	if all.now > all.ordered+refusalTime {
		all.Refusal = ""
	}
	all.leadCompanions()
	for i := all.steps % thinkEvery; i < len(all.persons); i += thinkEvery {
		p := &all.persons[i]
		if p.present() && (p.party != nil || (all.steps-i)%(2*thinkEvery) == 0 || p.at.Dist(all.rider.At.Vec) < farOff) {
			p.think()
		}
	}
	all.admit()
	for i := all.steps % leaveEvery; i < len(all.persons); i += leaveEvery {
		all.persons[i].maybeLeave()
	}

	all.bodies.Focus(all.rider.At.Vec, farOff)
	all.bodies.Step(dt)
	for id, elapsed := range all.bodies.Moved() {
		if p := all.byBody[id]; p != nil {
			p.show(elapsed)
			p.maybeFade(elapsed)
		}
	}
}

// Doing names the state of the person in a slot of Actors.
func (all *People) Doing(slot int) string {
	p := &all.persons[slot]
	if p.makingWay {
		return "making way"
	}
	return chart[p.mind.State].Name
}

// Going reports whether the person in a slot is trying to get somewhere, as one who has chosen to stop, or waits at a red light, is not.
func (all *People) Going(slot int) bool { return all.persons[slot].going() }

func (p *person) going() bool {
	if p.atRedLight {
		return false
	}
	return p.in(roaming) || p.in(crossing) || p.waiting || !p.in(pausing) && p.wish.LenSq() > 0.3*0.3 || p.mind.State == takingSeat || p.mind.State == leavingSeat
}

// Level is the level that the person in a slot is on.
func (all *People) Level(slot int) geom.Level { return all.persons[slot].at.Level }

// Draw shows the web of ways in a box, and each person's outline, wish and path.
func (all *People) Draw(pen geom.Pen, near geom.Box) {
	all.ways.Draw(pen, near)
	all.bodies.Draw(pen, near)
	for i := range all.persons {
		switch p := &all.persons[i]; {
		case !p.present() || !near.Contains(p.at.Vec):
		case p.in(roaming) || p.mind.State == goingOver || p.onRoute:
			p.drawPath(pen)
		case p.in(pausing) || p.mind.State == gathering || p.mind.State == sent:
			pen.Line(p.at, p.post, geom.InkPath)
		}
	}
}

// drawPath draws back from the end of the path, as far as there is still to go.
func (p *person) drawPath(pen geom.Pen) {
	left := p.follower.Remaining()
	for i := len(p.path) - 1; i > 0; i-- {
		if left -= p.path[i].Dist(p.path[i-1].Vec); left <= 0 {
			pen.Line(p.path[i], p.at, geom.InkPath)
			return
		}
		pen.Line(p.path[i], p.path[i-1], geom.InkPath)
	}
}

func (all *People) between(low, high float64) float64 { return low + (high-low)*all.random.Float64() }
func (all *People) chance(probability float64) bool   { return all.random.Float64() < probability }
