package clinic

import (
	"math"

	"pedal/assets/phrases"
	"pedal/behaviour/guide"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// Spot is a place on the ground: x and z, in a town's metres.
type Spot [2]float64

func spotOf(v geom.Vec) Spot { return Spot{math.Round(v.X*100) / 100, math.Round(v.Z*100) / 100} }

func (s Spot) vec() geom.Vec { return geom.V(s[0], s[1]) }

// LiveAbout is what never changes in a ride or a visit.
type LiveAbout struct {
	ID      int64         `json:"id"`
	Patient string        `json:"patient,omitzero"`
	Title   string        `json:"title"`
	Phase   therapy.Phase `json:"phase"`
	Rider   string        `json:"rider,omitzero"` // a simulated one
	Help    bool          `json:"help"`           // hints and putting back are allowed
	Tills   int           `json:"tills,omitzero"`
}

// LiveState is a ride or a visit at one moment.
type LiveState struct {
	LiveAbout
	// Stage is loading, riding, over, or asking: the checks before a ride and the farewell and tasks after it.
	Stage    string           `json:"stage"`
	Paused   bool             `json:"paused"`
	Prompt   string           `json:"prompt,omitzero"`
	Question therapy.Question `json:"question,omitzero"`
	Warning  string           `json:"warning,omitzero"`
	RestDue  bool             `json:"rest_due"`
	Said     string           `json:"said,omitzero"`
	Clock    float64          `json:"clock_s"`
	Haste    int              `json:"haste"`

	At         Spot    `json:"at"`
	Heading    float64 `json:"heading_rad"`
	Speed      float64 `json:"speed_mps"`
	Track      []Spot  `json:"track,omitempty"`
	Progress   float64 `json:"progress"`
	Reached    int     `json:"checkpoints_reached"`
	WrongTurns int     `json:"wrong_turns"`

	People     int    `json:"people"`
	Cars       int    `json:"cars"`
	Companions []Spot `json:"companions,omitempty"`
	Refusal    string `json:"refusal,omitzero"` // of the last order to the companions

	Frame  FrameTime   `json:"frame"`
	Frames int         `json:"frames"`
	Result *RideResult `json:"result,omitzero"`

	Visit   *VisitState  `json:"visit,omitzero"`
	Visited *VisitResult `json:"visited,omitzero"`
}

func (l *live) expectRide(e *equipment, taught *lesson, o RideOptions) error {
	book, err := phrases.Open(taught.settings.Language)
	if err != nil {
		return err
	}
	l.expect(e, LiveAbout{Patient: o.Patient, Title: taught.title(""), Phase: taught.phase, Rider: string(o.Rider)})
	l.chart = func() *Chart { return ChartOf(taught.town) }
	l.course = therapy.Course{Route: taught.route, Streets: taught.streets}
	l.words = func(line guide.Line) string { return book.Say(line.Phrase, line.About) }
	l.reading.people, l.reading.cars = taught.crowds(o).People, taught.crowds(o).Cars
	return nil
}

func (l *live) state(trackFrom int) *LiveState {
	r := l.latest.Get()
	s := &LiveState{
		LiveAbout: l.about, Stage: "asking", Paused: r.Pause != 0 || r.pauseOwed, Prompt: r.Prompt, RestDue: r.RestDue,
		Clock: r.Clock, Haste: int(l.haste.Load()), At: spotOf(r.body.At.Vec), Heading: r.body.Heading, Speed: r.body.Speed,
		Progress: r.Progress, Reached: r.Reached, People: r.people, Cars: r.cars, Refusal: r.refusal, Frame: r.frame,
		Frames: r.frames, Question: r.question,
	}
	if l.remote != nil {
		s.Visit = new(l.remote.State())
	}
	switch {
	case l.over:
		s.Stage, s.Paused, s.Prompt, s.Question, s.Speed, s.Result, s.Visited = "over", false, "", "", 0, l.result, l.visited
	case !r.stepped:
		s.Stage = "loading"
	case s.Visit != nil && s.Visit.Ending:
		s.Paused = false
	case r.riding:
		s.Stage = "riding"
	}
	if l.err != nil {
		s.Warning = l.err.Error()
	} else if l.warning != nil {
		s.Warning = l.warning()
	}
	if r.said != (guide.Line{}) {
		s.Said = l.words(r.said)
	}
	for _, at := range r.companions[:r.companionCount] {
		s.Companions = append(s.Companions, spotOf(at))
	}
	if marks := l.trail.sofar(); trackFrom >= 0 {
		for _, m := range marks[min(trackFrom, len(marks)):] {
			s.Track = append(s.Track, spotOf(m.at.Vec))
		}
		s.WrongTurns = l.measured.wrongTurns(l.course, marks)
	}
	return s
}

// measured counts wrong turns as the score will. Scoring makes garbage, so it
// is done again only after each few metres off the route, and on coming back.
type measured struct {
	follower *route.Follower
	seen     int // marks
	astray   int // marks off the route that are not yet scored
	count    int
}

func (m *measured) wrongTurns(course therapy.Course, marks []mark) int {
	const every = 8 // marks
	if course.Route == nil {
		return 0
	} else if m.follower == nil {
		m.follower = new(course.Route.Follow())
	}
	off := true
	for ; m.seen < len(marks); m.seen++ {
		if off = m.follower.Move(marks[m.seen].at).Off > 0; off {
			m.astray++
		}
	}
	if m.astray >= every || m.astray > 0 && !off {
		track := &therapy.Track{Samples: make([]therapy.Sample, len(marks))}
		for i, mark := range marks {
			track.Samples[i] = therapy.Sample{Clock: mark.clock, At: mark.at}
		}
		m.count, m.astray = *therapy.Measure(course, track).WrongTurns, 0
	}
	return m.count
}
