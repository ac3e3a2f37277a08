package director

import (
	"math"
	"reflect"
	"testing"

	"pedal/behaviour/guide"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/sim"
	"pedal/internal/testenv"
	"pedal/internal/testenv/sketch"
	"pedal/internal/therapy"
	"pedal/navigation/route"
)

func TestInRealTowns(t *testing.T) {
	sketch.EachReal(t, func(t *testing.T, in sketch.Town, routes []*route.Route) {
		t.Run("perfect rider", func(t *testing.T) { perfectRides(t, in, routes) })
		t.Run("forgetful rider", func(t *testing.T) { forgetfulRides(t, in, routes) })

	})
}

func perfectRides(t *testing.T, in sketch.Town, routes []*route.Route) {
	for i, r := range routes {
		tr := newTrial(t, in, r, setup{Config: Config{Phase: therapy.Train, TimeCap: 3 * r.Expected()}, rider: ridesim.Perfect})
		score := tr.finish()
		gap := score.Distance/r.Length() - 1
		t.Logf("route %d: %.0f m, ridden %+.1f%%", i, r.Length(), 100*gap)
		if !*score.Arrived || math.Abs(gap) > 0.05 || *score.CheckpointsReached != len(r.Checkpoints) {
			t.Errorf("route %d: arrived %t at %v after %.0f of %.0f m, and %d of %d checkpoints", i, *score.Arrived, tr.at(), score.Distance, r.Length(), *score.CheckpointsReached, len(r.Checkpoints))
		}
		if lost := tr.events(scoring.Lost); len(lost)+*score.WrongTurns+*score.Reversals > 0 || *score.OffRouteDistance > 0 {
			t.Errorf("route %d: lost %v, %d wrong turns, %d reversals, %g m off the route", i, lost, *score.WrongTurns, *score.Reversals, *score.OffRouteDistance)
		}
	}
}

func forgetfulRides(t *testing.T, in sketch.Town, routes []*route.Route) {
	rides, wrong := testenv.Runs(len(routes), 100), 0
	for seed := range rides {
		r, settings := routes[seed%len(routes)], therapy.DefaultSettings()
		if seed%2 == 1 {
			settings.Recovery = therapy.Onward
		}
		tr := newTrial(t, in, r, setup{Config: Config{Phase: therapy.Train, TimeCap: 6 * r.Expected()}, Settings: settings, rider: ridesim.Forgetful, seed: uint64(seed)})
		score := tr.finish()
		wrong += *score.WrongTurns
		if !*score.Arrived {
			t.Errorf("seed %d: stopped at %v, with the guide %s", seed, tr.at(), tr.Events[len(tr.Events)-2].Kind)
		}
	}
	t.Logf("%d wrong turns in %d rides", wrong, rides)
	if wrong == 0 {
		t.Error("the forgetful rider forgot nothing")
	}
}

func TestASeedRepeatsBitForBit(t *testing.T) {
	in := sketch.Blocks(t)
	ride := func(seed uint64) therapy.Track {
		tr := newTrial(t, in, in.WayHome(t), setup{Config: Config{Phase: therapy.Evaluate, TimeCap: 120}, rider: ridesim.Wandering, seed: seed})
		tr.finish()
		return tr.Track
	}
	if first := ride(1); !reflect.DeepEqual(first, ride(1)) || reflect.DeepEqual(first, ride(2)) {
		t.Error("a ride must repeat with its seed, and only with that")
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	in := sketch.Blocks(t)
	tr := newTrial(t, in, in.WayHome(t), setup{Config: Config{Phase: therapy.Train}, rider: ridesim.Perfect})
	tr.Samples, tr.Events = make([]therapy.Sample, 0, 1<<14), make([]therapy.Event, 0, 1<<10)
	tr.said = append(tr.said, make([]guide.Line, 1<<10)...)[:0]
	// The pilot takes another street, so that the guide has to search for the way back.
	tr.pilot = ridesim.NewScriptedRider(ridesim.ScriptedRiderOptions{Profile: ridesim.Perfect, Route: in.Route(t, -180, 100, 190, 100), Comfort: sim.DefaultComfort()})
	if allocs := testing.AllocsPerRun(1, func() { tr.run(45, nil) }); allocs > 0 || len(tr.events(scoring.Lost)) == 0 {
		t.Errorf("%g allocations, and lost %d times", allocs, len(tr.events(scoring.Lost)))
	}
}
