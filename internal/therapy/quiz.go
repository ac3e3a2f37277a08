package therapy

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

// sighting is how near a ride came to a landmark.
type sighting struct {
	guide.Landmark
	nearest float64
	order   int // in which it was seen, from 1; 0 if it was not
}

// quizzing is a quiz in progress. It allocates only once the bike is at rest.
type quizzing struct {
	sightings []sighting
	seen      int

	target     geom.Vec
	targetName string
	questions  []sighting // still to ask
	remembered []sighting // seen, recalled, and still to be put in order
	prompt     string
}

func newQuizzing(quiz *Quiz) (q quizzing) {
	if quiz != nil {
		for _, landmark := range quiz.Landmarks {
			q.sightings = append(q.sightings, sighting{Landmark: landmark, nearest: math.Inf(1)})
		}
	}
	return q
}

func (q *quizzing) notice(at geom.Pos) {
	for i := range q.sightings {
		s := &q.sightings[i]
		if s.nearest = min(s.nearest, s.Access.Dist(at.Vec)); s.order == 0 && s.nearest <= seenWithin {
			q.seen++
			s.order = q.seen
		}
	}
}

// choose picks the questions. A landmark worded like another that came into
// view ("the church") would have no one right answer, and is left out.
func (q *quizzing) choose(seed uint64) {
	alike := func(a, b sighting) bool {
		return a.Kind == b.Kind && (a.Kind != "" || a.Name == b.Name) && a.Door != b.Door
	}
	var seen, unseen int
	for _, s := range q.sightings {
		count := &seen
		if s.order == 0 {
			count = &unseen
		}
		unclear := s.order == 0 && s.nearest < unseenBeyond ||
			slices.ContainsFunc(q.sightings, func(o sighting) bool { return alike(s, o) && o.nearest < unseenBeyond }) ||
			slices.ContainsFunc(q.questions, func(o sighting) bool { return alike(s, o) })
		if !unclear && *count < mostQuestions {
			*count++
			q.questions = append(q.questions, s)
		}
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(q.questions), func(i, j int) {
		q.questions[i], q.questions[j] = q.questions[j], q.questions[i]
	})
}

func (r *Ride) askToPoint() {
	q, phrase := &r.quiz, phrases.PointHome
	q.target, q.targetName = r.brief.Quiz.Home, "home"
	if r.brief.Route != nil && (r.ending == ByArrival || r.brief.Destination != phrases.Landmark{}) {
		q.target, q.targetName, phrase = r.brief.Route.Start().Vec, "start", phrases.PointStart
	}
	q.choose(r.brief.Quiz.Seed)
	r.ask(guide.Line{Phrase: phrase})
}

func (r *Ride) takePointing() stage {
	r.Prompt = "Pointing: press Enter while they look that way, or they press the bike's button. Backspace skips."
	if r.pressed(action.Proceed | action.Hint) {
		gaze := r.input.Head.Orientation.Rotate(mgl32.Vec3{0, 0, -1})
		given := r.scene.Player.Heading + geom.V(float64(gaze.X()), float64(gaze.Z())).Heading()
		r.log(Event{Kind: Pointed, Detail: r.quiz.targetName, Value: geom.Wrap(r.trueBearing()-given) / geom.Degree})
	} else if r.input.Typed != '\b' {
		return 0
	}
	return r.nextQuestion()
}

func (r *Ride) trueBearing() float64 { return r.quiz.target.Sub(r.scene.Player.At.Vec).Heading() }

func (r *Ride) nextQuestion() stage {
	switch {
	case len(r.quiz.questions) > 0:
		return recalling
	case len(r.quiz.remembered) >= 2:
		return ordering
	}
	return thanking
}

func (r *Ride) askOfLandmark() {
	r.ask(guide.Line{Phrase: phrases.DidYouPass, About: r.quiz.questions[0].Landmark.Landmark})
}

func (r *Ride) takeRecall() stage {
	r.Prompt = "Landmarks: press 1 if they say yes, 0 if they say no. Backspace skips."
	q, key := &r.quiz, r.input.Typed
	switch asked := q.questions[0]; {
	case key == '1' && asked.order > 0:
		q.remembered = append(q.remembered, asked)
		r.log(Event{Kind: Recalled, Detail: hit})
	case key == '1':
		r.log(Event{Kind: Recalled, Detail: falseAlarm})
	case key == '0' && asked.order > 0:
		r.log(Event{Kind: Recalled, Detail: miss})
	case key == '0':
		r.log(Event{Kind: Recalled, Detail: correctRejection})
	case key != '\b':
		return 0
	}
	q.questions = q.questions[1:]
	return r.nextQuestion()
}

func (r *Ride) askOrder() {
	var prompt strings.Builder
	prompt.WriteString("Order: read these out, and press their numbers in the order given. Backspace skips.")
	for i, s := range r.quiz.remembered {
		fmt.Fprintf(&prompt, "\n%d  %s", i+1, s.Label())
	}
	r.quiz.prompt = prompt.String()
	r.ask(guide.Line{Phrase: phrases.WhichOrder})
}

func (r *Ride) takeOrder() stage {
	r.Prompt = r.quiz.prompt
	remembered := r.quiz.remembered
	if i := int(r.input.Typed - '1'); i >= 0 && i < len(remembered) && remembered[i].order > 0 {
		r.log(Event{Kind: Ordered, Value: float64(remembered[i].order)})
		remembered[i].order = 0
	}
	if r.input.Typed == '\b' || !slices.ContainsFunc(remembered, func(s sighting) bool { return s.order > 0 }) {
		return thanking
	}
	return 0
}
