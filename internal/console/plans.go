package console

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/therapy/plan"
	"pedal/internal/words"
)

func (c *Console) planRoutes() {
	c.handle("GET /plans", shows("Patients", "plans", c.plansPage))
	c.handle("POST /plans", c.accepts(c.newPlan))
	c.handle("POST /plans/give", c.accepts(c.giveToGroup))
	c.handle("GET /patients/{code}/plan", shows("Patients", "plan", c.planPage))
	c.handle("POST /patients/{code}/plan", c.accepts(c.givePlan))
	c.handle("POST /patients/{code}/plan/routes", c.accepts(c.addSavedRoute))
	c.handle("POST /patients/{code}/plan/routes/remove", c.accepts(c.removeRoute))
	c.handle("POST /patients/{code}/plan/routes/update", c.accepts(c.updateRoute))
	c.handle("POST /patients/{code}/plan/steps", c.accepts(c.decideStep))
	c.handle("POST /patients/{code}/plan/offer", c.accepts(c.acceptOffer))
}

// standardPlan is offered from the start, and stored when it is first given.
const standardPlan = "Standard"

func isStandard(p record.Plan) bool { return strings.EqualFold(p.Name, standardPlan) }

// plans lists the clinic's, with the standard one first.
func (c *Console) plans() ([]record.Plan, error) {
	list, err := planning.ListPlans(c.store)
	standard := record.Plan{Name: standardPlan, Protocol: plan.Default()}
	if i := slices.IndexFunc(list.Plans, isStandard); i >= 0 {
		standard = list.Plans[i]
	}
	return append([]record.Plan{standard}, slices.DeleteFunc(list.Plans, isStandard)...), err
}

func (c *Console) give(o planning.GivePlanOptions) (planning.GivenPlan, error) {
	if o.Name == standardPlan {
		// This fails if it is stored already, and any other fault will show again.
		_, _ = planning.NewPlan(c.store, planning.NewPlanOptions{Name: standardPlan, Protocol: plan.Default()})
	}
	return planning.GivePlan(c.store, o)
}

// planOf is nil for a patient with no plan, and for nobody.
func (c *Console) planOf(code string, simulated bool) *planning.Progress {
	if standing, err := planning.ShowPlan(planning.Options{Store: c.store, Code: code, Simulated: simulated}); err == nil && code != "" {
		return &standing
	}
	return nil
}

type plansView struct {
	Plans  []record.Plan
	Groups []string
	Usual  plan.Protocol
}

func (c *Console) plansPage(*http.Request) (page[plansView], error) {
	plans, err := c.plans()
	list, listErr := patients.List(c.store, "")
	return page[plansView]{"Plans", plansView{plans, groupsOf(list.Patients), plan.Default()}}, cmp.Or(err, listErr)
}

func groupsOf(patients []record.Listed) (groups []string) {
	for _, p := range patients {
		if p.Group != "" && !slices.ContainsFunc(groups, p.InGroup) {
			groups = append(groups, p.Group)
		}
	}
	slices.Sort(groups)
	return groups
}

func (c *Console) newPlan(f *form) (done, error) {
	protocol := plan.Protocol{
		Practice: f.ticked("practice"), Baseline: f.ticked("baseline"),
		Training: f.whole("training"), PerDay: f.whole("daily"), Evaluations: f.whole("evaluations"),
	}
	for word := range strings.FieldsSeq(strings.NewReplacer(",", " ", ";", " ").Replace(f.text("gaps"))) {
		days, err := strconv.Atoi(word)
		protocol.Gaps = append(protocol.Gaps, days)
		if err != nil {
			return done{}, refusef("gaps", "%.20q is not a whole number of days: write the gaps as 1, 7", word)
		}
	}
	if f.err != nil {
		return done{}, f.err
	}
	made, err := planning.NewPlan(c.store, planning.NewPlanOptions{Name: f.text("name"), Protocol: protocol})
	return done{Say: "Added the plan " + made.Name + "."}, blame(err, "name", "name", "gap", "gaps", "a day", "daily", "rides", "training")
}

