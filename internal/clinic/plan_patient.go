package clinic

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"pedal/internal/record"
	"pedal/internal/therapy/plan"
)

// StandingOptions name a patient's plan.
type StandingOptions struct {
	PatientOptions
	// Simulated counts simulated rides and decisions too, for a demonstration.
	Simulated bool
}

// PlanStanding is how far a patient has got in their plan.
type PlanStanding struct {
	Code      string           `json:"code"`
	Plan      string           `json:"plan"`
	Simulated bool             `json:"simulated"`
	Routes    []record.Journey `json:"routes"`
	Steps     plan.Progress    `json:"steps"`
	Next      *PlannedRide     `json:"next"`  // nil when no step is open
	Offer     *plan.Offer      `json:"offer"` // nil unless the results suggest another grade
}

func (p *programme) standing(code string, simulated bool, now time.Time) PlanStanding {
	s := PlanStanding{Code: code, Plan: p.Name, Simulated: simulated, Routes: p.Journeys, Steps: p.progress(simulated), Next: p.next(simulated, now)}
	grades := make([]int, len(p.Journeys))
	for i, way := range p.Journeys {
		grades[i] = way.Grade
	}
	if offer, ok := s.Steps.Offer(grades); ok {
		s.Offer = &offer
	}
	return s
}

// amendment changes the plan with an ID, knowing how it stands.
type amendment func(store *record.Store, id int64, before PlanStanding) error

// amend makes a change, if there is one, and says how the plan stands after it.
func (o StandingOptions) amend(change amendment) (PlanStanding, error) {
	return withRecords(o.Data, func(store *record.Store) (PlanStanding, error) {
		given, err := readProgramme(store, o.Code)
		if given == nil {
			return PlanStanding{}, cmp.Or(err, fmt.Errorf("%s has no plan: give one with 'pedal plan give NAME %[1]s'", o.Code))
		}
		if change != nil {
			if err := change(store, given.ID, given.standing(o.Code, o.Simulated, time.Now())); err != nil {
				return PlanStanding{}, err
			}
			if given, err = readProgramme(store, o.Code); err != nil {
				return PlanStanding{}, err
			}
		}
		return given.standing(o.Code, o.Simulated, time.Now()), nil
	})
}

// ShowPlan gives every step of a patient's plan, the next ride, and any offer.
func ShowPlan(o StandingOptions) (PlanStanding, error) { return o.amend(nil) }

// AddRoutes puts routes at the end of a patient's plan.
func AddRoutes(o StandingOptions, routes RouteChoice) (PlanStanding, error) {
	return o.amend(func(store *record.Store, id int64, _ PlanStanding) error {
		journeys, err := routes.journeys(store, o.Code)
		if len(journeys) == 0 || err != nil {
			return cmp.Or(err, fmt.Errorf("no route is named for %s: give --from and --to, or a saved one with --route", o.Code))
		}
		return store.Amend(id, nil, journeys)
	})
}

// StepOptions name a step of a patient's plan, and why it is changed.
type StepOptions struct {
	StandingOptions
	Step   int // 0 for the next to skip, and the latest to repeat or void
	Reason string
}

// step finds the step that is meant, which must stand in one of some ways.
func (o StepOptions) step(s PlanStanding, verb string, usual int, allowed ...plan.Status) (plan.Standing, error) {
	number := cmp.Or(o.Step, usual)
	switch {
	case number == 0:
		return plan.Standing{}, fmt.Errorf("the plan of %s has no ride to %s: see 'pedal plan show %[1]s'", o.Code, verb)
	case number < 1 || number > len(s.Steps):
		return plan.Standing{}, fmt.Errorf("the plan of %s has no step %d: see 'pedal plan show %[1]s'", o.Code, number)
	case !slices.Contains(allowed, s.Steps[number-1].Status):
		return plan.Standing{}, fmt.Errorf("cannot %s step %d, which is %s: see 'pedal plan show %s'", verb, number, s.Steps[number-1].Status, o.Code)
	}
	return s.Steps[number-1], nil
}

func (o StepOptions) decide(action plan.Action, usual func(PlanStanding) int, allowed ...plan.Status) (PlanStanding, error) {
	return o.amend(func(store *record.Store, id int64, s PlanStanding) error {
		step, err := o.step(s, string(action), usual(s), allowed...)
		if err != nil {
			return err
		}
		return store.Amend(id, []plan.Decision{{Step: step.Number, Action: action, Reason: o.Reason, Simulated: o.Simulated}}, nil)
	})
}

