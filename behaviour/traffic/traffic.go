package traffic

import (
	"fmt"
	"math/rand/v2"

	"pedal/behaviour/crowd"
	"pedal/navigation/avoid"
	"pedal/navigation/geom"
	"pedal/world/town/scenery/furniture"
	"pedal/world/town/scenery/site"
)

// Every car fits these, in metres.
const (
	Length    = 4.3
	halfWidth = 0.86
	halfAxis  = 1.3 // from its middle to an axle

	// To walkers and the rider a car is a row of discs along its axis.
	Discs      = 4
	discRadius = 0.93
	waist      = 0.11 // by which the row narrows between two discs
)

// MaxCars is the most that there can be.
const MaxCars = 200

// Reason is what a car is doing, or what keeps it from going faster.
type Reason string

const (
	Driving    Reason = "driving"
	Arriving   Reason = "arriving" // at the end of its road
	AtLights   Reason = "at the lights"
	Queueing   Reason = "queueing" // behind one that is excused
	GivingWay  Reason = "giving way"
	ForWalkers Reason = "yielding to walkers"
	ForRider   Reason = "yielding to the rider"

	heldBack Reason = "holding back" // to leave the rider a gap
)

// Excused reports whether a car waits, itself or in a queue, for what is outside the traffic: a red light, or the rider.
func (r Reason) Excused() bool {
	return r == AtLights || r == ForRider || r == Queueing || r == heldBack
}

// Car is one car after a step. It keeps its slot for as long as it is present.
type Car struct {
	Present bool
	Seed    uint32 // fixes its looks
	At      geom.Pos
	Height  float64
	Heading float64
	Pitch   float64 // radians; positive is nose up

	Velocity   geom.Vec
	Speed      float64
	TurnRate   float64
	Rolled     float64 // metres, since it appeared
	Braking    bool
	Indicating Side
	Faded      float64 // 0 to 1, for one that has to leave in sight
	Reason     Reason
}

// Axis is the line between the middles of a car's axles.
func (c *Car) Axis() geom.Segment {
	half := geom.Forward(c.Heading).Scale(halfAxis)
	return geom.Segment{A: c.At.Sub(half), B: c.At.Add(half)}
}

// Gap is the metres between a point and a car's body; below 0 inside it.
func (c *Car) Gap(p geom.Vec) float64 { return c.Axis().Dist(p) - (discRadius - waist) }

type car struct {
	Car
	track
	claim
	discs     [Discs]avoid.ID
	twins     [Discs]crowd.Twin
	twinLevel geom.Level // that of a walker who shares its ground; else its own
	slot      int
	waitsFor  *car    // that keeps it from going on, or nil
	passesAt  float64 // metres along the track at which a passer meets the walker; 0 for any other car

	along, stopAt    float64 // metres on the track, of its middle
	passing          float64 // where it comes level with a rider whom it is going round
	edging           float64 // the time until which it creeps past people who spill off the pavement
	jammedAt, jammed float64 // where on the track it last made headway, and the seconds since that have no excuse
	movedAt          float64 // the time of that headway
	limit            float64 // of its speed
	waited           float64 // seconds at a standstill, but for a red light
	obstructed       float64 // seconds for which it has stood in the rider's way
	pinned           bool    // its next move would touch the rider

	freeSpeed float64 // what it would be doing but for the rider
	hindered  bool    // by the rider
	heldBack  bool    // by a lull
	goesFirst bool    // it is too near to stop gently for a rider who is stepping out
	cutOff    bool    // the rider has stepped out too near before it
	zebra     int     // the point before which it stops for a rider at a zebra, or none
}

// Walker is someone whom cars must heed: the line that they are about to walk.
type Walker struct {
	geom.Segment
	Height   float64
	Level    geom.Level
	Crossing bool // it leads over the road
	Waiting  bool // at the kerb, until the cars that are coming have passed
}

// Options set up the traffic of a town.
type Options struct {
	Site   *site.Site
	Layout *furniture.Layout
	Bodies *avoid.Crowd // with room for Discs bodies, and as many twins, for each of MaxCars
	Cars   int
	// Cars appear within one radius of the rider, and leave beyond another. Metres.
	AppearWithin, LeaveBeyond float64
	Seed                      uint64
}

