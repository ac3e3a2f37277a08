package planning

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"pedal/internal/record"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/therapy"
	"pedal/internal/therapy/plan"
	"pedal/internal/words"
	"pedal/navigation/route"
)

// PlannedRide is the ride that a patient's plan says is next.
type PlannedRide struct {
	Plan  string        `json:"plan"`
	Title string        `json:"title"` // "training 2 of 6"
	Phase therapy.Phase `json:"phase"`
	Trial therapy.Trial `json:"trial,omitzero"`
	record.Step
	Timepoint string          `json:"timepoint,omitzero"`
	Control   bool            `json:"control,omitzero"`
	WalkFirst string          `json:"walk_first,omitzero"` // the title of a walk of an earlier timepoint that is still open
	As        route.Traveller `json:"as"`
	Due       string          `json:"due"`           // a date
	Early     bool            `json:"early"`         // it is not due yet; the operator may still ride it
	Door      bool            `json:"door,omitzero"` // an evaluation ends when the patient says which door is theirs
	// Journey is zero for practice.
	Journey record.Journey `json:"route,omitzero"`
}

func (r *PlannedRide) String() string {
	text := r.Title
	if r.Phase != therapy.Practice {
		text += ", " + words.OneLine(titleOf(r.Journey))
	}
	if r.Early {
		return text + ", due on " + words.Day(r.Due)
	}
	return text + ", due now"
}

// NotDue says when one that is Early falls due.
func (r *PlannedRide) NotDue() string { return r.Title + " is not due until " + words.Day(r.Due) }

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
	if len(InUse(given.routes)) == 0 {
		return nil, errNoRoute(code)
	} else if len(given.follow(simulated).Walks()) > 0 {
		return nil, fmt.Errorf("all that is left of the plan of %s is an accompanied walk: record it with 'pedal plan walk %[1]s', or skip its step", code)
	}
	return nil, fmt.Errorf("%s has finished the plan %q: add a route with 'pedal plan route', give another plan, or ride with --from and --to", code, given.Name)
}

// PresentRoute is the route of a patient's plan that they rode last, or else the first to come. It is nil with no plan.
func PresentRoute(store *record.Store, code string, simulated bool) (*record.Journey, error) {
	given, err := readAssignment(store, code)
	if given == nil {
		return nil, err
	}
	if latest, ridden := given.follow(simulated).Latest(); ridden && latest.Route > 0 && !given.routes[latest.Taught()-1].Removed {
		return &given.routes[latest.Taught()-1], nil
	}
	if inUse := InUse(given.routes); len(inUse) > 0 {
		return &inUse[0], nil
	}
	return nil, errNoRoute(code)
}

func errNoRoute(code string) error {
	return fmt.Errorf("the plan of %s has no route yet: add one with 'pedal plan route %[1]s --from PLACE --to PLACE'", code)
}

// assignment is the plan in force for a patient, with all that has happened in it.
type assignment struct {
	record.Assignment
	routes  []record.Journey // in the order of learning; one that was removed unridden is left out
	steps   []plan.Step
	history plan.History
	earlier []record.Assignment
	travel  Travel // the plan's, or else the patient's
	// trainedBy has the key of each route that has had training: true if only by a simulated rider.
	trainedBy map[string]bool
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
	return lastOf(given, store, code, rides)
}

// StepsOf is how the steps of one of a patient's plans stand after some rides, though a later plan may be in force.
func StepsOf(store *record.Store, code string, assignment int64, rides []scoring.Ride, simulated bool) (plan.Progress, error) {
	given, err := store.Assignments(code)
	given = slices.DeleteFunc(given, func(a record.Assignment) bool { return a.ID > assignment })
	if len(given) == 0 || err != nil {
		return nil, err
	}
	p, err := lastOf(given, store, code, rides)
	if err != nil {
		return nil, err
	}
	return p.follow(simulated), nil
}

func lastOf(given []record.Assignment, store *record.Store, code string, rides []scoring.Ride) (_ *assignment, err error) {
	p := &assignment{Assignment: given[len(given)-1], earlier: given[:len(given)-1], trainedBy: map[string]bool{}}
	if p.travel, err = TravelOf(store, code, plansTravel(p.Protocol)); err != nil {
		return nil, err
	}
	if err := p.arrange(store, code, rides); err != nil {
		return nil, err
	}
	p.history.Decisions = p.Decisions
	for _, ride := range rides {
		if ridden, matters := p.place(ride); matters {
			p.history.Rides = append(p.history.Rides, ridden)
		}
		if onlySimulated, had := p.trainedBy[ride.RouteKey]; teaches(ride) && (!had || onlySimulated) {
			p.trainedBy[ride.RouteKey] = ride.Simulated()
		}
	}
	return p, nil
}