func (s PlanStanding) nextStep() int {
	if s.Next == nil {
		return 0
	}
	return s.Next.Number
}

func (s PlanStanding) latestStep() int {
	latest, _ := s.Steps.Latest()
	return latest.Number
}

// SkipStep passes over an open step.
func SkipStep(o StepOptions) (PlanStanding, error) {
	return o.decide(plan.Skip, PlanStanding.nextStep, plan.Open)
}

// RepeatStep opens a step again. The ride that did it still counts.
func RepeatStep(o StepOptions) (PlanStanding, error) {
	return o.decide(plan.Repeat, PlanStanding.latestStep, plan.Done, plan.Skipped)
}

// VoidStep voids the ride that did a step, which opens the step again.
func VoidStep(o StepOptions) (PlanStanding, error) {
	return o.amend(func(store *record.Store, _ int64, s PlanStanding) error {
		step, err := o.step(s, "void", s.latestStep(), plan.Done)
		if err != nil {
			return err
		}
		return store.Void(step.RideID, o.Reason)
	})
}

// AcceptOffer adds a route of the offered grade to the same destination, and
// skips the rides that it makes needless. The seed chooses among such routes.
func AcceptOffer(o StandingOptions, seed uint64) (PlanStanding, error) {
	return o.amend(func(store *record.Store, id int64, s PlanStanding) error {
		if s.Offer == nil {
			return fmt.Errorf("the results of %s suggest no other route: choose one with 'pedal route find', and add it with 'pedal plan route'", o.Code)
		}
		way, err := offeredJourney(store, o.Code, s.Routes[s.Offer.Route-1], s.Offer.Grade, seed)
		if err != nil {
			return err
		}
		var skips []plan.Decision
		for _, step := range s.Steps.Spared(*s.Offer) {
			skips = append(skips, plan.Decision{Step: step, Action: plan.Skip, Reason: "moved on to " + s.Offer.String(), Simulated: o.Simulated})
		}
		return store.Amend(id, skips, []record.Journey{way})
	})
}

func offeredJourney(store *record.Store, code string, present record.Journey, grade int, seed uint64) (record.Journey, error) {
	mapped, err := storedTown(store, present.Town)
	if err != nil {
		return record.Journey{}, err
	}
	own, err := patientsTown(store, code, mapped)
	if err != nil {
		return record.Journey{}, err
	}
	found, err := findRoutes(own.Town, FindRoutesOptions{To: present.To, Grade: grade, Count: 1, Seed: seed})
	if err != nil {
		return record.Journey{}, err
	}
	return journeyThrough(own.Town, present.Town, JourneyOptions{From: found.Routes[0].From, To: present.To})
}

// summary is the plan's name, progress and next ride in one line.
func (s PlanStanding) summary() string {
	count := map[plan.Status]int{}
	for _, step := range s.Steps {
		count[step.Status]++
	}
	text := fmt.Sprintf("Plan “%s”: %d of %s done", oneLine(s.Plan), count[plan.Done], counted(len(s.Steps), "ride"))
	if count[plan.Skipped] > 0 {
		text += fmt.Sprintf(", %d skipped", count[plan.Skipped])
	}
	if s.Next != nil {
		text += ". Next: " + s.Next.String()
	}
	return text + "."
}

func (s PlanStanding) WriteText(w io.Writer) {
	for i, way := range s.Routes {
		fmt.Fprintf(w, "Route %d: %s\n", i+1, describeJourney(way))
	}
	table := textTable(w, "STEP\tROUTE\tRIDE\tSTATUS\t")
	for _, step := range s.Steps {
		route, status := "-", string(step.Status)
		if step.Route > 0 {
			route = fmt.Sprint(step.Route)
		}
		if step.Status == plan.Done {
			status += fmt.Sprintf(" (ride %d)", step.RideID)
		} else if step.Number == s.nextStep() {
			status = "next"
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\n", step.Number, route, step.Title, status, oneLine(step.Reason))
	}
	table.Flush()
	fmt.Fprintln(w, s.summary())
	flag := ""
	if s.Simulated {
		flag = " --simulated"
		fmt.Fprintln(w, "This counts simulated rides, which the patient's own plan does not.")
	}
	if len(s.Routes) == 0 {
		fmt.Fprintf(w, "It has no route yet: add one with 'pedal plan route %s --from PLACE --to PLACE'.\n", s.Code)
	}
	if s.Offer != nil {
		fmt.Fprintf(w, "Consider %s: %s. 'pedal plan accept %s%s' adds one.\n", s.Offer, s.Offer.Reason, s.Code, flag)
	}
}
