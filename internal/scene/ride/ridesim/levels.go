package ridesim

import (
	"iter"
	"math"

	"pedal/navigation/geom"
)

// Lengths are in metres.
const (
	// A rider may take any of the levels that join this near, while they are no farther apart than a kerb is high.
	joinReach  = 12
	kerbHeight = 0.25
	joinFelt   = 2.5 // a join is noticed from this far to any side
)

// joins are the places where levels meet that the rider has passed lately, each on one of its levels.
type joins struct {
	at    [4]geom.Pos
	count int
}

// note keeps one place for each level, and forgets the farthest when full.
func (j *joins) note(at geom.Pos) {
	slot := 0
	for i, kept := range j.at[:j.count] {
		if kept.Level == at.Level {
			j.at[i] = at
			return
		} else if kept.Dist(at.Vec) > j.at[slot].Dist(at.Vec) {
			slot = i
		}
	}
	if j.count < len(j.at) {
		slot, j.count = j.count, j.count+1
	}
	j.at[slot] = at
}

// otherLevels visits p on each level that a rider there could change to.
func (r *road) otherLevels(p geom.Pos) iter.Seq[geom.Pos] {
	return func(yield func(geom.Pos) bool) {
		for _, join := range r.joins.at[:r.joins.count] {
			other := p.On(join.Level)
			if join.Level != p.Level && join.Dist(p.Vec) < joinReach && r.town.Grid.OpenAt(other) &&
				math.Abs(r.town.Height(other)-r.town.Height(p)) < kerbHeight && !yield(other) {
				return
			}
		}
	}
}

func (r *road) mayChangeLevel(p geom.Pos) bool {
	for range r.otherLevels(p) {
		return true
	}
	return false
}

// chooseLevel puts a rider who could be on several levels on the one that leads on farthest.
func (r *road) chooseLevel(p geom.Pos, forward geom.Vec) geom.Pos {
	grid, ahead, aside := r.town.Grid, forward.Scale(joinFelt), forward.Left().Scale(joinFelt)
	for _, offset := range [...]geom.Vec{ahead, aside, aside.Scale(-1), ahead.Add(aside).Scale(0.6), ahead.Sub(aside).Scale(0.6), {}} {
		at := p.Add(offset)
		for _, other := range grid.Links(grid.CellAt(at.On(p.Level))) {
			r.joins.note(at.On(p.Level))
			r.joins.note(at.On(other))
		}
	}
	if !r.mayChangeLevel(p) {
		return p
	}
	best, farthest := p, r.leadsOn(p, forward)+whiskerStep
	for other := range r.otherLevels(p) {
		if run := r.leadsOn(other, forward); run > farthest {
			best, farthest = other, run
		}
	}
	return best
}

// leadsOn is how far a level goes straight on from p before a wall, or a bank that is steeper than any steps.
func (r *road) leadsOn(p geom.Pos, forward geom.Vec) float64 {
	const sight, stride, steepest = 2 * joinReach, 0.5, 0.8
	free, height := r.runOnLevel(p, forward, sight), r.town.Height(p)
	for metres := stride; metres < min(free, joinReach); metres += stride {
		next := r.town.Height(p.Add(forward.Scale(metres)).On(p.Level))
		if math.Abs(next-height) > steepest*stride {
			return metres - stride
		}
		height = next
	}
	return free
}
