package ride

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"pedal/assets/phrases"
	"pedal/internal/record"
	"pedal/internal/scene/ride/cues"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/scene/ride/transcript"
	"pedal/internal/scene/ride/trial"
	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/towns"
	"pedal/internal/travel"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/builtin"
	"pedal/world/town/edits"
)

// Options ask for a ride. With a Patient and nothing else, it is the next of their plan.
type Options struct {
	session.Options // Simulated is a ridesim.Profile
	Town            string
	Mapped          *town.Town // one that is open already, in place of Town
	towns.JourneyOptions
	Stored  *record.Journey // a route of a plan, or a saved one, in place of the above
	Journey *towns.Journey  // a route that is planned already, in place of all those

	Phase      therapy.Phase    // left out, training
	Trial      therapy.Trial    // makes it an evaluation of a way that was not taught
	Tasks      bool             // pointing and the questions with pictures, after the ride
	Door       bool             // an evaluation ends when the patient says which door is theirs
	Steering   therapy.Steering // left out, the patient's
	Teaching   therapy.Teaching // in training; left out, their plan's
	ErrorRate  *float64         // a forgetful rider's chance of a wrong choice at each junction, from 0 to 1
	Hour       float64          // solar time; 0 for mid-morning
	Transcript string           // a file for all that the guide says
	Overlay    string           // a debug overlay to start with
	Crowds     *ridesim.Crowds  // nil for the defaults
	Send       SendOptions
	// PatientsCars takes the number of cars from the patient, though Crowds is given.
	PatientsCars bool
	// Demo has a simulated rider ride, and leave a picture, where nobody could.
	Demo bool
}

func (Options) Scene() session.Scene { return Scene{} }

// activity is one ride, decided but not yet begun.
type activity struct {
	Options
	journey  *towns.Journey        // its route is nil for practice and exploring
	planned  *planning.PlannedRide // nil outside a patient's plan
	trial    trial.Laid            // zero for any other ride; journey is its own
	outdated planning.Affected     // in what a stored route no longer fits
	spoils   string                // how training it harms their plan's comparison
	// mapped is the town before the patient's landmarks. It is what the records
	// keep, so that nothing of theirs is in a town that others share.
	mapped *town.Town
	own    edits.Edited // with them

	start   geom.Pos
	heading float64
	sheet   cues.Sheet
	heard   *transcript.Transcript // nil unless one is asked for
	buttons bool                   // the rider steers by a left and a right button
}

// Prepare works out the ride that the options, or else the patient's plan, ask for.
func (o Options) Prepare(ctx context.Context, s *session.Session) (_ session.Activity, err error) {
	a := &activity{Options: o}
	s.Crowd = true
	if err := o.checkTrial(); err != nil {
		return nil, err
	} else if o.Trial != "" {
		a.Phase = therapy.Evaluate
	}
	a.Phase = cmp.Or(a.Phase, therapy.Train)
	if o.Journey != nil {
		a.journey, a.mapped, a.own.Town = o.Journey, o.Journey.Town, o.Journey.Town
		a.start, a.heading = o.Journey.Route.Start().Pos, o.Journey.Route.Heading(0, firstMetres)
		return a.ready(s)
	}
	if s.Patient != "" && o.Phase == "" && o.Stored == nil && o.Town == "" && o.From == "" && o.To == "" && len(o.Via) == 0 {
		if err := a.followPlan(s); err != nil {
			return nil, err
		}
	}
	how, err := planning.TravelOf(s.Store, s.Patient, planning.Travel{As: a.As, NoSteps: a.NoSteps})
	if err != nil {
		return nil, err
	}
	a.As, a.NoSteps = how.As, how.NoSteps
	switch {
	case a.Phase == therapy.Practice:
		a.Stored = nil
		a.mapped, err = towns.Yard(ctx)
	case a.Stored != nil:
		err = a.openStored(s, planning.Travel{As: o.As, NoSteps: o.NoSteps})
	case o.Mapped != nil:
		a.mapped = o.Mapped
	default:
		a.mapped, err = towns.Open(ctx, o.Town)
	}
	if err != nil {
		return nil, err
	}
	var ways *travel.Ways
	if a.own, ways, err = towns.WithWays(s.Store, s.Patient, a.mapped); err != nil {
		return nil, err
	}
	ways.BeginCrowdWays() // the slowest part of Build, which need not wait for the route
	if err := a.place(ways, a.JourneyOptions); err != nil {
		return nil, err
	}
	if s.Patient != "" && a.Stored != nil && a.journey.Route != nil {
		a.outdated = planning.Outdated(a.own.Town, s.Entry.Settings, *a.Stored)
	}
	return a.ready(s)
}

