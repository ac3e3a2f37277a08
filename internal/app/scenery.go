package app

import (
	"runtime"

	"pedal/internal/view"
	"pedal/render"
)

// startLoading sets the session's scenery building, out to a radius from the
// player; 0 is all of it.
func (r *running) startLoading(radius float64) {
	r.loader = view.Load(r.Scenery, view.LoadOptions{Near: r.Director.Snapshot().Player.At.Vec, Radius: radius})
	r.Scenery = view.Source{} // its generators can be collected once they have run
}

// loadSlice uploads a frame's share of the scenery, and reports whether any is
// left. A ride waits for all of it, since building it would disturb the frames.
func (l *loop) loadSlice() (more bool, err error) {
	s := l.session
	switch visible := l.app.info.Visible; {
	case s.loader == nil || s.outcome.Frames > 0:
		return false, nil
	case s.settled != nil:
		select {
		case <-s.settled:
			return false, nil
		default:
			return true, nil
		}
	case visible:
		err = s.loader.Step(s.scenery)
	default:
		err = s.loader.Finish(s.scenery)
	}
	if err == nil && s.loader.Done() {
		s.View.Upload(l.view)
		// What loading left behind is collected now, so that no collection falls in the ride.
		s.settled = make(chan struct{})
		go func() {
			s.loader.Wait()
			runtime.GC()
			close(s.settled)
		}()
		if !l.app.info.Visible {
			<-s.settled
		}
	}
	return true, err
}

// cutLoadingShort lets a session that is stopped while it loads draw its last frame, with whatever scenery it has.
func (l *loop) cutLoadingShort() {
	if s := l.session; s.loader != nil && s.settled == nil {
		s.View.Upload(l.view)
	}
}

// loadInSight loads what one last picture needs.
func (l *loop) loadInSight() error {
	const largestTile = 400 // metres from its centre
	l.session.startLoading(float64(render.Sight(0)) + largestTile)
	l.session.View.Upload(l.view)
	return l.session.loader.Finish(l.session.scenery)
}

func (r *running) stopLoading() {
	if r.loader != nil {
		r.loader.Cancel()
	}
}

func (l *loop) unload() {
	s := l.session
	s.stopLoading()
	if s.scenery != nil {
		s.scenery.Release()
	}
}
