package app

import (
	"cmp"
	"time"

	"pedal/device/action"
	"pedal/internal/display"
	"pedal/internal/profile"
	"pedal/internal/therapy"
	"pedal/internal/view"
	"pedal/render"
)

// loop is the frame thread's own state.
type loop struct {
	app        *App
	display    display.Display
	devices    []Device
	view       *view.View // nil with no renderer
	previewed  bool
	inSoftware bool

	watch    *profile.Stopwatch
	recorder *profile.Recorder
	governor governor
	governed bool

	session *running // nil between sessions
	input   action.State
	moment  view.Moment
	shownAt time.Duration
	drawnAt time.Duration
}

func (l *loop) run() (err error) {
	if l.app.loadsAll {
		l.app.Garden.Upload(l.app.renderer)
		err = l.app.renderer.Rehearse()
	}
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
	info := l.display.Info()
	l.app.infoNow.Offer(&info)
	interval := frame.Time - l.shownAt
	l.shownAt = frame.Time
	l.keepSeat()
	for _, device := range l.devices {
		device.Poll(&l.input)
	}

	s := l.session
	if s == nil {
		return l.wait(frame)
	}
	if frame.Closed || s.cancelled.Load() {
		s.Stop(therapy.ByOperator)
		l.cutLoadingShort()
	} else if more, err := l.loadSlice(); more {
		return cmp.Or(err, l.wait(frame))
	}
	if s.stopNoting == nil && l.app.countsAllocations {
		s.stopNoting = profile.NoteAllocations()
	}
	list, err := l.play(frame, interval)
	if err != nil {
		return err
	}
	return l.finishFrame(frame, list != nil)
}

// play is a session's part in a frame. The list is nil if nothing was drawn.
func (l *loop) play(frame display.Frame, interval time.Duration) (*render.List, error) {
	s := l.session
	l.watch.Enter(profile.Simulate)
	blend := s.simulate(frame.Time, &l.input)
	if s.TakeRecentre() {
		l.display.Recentre()
	}

	l.watch.Enter(profile.Sound)
	l.display.Vibrate(s.vibration)
	if s.Listen != nil {
		s.Listen(l.input.Head)
	}

	l.watch.Enter(profile.Compose)
	list, err := l.compose(blend)
	if err == nil {
		err = l.display.End(list)
	}
	if err == nil {
		l.watch.Enter(profile.Preview)
		err = l.app.readback.serve(l.app.renderer, list != nil)
	}
	l.account(interval, frame.Period, list)
	return list, err
}

// admit takes up a session if one is offered, and is false once the app is closing.
func (l *loop) admit() bool {
	// If nobody sees the calm view, there is nothing to do but wait.
	for l.session == nil && !l.app.info.Visible {
		select {
		case s := <-l.app.sessions:
			l.begin(s)
		case count := <-l.app.objectCounts:
			l.countObjects(count)
		case <-l.app.closing:
			return false
		}
	}
	offers := l.app.sessions
	if l.session != nil {
		offers = nil
	}
	select {
	case s := <-offers:
		l.begin(s)
	case count := <-l.app.objectCounts:
		l.countObjects(count)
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
		l.view.ClearGraph()
		s.scenery = l.app.renderer.NewScenery()
	}
}

// wait shows the calm view for a frame.
func (l *loop) wait(frame display.Frame) error {
	var list *render.List
	elapsed := frame.Time - l.drawnAt
	l.drawnAt = frame.Time
	if s := l.session; s != nil {
		s.stepped = frame.Time
		// Drawn even when not visible, to allocate the render targets before the first frame.
		list = l.view.Calm("Building the scene", float64(s.loader.Progress()))
	} else if l.app.info.Visible {
		list = l.view.Calm(*l.app.doing.Load(), 0)
	}
	if l.app.info.Visible {
		// A software renderer would spend on the garden the cores that loading needs.
		l.view.PlainSky = l.inSoftware && (l.session != nil || !l.previewed)
		l.app.Garden.Compose(l.view, elapsed.Seconds(), l.input.Head)
	}
	if list != nil {
		list.Quality = l.governor.quality()
	}
	if err := l.display.End(list); err != nil || !frame.Closed {
		return err
	}
	return errClosed
}

// compose is the frame's draw list, or nil if nobody asked for this frame.
func (l *loop) compose(blend float64) (*render.List, error) {
	s, elapsed := l.session, l.shownAt-l.drawnAt
	if l.previewed && !l.app.drawsAll {
		if !l.app.readback.wanted.Load() {
			return nil, nil
		}
	} else if !l.app.drawsAll {
		if !s.Shot || !s.Done {
			return nil, nil
		}
		if err := l.loadInSight(); err != nil {
			return nil, err
		}
		elapsed = time.Hour // every fade has run its course
	}
	if l.input.Reseated && s.FadedOut {
		elapsed = max(elapsed, time.Second) // a view that has leapt is cut off, not faded
	}
	l.drawnAt = l.shownAt
	if l.input.Pressed&action.Debug != 0 {
		l.view.Overlay++
	}
	l.moment = view.Moment{Before: &s.before, After: s.Director.Snapshot(), Blend: blend, Elapsed: elapsed.Seconds(), Head: l.input.Head.Orientation, Status: &s.Status}
	if s.Warning != nil {
		l.moment.Warning = s.Warning()
	}
	list := l.view.Compose(s.View, s.scenery, &l.moment)
	if s.AsksLookAhead {
		l.view.CaptionAtHead(s.LookAheadWords, l.input.Head)
	}
	l.app.Garden.Compose(l.view, elapsed.Seconds(), l.input.Head)
	list.Quality = l.governor.quality()
	return list, nil
}

func (l *loop) finishFrame(frame display.Frame, drawn bool) error {
	s := l.session
	if !s.Done {
		return nil
	}
	if s.Shot && drawn {
		s.outcome.Shot, s.err = l.display.Shot()
	}
	l.dismiss()
	if frame.Closed {
		return errClosed
	}
	return nil
}

func (l *loop) dismiss() {
	s := l.session
	if s.stopNoting != nil {
		s.stopNoting()
	}
	l.recorder.Flush()
	if l.view != nil {
		s.outcome.GPUMemory = l.app.renderer.Memory(s.scenery)
	}
	l.unload()
	l.moment = view.Moment{} // it would keep the whole scene alive
	s.outcome.Display, l.session = l.display.Info(), nil
	close(s.done)
}
