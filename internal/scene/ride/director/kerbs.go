package director

import (
	"pedal/behaviour/guide"
	"pedal/internal/scene/ride/kerb"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/therapy"
	"pedal/internal/travel"
)

// Walker is how a ride on foot watches kerbs.
type Walker struct {
	Graph       *travel.Graph // nil for a cyclist
	HeadTracked bool
	BikeLag     float64 // seconds for which the bike may give a speed after pedalling ends
}

// Kerbs is how a walker's crossings stand so far.
type Kerbs struct {
	Crossed, CarsBraked int
	Held                bool // just now

	watch  *kerb.Watch // nil for a cyclist
	lesson *kerb.Lesson
	braked bool // in the crossing under way
}

// Walks reports whether the ride's crossings are watched. The practice yard has no traffic to learn from.
func (c Config) Walks() bool { return c.Walker.Graph != nil && c.Phase != therapy.Practice }

func (r *Director) prepareKerbs() {
	if r.Walks() {
		r.Kerbs.watch = kerb.NewWatch(r.Walker.Graph, r.Route, r.scene)
		r.Kerbs.lesson = kerb.NewLesson(r.Kerbs.watch, r.Walker.HeadTracked)
	}
}

func (r *Director) noteOnFoot() {
	event := therapy.Event{Kind: scoring.OnFoot, Value: r.Walker.BikeLag}
	if r.Walker.HeadTracked {
		event.Detail = scoring.HeadTracked
	}
	if r.Walks() {
		r.Note(event)
	}
}

// guidesAtKerbs reports whether the guide is with a walker. In an evaluation it comes only to lead to the door.
func (r *Director) guidesAtKerbs() bool {
	return r.Walks() && (r.stage.State == goingToDoor || r.stage.State == riding && r.Phase != therapy.Evaluate)
}

func (r *Director) teachKerbs() {
	if r.Kerbs.Held = false; !r.guidesAtKerbs() || r.input.Hold {
		return
	}
	quiet := r.quiet
	if r.input.Guide.Say != (guide.Line{}) {
		quiet = 0
	}
	if phrase := r.Kerbs.lesson.Step(&r.input, quiet); phrase != "" {
		r.tell(guide.Line{Phrase: phrase})
	}
	r.Kerbs.Held = r.Kerbs.lesson.Holding()
}

func (r *Director) watchKerbs() {
	k := &r.Kerbs
	if k.watch == nil {
		return
	}
	k.watch.Step(r.guidesAtKerbs() && k.lesson.Released())
	for _, event := range k.watch.Events {
		r.Note(event)
		switch event.Kind {
		case scoring.SteppedOff, scoring.CarBraked:
			k.braked = event.Kind == scoring.CarBraked
		case scoring.Crossed:
			k.Crossed++
			if k.braked {
				k.CarsBraked++
			}
		}
	}
}
