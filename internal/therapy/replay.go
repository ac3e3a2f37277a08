package therapy

import (
	"cmp"

	"math"

	"pedal/assets/phrases"
	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// Replay is a scene, and its own director, that plays a stored track. It never
// simulates, so no tuning of the bicycle or the guide can change an old ride.
type Replay struct {
	Status
	town     *town.Town
	route    *route.Route
	progress *route.Progress // nil with no route
	track    *Track
	limit    float64
	guide    *guide.Guide // knows no route, and does only what the events say
	role     guide.Role

	snapshot sim.Snapshot
	steps    int
	next     int // the first sample after the clock
	told     int // the events that the guide has acted out
}

// NewReplay starts at a track's first sample, and stops at its last or after
// limit seconds, if that is above 0.
func NewReplay(t *town.Town, course Course, phase Phase, track *Track, limit float64) (r *Replay, err error) {
	r = &Replay{Status: Status{Rating: -1}, town: t, route: course.Route, track: track, limit: limit}
	if r.guide, err = guide.New(guide.Lesson{Streets: course.Streets}); err != nil {
		return nil, err
	}
	if phase != Evaluate && !track.Outdoors {
		r.role = guide.Companion
	}
	if course.Route != nil {
		r.progress = route.NewProgress(course.Route, t.Grid)
	}
	r.seek()
	return r, nil
}

// Lines lists all that the guide will say.
func (r *Replay) Lines() (lines []guide.Line) {
	for _, event := range r.track.Events {
		if line := r.lineOf(event); line != (guide.Line{}) {
			lines = append(lines, line)
		}
	}
	return lines
}

// lineOf is what an event shows that the guide said. The log holds no names, so a turn comes without its landmark.
func (r *Replay) lineOf(event Event) guide.Line {
	switch event.Kind {
	case Cued, Hinted:
		if r.route != nil && event.Junction >= 1 && event.Junction <= len(r.route.Choices) {
			return guide.Line{Phrase: phrases.Key(r.route.Choices[event.Junction-1].Turn)}
		}
	case Corrected:
		return guide.Line{Phrase: phrases.GoBack}
	case Directed:
		return guide.Line{Phrase: phrases.Key(event.Detail)}
	}
	return guide.Line{}
}

// actOut has the guide do what was logged up to now.
func (r *Replay) actOut(body sim.Body) {
	orders := guide.Orders{Role: r.role}
	for ; r.told < len(r.track.Events) && r.track.Events[r.told].Clock <= r.Clock; r.told++ {
		event := r.track.Events[r.told]
		orders.Say, orders.Cheer = cmp.Or(r.lineOf(event), orders.Say), orders.Cheer || event.Kind == Praised
	}
	r.guide.Step(orders, guide.Rider{At: body.At, Heading: body.Heading, Speed: body.Speed}, sim.Step)
}

func (r *Replay) Direct(input *sim.Input, _ *sim.Snapshot) {
	r.Prompt = ""
	if input.Pressed&action.Pause != 0 {
		r.Pause ^= byOperator
	}
	if r.Pause != 0 {
		r.Prompt = r.Pause.remedy()
	}
	r.Done = r.Done || input.Pressed&action.End != 0
}

func (r *Replay) Step(*sim.Input) {
	if r.Pause == 0 {
		r.steps++
		r.seek()
	}
}

func (r *Replay) seek() {
	samples := r.track.Samples
	r.Clock = float64(r.steps) * sim.Step
	for r.next < len(samples) && samples[r.next].Clock <= r.Clock {
		if r.progress != nil {
			r.progress.Move(samples[r.next].At)
			r.note(r.progress, r.route)
		}
		r.next++
	}
	r.Done = r.Done || r.next == len(samples) || r.limit > 0 && r.Clock >= r.limit
	if len(samples) == 0 {
		return
	}

	a, b := samples[max(r.next-1, 0)], samples[min(r.next, len(samples)-1)]
	t := geom.Clamp((r.Clock-a.Clock)/max(b.Clock-a.Clock, 1e-9), 0, 1)
	body := sim.Body{At: a.At.Lerp(b.At.Vec, t).On(a.At.Level), Heading: a.Heading + t*geom.Wrap(b.Heading-a.Heading), Speed: a.Speed, Handlebar: a.Steer}
	if r.snapshot = (sim.Snapshot{Time: r.Clock}); r.town != nil {
		body.Height = r.town.Height(body.At)
		r.actOut(body)
		r.snapshot.Guide = r.guide.Figure
	} else if a.At.Dist(b.At.Vec) > 0.3 || math.Abs(geom.Wrap(b.Heading-a.Heading)) > 0.3 {
		body.At, body.Heading = a.At, a.Heading // a teleport or a snap turn
	}
	r.snapshot.Player = body
}

func (r *Replay) Snapshot() *sim.Snapshot           { return &r.snapshot }
func (r *Replay) Observe(*sim.Input, *sim.Snapshot) {}
func (r *Replay) Stop(Ending)                       { r.Done = true }

// Draw shows the whole track.
func (r *Replay) Draw(pen geom.Pen, _ geom.Box) {
	for i := SampleRate; i < len(r.track.Samples); i += SampleRate / 2 {
		pen.Line(r.track.Samples[i-SampleRate/2].At, r.track.Samples[i].At, geom.InkWish)
	}
}