// ready takes the last decisions, once the taught route is known.
func (a *activity) ready(s *session.Session) (session.Activity, error) {
	if err := a.layTrial(s.Seed); err != nil {
		return nil, err
	}
	a.settle(&s.Entry.Settings)
	if err := a.chooseTeaching(s); err != nil {
		return nil, err
	}
	return a, nil
}

// warnOutdated tells the operator that a stored route no longer fits. If it ends at another door than
// the one that is now painted as theirs, the door question would score a right answer as wrong.
func (a *activity) warnOutdated(notify func(string)) {
	if why := a.outdated.Why(); why != "" {
		notify("this route is out of date: " + why + ". It is ridden as it was; their plan offers to update it")
	}
	if a.Door && a.outdated.EndsElsewhere() {
		a.Door = false
		notify("they will not be asked for their door, since this route does not end there")
	}
}

// openStored opens the town of a route that is kept.
func (a *activity) openStored(s *session.Session, asked planning.Travel) error {
	way, err := planning.ForPatient(s.Store, s.Patient, *a.Stored)
	if err != nil {
		return err
	}
	if a.planned != nil && !asked.Fits(way) {
		return fmt.Errorf("the next route of their plan is travelled %s, and stays as it is: leave out --as and --no-steps, or set them with 'pedal patient set' and update the route", planning.Manner(way))
	}
	a.Stored = &way
	a.mapped, err = towns.Stored(s.Store, way.Town)
	return err
}

// firstMetres of a route give the heading that a ride starts with.
const firstMetres = 4

// place finds the route or the start.
func (a *activity) place(ways *travel.Ways, o towns.JourneyOptions) (err error) {
	switch a.Phase {
	case therapy.Train, therapy.Evaluate:
		if a.Stored != nil {
			a.journey, err = towns.RetraceOn(ways, *a.Stored)
		} else {
			a.journey, err = towns.PlanOn(ways, o)
		}
		if err != nil {
			return err
		}
		a.start, a.heading = a.journey.Route.Start().Pos, a.journey.Route.Heading(0, firstMetres)
	default:
		home, err := a.base(ways.Town, o)
		if err != nil {
			return err
		}
		a.journey = &towns.Journey{Ways: ways, From: home, To: home}
		a.start = home.Access
		if a.heading, err = headingAlong(a.journey.Streets, a.start); err != nil {
			return err
		}
	}
	return nil
}

// base is where a ride with no route starts. Exploring starts at home, which is where a route ends.
func (a *activity) base(t *town.Town, o towns.JourneyOptions) (town.Place, error) {
	switch {
	case a.Phase == therapy.Practice:
		return t.Find(builtin.Gate)
	case a.Stored != nil:
		kept, err := towns.Retrace(t, *a.Stored)
		if err != nil {
			return town.Place{}, err
		}
		return kept.To, nil
	}
	return towns.FindOrHome(t, cmp.Or(o.To, o.From), "--from")
}

// headingAlong faces along the street at p, the way that has more room.
func headingAlong(streets *route.Streets, p geom.Pos) (float64, error) {
	const reach, room = 10, 15 // metres
	id, found := streets.NearestEdge(p, reach)
	if !found {
		return 0, errors.New("the start is on no street: choose another place")
	}
	line := streets.Segment(id)
	along := line.B.Sub(line.A).Unit()
	if !streets.Grid.Sees(p, p.Add(along.Scale(room)).On(p.Level)) {
		along = along.Scale(-1)
	}
	return along.Heading(), nil
}

// destinationOf is the end of a journey as the guide says it; the zero value is home.
func (a *activity) destinationOf(j *towns.Journey) phrases.Landmark {
	to := j.ToAsNamed()
	if towns.MayBeHome(to) {
		return phrases.Landmark{}
	}
	return phrases.Landmark{Name: a.journey.Town.PlaceName(to, a.sheet.Book.Language)}
}