// stepsByNumber has all of a plan's steps. Their routes index its Journeys, from 1.
func stepsByNumber(given record.Assignment) map[int]plan.Step {
	routes, steps := make([]plan.Route, len(given.Journeys)), map[int]plan.Step{}
	for i, way := range given.Journeys {
		routes[i] = plan.Route{Added: i, ControlFor: way.ControlFor}
	}
	for _, step := range given.Steps(routes) {
		steps[step.Number] = step
	}
	return steps
}

// arrange sees that each route has its line, and puts the steps in order.
// The routes stay as they were added, removed ones too, so that a number never passes to another.
func (p *assignment) arrange(store *record.Store, code string, rides []scoring.Ride) error {
	steps, ridesOf := stepsByNumber(p.Assignment), make([][]scoring.Ride, len(p.Journeys)+1)
	for _, ride := range rides {
		if step, planned := steps[ride.Step.Number]; planned && ride.Step.Assignment == p.ID {
			ridesOf[step.Route] = append(ridesOf[step.Route], ride)
			if step.Control { // it is listed among that route's steps
				ridesOf[step.Taught()] = append(ridesOf[step.Taught()], ride)
			}
		}
	}
	var order []plan.Route
	for i := range p.Journeys {
		way, own := &p.Journeys[i], ridesOf[i+1]
		if way.Removed && len(own) == 0 {
			continue
		}
		if err := pin(store, code, way, own); err != nil {
			return err
		}
		order = append(order, plan.Route{Added: i, Removed: way.Removed, ControlFor: way.ControlFor})
	}
	slices.SortStableFunc(order, func(a, b plan.Route) int { return cmp.Compare(p.Journeys[a.Added].Rank, p.Journeys[b.Added].Rank) })
	p.routes, p.steps = append([]record.Journey{}, p.Journeys...), p.Steps(order)
	return nil
}

// asRidden is what a plan needs to know of a ride, but for its place.
func asRidden(ride scoring.Ride) plan.Ride {
	ridden := plan.Ride{ID: ride.ID, Started: ride.Started, Simulated: ride.Simulated(), Outdoors: ride.Outdoors}
	ridden.Void = ride.Void != "" || ride.Flag != "" // a walk that cannot be compared leaves its step open
	if score := ride.Score; score != nil {
		ridden.Score, ridden.Mastered, ridden.Struggled = &score.Score, score.Mastered(), score.Struggled()
	}
	return ridden
}

// teaches reports whether a ride was training that set off. What a void one taught is not undone.
func teaches(ride scoring.Ride) bool {
	ridden := asRidden(ride)
	ridden.Void = false
	return ride.Phase == therapy.Train && !ride.Outdoors && ridden.SetOff()
}

// place finds a ride's step. One outside the plan matters only if it took a route of the plan.
func (p *assignment) place(ride scoring.Ride) (ridden plan.Ride, matters bool) {
	ridden = asRidden(ride)
	if ride.Phase == therapy.Practice && p.Practice {
		ridden.Step = 1 // practice from before the plan counts
		return ridden, true
	}
	if i := slices.IndexFunc(p.steps, func(step plan.Step) bool { return step.Number == ride.Step.Number }); i >= 0 && ride.Step.Assignment == p.ID {
		ridden.Step, ridden.Route = p.steps[i].Number, p.steps[i].Route
		return ridden, true
	}
	ridden.Route = 1 + slices.IndexFunc(p.routes, func(way record.Journey) bool { return !way.Removed && way.RouteKey == ride.RouteKey })
	return ridden, ridden.Route > 0 && ride.RouteKey != "" && !ride.Outdoors
}

func (p *assignment) follow(simulated bool) plan.Progress {
	history := p.history
	if !simulated {
		history = history.OfPerson()
	}
	return plan.Follow(p.steps, history)
}

func (p *assignment) next(simulated bool, now time.Time) *PlannedRide {
	steps := p.follow(simulated)
	step, due, ok := steps.Next(now)
	if !ok {
		return nil
	}
	next := &PlannedRide{
		Plan: p.Name, Title: step.Title, Phase: step.Phase, Trial: step.Trial, Step: record.Step{Assignment: p.ID, Number: step.Number},
		Timepoint: step.Timepoint, Control: step.Control,
		As: p.travel.As, Due: due.Format(time.DateOnly), Early: now.Before(due), Door: p.Door && step.Phase == therapy.Evaluate && step.Trial == "",
	}
	if step.Route > 0 {
		next.Journey = p.routes[step.Route-1]
		next.As = next.Journey.Traveller()
	}
	for _, walk := range steps.Walks() {
		if walk.Timepoint != step.Timepoint {
			next.WalkFirst = walk.Title
		}
	}
	if step.Control && !sameEnd(next.Journey, p.routes[step.Taught()-1]) {
		next.Door = false // it is nobody's door
	}
	return next
}

func sameEnd(a, b record.Journey) bool {
	return len(a.Stops) > 0 && len(b.Stops) > 0 && a.Stops[len(a.Stops)-1].At == b.Stops[len(b.Stops)-1].At
}
