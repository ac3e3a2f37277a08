package route_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pedal/internal/testenv/sketch"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town/builtin"
)

func turns(r *route.Route) (all []route.Turn) {
	for _, choice := range r.Choices {
		all = append(all, choice.Turn)
	}
	return all
}

func at(x, z float64) geom.Pos { return geom.V(x, z).On(0) }

func TestTurnsAreWordedAsARiderSeesThem(t *testing.T) {
	in := sketch.Draw(t,
		sketch.Street(-200, 0, -100, 0, 0, 0, 100, 0), sketch.Street(-100, -100, -100, 0, -100, 100),
		sketch.Street(200, -25, 100, 0, 200, 25))
	for _, c := range []struct {
		x, z float64
		want []route.Turn
	}{
		{-100, -90, []route.Turn{route.Left}},
		{-100, 90, []route.Turn{route.Right}},
		{200, -25, []route.Turn{route.Straight, route.KeepLeft}},
		{200, 25, []route.Turn{route.Straight, route.KeepRight}},
	} {
		if got := turns(in.Route(t, -190, 0, c.x, c.z)); !slices.Equal(got, c.want) {
			t.Errorf("to %g, %g: %v, want %v", c.x, c.z, got, c.want)
		}
	}
}

func TestFewestTurnsTakesTheLongerWay(t *testing.T) {
	in := sketch.Draw(t,
		sketch.Street(-100, 100, -50, 100, -50, 50, 0, 50, 0, 0, 50, 0, 50, -50, 100, -50),
		sketch.Street(-100, 100, -100, -100, 100, -100, 100, -50))
	shortest, _ := in.Ways.Plan(route.Request{From: at(-100, 100), To: at(100, -50)})
	plainest, _ := in.Ways.Plan(route.Request{From: at(-100, 100), To: at(100, -50), FewestTurns: true})
	if shortest.Turns != 6 || plainest.Turns != 2 || plainest.Shortest != shortest.Length() || plainest.Length() < shortest.Length()+80 {
		t.Errorf("%d turns in %.0f m, against %d in %.0f m", shortest.Turns, shortest.Length(), plainest.Turns, plainest.Length())
	}
}

func TestRefusals(t *testing.T) {
	in := sketch.Draw(t, sketch.Street(-200, 0, 200, 0), sketch.Tagged("highway=residential tunnel=yes layer=-1", 0, -200, 0, 200))
	for want, to := range map[error]geom.Pos{
		route.ErrTooShort:   at(-95, 0),
		route.ErrOffNetwork: at(400, 400),
		route.ErrNoWay:      geom.V(0, 100).On(-1),
	} {
		if _, err := in.Ways.Plan(route.Request{From: at(-100, 0), To: to}); !errors.Is(err, want) {
			t.Errorf("to %v: %v, want %v", to, err, want)
		}
	}
	if _, err := in.Ways.Plan(route.Request{From: at(math.NaN(), 0), To: at(math.Inf(1), 0)}); !errors.Is(err, route.ErrOffNetwork) {
		t.Errorf("from no number: %v", err)
	}
}

func TestARoundTripDoesNotArriveAtItsStart(t *testing.T) {
	in := sketch.Draw(t, sketch.Street(-200, 0, 200, 0))
	r := in.Route(t, -100, 0, 100, 0, -100, 0)
	progress := route.NewProgress(r, in.Grid)
	for _, point := range r.Points {
		progress.Move(point.Pos)
		if progress.Arrived != (r.Length()-point.Along <= route.ArrivalRadius) {
			t.Fatalf("arrived %t after %.0f of %.0f m", progress.Arrived, point.Along, r.Length())
		}
	}
	if progress.Reached != len(r.Checkpoints) {
		t.Errorf("reached %d of %d checkpoints", progress.Reached, len(r.Checkpoints))
	}
}

func TestFoundRoutesHaveTheirGradeAndKeepToTheRoad(t *testing.T) {
	in := sketch.Import(t, builtin.Map())
	home, _ := in.Find(builtin.End)
	var starts []geom.Pos
	for _, place := range in.Places {
		starts = append(starts, place.Access)
	}
	for grade := 1; grade <= 3; grade++ {
		offers := in.Ways.Find(route.Wanted{Starts: starts, To: home.Access, Grade: grade, Count: 3})
		if len(offers) != 3 {
			t.Errorf("%d routes of grade %d", len(offers), grade)
		}
		for _, r := range offers {
			if r.Grade() != grade || r.End().Dist(home.Access.Vec) > 1 {
				t.Errorf("asked for grade %d, got %d ending at %v", grade, r.Grade(), r.End())
			}
			for _, point := range r.Points {
				if room := in.Grid.Clearance(point.Pos, 2); room < 0.7 {
					t.Fatalf("%.1f m from a wall at %v", room, point.Pos)
				}
			}
			from := r.Points[0].Pos
			for _, checkpoint := range r.Checkpoints {
				if !in.Grid.Sees(from, checkpoint.Pos) {
					t.Errorf("the checkpoint at %v is not seen from %v", checkpoint.Pos, from)
				}
				from = checkpoint.Pos
			}
		}
	}
}
