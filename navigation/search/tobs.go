package search

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"pedal/navigation/grid"
)

// Weights tune TOBS, the A* that is sensitive to turns, orientation and bounds.
// Its estimate is (Base + Obstacle·h1 + Edge·h2 + Turn·h3)·h0.
type Weights struct {
	Base     float64 // h0 is the straight distance plus the nodes expanded so far
	Obstacle float64 // h1 is 1 with an obstacle close ahead
	Edge     float64 // h2 is 1/d with the road's edge d cells away, and close
	Turn     float64 // h3 is 0, ½ or 1 for no turn, 45° or more

	// StreetWidth, in cells, scales what counts as close. 0 means 7 m.
	StreetWidth float64
}

// The weights that the method's author settled on. For a large town the text
// and a caption disagree, and LargeTownSwapped is the other reading.
var (
	SmallTown        = Weights{Base: 1, Obstacle: 0.3, Edge: 1, Turn: 0.5}
	LargeTown        = Weights{Base: 1, Obstacle: 0.1, Edge: 0.2, Turn: 0.5}
	LargeTownSwapped = Weights{Base: 1, Obstacle: 0.1, Edge: 0.5, Turn: 0.2}
)

const (
	usualStreet = 7.0 // metres
	maxWeight   = 1000

	// The method looks 7 cells ahead and 2 around, on streets 3½ cells wide.
	aheadPerWidth  = 7 / 3.5
	aroundPerWidth = 2 / 3.5
)

// ParseWeights reads "small", "large", "swapped", or four weights with commas between.
func ParseWeights(text string) (Weights, error) {
	w, ok := map[string]Weights{"small": SmallTown, "large": LargeTown, "swapped": LargeTownSwapped}[strings.ToLower(text)]
	if fields := strings.Split(text, ","); len(fields) == 4 {
		ok = true
		for i, weight := range [...]*float64{&w.Base, &w.Obstacle, &w.Edge, &w.Turn} {
			var err error
			*weight, err = strconv.ParseFloat(strings.TrimSpace(fields[i]), 64)
			ok = ok && err == nil && *weight >= 0 && *weight <= maxWeight
		}
	}
	if !ok || w == (Weights{}) {
		return w, fmt.Errorf("%q gives no weights for tobs: use small, large, swapped, or four numbers from 0 to %d, not all 0, such as 1,0.3,1,0.5", text, maxWeight)
	}
	return w, nil
}

type tobs struct {
	Weights
	grid          *grid.Grid
	ahead, around int32 // cells
}

func newTOBS(g *grid.Grid, w Weights) (tobs, error) {
	for _, v := range [...]float64{w.Base, w.Obstacle, w.Edge, w.Turn, w.StreetWidth} {
		if !(v >= 0 && v <= maxWeight) {
			return tobs{}, fmt.Errorf("%g cannot be a setting of tobs: give a number from 0 to %d", v, maxWeight)
		}
	}
	width := cmp.Or(w.StreetWidth, min(usualStreet/g.Shape().CellSize, maxWeight))
	w.StreetWidth = 0
	return tobs{cmp.Or(w, LargeTown), g, int32(math.Ceil(width * aheadPerWidth)), int32(math.Ceil(width * aroundPerWidth))}, nil
}

// estimate is for entering c in direction d, after a move in direction before.
func (t *tobs) estimate(c, goal grid.Cell, before, d direction, expanded int) int64 {
	weight := t.Base + t.Edge*t.nearEdge(c)
	if d != nowhere && !t.clearAhead(c, d) {
		weight += t.Obstacle
	}
	if d != nowhere && before != nowhere && d != before {
		if d == before.turned(1) || d == before.turned(-1) {
			weight += t.Turn / 2
		} else {
			weight += t.Turn
		}
	}
	return int64(weight * (cellsBetween(c, goal) + float64(expanded)) * straightCost)
}

// clearAhead looks on from c, the first step. A link ends the look, since the
// road goes on there on another level.
func (t *tobs) clearAhead(c grid.Cell, d direction) bool {
	for step := int32(1); step < t.ahead; step++ {
		if !t.grid.Open(d.from(c, step)) {
			return t.grid.Links(d.from(c, step-1)) != nil
		}
	}
	return true
}

// nearEdge is h2. A cell beside a blocked one has d = 1.
func (t *tobs) nearEdge(c grid.Cell) float64 {
	size := t.grid.Shape().CellSize
	reach := float64(t.around) * size
	if clearance := t.grid.Clearance(t.grid.Centre(c), reach); clearance < reach {
		return 1 / math.Ceil(clearance/size)
	}
	return 0
}
