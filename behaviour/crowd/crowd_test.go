package crowd

import (
	"math"
	"math/rand/v2"
	"testing"

	"pedal/navigation/avoid"
	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/scenery/site"
)

// strip is ground that reaches so many metres to each side of the Z axis.
type strip float64

func (s strip) Holds(_, place geom.Pos) bool { return math.Abs(place.X) <= float64(s) }

func TestAGroupGathersInFrontByEngagement(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 60 {
		g := Group{Formation: Formation{Least: 1.5, Clearance: 0.3, Thinning: 0.15}, Members: make([]Member, 1+trial%8)}
		for i := range g.Members {
			g.Members[i].Engagement = random.Float64()
		}
		ground := [...]strip{50, 0.7}[trial/8%2]
		g.Order()
		if !g.Gather(geom.Pos{}, 0, ground) {
			t.Fatalf("no room for %d on %v", len(g.Members), ground)
		}
		for i, m := range g.Members {
			if m.Place.Len() < g.Least-1e-9 || m.Place.Z >= 0 || !ground.Holds(geom.Pos{}, m.Place) {
				t.Errorf("a place at %v", m.Place)
			}
			for _, other := range g.Members[:i] {
				farther := max(m.Place.Len(), other.Place.Len())
				if spacing := (2*BodyRadius + g.Clearance) * (1 + g.Thinning*(farther-g.Least)); m.Place.Dist(other.Place.Vec) < spacing-1e-9 {
					t.Errorf("%v and %v are nearer than %.2f m", m.Place, other.Place, spacing)
				}
				if (m.Engagement-other.Engagement)*(m.Place.Len()-other.Place.Len()) > 1e-9 || (m.Engagement > other.Engagement) != (m.Pace(1) > other.Pace(1)) {
					t.Errorf("%+v and %+v are not in order of engagement", m, other)
				}
			}
		}
	}
}

func TestFriendsStandTogether(t *testing.T) {
	g := Group{Formation: Formation{Least: 1.5, Clearance: 0.3, Thinning: 0.15}, Members: []Member{
		{Engagement: 0.9}, {Engagement: 0.8, Party: 1}, {Engagement: 0.7}, {Engagement: 0.6}, {Engagement: 0.5}, {Engagement: 0.1, Party: 1}, {Away: true},
	}}
	g.Order()
	g.Gather(geom.Pos{}, 1, strip(50))
	if a, b := g.Members[1], g.Members[5]; a.Place.Dist(b.Place.Vec) > 1.1 || b.Rank != a.Rank+1 {
		t.Errorf("friends are apart: %+v, %+v", a, b)
	}
	if g.Members[6].Placed {
		t.Error("one who is away has a place")
	}
	if g.Gather(geom.Pos{}, 0, strip(-1)) {
		t.Error("they gathered where there is no ground")
	}
}

func TestATargetNearAFreeSeatMeansSit(t *testing.T) {
	seats := []Seat{{Location: geom.V(0, 0)}, {Location: geom.V(0.8, 0)}}
	for _, c := range []struct {
		target geom.Pos
		taken  []bool
		want   int
	}{
		{geom.V(0.1, 0).On(0), []bool{false, false}, 0}, {geom.V(0.1, 0).On(0), []bool{true, false}, 1}, {geom.V(0.1, 0).On(0), []bool{true, true}, -1},
		{geom.V(0, 3).On(0), []bool{false, false}, -1}, {geom.V(0, 0).On(1), []bool{false, false}, -1},
	} {
		if got := SeatAt(seats, c.taken, c.target); got != c.want {
			t.Errorf("%+v: got seat %d", c, got)
		}
	}
}

func TestWhatTheRiderSees(t *testing.T) {
	house := func(x, height float64) town.Building {
		return town.Building{Height: height, Outline: geom.Polygon{{geom.V(x-5, -20), geom.V(x+5, -20), geom.V(x+5, -30), geom.V(x-5, -30)}}}
	}
	s := site.New(&town.Town{Bounds: geom.BoxOf(geom.Vec{}).Grow(200), Buildings: []town.Building{house(0, 8), house(30, 2)}})
	for name, c := range map[string]struct {
		at   geom.Vec
		gaze float64
		want bool
	}{
		"behind a house": {geom.V(0, -60), 0, false}, "before it": {geom.V(0, -15), 0, true}, "half hidden": {geom.V(-14.5, -60), 0, true},
		"behind a low shed": {geom.V(60, -50), 0, true}, "far behind the head": {geom.V(0, 60), 0, false},
		"just behind it": {geom.V(0, 10), 0, true}, "looked round at": {geom.V(0, 60), 2, true},
	} {
		if got := (&Rider{Gaze: c.gaze}).Sees(s, c.at.On(0), BodyRadius); got != c.want {
			t.Errorf("%s: seen is %v", name, got)
		}
	}
}

func TestATwinStopsThoseOnAnotherLevel(t *testing.T) {
	bodies, err := avoid.New(avoid.Options{Capacity: 3})
	if err != nil {
		t.Fatal(err)
	}
	car, _ := bodies.Add(avoid.Body{Radius: 1, Driven: true}, geom.Vec{}.On(0))
	walker, _ := bodies.Add(avoid.Body{Radius: BodyRadius, MaxSpeed: 2}, geom.V(3, 0).On(1))
	var twin Twin
	twin.Keep(bodies, car, 1)
	for range 500 {
		bodies.Wish(walker, bodies.Pos(walker).Unit().Scale(-1))
		bodies.Step(0.01)
	}
	if dist := bodies.Pos(walker).Len(); dist < 1+BodyRadius-0.001 {
		t.Errorf("the walker is %.2f m from the car's middle", dist)
	}
	if twin.Keep(bodies, car, 0); bodies.Len() != 2 {
		t.Error("the twin stays on the car's own level")
	}
}
