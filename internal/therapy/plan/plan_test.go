package plan

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pedal/internal/therapy"
)

var (
	short  = Protocol{Baseline: true, Training: 3, PerDay: 2, Evaluations: 2, Gaps: []int{1, 7}}
	monday = time.Date(2026, 3, 2, 23, 50, 0, 0, time.FixedZone("", -5*3600))
)

func ended(by therapy.Ending) Ride { return Ride{Score: &therapy.Score{EndedBy: &by}} }

// ridden has each ride do the next step, on Monday.
func ridden(rides ...Ride) (h History) {
	for i, ride := range rides {
		ride.ID, ride.Step, ride.Started = int64(i+1), i+1, monday
		h.Rides = append(h.Rides, ride)
	}
	return h
}

func routes(count int) (all []Route) {
	for i := range count {
		all = append(all, Route{Added: i})
	}
	return all
}

func TestRidesFallDueOverDays(t *testing.T) {
	var h History
	var got []string
	for now := monday; len(got) < 100; {
		next, due, ok := Follow(short.Steps(routes(2)), h).Next(now)
		if !ok {
			break
		}
		if due.After(now) {
			now = due
		}
		got = append(got, now.Format("2 ")+next.Title)
		h.Rides = append(h.Rides, Ride{ID: int64(len(got)), Step: next.Number, Route: next.Route, Started: now, Score: ended(therapy.ByArrival).Score})
	}
	want := []string{"2 baseline", "2 training 1 of 3", "2 training 2 of 3", "3 training 3 of 3", "4 evaluation 1 of 2", "11 evaluation 2 of 2", "12 baseline"}
	if len(got) != 12 || !slices.Equal(got[:7], want) {
		t.Errorf("rode %q", got)
	}
}

func TestWhatMovesAPlanOn(t *testing.T) {
	arrived := ended(therapy.ByArrival).Score
	first := Ride{ID: 5, Step: 1, Score: arrived}
	for name, c := range map[string]struct {
		History
		next int
	}{
		"arrival":          {ridden(first), 2},
		"the time cap":     {ridden(ended(therapy.ByTimeCap)), 2},
		"sickness":         {ridden(ended(therapy.BySickness)), 1},
		"an interruption":  {ridden(ended(therapy.ByInterruption)), 1},
		"a false start":    {ridden(Ride{Score: &therapy.Score{EndedBy: new(therapy.ByOperator), Duration: new(0.0)}}), 1},
		"a stop midway":    {ridden(Ride{Score: &therapy.Score{EndedBy: new(therapy.ByOperator), Duration: new(40.0)}}), 2},
		"under way":        {ridden(Ride{}), 1},
		"a void ride":      {History{Rides: []Ride{{ID: 1, Step: 1, Score: arrived, Void: true}}}, 1},
		"a simulated ride": {History{Rides: []Ride{{ID: 1, Step: 1, Score: arrived, Simulated: true}}}, 1},
		"a skip":           {History{Decisions: []Decision{{Step: 1, Action: Skip}}}, 2},
		"a simulated skip": {History{Decisions: []Decision{{Step: 1, Action: Skip, Simulated: true}}}, 1},
		"a skip undone":    {History{Decisions: []Decision{{Step: 1, Action: Skip}, {Step: 1, Action: Repeat}}}, 1},
		"a repeat":         {History{[]Ride{first}, []Decision{{Step: 1, Action: Repeat, AfterRide: 5}}}, 1},
		"a repeat ridden":  {History{[]Ride{first, {ID: 6, Step: 1, Score: arrived}}, []Decision{{Step: 1, Action: Repeat, AfterRide: 5}}}, 2},
	} {
		if next, _, _ := Follow(short.Steps(routes(1)), c.OfPerson()).Next(monday); next.Number != c.next {
			t.Errorf("after %s, step %d is next; want %d", name, next.Number, c.next)
		}
	}
}

func TestOffersNeedTwoRidesThatAgree(t *testing.T) {
	led, lost := ended(therapy.ByArrival), ended(therapy.ByTimeCap)
	easy, hard := led, led
	easy.Mastered, hard.Struggled, lost.Struggled = true, true, true
	for name, c := range map[string]struct {
		History
		grades []int
		grade  int // 0 for no offer
		spared []int
	}{
		"mastered":          {ridden(lost, easy, easy), []int{2}, 3, []int{4}},
		"struggled":         {ridden(lost, hard, lost), []int{2}, 1, []int{4, 5, 6}},
		"one good day":      {ridden(lost, hard, easy), []int{2}, 0, nil},
		"led all the way":   {ridden(lost, led, led), []int{2}, 0, nil},
		"hardest already":   {ridden(lost, easy, easy), []int{5}, 0, nil},
		"easiest already":   {ridden(lost, hard, hard), []int{1}, 0, nil},
		"taken up":          {ridden(lost, easy, easy), []int{2, 3}, 0, nil},
		"a failed baseline": {ridden(lost, hard), []int{2}, 0, nil},
	} {
		progress := Follow(short.Steps(routes(len(c.grades))), c.History)
		if offer, _ := progress.Offer(c.grades); offer.Grade != c.grade || !slices.Equal(progress.Spared(offer), c.spared) {
			t.Errorf("%s: offered %+v, sparing %v", name, offer, progress.Spared(offer))
		}
	}
}

func TestBadProtocolsAreRefused(t *testing.T) {
	for saying, p := range map[string]Protocol{
		"no rides": {PerDay: 1, Gaps: []int{1}}, "-1 training": {Training: -1}, "0 training rides a day": {Training: 1},
		"no gap": {Training: 1, PerDay: 1}, "gap of -2": {Training: 1, PerDay: 1, Gaps: []int{1, -2}},
	} {
		if err := p.Check(); err == nil || !strings.Contains(err.Error(), saying) {
			t.Errorf("got %v; want an error that says %q", err, saying)
		}
	}
}
