package planning

import (
	"fmt"
	"time"

	"pedal/internal/record"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/therapy"
	"pedal/internal/therapy/plan"
	"pedal/internal/towns"
	"pedal/internal/words"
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
		text += ", " + words.OneLine(towns.JourneyTitle(r.Journey.From, r.Journey.To, r.Journey.Via))
	}
	if r.Early {
		return text + ", due on " + r.Due
	}
	return text + ", due now"
}

// NextRide is the next ride of a patient's plan, for a person or a simulated
// rider. It is nil with no plan, and an error when the plan has no ride to give.
func NextRide(store *record.Store, code string, simulated bool) (*PlannedRide, error) {
	given, err := readAssignment(store, code)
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

// assignment is the plan in force for a patient, with all that has happened in it.
type assignment struct {
	record.Assignment
	history plan.History
}

// readAssignment returns nil for a patient with no plan.
func readAssignment(store *record.Store, code string) (*assignment, error) {
	rides, err := scoring.Rides(store, code)
	if err != nil {
		return nil, err
	}
	return assignmentOf(store, code, rides)
}

func assignmentOf(store *record.Store, code string, rides []scoring.Ride) (*assignment, error) {
	given, err := store.Assignments(code)
	if len(given) == 0 || err != nil {
		return nil, err
	}
	p := &assignment{Assignment: given[len(given)-1]}
	p.history.Decisions = p.Decisions
	for _, ride := range rides {
		step := ride.Step.Number
		if ride.Phase == therapy.Practice && p.Practice {
			step = 1 // practice from before the plan counts
		} else if ride.Step.Assignment != p.ID {
			continue
		}
		ridden := plan.Ride{ID: ride.ID, Step: step, Started: ride.Started, Simulated: ride.Simulated(), Void: ride.Void != ""}
		if score := ride.Score; score != nil {
			ridden.Score, ridden.Mastered, ridden.Struggled = &score.Score, score.Mastered(), score.Struggled()
		}
		p.history.Rides = append(p.history.Rides, ridden)
	}
	return p, nil
}

func (p *assignment) steps(simulated bool) plan.Progress {
	history := p.history
	if !simulated {
		history = history.OfPerson()
	}
	return plan.Follow(p.Steps(len(p.Journeys)), history)
}

func (p *assignment) next(simulated bool, now time.Time) *PlannedRide {
	step, due, ok := p.steps(simulated).Next(now)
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
