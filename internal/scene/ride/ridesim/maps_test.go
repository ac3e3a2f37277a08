package ridesim

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/internal/testenv"
	"pedal/internal/testenv/sketch"
	"pedal/internal/travel"
	"pedal/navigation/route"
	"pedal/world/town/osm"
)

// passage is how the perfect rider travelled one route.
type passage struct {
	arrived                bool
	along                  float64 // metres
	off                    float64 // the most metres outside the route's street
	inWall                 float64 // metres travelled off open ground
	steepest               float64 // the most metres of height in one step
	steepAt, offAt, wallAt float64
	seconds                float64
}

func travelPerfectly(t *testing.T, graph *travel.Graph, r *route.Route, guidance *Guidance) (p passage) {
	const patience = 60 * sim.Rate
	comfort := sim.DefaultComfort()
	if r.As == route.Walker {
		comfort.TopSpeed = 2
	}
	scene, err := NewTown(TownOptions{
		Town: graph.Town, Lesson: guide.Lesson{Streets: graph.Streets, Route: r}, Start: r.Start().Pos, Heading: r.Heading(0, 4),
		Comfort: comfort, As: r.As, Lines: graph, Guidance: guidance,
	})
	if err != nil {
		t.Fatal(err)
	}
	rider := NewScriptedRider(ScriptedRiderOptions{Profile: Perfect, Route: r, Search: graph.NewSearch(), Comfort: comfort})
	progress, now := route.NewProgress(r, graph.Town.Grid), scene.Snapshot()
	for stalled := 0; !progress.Arrived && stalled < patience; stalled++ {
		in, before := Input{State: action.Rest()}, now.Player
		rider.Drive(now, &in.State)
		scene.Step(&in)
		progress.Move(now.Player.At)
		if progress.Along > p.along+1 {
			p.along, stalled = progress.Along, 0
		}
		if progress.Off > p.off {
			p.off, p.offAt = progress.Off, p.along
		}
		if rise := math.Abs(now.Player.Height - graph.Town.Height(now.Player.At)); rise > p.steepest {
			p.steepest, p.steepAt = rise, p.along
		}
		if _, near := graph.Town.Grid.NearestOpen(now.Player.At, 0.6); !near {
			p.inWall, p.wallAt = p.inWall+now.Player.At.Dist(before.At.Vec), p.along
		}
	}
	p.arrived, p.seconds = progress.Arrived, now.Time
	return p
}

func TestThePerfectRiderArrivesOnEveryMap(t *testing.T) {
	const wrongTurn = 10 // metres
	sketch.EachMap(t, func(t *testing.T, _ *osm.Map, in sketch.Town) {
		ways := travel.New(in.Town)
		for _, as := range []route.Traveller{route.Walker, route.Cyclist} {
			graph, metres, seconds, routes := ways.For(as), 0.0, [2]float64{}, 0
			search := graph.NewSearch()
			for i, pair := range in.Pairs(testenv.Runs(4, 100), 1) {
				name := fmt.Sprintf("%s %d, %q to %q", as, i, pair[0].Name, pair[1].Name)
				r, err := search.Plan(travel.Request{Stops: []travel.Stop{{Place: pair[0]}, {Place: pair[1], Own: true}}})
				if errors.Is(err, route.ErrNoWay) && as == route.Cyclist { // only steps lead there
					continue
				} else if err != nil {
					t.Errorf("%s: %v", name, err)
					continue
				}
				metres, routes = metres+r.Length(), routes+1
				for k, guidance := range []*Guidance{nil, {}} {
					p := travelPerfectly(t, graph, r, guidance)
					seconds[k] += p.seconds
					if !p.arrived || p.off >= wrongTurn || p.inWall > 0.5 {
						t.Errorf("%s, %.0f m, guided %v: arrived %v at %.0f; off %.0f at %.0f; wall %.1f at %.0f; rise %.2f at %.0f", name, r.Length(), guidance != nil, p.arrived, p.along, p.off, p.offAt, p.inWall, p.wallAt, p.steepest, p.steepAt)
					}
				}
			}
			if routes < testenv.Runs(2, 90) {
				t.Errorf("only %d pairs have a route for a %s", routes, as)
			}
			t.Logf("%d routes for a %s: %.2f m/s free, %.2f guided", routes, as, metres/seconds[0], metres/seconds[1])
		}
	})
}
