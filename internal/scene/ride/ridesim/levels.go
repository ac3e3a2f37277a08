package ridesim

import (
	"iter"
	"math"
	"slices"

	"pedal/navigation/geom"
)

// Where a ramp leaves a street, both levels are open side by side or one over the other, and a
// free rider may be on either. So from each join on, the levels that it joins are all kept in
// mind, and the rider is shown on the one whose line they follow most nearly.

// Lengths are in metres.
const (
	joinFelt  = 2.5 // a join is noticed from this far to any side
	joinReach = 8   // beyond this from it, a level is forgotten where it is not open
	onLine    = 1.5 // a level that is more than a step up or down is taken only this near to its line
)

// join is where a rider last passed a way onto a level.
type join struct {
	geom.Pos
	live bool
}

// noteJoins takes in the joins around a rider, and forgets the levels that have parted from theirs.
func (r *road) noteJoins(p geom.Pos, forward geom.Vec) {
	grid, ahead, aside := r.town.Grid, forward.Scale(joinFelt), forward.Left().Scale(joinFelt)
	for i := range r.joins {
		j := &r.joins[i]
		if j.live && j.Dist(p.Vec) > joinReach {
			j.live = grid.OpenAt(p.On(j.Level))
		}
	}
	for _, offset := range [...]geom.Vec{ahead, aside, aside.Scale(-1), ahead.Add(aside).Scale(0.6), ahead.Sub(aside).Scale(0.6), {}} {
		at := p.Add(offset).On(p.Level)
		for _, other := range grid.Links(grid.CellAt(at)) {
			r.note(at)
			r.note(at.On(other))
		}
	}
}

func (r *road) note(at geom.Pos) {
	slot := slices.IndexFunc(r.joins[:], func(j join) bool { return j.live && j.Level == at.Level })
	if slot < 0 {
		slot = max(slices.IndexFunc(r.joins[:], func(j join) bool { return !j.live }), 0)
	}
	r.joins[slot] = join{at, true}
}

// otherLevels visits p on each level that a rider there could change to.
func (r *road) otherLevels(p geom.Pos, forward geom.Vec) iter.Seq[geom.Pos] {
	return func(yield func(geom.Pos) bool) {
		for _, j := range r.joins {
			if other := p.On(j.Level); j.live && j.Level != p.Level && r.town.Grid.OpenAt(other) && r.withinReach(p, other, forward) && !yield(other) {
				return
			}
		}
	}
}

// withinReach keeps a rider who steers at a parapet from dropping to the ground beside it.
func (r *road) withinReach(p, other geom.Pos, forward geom.Vec) bool {
	const step = 1 // metres
	return math.Abs(r.town.Height(other)-r.town.Height(p)) < step || r.lines != nil && r.lines.Apart(other, forward.Heading()) < onLine
}

func (r *road) mayChangeLevel(p geom.Pos, forward geom.Vec) bool {
	for range r.otherLevels(p, forward) {
		return true
	}
	return false
}

// chooseLevel puts a rider on the level that fits them best.
func (r *road) chooseLevel(p geom.Pos, height float64, forward geom.Vec) geom.Pos {
	const habit = 0.3 // metres of misfit that a change must gain
	r.noteJoins(p, forward)
	if !r.mayChangeLevel(p, forward) {
		return p
	}
	best, least := p, r.misfit(p, height, forward)-habit
	for other := range r.otherLevels(p, forward) {
		if misfit := r.misfit(other, height, forward); misfit < least {
			best, least = other, misfit
		}
	}
	return best
}

// misfit is how far the rider is from any line on a level, with more for a wall or a cliff just ahead, or ground that is not at their height.
func (r *road) misfit(p geom.Pos, height float64, forward geom.Vec) float64 {
	const sight, perMetreLost, perMetreUp = 1.5, 8, 1
	free := r.runOnLevel(p, forward, sight)
	here, ahead := r.town.Height(p), r.town.Height(p.Add(forward.Scale(free)).On(p.Level))
	misfit := perMetreLost*(sight-free) + perMetreUp*(math.Abs(here-height)+max(math.Abs(ahead-here)-steepest*sight, 0))
	if r.lines != nil {
		misfit += r.lines.Apart(p, forward.Heading())
	}
	if r.lines == nil || r.lines.As == "" {
		// Such a rider is led back over open ground, and not by any line, so the level that leads on is the likelier.
		const farSight, perMetreShort = 24, 0.05
		misfit += perMetreShort * (farSight - r.runOnLevel(p, forward, farSight))
	}
	return misfit
}
