package ridesim

import (
	"cmp"
	"math"
	"slices"

	"pedal/internal/sim"
	"pedal/internal/travel"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

const (
	whiskerStep = 0.25 // metres: half a cell
	standOff    = 0.7  // metres kept from an edge, ahead and to the side
	mostDrift   = 0.22 // of the speed, sideways

	glideStep = 5 * geom.Degree
	mostGlide = 85 * geom.Degree
	// Until the rider has picked a junction's exit, only a graze is glided off.
	junctionGlide  = 10 * geom.Degree
	junctionMargin = 6 // metres beyond its radius
	junctionClear  = 6 // metres that a graze must win, lest one follow another round a corner
	// Two ways round an edge that are this alike leave the choice to the rider.
	evenChoice = 25 * geom.Degree
	// A nudge of the handlebar is the least that counts as the rider's choice.
	nudge        = 0.1
	slowestGlide = 12 * geom.Degree // a second
)

// road keeps a bicycle on the ground that can be ridden.
type road struct {
	town    *town.Town
	streets *route.Streets
	lines   *travel.Graph // the rider's own; may be nil
	gates   shutGates
	joins   [5]join
}

// edge is what the road's edge asks of the bicycle.
type edge struct {
	speed float64 // the most that is safe
	turn  float64 // radians a second that would glide clear; 0 for none
	drift float64 // share of the speed, to the left
}

func (r *road) look(b sim.Body, brakeRate, fastestTurn float64) edge {
	forward := geom.Forward(b.Heading)
	left, right := r.run(b.At, forward.Left(), standOff), r.run(b.At, forward.Left().Scale(-1), standOff)
	e := edge{speed: math.Inf(1), drift: mostDrift * geom.Clamp(2*(left-right)/standOff, -1, 1)}

	// Braking is planned at less than full strength, so that there is some in hand.
	gentle := 0.7 * brakeRate
	sight := 2*standOff + b.Speed/2 + b.Speed*b.Speed/(2*gentle)
	ahead := r.run(b.At, forward, sight)
	if ahead >= sight {
		return e
	}
	e.speed = math.Sqrt(2 * gentle * max(ahead-standOff, 0))
	if angle := r.glide(b, ahead, min(sight, ahead+3)); angle != 0 {
		e.turn = math.Copysign(max(math.Abs(angle)*b.Speed/max(ahead-standOff, whiskerStep)*1.5, slowestGlide), angle)
		if math.Abs(b.Handlebar) < sim.FirmSteering || angle*b.Handlebar < 0 {
			e.speed = max(e.speed, fastestTurn*(ahead-whiskerStep)/math.Abs(angle)/1.5)
		}
	}
	return e
}

// glide is the least turn that gives a clear run, or 0 if there is none or the
// choice must be left to the rider.
func (r *road) glide(b sim.Body, ahead, clear float64) float64 {
	junction := r.junctionAt(b.At.Add(geom.Forward(b.Heading).Scale(ahead)).On(b.At.Level))
	least := [2]float64{math.Inf(1), math.Inf(1)} // left, right
	for side, sign := range [2]float64{1, -1} {
		for angle := glideStep; angle <= min(mostGlide, least[0]+evenChoice)+1e-9; angle += glideStep {
			heading, needed := b.Heading+sign*angle, clear
			if junction != nil && sign*b.Handlebar > -nudge && !sameExit(junction, b.Heading, heading) {
				needed = ahead + junctionClear
				if angle > junctionGlide+1e-9 {
					break
				}
			}
			if r.run(b.At, geom.Forward(heading), needed) >= needed {
				least[side] = angle
				break
			}
		}
	}
	switch left, right := least[0], least[1]; {
	case left+evenChoice < right, left <= mostGlide && b.Handlebar <= -nudge:
		return left
	case right+evenChoice < left, right <= mostGlide && b.Handlebar >= nudge:
		return -right
	}
	return 0
}

// junctionAt is the junction that p is in or beside, or nil.
func (r *road) junctionAt(p geom.Pos) *route.Junction {
	if junction, dist := r.streets.JunctionNear(p); junction != nil && dist <= junction.Radius+junctionMargin {
		return junction
	}
	return nil
}

// sameExit reports whether a rider plainly faces one exit, and would still be
// nearest to it after turning.
func sameExit(junction *route.Junction, facing, turned float64) bool {
	off := func(exit, heading float64) float64 { return math.Abs(geom.Wrap(exit - heading)) }
	faced := slices.MinFunc(junction.Exits, func(a, b float64) int { return cmp.Compare(off(a, facing), off(b, facing)) })
	for _, exit := range junction.Exits {
		if exit != faced && (off(exit, facing) < off(faced, facing)+evenChoice || off(exit, turned) < off(faced, turned)) {
			return false
		}
	}
	return off(faced, facing) < evenChoice
}

// run is how far one can go straight from p, up to most, changing level where
// the way does.
func (r *road) run(p geom.Pos, direction geom.Vec, most float64) float64 {
	free := r.runOnLevel(p, direction, most)
	if free >= most {
		return most
	}
	if r.mayChangeLevel(p, direction) {
		for other := range r.otherLevels(p, direction) {
			free = max(free, r.runOnLevel(other, direction, most))
		}
		return free
	}
	grid := r.town.Grid
	for back := free; back >= 0; back -= 4 * whiskerStep {
		at := p.Add(direction.Scale(back))
		if others := grid.Links(grid.CellAt(at.On(p.Level))); len(others) > 0 {
			return max(free, back+r.runOnLevel(at.On(others[0]), direction, most-back))
		}
	}
	return free
}

func (r *road) runOnLevel(p geom.Pos, direction geom.Vec, most float64) float64 {
	most = r.gates.run(p, direction, most)
	for free := 0.0; free < most; free += whiskerStep {
		if !r.town.Grid.OpenAt(p.Add(direction.Scale(free + whiskerStep)).On(p.Level)) {
			return free
		}
	}
	return most
}

// move takes a step, sliding along whatever is in its way.
func (r *road) move(from geom.Pos, step geom.Vec) geom.Pos {
	// One axis at a time, so that no corner is cut.
	for _, part := range [2]geom.Vec{{X: step.X}, {Z: step.Z}} {
		if to := from.Add(part).On(from.Level); r.town.Grid.OpenAt(to) && r.gates.run(from, part.Unit(), whiskerStep) >= whiskerStep {
			from = to
		}
	}
	return from
}
