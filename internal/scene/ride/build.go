package ride

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/display"
	"pedal/internal/record"
	"pedal/internal/scene/ride/cues"
	"pedal/internal/scene/ride/director"
	"pedal/internal/scene/ride/present"
	"pedal/internal/scene/ride/results"
	"pedal/internal/scene/ride/rideexport"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/scene/ride/transcript"
	"pedal/internal/session"
	"pedal/internal/settings"
	"pedal/internal/therapy"
	"pedal/internal/towns"
	"pedal/internal/travel"
	"pedal/navigation/route"
	"pedal/world/town"
)

// demoShot is where a demonstration with no screen leaves its picture.
const demoShot = "pedal-ride.png"

func (a *activity) Fit(s *session.Session) error {
	e := s.Equipment
	switch nobody := e.Unpaced() && s.Simulated == ""; {
	case nobody && a.Demo:
		e.Notify("there is no headset or screen here, so a simulated rider rides")
		s.Simulated = string(ridesim.Perfect)
		if e.CanShoot() == nil {
			s.Shot = cmp.Or(s.Shot, demoShot)
		}
	case nobody && s.Seconds == 0:
		return fmt.Errorf("with the display %q nobody can pedal: give --bike PORT, or --rider perfect for a simulated rider", e.Info().Kind)
	}
	if a.planned != nil && a.planned.Early {
		e.Notify(a.planned.NotDue() + "; riding it now")
	}
	a.warnOutdated(e.Notify)
	if a.spoils != "" {
		e.Notify(a.spoils)
	}
	if a.planned != nil && a.planned.WalkFirst != "" {
		e.Notify("the " + a.planned.WalkFirst + " comes before this ride, and is not recorded yet")
	}
	if s.Simulated != "" {
		return nil
	}
	if s.Patient == "" && e.Settings.Gain != 0 {
		s.Entry.Settings.Comfort.Gain = e.Settings.Gain
	}
	steering := e.Settings.Steering
	a.buttons = steering == settings.Buttons
	if (steering == settings.LeftController || steering == settings.RightController) && e.Info().Kind != display.Headset {
		return errors.New("a controller can steer only with the headset; connect it, or give --steering gamepad or buttons")
	} else if steering == settings.Handlebar && e.Wireless != nil {
		e.Notify("a Bluetooth bike does not steer: use the arrow keys or a gamepad, or choose with --steering")
	}
	return nil
}

func (a *activity) Build(ctx context.Context, s *session.Session) error {
	scenery := present.PrepareScenery(s, a.mapped, a.journey, a.own.Dressing)
	config, lesson, err := a.brief(s)
	if err != nil {
		return err
	}
	j, settings, crowds, rider := a.journey, s.Entry.Settings, a.crowds(), ridesim.Profile(s.Simulated)
	if rider != "" && config.TimeCap == 0 && s.Seconds == 0 {
		config.TimeCap = a.simulatedPatience(rider, settings)
	}
	order, err := a.firstOrder()
	if err != nil {
		return err
	}
	simulation, err := ridesim.NewTown(ridesim.TownOptions{
		Town: j.Town, Start: a.start, Heading: a.heading, Comfort: settings.Comfort, As: settings.As, Lines: a.lines(settings), Guidance: config.Guidance,
		Crowds: &crowds, Seed: s.Seed, FirstOrder: order, Assistant: s.Assistant, Lesson: lesson,
	})
	if err != nil {
		return err
	}
	ride, now := director.New(s.Supervisor, simulation, config), simulation.Snapshot()
	if a.Transcript != "" {
		a.heard = transcript.Begin(s.Supervisor, now)
	}
	if rider != "" {
		hands := ridesim.NewScriptedRider(ridesim.ScriptedRiderOptions{
			Profile: rider, Streets: j.Streets, Route: j.Route, Search: a.strayingSearch(settings), Comfort: settings.Comfort, Seed: s.Seed,
			ErrorRate: a.ErrorRate, Obliging: a.Trial != "",
		})
		responder := director.NewSimulatedResponder(ride, rider, s.Seed)
		s.Frames.Simulate = func(input *action.State) {
			hands.Drive(now, input)
			responder.Answer(input)
		}
	}
	if s.Store != nil { // or there is no record, and the town's digest would be wasted
		a.describe(&s.Entry)
	}
	s.Title, s.Grade = a.title(), ridesim.GradeUnder(j.Town, &now.Player)
	look := present.Ride{
		Title: s.Title, Journey: j, Scenery: scenery, Sheet: a.sheet, Hour: a.Hour, Now: now, Progress: &ride.Progress,
		Lines: allLines(config, simulation.Lines), Overlay: a.Overlay, Behaviour: simulation.Draw, Shown: &ride.Shown, Training: a.Phase == therapy.Train, Questions: config.Quiz != nil,
	}
	if rider != "" {
		look.Title += " (simulated rider)"
	}
	book, err := look.Attach(ctx, s)
	s.Live = &live{activity: a, director: ride, now: now, book: book}
	return err
}

