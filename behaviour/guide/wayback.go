package guide

import (
	"math"

	"pedal/assets/phrases"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
	"pedal/navigation/route"
	"pedal/navigation/search"
)

const (
	nodesPerStep     = 300
	mostNodes        = 1 << 18
	mostCorners      = 256
	searchAgainAfter = 1  // seconds
	foundAlone       = 25 // metres past where they left: the rider found the route unaided
	runUp            = 15 // metres before the error that a repeated stretch starts, at least
	cornerRoom       = 1.5
	farLane          = 4 // metres: the way back may pass a checkpoint on the other side of a wide road
)

// Wayfinder knows the lines that the rider may take. It is quick, and allocates nothing.
type Wayfinder interface {
	// Way appends the start of a way, as far as dst has room: nothing, if there is none.
	Way(dst []geom.Pos, from geom.Pos, heading float64, to geom.Pos) []geom.Pos
}

// wayBack leads from wherever the rider is to a checkpoint: by a Wayfinder, or else by line-of-sight A*.
type wayBack struct {
	lost     bool
	aside    bool    // they are in the right street, on its other side
	leftAt   float64 // metres along the route
	goal     route.Checkpoint
	greeting phrases.Key

	grid     *grid.Grid
	ways     Wayfinder
	searcher *search.Sliced
	refused  bool
	path     []geom.Pos // corners, each in sight of the next
	next     int        // the corner being ridden to
}

func (w *wayBack) prepare(lesson Lesson) (err error) {
	w.grid, w.ways, w.path = lesson.Streets.Grid, lesson.Ways, make([]geom.Pos, 0, mostCorners)
	if w.ways == nil {
		w.searcher, err = search.NewSliced(w.grid, search.Options{Algorithm: search.Theta, MaxNodes: mostNodes})
	}
	return err
}

func (w *wayBack) aimAtEnd(r *route.Route) {
	w.lost, w.goal, w.path = true, route.Checkpoint{Pos: r.End().Pos}, w.path[:0]
}

func (w *wayBack) aimAt(lesson Lesson, leftAt float64) {
	r := lesson.Route
	w.lost, w.aside, w.leftAt, w.path = true, false, leftAt, w.path[:0]
	w.goal, w.greeting = route.Checkpoint{Pos: r.Start().Pos, Radius: route.ArrivalRadius}, phrases.TryAgain
	for _, checkpoint := range r.Checkpoints {
		if lesson.Onward {
			w.goal, w.greeting = checkpoint, phrases.OnTrack
			if checkpoint.Along > leftAt+runUp {
				break
			}
		} else if checkpoint.Along < leftAt-runUp-checkpoint.Radius {
			w.goal = checkpoint
		}
	}
}

func (w *wayBack) reached(at geom.Pos) bool {
	radius := w.goal.Radius
	if w.ways != nil {
		radius += farLane
	}
	return at.Dist(w.goal.Vec) <= radius && w.grid.Sees(at, w.goal.Pos)
}

func (w *wayBack) begin(rider Rider) {
	if w.ways != nil {
		w.findOnWays(rider)
	} else {
		w.refused = w.searcher.Start(rider.At, w.goal.Pos) != nil
	}
}

// advance searches a little, and reports whether there is now a path to follow.
// One that ran out of nodes still leads the right way, and is searched on from its end.
func (w *wayBack) advance() bool {
	if w.ways != nil {
		return true
	}
	if !w.refused && w.searcher.Advance(nodesPerStep) == search.Searching {
		return false
	}
	w.path, w.next = w.path[:0], 0
	if w.refused {
		w.path = append(w.path, w.goal.Pos)
		return true
	}
	cells := w.searcher.Path().Cells
	for _, cell := range cells[:min(len(cells), mostCorners)] {
		w.path = append(w.path, w.grid.Centre(cell))
	}
	for i := 1; i < len(w.path)-1; i++ {
		w.ease(i)
	}
	return true
}

// ease moves a corner off the kerb that the shortest path scrapes.
func (w *wayBack) ease(i int) {
	const directions = 8
	corner := w.path[i]
	if w.path[i-1].Level != corner.Level || w.path[i+1].Level != corner.Level {
		return
	}
	room := w.grid.Clearance(corner, cornerRoom)
	for turn := range directions {
		moved := corner.Add(geom.Forward(float64(turn) * 2 * math.Pi / directions).Scale(cornerRoom)).On(corner.Level)
		if more := w.grid.Clearance(moved, cornerRoom); more > room && w.grid.Sees(w.path[i-1], moved) && w.grid.Sees(moved, w.path[i+1]) {
			w.path[i], room = moved, more
		}
	}
}

// follow moves on to the farthest corner in sight. It is false if the rider
// can see none, or has come to the end.
func (w *wayBack) follow(at geom.Pos) bool {
	const nearEnough = 4 // metres: turning any sooner would cut the corner
	if w.ways != nil {
		return w.followOnWays(at)
	}
	for w.next+1 < len(w.path) && (w.next == 0 || at.Dist(w.path[w.next].Vec) < nearEnough) && w.grid.Sees(at, w.path[w.next+1]) {
		w.next++
	}
	if w.next+1 == len(w.path) && at.Dist(w.path[w.next].Vec) < nearEnough {
		return false
	}
	return w.grid.Sees(at, w.path[w.next])
}

func (w *wayBack) aim(at geom.Pos) geom.Pos {
	if w.ways != nil {
		return beforeBend(func(metres float64) geom.Pos { return w.ahead(at, metres).On(at.Level) })
	}
	corner := w.path[w.next]
	return at.Lerp(corner.Vec, min(leadAhead/max(at.Dist(corner.Vec), 1e-9), 1)).On(at.Level)
}

// turnTo is a point in the direction that the rider should take next.
func (w *wayBack) turnTo(rider Rider) geom.Vec {
	if w.ways != nil {
		return w.turnOnWays(rider)
	}
	return w.ahead(rider.At, directAhead)
}

// ahead is the point that many metres along the way back.
func (w *wayBack) ahead(at geom.Pos, metres float64) geom.Vec {
	p := at.Vec
	for _, corner := range w.path[w.next:] {
		dist := p.Dist(corner.Vec)
		if dist > metres {
			return p.Lerp(corner.Vec, metres/dist)
		}
		p, metres = corner.Vec, metres-dist
	}
	return p
}
