package plan

import (
	"testing"

	"pedal/internal/therapy"
)

func TestGapsCountFromTheLatestRideOfTheRoute(t *testing.T) {
	protocol := Protocol{Training: 3, PerDay: 2, Evaluations: 2, Gaps: []int{1, 7}}
	ride := func(id int64, step, route, day int, by therapy.Ending) Ride {
		return Ride{ID: id, Step: step, Route: route, Started: monday.AddDate(0, 0, day), Score: &therapy.Score{EndedBy: &by}}
	}
	const arrived, sick = therapy.ByArrival, therapy.BySickness
	voided := ride(4, 0, 1, 5, arrived)
	voided.Void = true
	for name, c := range map[string]struct {
		rides     []Ride // after training on days 0, 0 and 1
		decisions []Decision
		step, day int
	}{
		"as planned":                   {nil, nil, 4, 2},
		"an earlier training repeated": {[]Ride{ride(4, 2, 1, 5, arrived)}, []Decision{{Step: 2, Action: Repeat, AfterRide: 3}}, 4, 6},
		"a ride outside the plan":      {[]Ride{ride(4, 0, 1, 5, arrived)}, nil, 4, 6},
		"a ride of another route":      {[]Ride{ride(4, 0, 2, 5, arrived)}, nil, 4, 2},
		"a void ride":                  {[]Ride{voided}, nil, 4, 2},
		"a training to repeat":         {nil, []Decision{{Step: 3, Action: Repeat, AfterRide: 3}}, 3, 1},
		"an evaluation cut short":      {[]Ride{ride(4, 4, 1, 2, arrived), ride(5, 5, 1, 9, sick)}, nil, 5, 9},
		"an evaluation to repeat":      {[]Ride{ride(4, 4, 1, 2, arrived)}, []Decision{{Step: 4, Action: Repeat, AfterRide: 4}}, 4, 3},
		"the next route, after a repeat": {
			[]Ride{ride(4, 4, 1, 2, arrived), ride(5, 5, 1, 9, arrived), ride(6, 1, 1, 20, arrived)}, []Decision{{Step: 1, Action: Repeat, AfterRide: 5}}, 6, 21},
	} {
		history := History{append([]Ride{ride(1, 1, 1, 0, arrived), ride(2, 2, 1, 0, arrived), ride(3, 3, 1, 1, arrived)}, c.rides...), c.decisions}
		next, due, _ := Follow(protocol.Steps(routes(2)), history).Next(monday)
		if day := due.Day() - monday.Day(); next.Number != c.step || day != c.day {
			t.Errorf("%s: step %d is due on day %d; want step %d on day %d", name, next.Number, day, c.step, c.day)
		}
	}
}
