package ride

import (
	"errors"

	"pedal/assets/phrases"
	"pedal/internal/scene/ride/director"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/scene/ride/trial"
	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/towns"
	"pedal/world/town"
)

// checkTrial refuses the options that a trial cannot have.
func (o Options) checkTrial() error {
	switch {
	case o.Trial == "":
		return nil
	case o.Phase != "" && o.Phase != therapy.Evaluate:
		return errors.New("a trial is an evaluation, with no guide: leave out --phase; to teach the way out, train a route with --from and --to swapped")
	case o.Door:
		return errors.New("in a trial their button calls the guide, so it cannot choose a door too: leave out --door")
	}
	return o.Trial.Check()
}

// followPlan takes the next ride of the patient's plan. A trial that is asked for is outside the plan, on the route that they are learning.
func (a *activity) followPlan(s *session.Session) (err error) {
	if a.Trial != "" {
		a.Stored, err = planning.PresentRoute(s.Store, s.Patient, s.Simulated != "")
		return err
	}
	if a.planned, err = planning.NextRide(s.Store, s.Patient, s.Simulated != ""); a.planned == nil {
		return err
	}
	a.Phase, a.Trial, a.Stored = a.planned.Phase, a.planned.Trial, &a.planned.Journey
	a.Door = (a.Door || a.planned.Door) && a.Trial == ""
	if a.As == "" {
		a.As = a.planned.As
	}
	return nil
}

// layTrial puts the trial's journey in the place of the taught one.
func (a *activity) layTrial(seed uint64) (err error) {
	if a.Trial == "" {
		return nil
	}
	a.trial, err = trial.Lay(trial.Request{Trial: a.Trial, Taught: a.journey, NoSteps: a.NoSteps || a.Stored != nil && a.Stored.NoSteps, Seed: seed})
	if err != nil && a.planned != nil {
		return errors.New(err.Error() + ", and skip this step of their plan")
	} else if err != nil {
		return err
	}
	a.journey, a.own.Town = a.trial.Journey, a.trial.Journey.Town
	a.start, a.heading = a.journey.Route.Start().Pos, a.journey.Route.Heading(0, firstMetres)
	return nil
}

// directTrial tells the director where home is.
func (a *activity) directTrial(config *director.Config) {
	if a.Trial == "" {
		return
	}
	home := a.trial.Homeward
	config.Home = &director.Config{Door: a.doorOf(home), Destination: a.destinationOf(home)}
	config.Home.Route = home.Route
	// A bare address stands for the home at one end of a route only. The ends are compared as they were kept, since a door may have moved.
	if to := a.journey.ToAsNamed(); home.To.Access != a.journey.To.Access && towns.MayBeHome(to) {
		config.Destination, config.Nameless = phrases.Landmark{Name: a.journey.Town.PlaceName(to, a.sheet.Book.Language)}, to.Kind == town.Position || to.Name == to.Number
	}
}
