package roadworks_test

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pedal/internal/testenv/sketch"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/navigation/search"
	"pedal/world/town"
	"pedal/world/town/roadworks"
)

// block is a ring of streets, 400 m by 100, whose north side has a pavement mapped apart.
func block(t *testing.T, more ...sketch.Way) sketch.Town {
	return sketch.Draw(t, append(more,
		sketch.Tagged("highway=residential name=North", -200, 0, 200, 0),
		sketch.Street(200, 0, 200, 6, 200, 100, -200, 100, -200, 6, -200, 0),
		sketch.Tagged("highway=footway footway=sidewalk", -200, 6, 200, 6))...)
}

func work(t sketch.Town, kind roadworks.Kind, xz ...float64) roadworks.Work {
	w := roadworks.Work{Kind: kind}
	for _, p := range sketch.Line(xz...) {
		w.Points = append(w.Points, t.Projection.LatLon(p).GeoJSON())
	}
	return w
}

func apply(t *testing.T, mapped sketch.Town, works ...roadworks.Work) sketch.Town {
	t.Helper()
	changed, outcomes := roadworks.List{Works: works}.Apply(mapped.Town)
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			t.Fatal(outcome.Err)
		}
	}
	// What the records keep must be the same town.
	changed = sketch.Reread(t, changed)
	return sketch.Town{Town: changed, Ways: route.NewStreets(&changed.Network, changed.Grid)}
}

// ridden is the metres of the shortest way over the ground that a bike can use.
func ridden(t *testing.T, in sketch.Town, from, to geom.Vec) float64 {
	t.Helper()
	searcher, _ := search.New(in.Grid, search.Options{Algorithm: search.AStar})
	path, err := searcher.Find(from.On(0), to.On(0))
	if err != nil {
		t.Fatal(err)
	}
	return path.Length * in.Grid.Shape().CellSize
}

func TestAClosedStreetStopsRoutesAndRidersOnItsPavementToo(t *testing.T) {
	mapped := block(t)
	digest := mapped.Digest()
	closed := apply(t, mapped, work(mapped, roadworks.Close, 0, 4))
	if got := closed.Route(t, -50, 0, 50, 0).Length(); got < 800 {
		t.Errorf("the route is %.0f m, so it does not go round the block", got)
	}
	if got := ridden(t, closed, geom.V(-50, 0), geom.V(50, 0)); got < 800 {
		t.Errorf("a rider gets past in %.0f m", got)
	}
	if got := closed.Route(t, -50, 0, -5, 0).Length(); math.Abs(got-45) > 2 {
		t.Errorf("the way to a house beside the barrier is %.0f m, want 45", got)
	}
	if mapped.Route(t, -50, 0, 50, 0).Length() > 101 || mapped.Copy().Digest() != digest || closed.Digest() == digest {
		t.Error("the mapped town must stay as it was, and the closed one be another version")
	}
}

func TestABarrierSlidesOutOfAJunction(t *testing.T) {
	mapped := sketch.Draw(t, sketch.Street(-200, 0, 0, 0, 200, 0), sketch.Street(0, 0, 0, 200))
	closed := apply(t, mapped, work(mapped, roadworks.Close, 0, 3))
	if got := closed.Route(t, -50, 0, 50, 0).Length(); got > 101 {
		t.Errorf("the through street is %.0f m", got)
	}
	if _, err := closed.Ways.Plan(route.Request{From: geom.V(-50, 0).On(0), To: geom.V(0, 100).On(0)}); err != route.ErrNoWay {
		t.Errorf("a route into the side street: %v", err)
	}
}

func TestAnOpenedPathIsRiddenAndItsJunctionsCount(t *testing.T) {
	mapped := block(t, sketch.Street(-200, 100, -100, 50, 100, 50))
	opened := apply(t, mapped, work(mapped, roadworks.Open, 0, -3, 10, 30, 0, 104))
	r := opened.Route(t, -50, 0, 50, 100)
	if r.Length() > 210 || len(r.Choices) != 3 || r.Choices[0].Turn != route.Right || r.Choices[1].Turn != route.Straight || r.Choices[2].Turn != route.Left {
		t.Errorf("the route is %.0f m, with the choices %+v", r.Length(), r.Choices)
	}
	if got := ridden(t, opened, geom.V(0, 0), geom.V(0, 100)); got > 115 {
		t.Errorf("a rider needs %.0f m", got)
	}
	if got := opened.Route(t, -50, 0, 60, 50).Length(); got > 170 {
		t.Errorf("the way into the street that it crosses is %.0f m", got)
	}
}

