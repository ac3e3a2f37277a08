package app

import (
	"cmp"
	"time"

	"pedal/device/action"
	"pedal/internal/display"
	"pedal/internal/therapy"
	"pedal/internal/view"
	"pedal/render"
)

// loop is the frame thread's own state.
type loop struct {
	app      *App
	display  display.Display
	devices  []Device
	view     *view.View // nil with no renderer
	glimpsed bool

	session *running // nil between sessions
	input   action.State
	moment  view.Moment
	shownAt time.Duration
	drawnAt time.Duration
}

func (l *loop) run() (err error) {
	for err == nil && l.admit() {
		err = l.frame()
	}
	if l.session != nil {
		l.session.abandon(err)
		l.dismiss()
	}
	return err
}

// frame is one turn of the loop.
func (l *loop) frame() error {
	l.input = action.Rest()
	l.input.Pressed = action.Buttons(l.app.pressed.Swap(0))
	frame, err := l.display.Begin(&l.input)
	if err != nil {
		return err
	}
	began, elapsed := time.Now(), frame.Time-l.shownAt
	l.shownAt = frame.Time
	for _, device := range l.devices {
		device.Poll(&l.input)
	}

	s := l.session
	if s == nil {
		return l.wait(frame)
	}
	if frame.Closed || s.cancelled.Load() {
		s.Director.Stop(therapy.ByOperator)
	} else if more, err := l.loadSlice(); more {
		return cmp.Or(err, l.wait(frame))
	}

	blend := s.simulate(frame.Time, &l.input)
	simulated := time.Since(began)
	l.display.Buzz(s.buzz)
	if s.Listen != nil {
		s.Listen(s.Scene.Snapshot(), l.input.Head)
	}
	list, err := l.compose(blend)
	if err == nil {
		err = l.display.End(list)
	}
	if err == nil {
		err = l.app.porthole.serve(l.app.renderer, list != nil)
	}
	if err != nil {
		return err
	}

	timing := Timing{Sim: simulated, Total: time.Since(began), Period: elapsed}
	if list != nil {
		timing.Stats = l.app.renderer.Stats()
	}
	if s.Timed != nil {
		s.Timed(timing)
	}
	if s.Measure != nil && !s.Measure(timing) {
		s.Director.Stop(therapy.ByOperator)
	}
	return l.finishFrame(frame, list != nil)
}

// admit takes up a session if one is offered, and is false once the app is closing.
func (l *loop) admit() bool {
	offers := l.app.sessions
	if l.session != nil {
		offers = nil
	} else if !l.app.info.Watched {
		// Nobody sees the calm view, so there is nothing to do but wait.
		select {
		case s := <-offers:
			l.begin(s)
		case <-l.app.closing:
		}
	}
	select {
	case s := <-offers:
		l.begin(s)
	case <-l.app.closing:
		return false
	default:
	}
	return true
}

func (l *loop) begin(s *running) {
	l.session, s.stepped = s, l.shownAt
	if l.view != nil {
		l.view.Overlay = s.Overlay
	}
	if l.drawsAll() || l.glimpsed {
		l.startLoading(0)
	}
}

func (l *loop) drawsAll() bool { return l.app.info.Watched || l.session.Measure != nil }

// wait shows the calm view for a frame.
func (l *loop) wait(frame display.Frame) error {
	var list *render.List
	l.drawnAt = frame.Time
	if s := l.session; s != nil {
		s.stepped = frame.Time
		if l.app.info.Watched {
			list = l.view.Calm("Building the scene", float64(s.loader.Progress()))
		}
	} else if l.app.info.Watched {
		list = l.view.Calm(*l.app.doing.Load(), 0)
	}
	if err := l.display.End(list); err != nil || !frame.Closed {
		return err
	}
	return ErrClosed
}

// compose is the frame's draw list, or nil if nobody asked for this frame.
func (l *loop) compose(blend float64) (*render.List, error) {
	s, elapsed := l.session, l.shownAt-l.drawnAt
	if l.glimpsed && !l.drawsAll() {
		if !l.app.porthole.wanted.Load() {
			return nil, nil
		}
	} else if !l.drawsAll() {
		if !s.Shot || !s.Director.Standing().Done {
			return nil, nil
		}
		if err := l.loadInSight(); err != nil {
			return nil, err
		}
		elapsed = time.Hour // every fade has run its course
	}
	l.drawnAt = l.shownAt
	if l.input.Pressed&action.Debug != 0 {
		l.view.Overlay++
	}
	l.moment = view.Moment{Before: &s.before, After: s.Scene.Snapshot(), Blend: blend, Elapsed: elapsed.Seconds(), Status: s.Director.Standing()}
	if s.Warning != nil {
		l.moment.Warning = s.Warning()
	}
	return l.view.Compose(s.Stage, s.scenery, &l.moment), nil
}

func (l *loop) finishFrame(frame display.Frame, drawn bool) error {
	s := l.session
	if s.outcome.Frames++; drawn {
		s.outcome.Drawn++
	}
	if !s.Director.Standing().Done {
		return nil
	}
	if s.Shot && drawn {
		s.outcome.Shot, s.err = l.display.Shot()
	}
	l.dismiss()
	if frame.Closed {
		return ErrClosed
	}
	return nil
}

func (l *loop) dismiss() {
	s := l.session
	l.unload()
	s.outcome.Display, l.session = l.display.Info(), nil
	close(s.done)
}
