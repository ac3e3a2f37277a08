package clinic

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"pedal/behaviour/guide"
	"pedal/behaviour/pedestrian"
	"pedal/device/action"
	"pedal/device/latest"
	"pedal/internal/app"
	"pedal/internal/display"
	"pedal/internal/profile"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
)

// live stands between a session and its director. On the frame thread it feeds
// in the operator's commands and puts out readings, and neither waits nor allocates.
type live struct {
	app.Director
	ride   *therapy.Ride // nil for a visit
	remote *Remote       // nil for a ride

	commands chan command
	haste    atomic.Int32
	latest   latest.Value[reading]
	trail    trail

	// The frame thread's own.
	reading reading
	second  FrameTime // so far
	spent   time.Duration

	// Fixed before the session begins.
	about   LiveAbout
	course  therapy.Course
	words   func(guide.Line) string
	chart   func() *Chart
	display display.Kind
	cancel  context.CancelFunc
	joined  func()
	warning func() string

	// Under the station's mutex.
	over     bool
	err      error
	result   *RideResult
	visited  *VisitResult
	measured measured
}

// reading is the session after a step.
type reading struct {
	therapy.Status
	stepped, riding bool
	question        therapy.Question
	frames          int
	pauseOwed       bool // the operator paused before there was anything to pause
	body            sim.Body
	said            guide.Line
	people, cars    int // as ordered
	companions      [pedestrian.MaxCompanions]geom.Vec
	companionCount  int
	refusal         string
	frame           FrameTime
}

// FrameTime is the frames of the last whole second.
type FrameTime struct {
	Worst  float64 `json:"worst_ms"` // the longest that one kept the processor or the graphics card
	Budget float64 `json:"budget_ms"`
	Rate   int     `json:"per_s"`
	Late   int     `json:"late"` // since the ride began
}

func newLive(cancel context.CancelFunc) *live {
	const mostCommands = 64
	l := &live{commands: make(chan command, mostCommands), cancel: cancel}
	l.haste.Store(1)
	return l
}

// expect has the equipment's next session join l.
func (l *live) expect(e *equipment, about LiveAbout) {
	e.live, l.about, l.display = l, about, e.Info().Kind
}

// join puts l into a session that is about to run. A nil l leaves it as it is.
func (l *live) join(session *app.Session, id int64) {
	if l == nil {
		return
	}
	l.about.ID, l.Director, session.Director, session.Timed = id, session.Director, l, l.timed
	l.ride, _ = l.Director.(*therapy.Ride)
	l.about.Help = l.ride != nil && l.ride.MayHelp()
	l.reading.body = session.Scene.Snapshot().Player
	l.latest.Set(l.reading)
	if simulate := session.Simulate; l.about.Rider != "" && simulate != nil {
		session.Haste = func() int { return int(l.haste.Load()) }
		session.Simulate = func(now *sim.Snapshot, input *action.State) {
			// The bike is still connected, and the headset may lie on a table.
			input.Speed, input.Steer, input.Brake, input.Faults, input.Exercise = 0, 0, 0, 0, action.Exercise{}
			simulate(now, input)
		}
	}
	l.warning = session.Warning
	l.joined()
}

// Direct obeys one command in each step, so that typed digits keep their order.
func (l *live) Direct(input *sim.Input, scene *sim.Snapshot) {
	r, paused := &l.reading, l.Standing().Pause != 0
	select {
	case c := <-l.commands:
		input.Pressed, input.Typed, input.Street = input.Pressed|c.press, max(input.Typed, c.typed), c.street
		if r.pauseOwed = (r.pauseOwed || c.pause) && !c.resume; c.resume && paused {
			input.Pressed |= action.Pause
		}
		if c.street.SetPeople {
			r.people = c.street.People
		}
		if c.street.SetCars {
			r.cars = c.street.Cars
		}
	default:
	}
	if r.pauseOwed = r.pauseOwed && !paused; r.pauseOwed {
		input.Pressed |= action.Pause
	}
	l.Director.Direct(input, scene)
}

func (l *live) Observe(input *sim.Input, scene *sim.Snapshot) {
	l.Director.Observe(input, scene)
	r := &l.reading
	r.Status, r.stepped, r.body, r.riding = *l.Standing(), true, scene.Player, true
	if l.ride != nil {
		r.riding, r.question = l.ride.Riding(), l.ride.Question()
	}
	if scene.Guide.Saying != (guide.Line{}) {
		r.said = scene.Guide.Saying
	}
	if scene.Street != nil {
		r.companionCount, r.refusal = len(scene.Street.People.Companions(r.companions[:0])), scene.Street.People.Refusal
	}
	l.trail.extend(r.Clock, r.body.At)
}

// timed follows each frame.
func (l *live) timed(t *profile.Frame) {
	f := &l.second
	f.Worst, f.Rate, f.Late = max(f.Worst, 1000*max(t.Busy(), t.GPU.Total()).Seconds()), f.Rate+1, f.Late+t.Missed
	if l.spent += t.Interval; l.spent >= time.Second {
		f.Budget = 1000 * cmp.Or(t.Period, time.Second/sim.Rate).Seconds()
		l.reading.frame, l.spent, *f = *f, 0, FrameTime{Late: f.Late}
	}
	l.reading.frames++
	l.latest.Offer(&l.reading)
}

// trail is where the rider has been. One thread extends it while others read it.
type trail struct {
	marks  [1 << 15]mark // over 30 km
	length atomic.Int32
}

type mark struct {
	clock float64
	at    geom.Pos
}

func (t *trail) extend(clock float64, at geom.Pos) {
	const spacing = 1 // metres
	if n := int(t.length.Load()); n == 0 || n < len(t.marks) && at.Dist(t.marks[n-1].at.Vec) >= spacing {
		t.marks[n] = mark{clock, at}
		t.length.Add(1)
	}
}

func (t *trail) sofar() []mark { return t.marks[:t.length.Load()] }