func TestChangesThatDoNotFitSayWhy(t *testing.T) {
	mapped := block(t)
	for want, w := range map[string]roadworks.Work{
		"no street is within": work(mapped, roadworks.Close, 0, 50),
		"outside the map":     work(mapped, roadworks.Close, 0, 5000),
		"from any street":     work(mapped, roadworks.Open, 0, 0, 0, 50),
		"0 m long":            work(mapped, roadworks.Open, 0, 0, 0, -9),
	} {
		changed, outcomes := roadworks.List{Works: []roadworks.Work{w}}.Apply(mapped.Town)
		if err := outcomes[0].Err; err == nil || !strings.Contains(err.Error(), want) || changed != mapped.Town {
			t.Errorf("got %v, want %q and the town unchanged", err, want)
		}
	}
}

func TestRealRoutesAvoidTheirClosedStreet(t *testing.T) {
	sketch.EachReal(t, func(t *testing.T, real sketch.Town, routes []*route.Route) {
		r := routes[0]
		at := r.At(r.Length() / 2)
		changed, outcomes := roadworks.List{Works: []roadworks.Work{work(real, roadworks.Close, at.X, at.Z)}}.Apply(real.Town)
		if outcomes[0].Err != nil {
			t.Fatal(outcomes[0].Err)
		}
		ends := changed.Lines[len(changed.Lines)-1].Points
		barrier := geom.Segment{A: ends[0], B: ends[1]}
		if middle := ends[0].Lerp(ends[1], 0.5); changed.Grid.OpenAt(middle.On(0)) {
			t.Errorf("the ground is open at the barrier, %v", middle)
		}
		for id, e := range changed.Network.Edges {
			line := changed.Network.Segment(route.EdgeID(id))
			if _, crosses := line.Crossing(barrier); crosses && e.Level == 0 {
				t.Errorf("the edge %v runs through the barrier", line)
			}
			if !changed.Grid.OpenAt(line.A.Lerp(line.B, 0.5).On(e.Level)) {
				t.Errorf("the edge %v is blocked", line)
			}
		}
	})
}

func TestVersion1OpensAndANewerOneIsRefused(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.streets")
	if err != nil {
		t.Fatal(err)
	}
	list, err := roadworks.Unmarshal(data)
	if again, _ := list.Marshal(); err != nil || !bytes.Equal(again, data) {
		t.Fatalf("read and written again: %s, %v", again, err)
	}
	apply(t, block(t), list.Works...)
	for text, want := range map[string]string{`{"version":2,"changes":7}`: "newer Pedal", ``: "damaged", `{"version":1,"changes":[{"kind":"close"}]}`: "damaged"} {
		if _, err := roadworks.Unmarshal([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAnOpenedPathJoinsOnlyWaysThatEveryWalkerCanUse(t *testing.T) {
	mapped := block(t, sketch.Tagged("highway=steps", 0, 40, 0, 52), sketch.Tagged("highway=footway", 0, 52, 0, 70))
	gated := mapped.Copy()
	gated.Lines = []town.Line{{Kind: town.Barrier, Points: sketch.Line(8, 80, 12, 80)}, {Kind: town.Barrier, Points: sketch.Line(50, 80, 54, 80)}}
	mapped.Town = gated
	opened := apply(t, mapped, work(mapped, roadworks.Open, 1, 48, 10, 60, 10, 100))
	path := opened.Streets[len(opened.Streets)-1]
	if start := opened.Network.Nodes[path.Nodes[0]]; start.Dist(geom.V(0, 52)) > 0.1 || path.Limits != 0 {
		t.Errorf("the path starts at %v, with limits %05b", start, path.Limits)
	}
	if len(opened.Lines) != 1 || opened.Lines[0].Points[0].X < 40 || len(gated.Lines) != 2 {
		t.Errorf("the gates that remain are %v", opened.Lines)
	}
	if !slices.ContainsFunc(opened.Network.Edges, func(e route.Edge) bool { return e.Limits&route.Steps != 0 }) {
		t.Error("the steps are steps no longer")
	}
}
