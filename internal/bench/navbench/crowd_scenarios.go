package navbench

import (
	"math"
	"math/rand/v2"

	"pedal/navigation/avoid"
	"pedal/navigation/corridor"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
	"pedal/navigation/steer"
)

var benchWalker = avoid.Body{Radius: 0.3, MaxSpeed: 1.8}

const benchPace = 1.3 // metres a second

var crowdScenarios = map[string]struct {
	usual, most int // agents
	build       func(CrowdOptions) (*crowdScene, error)
}{
	"open":  {1000, 200_000, buildSquare},
	"door":  {100, 1000, func(o CrowdOptions) (*crowdScene, error) { return buildRooms(o, geom.V(0.5, 2)) }},
	"aisle": {12, 200, func(o CrowdOptions) (*crowdScene, error) { return buildRooms(o, geom.V(8, 1)) }},
}

// crowdScene is a crowd and the goals of its walkers, whose IDs are their indices.
type crowdScene struct {
	crowd     *avoid.Crowd
	walkers   []walker
	bounds    geom.Box
	floor     *grid.Grid // nil in the open, like corridors
	corridors *corridor.Map

	warmUp, limit float64 // seconds
	direct        func()  // sets every walker's wish
	arrivals      int
}

type walker struct {
	goal     geom.Vec
	arrived  bool // for good
	path     []geom.Pos
	follower steer.Follower
}

func (s *crowdScene) everyoneArrived() bool { return s.floor != nil && s.arrivals == len(s.walkers) }

func (s *crowdScene) populate(agents int, trip func(i int) (start, goal geom.Vec)) (err error) {
	if s.crowd, err = avoid.New(avoid.Options{Capacity: agents, Grid: s.floor}); err != nil {
		return err
	}
	s.walkers = make([]walker, agents)
	for i := range s.walkers {
		var start geom.Vec
		start, s.walkers[i].goal = trip(i)
		if _, err := s.crowd.Add(benchWalker, start.On(0)); err != nil {
			return err
		}
	}
	return nil
}

func crowdJitter(random *rand.Rand, most float64) geom.Vec {
	return geom.V(2*random.Float64()-1, 2*random.Float64()-1).Scale(most)
}

// buildSquare is an open square, in which each walker goes from one random goal to the next.
func buildSquare(o CrowdOptions) (*crowdScene, error) {
	const (
		density  = 0.4 // walkers a square metre
		jitter   = 0.3 // metres
		nearGoal = 1   // metres
	)
	random := rand.New(rand.NewPCG(o.Seed, 0))
	side, rows := math.Sqrt(float64(o.Agents)/density), int(math.Ceil(math.Sqrt(float64(o.Agents))))
	anywhere := func() geom.Vec { return geom.V(random.Float64(), random.Float64()).Scale(side) }
	s := &crowdScene{bounds: geom.BoxOf(geom.Vec{}, geom.V(side, side)), warmUp: 10, limit: 40}
	s.direct = func() {
		for i := range s.walkers {
			w, at := &s.walkers[i], s.crowd.Pos(avoid.ID(i))
			if at.Dist(w.goal) < nearGoal {
				w.goal = anywhere()
				s.arrivals++
			}
			s.crowd.Wish(avoid.ID(i), w.goal.Sub(at.Vec).Unit().Scale(benchPace))
		}
	}
	return s, s.populate(o.Agents, func(i int) (start, goal geom.Vec) {
		lattice := geom.V(float64(i%rows)+0.5, float64(i/rows)+0.5).Scale(side / float64(rows))
		return lattice.Add(crowdJitter(random, jitter)), anywhere()
	})
}

// buildRooms is two rooms and a passage of the given length and width. Half of
// the walkers start in each room, and make for the mirror image of their place.
func buildRooms(o CrowdOptions, passage geom.Vec) (*crowdScene, error) {
	const (
		spacing = 1.3 // metres between places
		jitter  = 0.2 // metres
		apron   = 4   // metres kept free before the passage
	)
	rows := int(math.Ceil(math.Sqrt(float64(o.Agents) / 2)))
	half := geom.V(passage.X/2+apron+math.Ceil(float64(rows)*spacing)+1, math.Ceil(float64(rows)*spacing/2)+2)
	s := &crowdScene{bounds: geom.BoxOf(half.Scale(-1), half), limit: 60 + 10*float64(o.Agents)}
	floor, err := grid.New(grid.Options{Origin: s.bounds.Min, Width: int(2 * half.X / grid.DefaultCellSize), Height: int(2 * half.Z / grid.DefaultCellSize)})
	if err != nil {
		return nil, err
	}
	paint := func(half geom.Vec, open bool) {
		floor.PaintPolygon(geom.Polygon{{half, geom.V(half.X, -half.Z), half.Scale(-1), geom.V(-half.X, half.Z)}}, 0, open)
	}
	paint(half, true)
	paint(geom.V(passage.X/2, half.Z), false)
	paint(passage.Scale(0.5), true)
	if s.corridors, err = corridor.Build(floor); err != nil {
		return nil, err
	}
	finder := s.corridors.NewFinder()
	s.floor, s.direct = floor, func() {
		for i := range s.walkers {
			s.lead(avoid.ID(i), finder)
		}
	}
	random := rand.New(rand.NewPCG(o.Seed, 0))
	return s, s.populate(o.Agents, func(i int) (start, goal geom.Vec) {
		place := geom.V(passage.X/2+apron+float64(i/2/rows)*spacing, (float64(i/2%rows)-float64(rows-1)/2)*spacing).Add(crowdJitter(random, jitter))
		mirrored := geom.V(-place.X, place.Z)
		if i%2 == 0 {
			return mirrored, place
		}
		return place, mirrored
	})
}

// lead steers one walker: along a corridor path that keeps to the right, and then on to its place.
func (s *crowdScene) lead(id avoid.ID, finder *corridor.Finder) {
	const (
		nearGoal = 0.3 // metres
		braking  = 1.5 // metres a second²
		feel     = 0.5 // metres of whisker
	)
	w, at := &s.walkers[id], s.crowd.Pos(id)
	whisker := 0.8 * benchWalker.Radius // a body that touches a wall must still see along it
	if !w.arrived && at.Dist(w.goal) < nearGoal {
		w.arrived = true
		s.arrivals++
	}
	if w.arrived && steer.Clear(s.floor, at, w.goal.On(0), whisker) {
		s.crowd.Wish(id, steer.Arrive(at.Vec, w.goal, benchPace, braking))
		return
	}
	if len(w.path) == 0 || w.follower.Lost() {
		// With no path the walker stands, and asks again next time.
		w.path, _ = finder.Find(w.path[:0], corridor.Query{From: at, To: w.goal.On(0), Radius: benchWalker.Radius, Clearance: 0.5, Side: -0.5})
		w.follower = steer.Follower{Sight: s.floor, Radius: whisker, Speed: benchPace, Braking: braking}
		w.follower.Follow(w.path)
	}
	onward := w.follower.Wish(at.Vec)
	s.crowd.Wish(id, steer.ByPriority(steer.Swerve(s.floor, at, onward, whisker, feel), onward))
}
