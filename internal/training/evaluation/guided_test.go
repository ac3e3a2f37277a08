package evaluation

import (
	"math"
	"math/rand/v2"
	"testing"

	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/internal/testenv"
	"pedal/internal/testenv/sketch"
	"pedal/internal/therapy"
	"pedal/internal/travel"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town/osm"
)

// tally sums the rides of unsteady riders with one kind of steering.
type tally struct {
	junctions, missed int
	turned, metres    float64
}

// ride follows a route. A guided rider who leaves its line has missed an exit, and is set down farther on.
func (sum *tally) ride(t *testing.T, graph *travel.Graph, r *route.Route, guidance *ridesim.Guidance, u unsteadiness, seed uint64) {
	const patience, setDown = 60 * sim.Rate, 25 // steps; metres
	strayed := map[route.Traveller]float64{route.Walker: 5, route.Cyclist: 10}[r.As]
	comfort := therapy.DefaultSettings().ComfortAs(r.As)
	pace := comfort
	pace.TopSpeed *= 1 - u.slowness
	shake := u.shake(seed)
	for along := 0.0; along < r.Length()-route.ArrivalRadius; along += setDown {
		rest := from(r, along)
		scene, err := ridesim.NewTown(ridesim.TownOptions{
			Town: graph.Town, Lesson: guide.Lesson{Streets: graph.Streets, Route: rest}, Start: rest.Start().Pos, Heading: rest.Heading(0, 4),
			Comfort: comfort, As: r.As, Lines: graph, Guidance: guidance,
		})
		if err != nil {
			t.Fatal(err)
		}
		rider := ridesim.NewScriptedRider(ridesim.ScriptedRiderOptions{Profile: ridesim.Perfect, Route: rest, Search: graph.NewSearch(), Comfort: pace})
		follower, now, gone := rest.Follow(), scene.Snapshot(), 0.0
		for stalled := 0; gone < rest.Length()-route.ArrivalRadius; stalled++ {
			in := ridesim.Input{State: action.Rest()}
			rider.Drive(now, &in.State)
			in.Steer = shake(in.Steer)
			scene.Step(&in)
			sum.turned += math.Abs(now.Player.TurnRate) * sim.Step
			fix := follower.Move(now.Player.At)
			if stalled > patience || guidance != nil && rest.At(fix.Along).Dist(now.Player.At.Vec) > strayed {
				sum.missed++
				break
			} else if fix.Along > gone+1 {
				gone, stalled = fix.Along, 0
			}
		}
		along += gone
	}
	sum.junctions, sum.metres = sum.junctions+len(r.Choices), sum.metres+r.Length()
}

// from is the rest of a route's line.
func from(r *route.Route, along float64) *route.Route {
	rest := &route.Route{As: r.As}
	for _, p := range r.Points {
		if p.Along -= along; p.Along >= 0 {
			rest.Points = append(rest.Points, p)
		}
	}
	for _, c := range r.Crossings {
		c.Along -= along
		rest.Crossings = append(rest.Crossings, c)
	}
	for _, s := range r.Stretches {
		s.From, s.To = s.From-along, s.To-along
		rest.Stretches = append(rest.Stretches, s)
	}
	return rest
}

func TestUnsteadyRidersWhoAreGuidedTakeTheExitThatTheyMeant(t *testing.T) {
	sums := map[route.Traveller]*[2]tally{route.Walker: {}, route.Cyclist: {}}
	sketch.EachMap(t, func(t *testing.T, _ *osm.Map, in sketch.Town) {
		ways := travel.New(in.Town)
		for as, sum := range sums {
			graph, random := ways.For(as), rand.New(rand.NewPCG(2, 0))
			for i, pair := range in.Pairs(testenv.Runs(3, 15), 1) {
				r, err := graph.NewSearch().Plan(travel.Request{Stops: []travel.Stop{{Place: pair[0]}, {Place: pair[1]}}})
				if u := drawUnsteadiness(random); err == nil {
					sum[0].ride(t, graph, r, nil, u, uint64(i))
					sum[1].ride(t, graph, r, &ridesim.Guidance{}, u, uint64(i))
				}
			}
		}
	})
	for as, sum := range sums {
		free, guided := sum[0], sum[1]
		if guided.junctions == 0 {
			continue // the maps are absent
		}
		t.Logf("%s: %d exits missed in %d junctions; turning %.0f° a km guided, and %.0f° free", as, guided.missed, guided.junctions,
			guided.turned/guided.metres*1000/geom.Degree, free.turned/free.metres*1000/geom.Degree)
		// The short form has too few junctions to tell 1% from 2%.
		if guided.missed > guided.junctions/100+testenv.Runs(1, 0) || 2*guided.turned > free.turned {
			t.Errorf("a guided %s misses over 1%% of exits, or turns over half as much as a free one", as)
		}
	}
}
