package avoid

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

const tick = 1.0 / 90

var walker = Body{Radius: 0.3, MaxSpeed: 1.8}

func at(x, z float64) geom.Pos { return geom.V(x, z).On(0) }

// stage is a crowd in which some bodies have goals.
type stage struct {
	*Crowd
	t     *testing.T
	goals map[ID]geom.Vec
}

func newStage(t *testing.T, options Options) stage {
	options.Capacity = 64
	c, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	return stage{c, t, map[ID]geom.Vec{}}
}

func (s stage) send(body Body, from geom.Pos, to geom.Vec) ID {
	s.t.Helper()
	id, err := s.Add(body, from)
	if err != nil {
		s.t.Fatal(err)
	}
	s.goals[id] = to
	return id
}

// run steps for some seconds, and fails if two bodies overlap.
func (s stage) run(seconds float64, each func()) {
	s.t.Helper()
	for range int(seconds / tick) {
		for id, goal := range s.goals {
			s.Wish(id, spatial.AtMost(goal.Sub(s.Pos(id).Vec).Scale(3), 1.3))
		}
		s.Step(tick)
		if gap := leastGap(s.Crowd); gap < -1e-6 {
			s.t.Fatalf("at %.2f s two bodies overlap by %.3f m", s.now, -gap)
		}
		if each != nil {
			each()
		}
	}
}

func (s stage) expectArrived() {
	s.t.Helper()
	for id, goal := range s.goals {
		if s.Pos(id).Dist(goal) > 0.1 {
			s.t.Errorf("body %d is at %v, and not at %v", id, s.Pos(id), goal)
		}
	}
}

func leastGap(c *Crowd) float64 {
	least := math.Inf(1)
	ids := everyone(c)
	for i, id := range ids {
		for _, other := range ids[:i] {
			if a, b := c.agent(id), c.agent(other); a.pos.Level == b.pos.Level && (a.Group == 0 || a.Group != b.Group) {
				least = min(least, a.pos.Dist(b.pos.Vec)-a.Radius-b.Radius)
			}
		}
	}
	return least
}

func TestExactlyHeadOnPassesOnTheProperSideWithoutDithering(t *testing.T) {
	for keepLeft, side := range map[bool]float64{false: 1, true: -1} { // going east, the right is +Z
		s := newStage(t, Options{KeepLeft: keepLeft})
		east := s.send(walker, at(-5, 0), geom.V(5, 0))
		s.send(walker, at(5, 0), geom.V(-5, 0))
		swings, drift := 0, 0.0
		s.run(9.5, func() {
			if p := s.Pos(east); math.Abs(p.X) < 0.1 && p.Z*side < 0.25 {
				t.Fatalf("KeepLeft %v: passed at %v", keepLeft, p)
			}
			if z := s.Velocity(east).Z; math.Abs(z) > 0.02 && z*drift <= 0 {
				swings, drift = swings+1, z
			}
		})
		s.expectArrived()
		if swings > 2 {
			t.Errorf("swung sideways %d times; out and back is 2", swings)
		}
	}
}

func TestRingCrossesThroughItsCentre(t *testing.T) {
	s := newStage(t, Options{})
	for i := range 32 {
		spoke := geom.Forward(float64(i) * 2 * math.Pi / 32).Scale(8)
		s.send(walker, spoke.On(0), spoke.Scale(-1))
	}
	s.run(45, nil)
	s.expectArrived()
}

func TestLowerPriorityBacksOutOfOneLane(t *testing.T) {
	s := newStage(t, Options{})
	for _, z := range []float64{-0.45, 0.45} {
		s.AddWall(geom.Segment{A: geom.V(-4, z), B: geom.V(4, z)}, 0)
	}
	urgent := walker
	urgent.Priority = 1
	first := s.send(urgent, at(-3.5, 0), geom.V(9, 0))
	s.send(walker, at(-1, 0), geom.V(-9, 0))
	s.run(16, func() {
		if s.Pos(first).X < -4 {
			t.Fatal("the body of higher priority was pushed out")
		}
	})
	if s.Pos(first).X < 5 {
		t.Errorf("the body of higher priority has only got to %v", s.Pos(first))
	}
}