func (c *Console) giveToGroup(f *form) (done, error) {
	given, err := c.give(planning.GivePlanOptions{Name: f.text("plan"), Group: f.text("group"), Keep: planning.KeepAlways})
	say := fmt.Sprintf("Gave it to %s; %d had it already.", words.Counted(len(given.Given), "patient"), len(given.Already))
	if len(given.NoRoute) > 0 {
		say += " Draw a route for " + strings.Join(given.NoRoute, ", ") + "."
	}
	return done{Say: say}, err
}

type planView struct {
	Standing *planning.Progress // nil with no plan
	Plans    []record.Plan
	Saved    []record.SavedRoute
	Review   planning.Review
}

// InUse counts the routes that were not removed.
func (v planView) InUse() int { return len(planning.InUse(v.Standing.Routes)) }

// Removed reports whether the route with a number was. Practice has the number 0.
func (v planView) Removed(route int) bool { return route > 0 && v.Standing.Routes[route-1].Removed }

func (c *Console) planPage(r *http.Request) (page[patientView[planView]], error) {
	return patientTab(c, r, "plan", func(v *patientView[planView]) error {
		list, err := planning.ListPlans(c.store)
		plans, plansErr := c.plans()
		review, reviewErr := planning.ReviewPatient(c.store, v.Code)
		v.More = planView{c.planOf(v.Code, false), plans, list.Routes, review}
		v.Version = version(v.More.Standing)
		return cmp.Or(err, plansErr, reviewErr)
	})
}

// amendPlan changes a patient's plan, if it stands as the page showed it.
func (c *Console) amendPlan(f *form, change func(planning.Options) error) error {
	code := f.PathValue("code")
	return c.ifUnchanged(f,
		func() (string, error) { return version(c.planOf(code, false)), f.err },
		func() error { return change(planning.Options{Store: c.store, Code: code}) })
}

func (c *Console) givePlan(f *form) (done, error) {
	return done{Say: "The plan starts from its first ride."}, c.amendPlan(f, func(o planning.Options) error {
		give := planning.GivePlanOptions{Name: f.text("plan"), Patients: []string{o.Code}, Restart: true, Keep: planning.KeepNever}
		if f.ticked("keep") {
			give.Keep = planning.KeepAlways
		}
		_, err := c.give(give)
		return err
	})
}

func (c *Console) addSavedRoute(f *form) (done, error) {
	return done{Say: "The route is added."}, c.amendPlan(f, func(o planning.Options) error {
		_, err := planning.AddRoutes(o, planning.RouteChoice{Saved: []string{f.text("route")}})
		return err
	})
}

func (c *Console) removeRoute(f *form) (done, error) {
	number := f.whole("route")
	return done{Say: "The route is removed."}, c.amendPlan(f, func(o planning.Options) error {
		_, err := planning.RemoveRoute(o, number)
		return err
	})
}

func (c *Console) updateRoute(f *form) (done, error) {
	number := f.whole("route")
	return done{Say: "A new route takes its place. Check it under Routes."}, c.amendPlan(f, func(o planning.Options) error {
		_, err := planning.UpdateRoute(o, number, "")
		return withoutPositions(err)
	})
}

func (c *Console) decideStep(f *form) (done, error) {
	decide, known := map[string]func(planning.StepOptions) (planning.Progress, error){"skip": planning.SkipStep, "repeat": planning.RepeatStep}[f.text("decision")]
	if !known {
		return done{}, refusef("decision", "choose to skip the ride, or to ride it again")
	}
	step := f.whole("step")
	return done{Say: "The plan is changed."}, c.amendPlan(f, func(o planning.Options) error {
		_, err := decide(planning.StepOptions{Options: o, Step: step, Reason: f.text("reason")})
		return blame(err, "reason", "reason")
	})
}

func (c *Console) acceptOffer(f *form) (done, error) {
	return c.startJob(f, "Looking for such a route…", func(ctx context.Context, _ func(string)) (done, error) {
		return done{Say: "The route is added."}, c.amendPlan(f, func(o planning.Options) error {
			_, err := runChild[struct{}](ctx, c, nil, "plan", "accept", "--", o.Code)
			return err
		})
	})
}
