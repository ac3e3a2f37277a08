package therapy

import (
	"pedal/assets/phrases"
	"pedal/behaviour/guide"
	"pedal/behaviour/mind"
	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/route"
)

// Brief is what one ride is to be.
type Brief struct {
	Course
	Phase       Phase
	Settings    Settings
	Destination phrases.Landmark // the zero value for home
	TimeCap     float64          // seconds on the ride's clock; 0 for none
	Limit       float64          // seconds of scene time, pauses included; 0 for none
	Worn        float64          // seconds in the headset already, in this visit
	// Attended says that an operator is at the keys. With none, a ride goes on
	// by itself when a fault clears.
	Attended bool
	// Quiz, if not nil, asks for the tasks after the ride, about these landmarks.
	Quiz *Quiz
	Log  Log
}

// Status is what the operator's monitor shows of a ride.
type Status struct {
	Clock    float64
	Progress float64 // of the route, 0 to 1
	Reached  int     // checkpoints
	Pause    Reasons
	Calm     bool   // the rider should see the calm view
	Prompt   string // what the operator should do now, if anything
	RestDue  bool
	Heart    action.Reading
	Rating   int // the sickness rating being typed, or -1
	Done     bool
}

// Standing is the status itself, which changes with each step.
func (s *Status) Standing() *Status { return s }

func (s *Status) note(progress *route.Progress, r *route.Route) {
	s.Reached = progress.Reached
	if progress.Arrived {
		s.Progress = 1
	} else if progress.Off <= 0 {
		s.Progress = progress.Along / r.Length()
	}
}

// Ride directs a scene through one ride, and logs it. Direct comes before each
// step of the scene, and Observe after it.
type Ride struct {
	Status
	brief    Brief
	stage    mind.Mind[stage]
	progress *route.Progress

	input *sim.Input
	scene *sim.Snapshot

	ticks    int // steps on the ride's clock
	pausedAt float64
	hintFrom string
	ending   Ending
	quiz     quizzing
	putBack  putBack
	assisted interventions
}

// NewRide makes a ride that starts as soon as the equipment is ready.
func NewRide(brief Brief) *Ride {
	r := &Ride{brief: brief, Status: Status{Rating: -1}, quiz: newQuizzing(brief.Quiz)}
	if brief.Route != nil {
		r.progress = route.NewProgress(brief.Route, brief.Streets.Grid)
	}
	r.stage.State = preparing
	return r
}

// Role is the guide's part in this phase.
func (p Phase) Role() guide.Role {
	switch p {
	case Explore:
		return guide.TourGuide
	case Train:
		return guide.Teacher
	case Evaluate:
		return guide.Away
	}
	return guide.Companion
}

// Direct completes the input for the next step, given the scene after the last.
func (r *Ride) Direct(input *sim.Input, scene *sim.Snapshot) {
	r.input, r.scene, r.Prompt, r.Heart = input, scene, "", input.Exercise.Heart
	input.Hold, input.Guide = true, guide.Orders{Role: guide.Companion}
	stages.Step(&r.stage, r, sim.Step)
}

// Observe logs the step that the scene has just taken.
func (r *Ride) Observe(input *sim.Input, scene *sim.Snapshot) {
	r.input, r.scene = input, scene
	for _, act := range scene.Acts {
		r.logAct(act)
	}
	// The log runs on a little after arrival, so that rounding in the record can never undo it.
	if input.Hold || r.stage.State != riding && r.ending != ByArrival {
		return
	}
	r.ticks++
	if r.stage.State == riding {
		r.Clock = float64(r.ticks) * sim.Step
		if event, due := r.assisted.note(scene.Player.Assisted); due {
			r.log(event)
		}
	}
	if r.ticks%(sim.Rate/SampleRate) == 0 {
		r.sample()
	}
}

// Stop ends the ride at once, with no farewell.
func (r *Ride) Stop(why Ending) {
	r.end(why)
	r.Done = true
}

func (r *Ride) end(why Ending) {
	if r.ending == "" {
		if event, due := r.assisted.flush(); due {
			r.log(event)
		}
		r.ending = why
		r.log(Event{Kind: Ended, Detail: string(why)})
	}
}

func (r *Ride) sample() {
	body, in := r.scene.Player, r.input
	r.brief.Log.Sample(Sample{
		Clock: float64(r.ticks) * sim.Step, At: body.At, Heading: body.Heading, Speed: body.Speed, HeldUp: body.HeldUp,
		Head: in.Head, Wheel: in.Speed, Steer: in.Steer, Brake: in.Brake, Exercise: in.Exercise, AfterGap: r.putBack.jumped,
	})
	r.putBack.jumped = false
	r.quiz.notice(body.At)
	if r.progress != nil {
		r.progress.Move(body.At)
		if r.note(r.progress, r.brief.Route); r.progress.Off <= 0 {
			r.putBack.leftAt = r.progress.Along
		}
	}
}

func (r *Ride) log(event Event) {
	event.Clock = r.Clock
	r.brief.Log.Event(event)
}

var actEvents = [...]EventKind{
	guide.Cued: Cued, guide.Praised: Praised, guide.Corrected: Corrected, guide.Lost: Lost,
	guide.Directed: Directed, guide.Found: Found, guide.Hinted: Hinted, guide.Named: Named,
}

func (r *Ride) logAct(act guide.Act) {
	event := Event{Kind: actEvents[act.Kind], Junction: act.Index + 1, Detail: act.Detail}
	switch act.Kind {
	case guide.Hinted:
		event.Detail = r.hintFrom
	case guide.Named:
		event.Junction, event.Value = 0, float64(act.Index)
	}
	r.log(event)
}

func (r *Ride) pressed(buttons action.Buttons) bool { return r.input.Pressed&buttons != 0 }

func (r *Ride) say(phrase phrases.Key) { r.input.Guide.Say = guide.Line{Phrase: phrase} }

// ask says a line whose caption stays until the next.
func (r *Ride) ask(line guide.Line) { r.input.Guide.Say, r.input.Guide.Linger = line, true }

// opening is what starts the ride.
func (b Brief) opening() guide.Line {
	home := b.Destination == phrases.Landmark{}
	switch {
	case b.Phase == Practice:
		return guide.Line{Phrase: phrases.Yard}
	case b.Phase == Explore:
		return guide.Line{Phrase: phrases.Explore}
	case b.Phase == Train && home:
		return guide.Line{Phrase: phrases.TrainHome}
	case b.Phase == Train:
		return guide.Line{Phrase: phrases.TrainTo, About: b.Destination}
	case home:
		return guide.Line{Phrase: phrases.FindHome}
	}
	return guide.Line{Phrase: phrases.FindPlace, About: b.Destination}
}

// Lines lists all that the ride may have the guide say.
func (b Brief) Lines() []guide.Line {
	lines := []guide.Line{b.opening()}
	for _, phrase := range []phrases.Key{phrases.Rest, phrases.Arrived, phrases.ArrivedHome, phrases.Farewell} {
		lines = append(lines, guide.Line{Phrase: phrase})
	}
	if b.Phase == Practice {
		lines = append(lines, guide.Line{Phrase: phrases.Sight}, guide.Line{Phrase: phrases.Hearing})
	}
	return append(lines, b.Quiz.lines()...)
}