func TestEveryoneMakesWayForADrivenBody(t *testing.T) {
	for _, speed := range []float64{1.5, 3, 6} {
		s := newStage(t, Options{})
		rider, _ := s.Add(Body{Radius: 0.5, Driven: true}, at(-20, 0))
		for i := range 30 {
			place := at(float64(i/3)*1.5, float64(i%3-1)*1.2)
			s.send(walker, place, place.Vec)
		}
		velocity := geom.V(speed, 0)
		s.run(40/speed+8, func() {
			s.Place(rider, s.Pos(rider).Add(velocity.Scale(tick)).On(0), velocity)
		})
		s.expectArrived()
	}
}

func TestLevelsAndGroupsIgnoreEachOther(t *testing.T) {
	s := newStage(t, Options{})
	pusher := walker
	pusher.Group = 7
	id := s.send(pusher, at(-3, 0), geom.V(3, 0))
	s.send(walker, geom.V(3, 0).On(1), geom.V(-3, 0))
	s.Add(Body{Radius: 0.4, Driven: true, Group: 7}, at(0, 0))
	s.AddWall(geom.Segment{A: geom.V(1, -5), B: geom.V(1, 5)}, -1)
	s.run(7, nil)
	s.expectArrived()
	if s.Pos(id).Z != 0 || !slices.Equal(s.Near(nil, at(3, 0), 4), []ID{0, 2}) {
		t.Errorf("ended at %v, near %v", s.Pos(id), s.Near(nil, at(3, 0), 4))
	}
}

func TestDoorStopsBodiesUntilItOpens(t *testing.T) {
	s := newStage(t, Options{})
	door, _ := s.AddWall(geom.Segment{A: geom.V(0, -50), B: geom.V(0, 50)}, 0)
	id := s.send(walker, at(-2, 0), geom.V(2, 0))
	s.run(5, nil)
	if x := s.Pos(id).X; x > -0.3 || x < -0.4 || s.Stalled(id) < 2 {
		t.Errorf("stopped at x = %.2f, stalled for %.1f s", x, s.Stalled(id))
	}
	s.OpenWall(door, true)
	s.run(5, nil)
	s.expectArrived()
}

func TestCrushNeverEntersTheWallsOfAHugeGrid(t *testing.T) {
	g, _ := grid.New(grid.Options{Width: 10_000, Height: 10_000})
	street := geom.Segment{A: geom.V(4000, 4000), B: geom.V(4030, 4017)}
	g.PaintSegment(street, 2, 0, true)
	s := newStage(t, Options{Grid: g})
	for i := range 30 {
		s.send(walker, street.A.Lerp(street.B, float64(i)/30).On(0), geom.V(4020, 4000))
	}
	s.run(25, func() {
		for id := range s.goals {
			if room := g.Clearance(s.Pos(id), 1); room < walker.Radius-1e-6 {
				t.Fatalf("body %d is %.3f m from a wall", id, room)
			}
		}
	})
}

func TestAdviceChangesOnlyWhatWouldCollide(t *testing.T) {
	s := newStage(t, Options{})
	bike, _ := s.Add(Body{Radius: 0.4, MaxSpeed: 6, Driven: true}, at(0, 0))
	s.Add(walker, at(4, 0.2))
	ahead, away := geom.V(4, 0), geom.V(-4, 0)
	s.Place(bike, at(0, 0), ahead)
	advice := s.Advise(bike, ahead)
	if miss := (geom.Segment{B: advice.Scale(2)}).Dist(geom.V(4, 0.2)); miss < 0.7 || advice.Dist(ahead) > 1 {
		t.Errorf("%v misses by %.2f m", advice, miss)
	}
	s.Place(bike, at(0, 0), away)
	if s.Advise(bike, away) != away {
		t.Errorf("riding away became %v", s.Advise(bike, away))
	}
}

func TestBodiesAddedOnOneSpotPart(t *testing.T) {
	s := newStage(t, Options{})
	for range 6 {
		s.Add(walker, at(1, 1))
	}
	for range 300 {
		s.Step(tick)
	}
	if gap := leastGap(s.Crowd); !(gap >= 0) {
		t.Errorf("the least gap is %v", gap)
	}
}

