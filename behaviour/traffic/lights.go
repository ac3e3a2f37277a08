package traffic

import (
	"math"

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

// Light is one traffic light.
type Light struct {
	furniture.Light
	start float64 // seconds into the cycle at which it turns green
}

// Lights have two phases, one for each axis of their junction. Times are in seconds.
const (
	greenTime = 8.0
	amberTime = 2.0
	phaseTime = 11.5 // the rest is red for all
	cycleTime = 2 * phaseTime
	// lastToCross is the least red that is left when someone steps out.
	lastToCross = 3.0

	signalReach = 45 // metres within which lights work together
)

func (l *Light) since(time float64) float64 { return math.Mod(time+2*cycleTime-l.start, cycleTime) }

// Aspect is what the light shows at a time since the scene began.
func (l *Light) Aspect(time float64) Aspect {
	switch since := l.since(time); {
	case since < greenTime:
		return Green
	case since < greenTime+amberTime:
		return Amber
	}
	return Red
}

func sameAxis(a, b geom.Vec) bool { return math.Abs(a.Dot(b)) > math.Sqrt2/2 }

// phaseLights times each light by the first of those that it works with.
func phaseLights(placed []furniture.Light) []Light {
	lights := make([]Light, len(placed))
	phased := make([]bool, len(placed))
	for first := range placed {
		if phased[first] {
			continue
		}
		// Junctions start at unrelated times, so that the whole town does not change at once.
		start, axis := math.Mod(float64(first)*math.Phi, 1)*cycleTime, geom.Forward(placed[first].Heading)
		phased[first] = true
		for group := []int{first}; len(group) > 0; group = group[1:] {
			light := placed[group[0]]
			lights[group[0]] = (Light{light, start})
			if !sameAxis(axis, geom.Forward(light.Heading)) {
				lights[group[0]].start += phaseTime
			}
			for i := range placed {
				if !phased[i] && placed[i].At.Dist(light.At) < signalReach {
					phased[i], group = true, append(group, i)
				}
			}
		}
	}
	return lights
}

// SignalsAllow reports whether people may start over a crossing with lights:
// the traffic along its road is held, and will be for a while.
func (t *Traffic) SignalsAllow(crossing geom.Segment) bool {
	var nearest *Light
	middle, road, least := crossing.A.Lerp(crossing.B, 0.5), crossing.B.Sub(crossing.A).Unit().Left(), float64(signalReach*signalReach)
	for i := range t.Lights {
		if l := &t.Lights[i]; l.At.Sub(middle).LenSq() < least && sameAxis(road, geom.Forward(l.Heading)) {
			nearest, least = l, l.At.Sub(middle).LenSq()
		}
	}
	return nearest == nil || nearest.Aspect(t.time) == Red && nearest.since(t.time) < cycleTime-lastToCross
}
