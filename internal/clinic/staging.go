package clinic

import (
	"pedal/assets/phrases"
	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/app"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/internal/view"
	"pedal/world/town/scenery"
)

// staging is a lesson with its scene, words and looks made ready.
type staging struct {
	session app.Session
	brief   therapy.Brief
	lines   []guide.Line // all that may be said
	pilot   *sim.Pilot   // nil for a person
}

// stage does all that is slow before a ride, so that nothing is left for the frame path.
func (e *equipment) stage(l *lesson, o RideOptions) (*staging, error) {
	crowds := l.crowds(o)
	order, err := l.firstOrder(o)
	if err != nil {
		return nil, err
	}
	scene, err := sim.NewTown(sim.TownOptions{
		Crowds: &crowds, Seed: o.Seed, FirstOrder: order, Assistant: l.assistant,
		Town: l.town, Start: l.start, Heading: l.heading, Comfort: l.settings.Comfort, Buttons: l.buttons,
		Lesson: guide.Lesson{Streets: l.streets, Route: l.route, Cues: l.cues, Onward: l.settings.Recovery == therapy.Onward, Landmarks: l.landmarks},
	})
	if err != nil {
		return nil, err
	}
	s := &staging{
		session: app.Session{Scene: scene, Shot: o.Shot != ""},
		brief: therapy.Brief{
			Course: therapy.Course{Route: l.route, Streets: l.streets}, Phase: l.phase, Settings: l.settings,
			Destination: l.destination(), TimeCap: l.timeCap, Limit: o.Seconds, Attended: e.attended(),
		},
	}
	if o.Tasks {
		s.brief.Quiz = &therapy.Quiz{Landmarks: l.landmarks, Home: l.to.Door, Seed: o.Seed}
	}
	if o.Rider != "" {
		s.pilot = sim.NewPilot(sim.PilotOptions{Temper: o.Rider, Streets: l.streets, Route: l.route, Comfort: l.settings.Comfort, Seed: o.Seed})
		if s.brief.TimeCap == 0 && o.Seconds == 0 {
			s.brief.TimeCap = simulatedPatience(l, o.Rider)
		}
	}
	s.lines = append(s.brief.Lines(), scene.Lines(l.phase.Role())...)
	return s, e.dress(&s.session, l, presentation{
		title: l.title(string(o.Rider)), hour: o.Hour, overlay: o.Overlay,
		lines: s.lines,
	})
}

// simulatedPatience is the seconds after which a simulated rider, whom nobody
// may be there to stop, gives up.
func simulatedPatience(l *lesson, rider sim.Temper) float64 {
	const aimless, generous = 180, 10 // seconds; times an evaluation's cap
	switch {
	case l.route == nil:
		return aimless
	case rider == sim.Wandering:
		return therapy.TimeCap(l.route, l.settings, nil)
	}
	return generous * therapy.TimeCap(l.route, l.settings, nil)
}

type presentation struct {
	title, overlay string
	hour           float64
	lines          []guide.Line // all that may be said
}

// dress gives a session its looks and its words.
func (e *equipment) dress(session *app.Session, l *lesson, p presentation) error {
	book, err := phrases.Open(l.settings.Language)
	if err != nil {
		return err
	}
	renderer := e.Renderer()
	if renderer == nil {
		return nil
	}
	looks := view.RideOptions{
		Town: l.town, Route: l.route, Home: l.to.Door, Comfort: l.settings.Comfort, Hour: p.hour,
		Title: p.title, Captions: map[guide.Line][]byte{},
	}
	renderer.Prepare(looks.Title, l.town.Credit)
	for _, line := range p.lines {
		text := book.Say(line.Phrase, line.About)
		renderer.Prepare(text)
		looks.Captions[line] = []byte(text)
	}
	if looks.Overlays, session.Overlay, err = l.overlays(session.Scene, p.overlay); err != nil {
		return err
	}
	session.Stage = view.NewRide(looks)
	session.Scenery = view.TownSource(scenery.New(l.town, scenery.Options{Atlas: renderer.Atlas(), Dressing: l.dressing}))
	return nil
}

// direct is the session, with a director that writes to log.
func (s *staging) direct(log therapy.Log) app.Session {
	s.brief.Log = log
	ride := therapy.NewRide(s.brief)
	s.session.Director = ride
	if s.pilot != nil {
		understudy := therapy.NewUnderstudy(ride, s.pilot.Temper, s.pilot.Seed)
		s.session.Simulate = func(now *sim.Snapshot, input *action.State) {
			s.pilot.Drive(now, input)
			understudy.Answer(input)
		}
	}
	return s.session
}
