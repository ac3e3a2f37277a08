package route

import (
	"math"
	"sort"

	"pedal/navigation/geom"
)

// Route is a line to ride and the choices along it. It is plain data, complete
// without the network that it was planned on, so a record can keep it.
type Route struct {
	Points      []Point      `json:"points"` // about a metre apart; at least two
	Checkpoints []Checkpoint `json:"checkpoints"`
	Choices     []Choice     `json:"choices"`
	Turns       int          `json:"turns"` // at junctions and at sharp bends
	// Shortest is the metres of the shortest way between the same two ends.
	Shortest float64 `json:"shortest_m"`

	// As is whom the line was laid for. It is empty for one down the middle of its streets.
	As        Traveller  `json:"as,omitzero"`
	Crossings []Crossing `json:"crossings,omitzero"` // a walker's
	Stretches []Stretch  `json:"stretches,omitzero"`
}

// Traveller is how someone gets about.
type Traveller string

const (
	Walker  Traveller = "walker"
	Cyclist Traveller = "cyclist"
)

// Crossing is where a route takes a walker over a carriageway.
type Crossing struct {
	From  geom.Pos     `json:"from"` // the near kerb
	To    geom.Pos     `json:"to"`
	Along float64      `json:"along_m"` // of From
	Kind  CrossingKind `json:"kind"`
}

// CrossingKind is the help that a crossing gives.
type CrossingKind string

const (
	Lights   CrossingKind = "lights"
	Zebra    CrossingKind = "zebra"
	Island   CrossingKind = "island"
	Unmarked CrossingKind = "unmarked"
)

// Stretch is a part of a route that is harder than pavement or open road.
type Stretch struct {
	Kind StretchKind `json:"kind"`
	From float64     `json:"from_m"` // along the route
	To   float64     `json:"to_m"`
}

// StretchKind is what makes a stretch hard.
type StretchKind string

const (
	OnSteps    StretchKind = "steps"
	NoPavement StretchKind = "no_pavement"
	InTunnel   StretchKind = "tunnel"
	Pushing    StretchKind = "push" // a cyclist has to get off
	OwnGate    StretchKind = "gate" // a private one, before their home
)

// Point is one point of a route's line.
type Point struct {
	geom.Pos
	Along float64 `json:"along_m"`
	// Left and Right are the metres from here to the edges of the whole street.
	Left  float64 `json:"left_m"`
	Right float64 `json:"right_m"`
}

// Checkpoint can be seen from the one before it. The last is the route's end.
type Checkpoint struct {
	geom.Pos
	Along  float64 `json:"along_m"`
	Radius float64 `json:"radius_m"` // it is reached within this; at least the street's width
}

// Choice is a junction that the route passes.
type Choice struct {
	geom.Pos         // the junction's middle
	Along    float64 `json:"along_m"`
	Radius   float64 `json:"radius_m"`
	Angle    float64 `json:"angle_rad"` // the change of heading; positive is left
	Turn     Turn    `json:"turn"`
	Exit     int     `json:"exit,omitzero"` // of a Roundabout, from 1
}

// Turn is what to do at a junction, as one would say it.
type Turn string

const (
	Straight   Turn = "straight"
	KeepLeft   Turn = "keep_left"
	KeepRight  Turn = "keep_right"
	Left       Turn = "left"
	Right      Turn = "right"
	Round      Turn = "round"
	Roundabout Turn = "roundabout"
)

const (
	straightWithin = 25 * geom.Degree
	keepWithin     = 50 * geom.Degree
	turnWithin     = 145 * geom.Degree
)

// TurnBy words a change of heading.
func TurnBy(angle float64) Turn {
	size, left := math.Abs(angle), angle > 0
	switch {
	case size < straightWithin:
		return Straight
	case size >= turnWithin:
		return Round
	case size < keepWithin && left:
		return KeepLeft
	case size < keepWithin:
		return KeepRight
	case left:
		return Left
	}
	return Right
}

// Length is in metres.
func (r *Route) Length() float64 { return r.End().Along }

func (r *Route) Start() Point { return r.Points[0] }
func (r *Route) End() Point   { return r.Points[len(r.Points)-1] }