func TestSameCallsGiveSameMotion(t *testing.T) {
	var ends [2][]geom.Pos
	for i := range ends {
		c, direct := square(t, 200, 3)
		for range 200 {
			direct()
			c.Step(0.1)
		}
		for _, id := range everyone(c) {
			ends[i] = append(ends[i], c.Pos(id))
		}
	}
	if !slices.Equal(ends[0], ends[1]) {
		t.Error("two runs differ")
	}
}

type lineCounter int

func (c *lineCounter) Line(_, _ geom.Pos, _ geom.Ink) { *c++ }

func TestComingGoingSteppingAndDrawingAllocateNothing(t *testing.T) {
	c, direct := square(t, 200, 1)
	c.AddWall(geom.Segment{A: geom.V(5, 5), B: geom.V(15, 6)}, 0)
	pen, near := new(lineCounter), make([]ID, 0, 200)
	allocations := testing.AllocsPerRun(100, func() {
		c.Remove(17)
		if id, _ := c.Add(walker, at(-2, -2)); id != 17 {
			t.Fatalf("the free ID is 17, not %d", id)
		}
		direct()
		c.Step(tick)
		c.Advise(3, geom.V(1, 0))
		c.Near(near, at(10, 10), 8)
		c.Draw(pen, geom.BoxOf(geom.V(0, 0), geom.V(10, 10)))
	})
	if allocations != 0 || *pen == 0 {
		t.Errorf("%v allocations, %d lines", allocations, *pen)
	}
}

func TestBadInput(t *testing.T) {
	nan := math.NaN()
	for _, options := range []Options{{}, {Capacity: maxCapacity + 1}, {Capacity: 1, Horizon: nan}, {Capacity: 1, Neighbours: -1}} {
		if _, err := New(options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
	g, _ := grid.New(grid.Options{Width: 8, Height: 8})
	g.PaintSegment(geom.Segment{A: geom.V(2, 2), B: geom.V(2, 2)}, 1.5, 0, true)
	c, _ := New(Options{Capacity: 1, Grid: g})
	id, _ := c.Add(walker, at(2, 2))
	add := func(body Body, p geom.Pos) error { _, err := c.Add(body, p); return err }
	_, wallErr := c.AddWall(geom.Segment{B: geom.V(nan, 0)}, 0)
	for i, pair := range [][2]error{
		{add(Body{}, at(2, 2)), ErrBody}, {add(walker, at(nan, 2)), ErrPlace}, {add(walker, at(9, 9)), ErrBlocked}, {add(walker, at(2, 2)), ErrFull},
		{c.Place(id, at(2, 2), geom.V(nan, 0)), ErrPlace}, {c.Change(id, Body{Radius: nan}), ErrBody}, {wallErr, ErrWall},
	} {
		if !errors.Is(pair[0], pair[1]) {
			t.Errorf("case %d: %v", i, pair[0])
		}
	}
	c.Wish(id, geom.V(nan, 1))
	c.Step(nan)
	c.Step(tick)
	if c.Pos(id) != at(2, 2) {
		t.Errorf("moved to %v", c.Pos(id))
	}
	c.Remove(id)
	c.Remove(id)
	if c.Len() != 0 || cap(c.agents)-c.Len() != 1 {
		t.Error("a body was removed twice")
	}
}

func everyone(c *Crowd) (ids []ID) {
	for i := range c.agents {
		ids = append(ids, c.agents[i].id)
	}
	return ids
}

func TestIDsKeepTheirBodiesAsOthersComeAndGo(t *testing.T) {
	const capacity = 50
	c, _ := New(Options{Capacity: capacity})
	random, places := rand.New(rand.NewPCG(1, 0)), map[ID]geom.Pos{}
	for range 2000 {
		if id := ID(random.IntN(capacity)); random.IntN(2) == 0 {
			c.Remove(id)
			delete(places, id)
		}
		at := geom.V(random.Float64(), random.Float64()).Scale(100).On(0)
		id, err := c.Add(Body{Radius: 0.3, Driven: true}, at)
		if _, taken := places[id]; taken || (err == ErrFull) != (len(places) == capacity) {
			t.Fatalf("with %d bodies, Add gave %d, %v", len(places), id, err)
		}
		if err == nil {
			places[id] = at
		}
		c.Step(0.5)
		for id, at := range places {
			if c.Pos(id) != at || c.Len() != len(places) {
				t.Fatalf("body %d of %d is at %v, want %v", id, c.Len(), c.Pos(id), at)
			}
		}
	}
}
