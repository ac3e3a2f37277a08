package corridor

import (
	"math"
	"slices"

	"pedal/navigation/geom"
)

const (
	// rounding is the share of a body's radius by which a path may come too near
	// a corner, since it is made of chords and not of arcs.
	rounding = 0.04
	// play is left on each side of the axis for a path that wants more clearance
	// than there is, so that it need not copy the axis's zigzags.
	play = 0.3 // cells
	// easing is the slope at which a path leaves its ends for its clearance and side.
	easing = 0.4
)

// arcSteps are tangents of the angles, 15° apart, at which a gate's posts are rounded.
var arcSteps = func() (steps [11]float64) {
	for i := range steps {
		steps[i] = math.Tan(float64(i-5) * 15 * geom.Degree)
	}
	return steps
}()

// portal is a line across the corridor that the body's centre must cross.
type portal struct {
	ends    [2]geom.Vec // left, right
	forward geom.Vec
}

type funnel struct {
	portals []portal
	chains  [2][]geom.Vec // from the apex, along the left and along the right
	line    []geom.Vec    // the result
}

// pullTaut sets f.line to the shortest line through gates that keeps the wanted clearance and side.
func (f *Finder) pullTaut(from geom.Pos, to geom.Vec, gates []side) {
	f.cutPortals(gates, from.Vec, to)
	portals := f.portals
	for len(portals) > 0 && from.Sub(portals[0].ends[0]).Dot(portals[0].normal()) >= 0 {
		portals = portals[1:]
	}
	for n := len(portals); n > 0 && to.Sub(portals[n-1].ends[0]).Dot(portals[n-1].normal()) <= 0; n-- {
		portals = portals[:n-1]
	}
	f.line = append(f.line[:0], from.Vec)
	f.chains[0], f.chains[1] = append(f.chains[0][:0], from.Vec), append(f.chains[1][:0], from.Vec)
	apexes := [2]int{}
	for i := range portals {
		f.narrow(0, portals[i].ends[0], &apexes)
		f.narrow(1, portals[i].ends[1], &apexes)
	}
	f.narrow(0, to, &apexes)
	f.line = append(f.line, f.chains[0][apexes[0]+1:]...)
	if len(f.line) > 1 {
		f.bendRoundWalls(len(f.line)-2, from.Level, 4)
		f.bendRoundWalls(0, from.Level, 4)
	}
}

func (p *portal) normal() geom.Vec {
	if across := p.ends[1].Sub(p.ends[0]); across.LenSq() > slack {
		return across.Left()
	}
	return p.forward
}

// cutPortals samples the axis along gates. Each portal lies within the largest
// empty disc round its sample, shrunk by the body, so any line through them is clear.
func (f *Finder) cutPortals(gates []side, from, to geom.Vec) {
	m := f.m
	f.portals = f.portals[:0]
	if len(gates) == 0 {
		return
	}
	enter := m.centre(gates[0].triangle())
	for _, gate := range gates {
		left, right := m.posts(gate)
		leave := m.centre(m.twin[gate].triangle())
		middle := left.vec().Lerp(right.vec(), 0.5)
		forward := right.vec().Sub(middle).Left()
		f.addPortal(enter, left, right, forward, from, to)
		if low, high := enter.Sub(middle).Dot(forward), leave.Sub(middle).Dot(forward); high-low > slack {
			for _, step := range arcSteps {
				if along := step * forward.LenSq(); along > low+slack && along < high-slack {
					f.addPortal(middle.Add(forward.Scale(step)), left, right, forward, from, to)
				}
			}
			f.addPortal(leave, left, right, forward, from, to)
		}
		enter = leave
	}
}

func (f *Finder) addPortal(centre geom.Vec, left, right site, forward, from, to geom.Vec) {
	p := portal{forward: forward}
	var wanted [2]geom.Vec
	for i, post := range [2]site{left, right} {
		foot := post.foot(centre)
		room := foot.Dist(centre)
		p.ends[i] = foot.Lerp(centre, min(f.radius/room, 1))
		wanted[i] = foot.Lerp(centre, min(max(min(f.clearance, room-play), f.radius)/room, 1))
	}
	if f.clearance > f.radius || f.side != 0 {
		if f.side > 0 {
			wanted[1] = wanted[1].Lerp(wanted[0], f.side)
		} else {
			wanted[0] = wanted[0].Lerp(wanted[1], -f.side)
		}
		across := geom.Segment{A: p.ends[0], B: p.ends[1]}
		most := easing * min(across.Dist(from), across.Dist(to))
		for i, end := range p.ends {
			p.ends[i] = wanted[i]
			if shift := wanted[i].Sub(end); shift.LenSq() > most*most {
				p.ends[i] = end.Add(shift.Unit().Scale(most))
			}
		}
	}
	if n := len(f.portals); n > 0 {
		// The funnel needs portals that never cross, and a change of clearance can tilt one back.
		last := &f.portals[n-1]
		for i, end := range last.ends {
			if p.ends[i].Sub(end).Dot(last.normal()) < 0 {
				p.ends[i] = end
			}
		}
	}
	f.portals = append(f.portals, p)
}

// narrow adds p to one chain of the funnel. If p crosses the other chain, the
// apex moves along that one, and each point that it passes joins the line.
func (f *funnel) narrow(hand int, p geom.Vec, apexes *[2]int) {
	own, other, outwards := f.chains[hand], f.chains[1-hand], float64(1-2*hand)
	if p.Sub(own[len(own)-1]).LenSq() < slack*slack {
		return
	}
	for n := len(own); n-1 > apexes[hand] && outwards*own[n-1].Sub(own[n-2]).Cross(p.Sub(own[n-1])) <= 0; n-- {
		own = own[:n-1]
	}
	if len(own)-1 == apexes[hand] {
		apex := &apexes[1-hand]
		for ; *apex+1 < len(other) && outwards*other[*apex+1].Sub(other[*apex]).Cross(p.Sub(other[*apex])) < 0; *apex++ {
			f.line = append(f.line, other[*apex+1])
		}
		own, apexes[hand] = append(own[:0], other[*apex]), 0
	}
	f.chains[hand] = append(own, p)
}

// bendRoundWalls mends the stretch from f.line[i]. The ends of a path lie
// outside the portals, so its first and last stretch may shave a corner.
func (f *Finder) bendRoundWalls(i int, level geom.Level, depth int) {
	corner, nearest, dist := f.m.nearestWall(geom.Segment{A: f.line[i], B: f.line[i+1]}, level, f.radius)
	if depth == 0 || dist == 0 || dist > f.radius*(1-rounding/2) {
		return
	}
	f.line = slices.Insert(f.line, i+1, corner.Lerp(nearest, f.radius/dist))
	f.bendRoundWalls(i+1, level, depth-1)
	f.bendRoundWalls(i, level, depth-1)
}

// simplify drops, in place, the points that the line passes within tolerance of without them.
func simplify(line []geom.Vec, tolerance float64) []geom.Vec {
	const longestRun = 64 // points, which bounds the work
	kept, anchor := 1, 0
	for end := 2; end <= len(line); end++ {
		if end == len(line) || end-anchor > longestRun || slices.ContainsFunc(line[anchor+1:end], func(p geom.Vec) bool {
			return geom.Segment{A: line[kept-1], B: line[end]}.Dist(p) > tolerance
		}) {
			anchor, line[kept] = end-1, line[end-1]
			kept++
		}
	}
	return line[:kept]
}