// Traffic is the cars and lights of one town.
type Traffic struct {
	Cars             []Car // after the last step
	Lights           []Light
	PedestrianLights []PedestrianLight
	// Withdrawn counts the cars that left because they could not go on, or could not get out of the rider's way.
	Withdrawn int

	options Options
	site    *site.Site
	roads   *roads
	bodies  *avoid.Crowd
	random  *rand.Rand
	cars    []car
	present int
	passers int // among those
	steps   int
	turns   int // claims made so far
	time    float64

	controllers []*controller
	lull        lull
	nextPasser  float64 // the time

	rider   *crowd.Rider
	walker  walker
	walkers []Walker
	near    []avoid.ID // scratch
}

// CheckCars refuses an impossible number of cars.
func CheckCars(cars int) error {
	if cars < 0 || cars > MaxCars {
		return fmt.Errorf("the number of cars is %d: set it between 0 and %d", cars, MaxCars)
	}
	return nil
}

// New starts the traffic, with its cars already on the roads round the rider.
func New(o Options, rider *crowd.Rider) (*Traffic, error) {
	if err := CheckCars(o.Cars); err != nil {
		return nil, err
	}
	t := &Traffic{
		Cars:    make([]Car, 0, MaxCars),
		options: o, site: o.Site, roads: newRoads(o.Site, o.Layout), bodies: o.Bodies, rider: rider,
		random: rand.New(rand.NewPCG(o.Seed, 0x63617273)), cars: make([]car, 0, MaxCars), near: make([]avoid.ID, 0, 256),
	}
	t.Lights, t.controllers = wireLights(o.Layout.Lights, t.roads.crossings)
	t.PedestrianLights = wirePedestrianLights(o.Layout.PedestrianLights, &t.roads.marks)
	const triesEach = 40
	for try := 0; try < triesEach*o.Cars && t.lacksCars(); try++ {
		t.tryToAppear(true)
	}
	t.publish()
	return t, nil
}

// SetCars changes how many are wanted. They come and go out of sight, so it takes a while.
func (t *Traffic) SetCars(cars int) { t.options.Cars = min(max(cars, 0), MaxCars) }

// thinkEvery is the steps between one car's decisions.
const thinkEvery = 9

// Step drives every car on by dt seconds.
func (t *Traffic) Step(walkers []Walker, dt float64) {
	t.steps++
	t.time, t.walkers = float64(t.steps)*dt, walkers
	t.watchWalker()
	t.timeLull(dt)
	for _, c := range t.controllers {
		t.workLights(c, dt)
	}
	for i := range t.cars {
		if c := &t.cars[i]; c.Present {
			if (t.steps+i)%thinkEvery == 0 {
				t.think(c, thinkEvery*dt)
			}
			t.move(c, dt)
		}
	}
	// Moving a body makes the next search of them slow, so all that comes last.
	t.sendPasser()
	if t.lacksCars() {
		t.tryToAppear(false)
	}
	for i := range t.cars {
		if c := &t.cars[i]; c.Present {
			t.placeDiscs(c)
			t.maybeLeave(c, (t.steps+i)%thinkEvery == 0, dt)
		}
	}
	t.publish()
}

// WaitsFor is the slot of the car that keeps the one in a slot from going on, if any does.
func (t *Traffic) WaitsFor(slot int) (other int, waits bool) {
	if c := t.cars[slot].waitsFor; c != nil && c.Present {
		return c.slot, true
	}
	return 0, false
}

func (c *Car) disc(i int) geom.Pos {
	axis := c.Axis()
	return axis.A.Lerp(axis.B, float64(i)/(Discs-1)).On(c.At.Level)
}

// placeDiscs hides a car's speed from walkers unless it is edging through them.
// They would take a turning car to be heading for the pavement, and flee into the road.
func (t *Traffic) placeDiscs(c *car) {
	var velocity geom.Vec
	if c.edging > t.time {
		velocity = c.Velocity
	}
	for i, id := range c.discs {
		_ = t.bodies.Place(id, c.disc(i), velocity) // a driven body may be anywhere
		c.twins[i].Keep(t.bodies, id, c.twinLevel)
	}
}

func (t *Traffic) publish() {
	t.Cars = t.Cars[:len(t.cars)]
	for i := range t.cars {
		t.Cars[i] = t.cars[i].Car
	}
}

// Draw shows each car's claim, and faintly the track beyond it.
func (t *Traffic) Draw(pen geom.Pen, near geom.Box) {
	for k := range t.cars {
		c := &t.cars[k]
		for i := c.first + 1; i < c.finished && c.Present && c.box.Overlaps(near); i++ {
			ink := geom.InkObstacle
			if i > c.last {
				ink = geom.InkFaint
			}
			level := c.point(i).lane.street.Level
			pen.Line(c.point(i-1).at().On(level), c.point(i).at().On(level), ink)
		}
	}
}