// brief opens the ride's cues, and decides what the director and the guide are told.
func (a *activity) brief(s *session.Session) (config director.Config, lesson guide.Lesson, err error) {
	if a.sheet, err = a.openSheet(s); err != nil {
		return config, lesson, err
	}
	config, lesson = a.config(s), a.lesson(s.Entry.Settings)
	config.Quiz, config.Photos = a.quiz(s), a.photos()
	err = a.recall(s, &config, &lesson)
	return config, lesson, err
}

// allLines are all that may be said in a ride: the director's, and the guide's own in each role.
func allLines(config director.Config, guides func(guide.Role) []guide.Line) []guide.Line {
	lines := config.Lines()
	for _, role := range config.Roles() {
		lines = append(lines, guides(role)...)
	}
	return lines
}

// config is what the director is told of the ride, whatever rides came before.
func (a *activity) config(s *session.Session) director.Config {
	j := a.journey
	config := director.Config{Course: a.course(), Phase: a.Phase, Destination: a.destinationOf(j), Door: a.doorOf(j), Crowds: a.crowds(), AskDoor: a.Door, Simulated: s.Simulated != ""}
	config.Guesses = s.Entry.Settings.Teaching == therapy.TrialAndError
	a.directTrial(&config)
	config.Walker, config.Guidance = a.walker(s), a.guidance(s.Entry.Settings)
	return config
}

func (a *activity) doorOf(j *towns.Journey) director.Door {
	place := j.ToAsNamed()
	place.Door = j.To.Door // a kept route ends where it did
	return director.Door{At: towns.DrawnDoor(a.own, place), Number: place.Number, Colour: towns.DoorColour(a.own, j.To), Exists: place.Building >= 0}
}

func (a *activity) openSheet(s *session.Session) (cues.Sheet, error) {
	return cues.Open(s.Store, cues.Request{Patient: s.Patient, Language: s.Entry.Settings.Language, As: s.Entry.Traveller(), Journey: a.journey, Own: a.own})
}

// lines are those that the ride's route was laid on, or with no route the traveller's own.
func (a *activity) lines(settings therapy.Settings) *travel.Graph {
	if r := a.journey.Route; r != nil {
		return a.journey.For(r.As)
	}
	return a.journey.For(settings.As)
}

// guidance is nil for free steering. Two buttons can only choose, so they are always guided.
func (a *activity) guidance(settings therapy.Settings) *ridesim.Guidance {
	if settings.Steering != therapy.Guided && !a.buttons {
		return nil
	}
	return &ridesim.Guidance{NoSteps: a.NoSteps, Buttons: a.buttons}
}

// strayingSearch keeps a simulated rider to their own lines. It is nil for one who rides freely down the middle of streets.
func (a *activity) strayingSearch(settings therapy.Settings) *travel.Search {
	if r := a.journey.Route; r != nil && r.As == "" && settings.Steering != therapy.Guided {
		return nil
	}
	return a.newSearch(settings)
}

func (a *activity) newSearch(settings therapy.Settings) *travel.Search {
	search := a.lines(settings).NewSearch()
	search.NoSteps = a.NoSteps
	return search
}

// walker says what can be known of a walker at a kerb, with this equipment.
func (a *activity) walker(s *session.Session) director.Walker {
	const bluetoothLag = 2 // seconds
	if s.Entry.Traveller() != route.Walker {
		return director.Walker{}
	}
	walker := director.Walker{Graph: a.journey.For(route.Walker), HeadTracked: s.Simulated != "" || s.Equipment.Info().Kind == display.Headset}
	if s.Simulated == "" && s.Equipment.Wireless != nil {
		walker.BikeLag = bluetoothLag
	}
	return walker
}

