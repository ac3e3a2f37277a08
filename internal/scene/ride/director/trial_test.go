package director

import (
	"testing"

	"pedal/behaviour/assist"
	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/sim"
	"pedal/internal/testenv/sketch"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// trial is a ride with no display, stepped as the frame loop steps it.
type trial struct {
	*Director
	therapy.Track
	scene *ridesim.Town
	pilot *ridesim.ScriptedRider
	input ridesim.Input
	said  []guide.Line
}

type setup struct {
	Config
	rider ridesim.Profile
	seed  uint64
	cues  []guide.Cue
	help  *assist.Assistant
}

func newTrial(t testing.TB, in sketch.Town, r *route.Route, s setup) *trial {
	t.Helper()
	if s.Settings == (therapy.Settings{}) {
		s.Settings = therapy.DefaultSettings()
	}
	lesson := guide.Lesson{Streets: in.Ways, Route: r, Cues: s.cues, Onward: s.Settings.Recovery == therapy.Onward}
	lesson.Landmarks = guide.Landmarks(in.Town, in.Bounds, 80)
	if s.Quiz != nil {
		s.Quiz.Landmarks = lesson.Landmarks
	}
	scene, err := ridesim.NewTown(ridesim.TownOptions{Town: in.Town, Lesson: lesson, Start: r.Start().Pos, Heading: r.Heading(0, 4), Comfort: s.Settings.Comfort, Assistant: s.help})
	if err != nil {
		t.Fatal(err)
	}
	tr := &trial{scene: scene, pilot: ridesim.NewScriptedRider(ridesim.ScriptedRiderOptions{Profile: s.rider, Streets: in.Ways, Route: r, Comfort: s.Settings.Comfort, Seed: s.seed})}
	s.Course, s.Log = scoring.Course{r, in.Ways}, tr
	tr.Director = New(s.Config)
	return tr
}

func (tr *trial) Sample(s therapy.Sample) { tr.Samples = append(tr.Samples, s) }
func (tr *trial) Event(e therapy.Event)   { tr.Events = append(tr.Events, e) }

// step takes one step, in which the pilot rides and then meddle may change the input.
func (tr *trial) step(meddle func(*action.State)) {
	tr.input = ridesim.Input{State: action.Rest()}
	now := tr.scene.Snapshot()
	said := now.Guide.Said
	if tr.pilot.Drive(now, &tr.input.State); meddle != nil {
		meddle(&tr.input.State)
	}
	tr.Direct(&tr.input, now)
	tr.scene.Step(&tr.input)
	tr.Observe(&tr.input, tr.scene.Snapshot())
	if figure := &tr.scene.Snapshot().Guide; figure.Said != said {
		tr.said = append(tr.said, figure.Saying)
	}
}

func (tr *trial) run(seconds float64, meddle func(*action.State)) {
	for steps := int(seconds * sim.Rate); steps > 0 && !tr.Done; steps-- {
		tr.step(meddle)
	}
}

func (tr *trial) press(buttons action.Buttons) {
	tr.step(func(in *action.State) { in.Pressed = buttons })
}

func (tr *trial) typeIn(keys string) {
	for _, key := range keys {
		tr.step(func(in *action.State) { in.Typed = key })
	}
}

func (tr *trial) finish() scoring.Score {
	const anHour = 3600
	tr.run(anHour, nil)
	return tr.score()
}

func (tr *trial) score() scoring.Score { return scoring.Measure(tr.config.Course, &tr.Track) }
func (tr *trial) at() geom.Pos         { return tr.scene.Snapshot().Player.At }

func (tr *trial) events(kind therapy.EventKind) (found []therapy.Event) {
	for _, event := range tr.Events {
		if event.Kind == kind {
			found = append(found, event)
		}
	}
	return found
}

// blocks is a grid of streets 100 m apart, with a driveway on the south side.
func blocks(t testing.TB) sketch.Town {
	var ways []sketch.Way
	for _, c := range []float64{-100, 0, 100} {
		ways = append(ways,
			sketch.Street(-200, c, -100, c, -50, c, 0, c, 100, c, 200, c),
			sketch.Street(c, -200, c, -100, c, 0, c, 100, c, 200))
	}
	return sketch.Draw(t, append(ways, sketch.Tagged("highway=service service=driveway", -50, 100, -50, 130))...)
}

// wayHome goes east, straight over junction 1, left at 2, straight over 3 and right at 4.
func wayHome(t testing.TB, in sketch.Town) *route.Route {
	return in.Route(t, -180, 100, -20, 100, 0, -50, 80, -100)
}
