package traffic

import (
	"math"
	"slices"

	"pedal/navigation/geom"
	"pedal/world/town/scenery/furniture"
)

// Aspect is what a traffic light shows.
type Aspect uint8

// The aspects, in the order of the lenses from the top.
const (
	Red Aspect = iota
	Amber
	Green
)

// Figure is what the pedestrian lights of a crossing show.
type Figure uint8

const (
	NoFigure       Figure = iota // the crossing has no lights
	RedFigure                    // wait
	GreenFigure                  // cross; no car will come
	ClearingFigure               // finish crossing, but do not start
)

// Light is one traffic light.
type Light struct {
	furniture.Light
	controller *controller
	phase      int
}

// PedestrianLight shows the figure of a crossing.
type PedestrianLight struct {
	furniture.PedestrianLight
	over *crossing
}

// Figure is what the light shows after the last step.
func (l *PedestrianLight) Figure() Figure { return l.over.figure }

func wirePedestrianLights(placed []furniture.PedestrianLight, m *marks) (lights []PedestrianLight) {
	for _, light := range placed {
		if over := m.crossingBy(light.Crossing); over != nil {
			lights = append(lights, PedestrianLight{light, over})
		}
	}
	return lights
}

// Times are in seconds.
const (
	junctionGreen, crossingGreen = 12.0, 22.0 // for each of two phases, and for the only one
	leastGreen                   = 6.0        // when the rider is waiting to cross
	amberTime                    = 3.0
	allRedTime                   = 2.0
	walkTime                     = 10.0
	afterClearing                = 1.0

	// The lights wait at most so long for cars to leave the crossings, and then for the rider to.
	longestCarHold, longestRiderHold = 6.0, 30.0

	clearingPace = 0.8 // m/s; with the green figure's time, 0.6 is enough for 24 m
	signalReach  = 40  // metres within which lights work together
)

// controller works the lights of one junction or crossing. Each axis of the
// roads has a phase, and then all cars are held while people cross.
type controller struct {
	phases    int
	green     float64
	clearing  float64
	crossings []*crossing
	start     float64 // the time at which some cycle began; moving it stretches or cuts a stage
	held      float64 // seconds by which this stage has been stretched
}

func (c *controller) phaseTime() float64 { return c.green + amberTime + allRedTime }

// walkAt is the seconds into the cycle at which the green figure comes.
func (c *controller) walkAt() float64 { return float64(c.phases) * c.phaseTime() }

func (c *controller) cycleTime() float64 {
	if len(c.crossings) == 0 {
		return c.walkAt()
	}
	return c.walkAt() + walkTime + c.clearing + afterClearing
}

// since is the seconds since a moment of the cycle last came round.
func (c *controller) since(moment, time float64) float64 {
	elapsed, cycle := time-c.start-moment, c.cycleTime()
	return elapsed - cycle*math.Floor(elapsed/cycle)
}

func (l *Light) sinceGreen(time float64) float64 {
	return l.controller.since(float64(l.phase)*l.controller.phaseTime(), time)
}

// Aspect is what the light shows at a time since the scene began. Lights
// respond to the rider and to cars, so any time but the present is a forecast.
func (l *Light) Aspect(time float64) Aspect {
	switch since := l.sinceGreen(time); {
	case since < l.controller.green:
		return Green
	case since < l.controller.green+amberTime:
		return Amber
	}
	return Red
}

// untilGreen is in seconds, and 0 while it is green.
func (l *Light) untilGreen(time float64) float64 {
	if l.Aspect(time) == Green {
		return 0
	}
	return l.controller.cycleTime() - l.sinceGreen(time)
}

func sameAxis(a, b geom.Vec) bool { return math.Abs(a.Dot(b)) > math.Sqrt2/2 }

