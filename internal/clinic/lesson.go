package clinic

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"pedal/assets/phrases"
	"pedal/behaviour/assist"
	"pedal/behaviour/guide"
	"pedal/internal/record"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/builtin"
	"pedal/world/town/importer"
	"pedal/world/town/scenery/buildings"
)

// lesson is one ride, decided but not yet begun.
type lesson struct {
	*journey // its route is nil for practice and exploring
	phase    therapy.Phase
	settings therapy.Settings
	planned  *PlannedRide // nil outside a plan
	// mapped is the town before the patient's landmarks. It is what the records
	// keep, so that nothing of theirs is in a town that others share.
	mapped   *town.Town
	dressing buildings.Dressing

	start     geom.Pos
	heading   float64
	landmarks []guide.Landmark
	cues      []guide.Cue
	assistant *assist.Assistant // nil for none
	timeCap   float64
	buttons   bool // the rider steers by a left and a right button
}

// decideLesson works out the ride that the options, or else the patient's plan, ask for.
func decideLesson(ctx context.Context, store *record.Store, o RideOptions) (l *lesson, err error) {
	l = &lesson{phase: cmp.Or(o.Phase, therapy.Train), settings: therapy.DefaultSettings()}
	if o.Patient != "" {
		patient, err := store.Patient(o.Patient)
		if err != nil {
			return nil, err
		}
		l.settings = patient.Settings
		if o.Phase == "" && o.Stored == nil && o.Town == "" && o.From == "" && o.To == "" && len(o.Via) == 0 {
			if l.planned, err = nextRide(store, o.Patient, o.Rider != ""); err != nil {
				return nil, err
			}
		}
	}
	l.settings.Language, l.settings.Assist = cmp.Or(o.Language, l.settings.Language), cmp.Or(o.Assist, l.settings.Assist)
	if l.assistant, err = newAssistant(store.Dir(), l.settings); err != nil {
		return nil, err
	}
	if l.planned != nil {
		l.phase, o.Stored = l.planned.Phase, &l.planned.Journey
	}
	if way := o.Stored; way != nil && l.phase != therapy.Practice {
		o.JourneyOptions = JourneyOptions{From: way.From, To: way.To, Via: way.Via, FewestTurns: way.FewestTurns}
	}

	if l.mapped, err = l.openTown(ctx, store, o); err != nil {
		return nil, err
	}
	own, err := patientsTown(store, o.Patient, l.mapped)
	if err != nil {
		return nil, err
	}
	l.dressing = own.Dressing
	return l, l.place(own.Town, o.JourneyOptions)
}

func (l *lesson) openTown(ctx context.Context, store *record.Store, o RideOptions) (t *town.Town, err error) {
	switch {
	case l.phase == therapy.Practice:
		return importer.Build(ctx, builtin.Yard(), importer.Options{Name: "The practice yard", Invented: true})
	case o.Stored != nil:
		return storedTown(store, o.Stored.Town)
	}
	return openTown(ctx, o.Town, importer.Options{})
}

// place finds the route or the start, and the landmarks about it.
func (l *lesson) place(t *town.Town, o JourneyOptions) (err error) {
	const (
		besideRoute   = 150  // metres: far enough to hold some that the ride never sees
		aroundHome    = 1000 // metres
		mostLandmarks = 80
	)
	var near geom.Box
	switch l.phase {
	case therapy.Train, therapy.Evaluate:
		if l.journey, err = planJourney(t, o); err != nil {
			return err
		}
		const firstMetres = 4
		l.start, l.heading, near = l.route.Start().Pos, l.route.Heading(0, firstMetres), geom.BoxOf()
		for _, point := range l.route.Points {
			near = near.With(point.Vec)
		}
		near = near.Grow(besideRoute)
	default:
		if l.phase == therapy.Practice {
			o.From = builtin.Gate
		} else if o.To != "" {
			o.From = o.To // exploring starts at home, which is where a route ends
		}
		home, err := findOrHome(t, o.From, "--from")
		if err != nil {
			return err
		}
		l.journey = &journey{town: t, streets: streetsOf(t), from: home, to: home}
		l.start, near = home.Access, geom.BoxOf(home.Access.Vec).Grow(aroundHome)
		if l.heading, err = headingAlong(l.streets, l.start); err != nil {
			return err
		}
	}
	l.landmarks = guide.Landmarks(t, near, mostLandmarks)
	return nil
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

// recall sets the cues and the time cap from the rides before this one. A
// simulated rider's rides say nothing of a person's, nor the other way round.
func (l *lesson) recall(rides []record.Ride, simulated bool) {
	if l.route == nil {
		return
	}
	var all, thisRoute []therapy.Score
	key := record.RouteKey(l.route)
	for _, ride := range rides {
		if ride.Score == nil || ride.Void != "" || ride.Outdoors || ride.Simulated() != simulated {
			continue
		}
		if all = append(all, *ride.Score); ride.RouteKey == key {
			thisRoute = append(thisRoute, *ride.Score)
		}
	}
	if l.settings.Fade {
		l.cues = therapy.FadedCues(l.route, thisRoute)
	}
	if l.phase == therapy.Evaluate {
		l.timeCap = therapy.TimeCap(l.route, l.settings, all)
	}
}

// destination is the end of the route as the guide says it; the zero value is home.
func (l *lesson) destination() phrases.Landmark {
	if isHome(l.to) || l.to.Kind == "address" || l.to.Kind == town.Position {
		return phrases.Landmark{}
	}
	return phrases.Landmark{Name: l.to.Name}
}

func (l *lesson) title(rider string) string {
	title := map[therapy.Phase]string{
		therapy.Practice: "Practice", therapy.Explore: "Exploring", therapy.Train: "Training", therapy.Evaluate: "Evaluation",
	}[l.phase]
	if l.route != nil {
		title = fmt.Sprintf("%s: %s to %s", title, town.Plain(l.from.Name), town.Plain(l.to.Name))
	}
	if rider != "" {
		title += " (simulated rider)"
	}
	return title
}
