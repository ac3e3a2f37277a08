package ride

import (
	"cmp"
	"context"
	"errors"

	"pedal/assets/phrases"
	"pedal/behaviour/guide"
	"pedal/internal/record"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/towns"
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
	Stored *record.Journey // a route of a plan, or a saved one, in place of the above
	Course *towns.Journey  // a route that is planned already, in place of all those

	Phase   therapy.Phase   // left out, training
	Tasks   bool            // pointing and landmarks, after the ride
	Hour    float64         // solar time; 0 for mid-morning
	Overlay string          // a debug overlay to start with
	Crowds  *ridesim.Crowds // nil for the defaults
	Send    SendOptions
	// Demo has a simulated rider ride, and leave a picture, where nobody could.
	Demo bool
}

func (Options) Scene() session.Scene { return Scene{} }

// plan is one ride, decided but not yet begun.
type plan struct {
	Options
	journey *towns.Journey        // its route is nil for practice and exploring
	planned *planning.PlannedRide // nil outside a patient's plan
	// mapped is the town before the patient's landmarks. It is what the records
	// keep, so that nothing of theirs is in a town that others share.
	mapped *town.Town
	own    edits.Edited // with them

	start     geom.Pos
	heading   float64
	landmarks []guide.Landmark
	buttons   bool // the rider steers by a left and a right button
}

// Plan works out the ride that the options, or else the patient's plan, ask for.
func (o Options) Plan(ctx context.Context, s *session.Session) (_ session.Plan, err error) {
	p := &plan{Options: o}
	p.Phase = cmp.Or(o.Phase, therapy.Train)
	if o.Course != nil {
		p.journey, p.mapped = o.Course, o.Course.Town
		p.start, p.heading = o.Course.Route.Start().Pos, o.Course.Route.Heading(0, firstMetres)
		return p, nil
	}
	if s.Patient != "" && o.Phase == "" && o.Stored == nil && o.Town == "" && o.From == "" && o.To == "" && len(o.Via) == 0 {
		if p.planned, err = planning.NextRide(s.Store, s.Patient, s.Simulated != ""); err != nil {
			return nil, err
		}
	}
	if p.planned != nil {
		p.Phase, p.Stored = p.planned.Phase, &p.planned.Journey
	}
	switch {
	case p.Phase == therapy.Practice:
		p.Stored = nil
		p.mapped, err = towns.Yard(ctx)
	case p.Stored != nil:
		err = p.openStored(s)
	case o.Mapped != nil:
		p.mapped = o.Mapped
	default:
		p.mapped, err = towns.Open(ctx, o.Town)
	}
	if err != nil {
		return nil, err
	}
	if p.own, err = towns.WithLandmarks(s.Store, s.Patient, p.mapped); err != nil {
		return nil, err
	}
	return p, p.place(p.own.Town, p.JourneyOptions)
}

// openStored opens the town of a route that is kept.
func (p *plan) openStored(s *session.Session) error {
	way, err := planning.ForPatient(s.Store, s.Patient, *p.Stored)
	if err != nil {
		return err
	}
	p.Stored = &way
	p.mapped, err = towns.Stored(s.Store, way.Town)
	return err
}

// firstMetres of a route give the heading that a ride starts with.
const firstMetres = 4

// place finds the route or the start, and the landmarks about it.
func (p *plan) place(t *town.Town, o towns.JourneyOptions) (err error) {
	const (
		besideRoute   = 150  // metres: far enough to hold some that the ride never sees
		aroundHome    = 1000 // metres
		mostLandmarks = 80
	)
	var near geom.Box
	switch p.Phase {
	case therapy.Train, therapy.Evaluate:
		if p.Stored != nil {
			p.journey, err = towns.Retrace(t, *p.Stored)
		} else {
			p.journey, err = towns.PlanJourney(t, o)
		}
		if err != nil {
			return err
		}
		p.start, p.heading, near = p.journey.Route.Start().Pos, p.journey.Route.Heading(0, firstMetres), geom.BoxOf()
		for _, point := range p.journey.Route.Points {
			near = near.With(point.Vec)
		}
		near = near.Grow(besideRoute)
	default:
		home, err := p.base(t, o)
		if err != nil {
			return err
		}
		p.journey = &towns.Journey{Town: t, Streets: towns.StreetsOf(t), From: home, To: home}
		p.start, near = home.Access, geom.BoxOf(home.Access.Vec).Grow(aroundHome)
		if p.heading, err = headingAlong(p.journey.Streets, p.start); err != nil {
			return err
		}
	}
	p.landmarks = guide.Landmarks(t, near, mostLandmarks)
	return nil
}

// base is where a ride with no route starts. Exploring starts at home, which is where a route ends.
func (p *plan) base(t *town.Town, o towns.JourneyOptions) (town.Place, error) {
	switch {
	case p.Phase == therapy.Practice:
		return t.Find(builtin.Gate)
	case p.Stored != nil:
		kept, err := towns.Retrace(t, *p.Stored)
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

// destination is the end of the route as the guide says it; the zero value is home.
func (p *plan) destination() phrases.Landmark {
	to := p.journey.ToAsNamed()
	if towns.IsHome(to) || to.Kind == "address" || to.Kind == town.Position {
		return phrases.Landmark{}
	}
	return phrases.Landmark{Name: to.Name}
}
