package app

import (
	"runtime"

	"pedal/internal/view"
	"pedal/render"
)

// startLoading sets the session's scenery building, out to a radius from the
// player; 0 is all of it.
func (l *loop) startLoading(radius float64) {
	s := l.session
	s.scenery = l.app.renderer.NewScenery()
	s.loader = view.Load(s.Scenery, view.LoadOptions{Near: s.Scene.Snapshot().Player.At.Vec, Radius: radius})
	s.Scenery = view.Source{} // its generators can be collected once they have run
}

// loadSlice uploads a frame's share of the scenery, and reports whether any is
// left. A ride waits for all of it, since building it would disturb the frames.
func (l *loop) loadSlice() (more bool, err error) {
	s := l.session
	if s.loader == nil || s.loader.Done() {
		return false, nil
	}
	if l.app.info.Watched {
		err = s.loader.Step(s.scenery)
	} else {
		err = s.loader.Finish(s.scenery)
	}
	if s.loader.Done() {
		// What loading left behind is collected now, so that no collection falls in the ride.
		runtime.GC()
	}
	return true, err
}

// loadInSight loads what one last picture needs.
func (l *loop) loadInSight() error {
	const largestTile = 400 // metres from its centre
	l.startLoading(float64(render.Sight(0)) + largestTile)
	return l.session.loader.Finish(l.session.scenery)
}

func (l *loop) unload() {
	if s := l.session; s.loader != nil {
		s.loader.Cancel()
		s.scenery.Release()
	}
}