// wireLights gives one controller to each cluster of lights and signalled crossings.
func wireLights(placed []furniture.Light, crossings []crossing) (lights []Light, controllers []*controller) {
	lights = make([]Light, len(placed))
	var places []geom.Vec // of the lights, and then of the crossings
	for _, light := range placed {
		places = append(places, light.At)
	}
	var signalled []*crossing
	for i := range crossings {
		if c := &crossings[i]; c.Signals {
			places, signalled = append(places, c.middle()), append(signalled, c)
		}
	}
	for n, cluster := range clusters(places, signalReach) {
		c := &controller{phases: 1, green: crossingGreen}
		for _, i := range cluster {
			if i >= len(placed) {
				over := signalled[i-len(placed)]
				over.figure = RedFigure
				c.crossings, c.clearing = append(c.crossings, over), max(c.clearing, over.A.Dist(over.B)/clearingPace)
				continue
			}
			lights[i] = Light{Light: placed[i], controller: c}
			if !sameAxis(geom.Forward(placed[cluster[0]].Heading), geom.Forward(placed[i].Heading)) {
				lights[i].phase, c.phases, c.green = 1, 2, junctionGreen
			}
		}
		// They start at unrelated times, so that the whole town does not change at once.
		c.start = math.Mod(float64(n)*math.Phi, 1) * c.cycleTime()
		controllers = append(controllers, c)
	}
	return lights, controllers
}

// clusters groups the numbers of places that chains of short steps join. Each starts with its lowest.
func clusters(places []geom.Vec, step float64) (all [][]int) {
	taken := make([]bool, len(places))
	for first := range places {
		if taken[first] {
			continue
		}
		taken[first] = true
		cluster := []int{first}
		for k := 0; k < len(cluster); k++ {
			for i, place := range places {
				if !taken[i] && place.Dist(places[cluster[k]]) < step {
					taken[i], cluster = true, append(cluster, i)
				}
			}
		}
		all = append(all, cluster)
	}
	return all
}

// workLights times one controller's stages, and sets its figures.
func (t *Traffic) workLights(c *controller, dt float64) {
	if len(c.crossings) == 0 {
		return
	}
	since, clearedAt := c.since(0, t.time), c.walkAt()+walkTime+c.clearing
	justPast := func(moment float64) bool { return since >= moment && since < moment+2*dt }
	awaited := slices.Contains(c.crossings, t.walker.crossing)
	switch {
	case justPast(c.walkAt()) && c.held < longestCarHold && slices.ContainsFunc(c.crossings, t.isClaimed),
		justPast(clearedAt) && c.held < longestRiderHold && awaited && t.walker.crossing.isUnder(t.rider.At.Vec):
		// Twice the step, so that the stage has not ended after all.
		c.start, c.held, since = c.start+2*dt, c.held+2*dt, since-2*dt
	case justPast(c.walkAt()) || justPast(clearedAt):
	case since < c.walkAt() && awaited:
		if into := math.Mod(since, c.phaseTime()); into > leastGreen && into < c.green {
			c.start -= c.green - into
		}
	}
	if justPast(walkTime+c.walkAt()) || justPast(0) {
		c.held = 0
	}
	for _, over := range c.crossings {
		over.closed = since >= c.walkAt()-allRedTime/2 && since < clearedAt
		switch {
		case since < c.walkAt() || since >= clearedAt:
			over.figure = RedFigure
		case since >= c.walkAt()+walkTime:
			if over.figure == GreenFigure {
				over.figure = ClearingFigure
			}
		case over.figure == RedFigure && !t.isClaimed(over):
			over.figure = GreenFigure
		}
	}
}

// isClaimed reports whether a car is on a crossing, or has the right to drive over it.
func (t *Traffic) isClaimed(over *crossing) bool {
	box := geom.BoxOf(over.A, over.B)
	for i := range t.cars {
		c := &t.cars[i]
		if !c.Present || !c.box.Overlaps(box) {
			continue
		}
		for k := c.first; k <= c.last; k++ {
			if c.point(k).crossing == over {
				return true
			}
		}
	}
	return false
}

// heedLights gives back what lies beyond a light that is not green, if the car can still stop at its line.
func (t *Traffic) heedLights(c *car) {
	rest := c.along + Length/2 + c.brakingDistance(firmBraking)
	c.mayStopAt = none
	for i := c.first + 1; i <= c.last; i++ {
		switch p := c.point(i); {
		case p.light() == none || rest > p.lineAlong:
		case t.isStopLight(p):
			c.Reason = AtLights
			t.giveBack(c, i-1)
			return
		case c.mayStopAt == none:
			c.mayStopAt = i - 1
		}
	}
}

// isStopLight reports whether a point lies just past the line of a light that is not green.
func (t *Traffic) isStopLight(p *point) bool {
	return p.light() != none && t.Lights[p.light()].Aspect(t.time) != Green
}
