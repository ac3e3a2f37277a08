package personpages

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"pedal/internal/console/patientpages"
	"pedal/internal/console/web"
	"pedal/internal/person"
	"pedal/internal/record/calendar"
)

func (c *pages) goalRoutes() {
	c.Handle("GET /patients/{code}/goals", web.Shows(c.Server, "Patients", "goals", c.goalsPage))
	c.Handle("POST /patients/{code}/goals", c.Accepts(c.addGoal))
	c.Handle("POST /patients/{code}/goals/{number}/words", c.onGoal(c.rewordGoal))
	c.Handle("POST /patients/{code}/goals/{number}/remove", c.onGoal(c.removeGoal))
	c.Handle("POST /patients/{code}/goals/{number}/ratings", c.onGoal(c.rateGoal))
	c.Handle("POST /patients/{code}/goals/{number}/ratings/remove", c.onGoal(c.removeRating))
}

type shownGoal struct {
	person.Goal
	Version string
}

func (c *pages) goalsPage(r *http.Request) (web.Page[patientpages.View[[]shownGoal]], error) {
	return patientpages.Tab(c.Clinic, r, "goals", func(v *patientpages.View[[]shownGoal]) error {
		for _, goal := range v.Person.Goals {
			v.More = append(v.More, shownGoal{goal, web.Version(goal)})
		}
		return nil
	})
}

func (c *pages) onGoal(act func(f *web.Form, code string, number int) (web.Done, error)) web.Handler {
	return c.Accepts(func(f *web.Form) (web.Done, error) {
		number, err := numberIn(f.PathValue("number"))
		if err != nil {
			return web.Done{}, err
		}
		return act(f, f.PathValue("code"), int(number))
	})
}

// findGoal gives one with no number if the patient lacks it.
func (c *pages) findGoal(code string, number int) (person.Goal, error) {
	all, err := person.GoalsOf(c.Store, code)
	if i := slices.IndexFunc(all.Goals, func(g person.Goal) bool { return g.Number == number }); i >= 0 {
		return all.Goals[i], nil
	}
	return person.Goal{}, err
}

func (c *pages) ifSameGoal(f *web.Form, code string, number int, save func() error) error {
	return c.IfUnchanged(f, func() (string, error) {
		goal, err := c.findGoal(code, number)
		return web.Version(goal), err
	}, save)
}

func (c *pages) addGoal(f *web.Form) (web.Done, error) {
	on := readDay(f, "on")
	if f.Err != nil {
		return web.Done{}, f.Err
	}
	goal, err := person.AddGoal(c.Store, f.PathValue("code"), f.Text("words"), on)
	return web.Done{Say: fmt.Sprintf("It is goal %d.", goal.Number)}, web.Blame(err, "the goal", "words")
}

func (c *pages) rewordGoal(f *web.Form, code string, number int) (web.Done, error) {
	err := c.ifSameGoal(f, code, number, func() error {
		_, err := person.Reword(c.Store, code, number, f.Text("words"))
		return err
	})
	return web.Done{Say: "The words are saved."}, web.Blame(err, "the goal", "words")
}

func (c *pages) removeGoal(f *web.Form, code string, number int) (web.Done, error) {
	return web.Done{Say: "The goal is removed."}, c.ifSameGoal(f, code, number, func() error { return person.RemoveGoal(c.Store, code, number) })
}

func (c *pages) rateGoal(f *web.Form, code string, number int) (web.Done, error) {
	given := func(name string) *int {
		if f.Text(name) == "" {
			return nil
		}
		return new(f.Whole(name))
	}
	rating := person.Rating{On: readDay(f, "on"), Patient: given("patient"), Carer: given("carer")}
	if f.Err != nil {
		return web.Done{}, f.Err
	}
	before, err := c.findGoal(code, number)
	if err == nil {
		_, err = person.Rate(c.Store, code, number, rating)
	}
	return web.Done{Say: fmt.Sprintf("Goal %d is rated.%s", number, corrections(before, rating))}, web.Blame(err, "the patient's", "patient", "the carer's", "carer")
}

// corrections names the ratings of the same day that a new one replaces.
func corrections(goal person.Goal, next person.Rating) (text string) {
	tell := func(whose string, was, now *int) {
		if was != nil && now != nil && *was != *now {
			text += fmt.Sprintf(" The %s's rating is %d, in place of %d.", whose, *now, *was)
		}
	}
	for _, old := range goal.Ratings {
		if old.On == cmp.Or(next.On, calendar.Today()) {
			tell("patient", old.Patient, next.Patient)
			tell("carer", old.Carer, next.Carer)
		}
	}
	return text
}

func (c *pages) removeRating(f *web.Form, code string, number int) (web.Done, error) {
	on := readDay(f, "on")
	if f.Err != nil {
		return web.Done{}, f.Err
	}
	_, err := person.RemoveRating(c.Store, code, number, on)
	return web.Done{Say: "That day's ratings are removed."}, err
}
