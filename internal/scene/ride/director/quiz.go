package director

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/phrases"
	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
)

// Quiz is the tasks after a ride: pointing, and remembering landmarks.
type Quiz struct {
	Landmarks []guide.Landmark
	Home      geom.Vec // pointed to after a ride that did not arrive, or has no route
	Seed      uint64
}

const (
	seenWithin    = 15 // metres from a landmark's spot in the street
	unseenBeyond  = 80
	mostQuestions = 4 // of each sort
)

func (q *Quiz) lines() []guide.Line {
	if q == nil {
		return nil
	}
	lines := []guide.Line{{Phrase: phrases.PointStart}, {Phrase: phrases.PointHome}, {Phrase: phrases.WhichOrder}, {Phrase: phrases.Thanks}}
	for _, landmark := range q.Landmarks {
		lines = append(lines, guide.Line{Phrase: phrases.DidYouPass, About: landmark.Landmark})
	}
	return lines
}

// approach is how near a ride came to a landmark.
type approach struct {
	guide.Landmark
	nearest float64
	order   int // in which it was seen, from 1; 0 if it was not
}

// quizState is a quiz in progress. It allocates only once the bike is at rest.
type quizState struct {
	approaches []approach
	seen       int

	target     geom.Vec
	targetName string
	questions  []approach // still to ask
	remembered []approach // seen, recalled, and still to be put in order
	prompt     string
}

func newQuizState(quiz *Quiz) (q quizState) {
	if quiz != nil {
		for _, landmark := range quiz.Landmarks {
			q.approaches = append(q.approaches, approach{Landmark: landmark, nearest: math.Inf(1)})
		}
	}
	return q
}

func (q *quizState) notice(at geom.Pos) {
	for i := range q.approaches {
		s := &q.approaches[i]
		s.nearest = min(s.nearest, s.Access.Dist(at.Vec))
		if s.order == 0 && s.nearest <= seenWithin {
			q.seen++
			s.order = q.seen
		}
	}
}

// choose picks the questions. A landmark worded like another that came into
// view ("the church") would have no one right answer, and is left out.
func (q *quizState) choose(seed uint64) {
	alike := func(a, b approach) bool {
		return a.Kind == b.Kind && (a.Kind != "" || a.Name == b.Name) && a.Door != b.Door
	}
	var seen, unseen int
	for _, s := range q.approaches {
		count := &seen
		if s.order == 0 {
			count = &unseen
		}
		unclear := s.order == 0 && s.nearest < unseenBeyond ||
			slices.ContainsFunc(q.approaches, func(o approach) bool { return alike(s, o) && o.nearest < unseenBeyond }) ||
			slices.ContainsFunc(q.questions, func(o approach) bool { return alike(s, o) })
		if !unclear && *count < mostQuestions {
			*count++
			q.questions = append(q.questions, s)
		}
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(q.questions), func(i, j int) {
		q.questions[i], q.questions[j] = q.questions[j], q.questions[i]
	})
}

func (r *Director) askToPoint() {
	q, phrase := &r.quiz, phrases.PointHome
	q.target, q.targetName = r.Quiz.Home, "home"
	if r.Route != nil && (r.Ending == therapy.ByArrival || r.door.reached || r.Destination != phrases.Landmark{}) {
		q.target, q.targetName, phrase = r.Route.Start().Vec, "start", phrases.PointStart
	}
	q.choose(r.Quiz.Seed)
	r.ask(guide.Line{Phrase: phrase})
}

func (r *Director) takePointing() stage {
	r.Prompt = "Pointing: press Enter while they look that way, or they press the bike's button. Backspace skips."
	if r.answer == proceed || r.pressed(action.Hint) {
		gaze := r.input.Head.Orientation.Rotate(mgl32.Vec3{0, 0, -1})
		given := r.scene.Player.Heading + geom.V(float64(gaze.X()), float64(gaze.Z())).Heading()
		r.Note(therapy.Event{Kind: scoring.Pointed, Detail: r.quiz.targetName, Value: geom.Wrap(r.trueBearing()-given) / geom.Degree})
	} else if r.answer != skip {
		return 0
	}
	return r.nextQuestion()
}

func (r *Director) trueBearing() float64 { return r.quiz.target.Sub(r.scene.Player.At.Vec).Heading() }

func (r *Director) nextQuestion() stage {
	switch {
	case len(r.quiz.questions) > 0:
		return recalling
	case len(r.quiz.remembered) >= 2:
		return ordering
	}
	return thanking
}

func (r *Director) askOfLandmark() {
	r.Revision++ // each landmark is a question of its own
	r.ask(guide.Line{Phrase: phrases.DidYouPass, About: r.quiz.questions[0].Landmark.Landmark})
}

func (r *Director) takeRecall() stage {
	r.Prompt = "Landmarks: press 1 if they say yes, 0 if they say no. Backspace skips."
	q, key := &r.quiz, r.answer
	switch asked := q.questions[0]; {
	case key == "1" && asked.order > 0:
		q.remembered = append(q.remembered, asked)
		r.Note(therapy.Event{Kind: scoring.Recalled, Detail: scoring.Hit})
	case key == "1":
		r.Note(therapy.Event{Kind: scoring.Recalled, Detail: scoring.FalseAlarm})
	case key == "0" && asked.order > 0:
		r.Note(therapy.Event{Kind: scoring.Recalled, Detail: scoring.Miss})
	case key == "0":
		r.Note(therapy.Event{Kind: scoring.Recalled, Detail: scoring.CorrectRejection})
	case key != skip:
		return 0
	}
	q.questions = q.questions[1:]
	return r.nextQuestion()
}

func (r *Director) askOrder() {
	var prompt strings.Builder
	prompt.WriteString("Order: read these out, and press their numbers in the order given. Backspace skips.")
	for i, s := range r.quiz.remembered {
		fmt.Fprintf(&prompt, "\n%d  %s", i+1, s.Label())
	}
	r.quiz.prompt = prompt.String()
	r.ask(guide.Line{Phrase: phrases.WhichOrder})
}

func (r *Director) takeOrder() stage {
	r.Prompt = r.quiz.prompt
	remembered := r.quiz.remembered
	for i := range remembered {
		if r.answer == digit(i+1) && remembered[i].order > 0 {
			r.Note(therapy.Event{Kind: scoring.Ordered, Value: float64(remembered[i].order)})
			remembered[i].order = 0
		}
	}
	if r.answer == skip || !slices.ContainsFunc(remembered, func(s approach) bool { return s.order > 0 }) {
		return thanking
	}
	return 0
}