// Expected is the seconds that an unhurried rider takes.
func (r *Route) Expected() float64 {
	const pace, perTurn = 3.0, 3.0 // m/s, s
	if r.As == Walker {
		const walkingPace, perCrossing = 1.3, 12.0
		return r.Length()/walkingPace + perTurn*float64(r.Turns) + perCrossing*float64(len(r.Crossings))
	}
	return r.Length()/pace + perTurn*float64(r.Turns)
}

// HardestGrade is the top of the scale; the easiest is 1.
const HardestGrade = 5

// Grade is how hard the route is to learn. A turn weighs as much as 150 m of
// riding, and a junction passed as much as 50 m.
func (r *Route) Grade() int {
	const perTurn, perJunction = 150, 50
	load := r.Length() + perTurn*float64(r.Turns) + perJunction*float64(len(r.Choices))
	return 1 + sort.SearchFloat64s(gradeLimits[:], load)
}

// gradeLimits are the loads, in metres, at which each grade gives way to the next.
var gradeLimits = [HardestGrade - 1]float64{700, 1300, 2100, 3200}

// segmentAt is the index of the segment that holds a distance along the route.
func (r *Route) segmentAt(along float64) int {
	return sort.Search(len(r.Points)-2, func(i int) bool { return r.Points[i+1].Along > along })
}

// At is the place that far along the route, stopping at its ends.
func (r *Route) At(along float64) geom.Pos {
	i := r.segmentAt(along)
	a, b := r.Points[i], r.Points[i+1]
	if along >= b.Along {
		return b.Pos
	}
	return a.Lerp(b.Vec, max(along-a.Along, 0)/max(b.Along-a.Along, 1e-9)).On(a.Level)
}

// Heading is the direction from one distance along the route to another.
func (r *Route) Heading(from, to float64) float64 { return r.At(to).Sub(r.At(from).Vec).Heading() }

// NextChoice is the index of the first junction beyond along, or len(r.Choices).
func (r *Route) NextChoice(along float64) int {
	return sort.Search(len(r.Choices), func(i int) bool { return r.Choices[i].Along > along })
}

// ChoiceEnd is the metres along the route at which it leaves a junction. That may be most of the way round a ring.
func (r *Route) ChoiceEnd(choice Choice) float64 {
	const margin = 3 // metres
	end := choice.Along
	for choice.Turn == Roundabout && end < r.Length() && r.At(end).Dist(choice.Vec) < choice.Radius+margin {
		end++
	}
	return max(end-margin, choice.Along+choice.Radius)
}

// ChoiceLeftAt is the index of the junction that a body took its leave at, if
// it was last inside the street that far along; or -1 if none is near. A fork
// lets it stay beside the route for a while, so one behind is the likelier.
func (r *Route) ChoiceLeftAt(along float64) int {
	const behind, ahead = 45.0, 15.0 // metres from a junction's edge
	nearest, least := -1, 1.0
	for i, choice := range r.Choices {
		reach, gap := choice.Radius+ahead, choice.Along-along
		if gap < 0 {
			further := r.ChoiceEnd(choice) - (choice.Along + choice.Radius)
			reach, gap = choice.Radius+behind, max(-gap-further, 0)
		}
		if share := gap / reach; share < least {
			nearest, least = i, share
		}
	}
	return nearest
}

// Crosses reports whether the route passes over a line on the ground.
func (r *Route) Crosses(line geom.Segment) bool {
	for i, p := range r.Points[1:] {
		if _, met := line.Crossing(geom.Segment{A: r.Points[i].Vec, B: p.Vec}); met && p.Level == 0 {
			return true
		}
	}
	return false
}

// UTurns are the metres along the route at which it turns back in its own tracks.
func (r *Route) UTurns() (tips []float64) {
	const leg, apart = 12, 7 // metres to each side of a tip, and between the ends of those legs
	tip, least := 0.0, math.Inf(1)
	for along := 1.0; along < r.Length(); along += spacing {
		reach := min(leg, along, r.Length()-along)
		gap := r.At(along-reach).Dist(r.At(along+reach).Vec) / reach
		if turns := gap < float64(apart)/leg && reach > leg/2 && !r.crossesNear(along, leg); turns && gap < least {
			tip, least = along, gap
		} else if !turns && tip > 0 {
			tips, tip, least = append(tips, tip), 0, math.Inf(1)
		}
	}
	return tips
}