// lesson is what the guide knows. A line down the middle of its streets is rejoined over any open ground.
func (a *activity) lesson(settings therapy.Settings) guide.Lesson {
	j := a.journey
	lesson := guide.Lesson{Streets: j.Streets, Route: j.Route, Onward: settings.Recovery == therapy.Onward, Landmarks: a.sheet.Landmarks, Prompts: a.sheet.Prompts()}
	if j.Route != nil && j.Route.As != "" {
		lesson.Ways = a.newSearch(settings)
	}
	return lesson
}

func (a *activity) course() scoring.Course {
	return scoring.Course{Route: a.journey.Route, Streets: a.journey.Streets, Town: a.journey.Town, Trial: a.trial.Trial, TurnBack: a.trial.TurnBack}
}

// recall sets the cues and the time cap, from the rides before this one.
// A simulated rider's rides say nothing of a person's, nor the other way round.
func (a *activity) recall(s *session.Session, config *director.Config, lesson *guide.Lesson) (err error) {
	var earlier []scoring.Ride
	if config.Route == nil {
		return nil
	} else if s.Patient != "" {
		earlier, err = scoring.Rides(s.Store, s.Patient)
	}
	var all, thisRoute []scoring.Score
	key := record.RouteKey(config.Route)
	for _, ride := range earlier {
		if ride.Score == nil || ride.Void != "" || ride.Outdoors || ride.Score.Trial != "" || ride.Simulated() != (s.Simulated != "") {
			continue
		}
		all = append(all, *ride.Score)
		if ride.RouteKey == key {
			thisRoute = append(thisRoute, *ride.Score)
		}
	}
	teach(lesson, s.Entry.Settings.Method(), thisRoute)
	if a.Phase == therapy.Evaluate {
		config.TimeCap = scoring.TimeCap(config.Route, s.Entry.Settings, all)
	}
	return err
}

// simulatedPatience is the seconds after which a simulated rider, whom nobody
// may be there to stop, gives up.
func (a *activity) simulatedPatience(rider ridesim.Profile, settings therapy.Settings) float64 {
	const aimless, generous = 180, 10 // seconds; times an evaluation's cap
	switch {
	case a.journey.Route == nil:
		return aimless
	case rider == ridesim.Wandering:
		return scoring.TimeCap(a.journey.Route, settings, nil)
	}
	return generous * scoring.TimeCap(a.journey.Route, settings, nil)
}

func (a *activity) title() string {
	title := map[therapy.Phase]string{
		therapy.Practice: "Practice", therapy.Explore: "Exploring", therapy.Train: "Training", therapy.Evaluate: "Evaluation",
	}[a.Phase]
	if a.journey.Route == nil {
		return title
	} else if a.Trial != "" {
		title = "Trial, " + a.Trial.Title()
	}
	return fmt.Sprintf("%s: %s to %s", title, town.Plain(a.journey.From.Name), town.Plain(a.journey.To.Name))
}

// describe completes the ride as the records will keep it.
func (a *activity) describe(entry *record.Session) {
	a.journey.Describe(entry)
	entry.Phase, entry.Town = a.Phase, towns.Version(a.mapped)
	if a.Stored != nil {
		entry.Town.Digest = a.Stored.Town.Digest // however a later format of towns would sum it
	}
	entry.People, entry.Cars = a.crowds().People, a.crowds().Cars
	if a.Trial != "" {
		entry.Setup = a.trial.Marshal()
	}
	if a.buttons {
		entry.Assistance = "buttons"
	}
	if a.planned != nil {
		entry.Step = a.planned.Step
	}
	for _, landmark := range a.sheet.Landmarks {
		entry.Landmarks = append(entry.Landmarks, landmark.Label())
	}
}

func (a *activity) Finish(s *session.Session, track *therapy.Track) (record.Score, session.Result, error) {
	score := scoring.Measure(a.course(), track)
	result := results.New(s.Entry, score)
	result.Showing, result.Shot = s.Showing, s.Shot
	return score, result, errors.Join(saveTrack(s, track, a.journey.Town), a.saveTranscript())
}

func saveTrack(s *session.Session, track *therapy.Track, t *town.Town) error {
	if s.Track == "" {
		return nil
	}
	stored, err := s.Store.Session(s.Entry.ID)
	if err != nil {
		return err
	}
	return rideexport.SaveGPX(s.Track, stored, track, t)
}

func (a *activity) saveTranscript() error {
	if a.heard == nil {
		return nil
	}
	return a.heard.Save(a.Transcript, a.sheet.Book, a.sheet.Landmarks)
}
