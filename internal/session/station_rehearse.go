package session

import "context"

// A Rehearser is an Activity that can do slow work ahead of time, where the real one will find it.
type Rehearser interface {
	// Rehearse shows nothing, says nothing and stores nothing. It leaves nothing running.
	Rehearse(context.Context, *Session)
}

// rehearsal is a request being worked on while the station is free.
type rehearsal struct {
	cancel context.CancelFunc
	over   chan struct{}
}

// end may be called on nil.
func (r *rehearsal) end() {
	if r != nil {
		r.cancel()
		<-r.over
	}
}

// Expect makes a start on a request that is likely to come next, unless the station is busy.
// It returns at once. Any real job ends the rehearsal first, so no session shares the processor with it.
func (s *Station) Expect(request Request) {
	s.locked(func() {
		if s.doing != "" || s.ctx.Err() != nil {
			return
		}
		ctx, cancel := context.WithCancel(s.ctx)
		last, next := s.rehearsal, &rehearsal{cancel, make(chan struct{})}
		s.rehearsal = next
		s.working.Go(func() {
			defer close(next.over)
			last.end()
			s.opening.Wait()
			s.rehearse(ctx, request)
		})
	})
}

func (s *Station) rehearse(ctx context.Context, request Request) {
	// A fault on an odd map must not close a console that was only showing a page. Start will meet it again.
	defer func() { _ = recover() }()
	e, _ := s.current()
	if e == nil || ctx.Err() != nil {
		return
	}
	session := newSession(s.store, request)
	if session.decide(ctx, request) != nil {
		return // Start will say why
	}
	if activity, can := session.Activity.(Rehearser); can {
		session.Equipment = e
		activity.Rehearse(ctx, session)
	}
}
