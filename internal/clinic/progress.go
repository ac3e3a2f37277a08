package clinic

import (
	"fmt"
	"time"

	"pedal/internal/record"
	"pedal/internal/record/report"
	"pedal/internal/therapy"
	"pedal/internal/therapy/plan"
)

// PlannedRide is the ride that a patient's plan says is next.
type PlannedRide struct {
	Plan  string        `json:"plan"`
	Title string        `json:"title"` // "training 2 of 6"
	Phase therapy.Phase `json:"phase"`
	record.Step
	Due   string `json:"due"`   // a date
	Early bool   `json:"early"` // it is not due yet; the operator may still ride it
	// Journey is zero for practice. Store.TownFile has its town.
	Journey record.Journey `json:"route,omitzero"`
}

func (r *PlannedRide) String() string {
	text := r.Title
	if r.Phase != therapy.Practice {
		text += ", " + oneLine(report.Journey(r.Journey.From, r.Journey.To, r.Journey.Via))
	}
	if r.Early {
		return text + ", due on " + r.Due
	}
	return text + ", due now"
}

// nextRide is the next ride of a patient's plan, for a person or a simulated
// rider. It is nil with no plan, and an error when the plan has no ride to give.
func nextRide(store *record.Store, code string, simulated bool) (*PlannedRide, error) {
	given, err := readProgramme(store, code)
	if given == nil {
		return nil, err
	}
	if next := given.next(simulated, time.Now()); next != nil {
		return next, nil
	}
	if len(given.Journeys) == 0 {
		return nil, fmt.Errorf("the plan of %s has no route yet: add one with 'pedal plan route %[1]s --from PLACE --to PLACE'", code)
	}
	return nil, fmt.Errorf("%s has finished the plan %q: add a route with 'pedal plan route', give another plan, or ride with --from and --to", code, given.Name)
}

// programme is the plan in force for a patient, with all that has happened in it.
type programme struct {
	record.Assignment
	history plan.History
}

// readProgramme returns nil for a patient with no plan.
func readProgramme(store *record.Store, code string) (*programme, error) {
	rides, err := scoredRides(store, code)
	if err != nil {
		return nil, err
	}
	return programmeOf(store, code, rides)
}

func programmeOf(store *record.Store, code string, rides []record.Ride) (*programme, error) {
	given, err := store.Assignments(code)
	if len(given) == 0 || err != nil {
		return nil, err
	}
	p := &programme{Assignment: given[len(given)-1]}
	p.history.Decisions = p.Decisions
	for _, ride := range rides {
		step := ride.Step.Number
		if ride.Phase == therapy.Practice && p.Practice {
			step = 1 // practice from before the plan counts
		} else if ride.Step.Assignment != p.ID {
			continue
		}
		p.history.Rides = append(p.history.Rides, plan.Ride{
			ID: ride.ID, Step: step, Started: ride.Started, Simulated: ride.Simulated(), Void: ride.Void != "", Score: ride.Score,
		})
	}
	return p, nil
}

func (p *programme) progress(simulated bool) plan.Progress {
	history := p.history
	if !simulated {
		history = history.OfPerson()
	}
	return plan.Follow(p.Steps(len(p.Journeys)), history)
}

func (p *programme) next(simulated bool, now time.Time) *PlannedRide {
	step, due, ok := p.progress(simulated).Next(now)
	if !ok {
		return nil
	}
	next := &PlannedRide{
		Plan: p.Name, Title: step.Title, Phase: step.Phase, Step: record.Step{Assignment: p.ID, Number: step.Number},
		Due: due.Format(time.DateOnly), Early: now.Before(due),
	}
	if step.Route > 0 {
		next.Journey = p.Journeys[step.Route-1]
	}
	return next
}
