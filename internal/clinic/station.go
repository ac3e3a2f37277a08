package clinic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"
	"time"

	"pedal/internal/record"
	"pedal/render"
)

// Station keeps the equipment open all day, so that one ride or visit follows
// another while the patient waits in the calm view. Any goroutine may use it.
type Station struct {
	data    string
	with    EquipmentOptions
	ctx     context.Context
	close   context.CancelFunc
	opening sync.WaitGroup // the first time
	working sync.WaitGroup

	mutex       sync.Mutex
	doing       string     // what has the equipment; empty when it is free
	equipment   *equipment // nil while it is closed
	trouble     error      // why it is closed, or has no bike
	live        *live      // the present ride or visit, or the last
	calibration *Calibration
	notices     []Notice
}

// Notice is something that the equipment told the operator.
type Notice struct {
	At   time.Time `json:"at"`
	Text string    `json:"text"`
}

// OpenStation returns at once, and opens the equipment in the background. If
// that fails, State says why, and each ride tries again.
func OpenStation(data string, with EquipmentOptions) *Station {
	s := &Station{data: data, with: with}
	s.ctx, s.close = context.WithCancel(context.Background())
	s.with.operated = true
	s.with.Eye = cmp.Or(with.Eye, image.Pt(render.GlimpseSize.X, render.GlimpseSize.X)) // offscreen, only glimpses are seen
	s.with.Notify = func(line string) {
		s.note(line)
		with.notify(line)
	}
	s.opening.Go(s.reopen)
	return s
}

// Close ends any ride as the operator would, and closes the equipment.
func (s *Station) Close() {
	s.locked(s.close)
	s.opening.Wait()
	s.working.Wait()
	s.shut()
}

func (s *Station) locked(do func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	do()
}

func (s *Station) note(line string) {
	const kept = 20
	s.locked(func() { s.notices = append(s.notices[max(len(s.notices)-kept+1, 0):], Notice{time.Now(), line}) })
}

func (s *Station) shut() {
	var e *equipment
	s.locked(func() { e, s.equipment, s.trouble, s.calibration = s.equipment, nil, nil, nil })
	if e != nil {
		e.Close()
	}
}

// reopen goes without the bike if it must, since a simulated ride or a visit needs none.
func (s *Station) reopen() {
	s.shut()
	with, trouble := s.with.settled(s.data)
	var e *equipment
	if trouble == nil {
		with = with.casting(s.data)
		if e, trouble = openEquipmentUntil(s.ctx, with); trouble != nil && s.ctx.Err() == nil {
			e, _ = openEquipmentUntil(s.ctx, with.unridden())
		}
	}
	s.locked(func() { s.equipment, s.trouble = e, trouble })
}

// engage takes the equipment for one job, which calls release when it is done.
func (s *Station) engage(doing string) (release func(), err error) {
	s.locked(func() {
		if s.ctx.Err() != nil {
			err = errors.New("the console is closing")
		} else if s.doing != "" {
			err = fmt.Errorf("%s is under way: wait for it to end, or stop it", s.doing)
		} else {
			s.doing = doing
			s.working.Add(1)
		}
	})
	if err != nil {
		return nil, err
	}
	s.opening.Wait()
	return func() {
		s.locked(func() { s.doing = "" })
		s.working.Done()
	}, nil
}

// ready is the equipment, opened again if need be, for the job that has engaged it.
func (s *Station) ready(needsBike bool) (*equipment, error) {
	lacking := func() bool { return s.equipment == nil || s.equipment.Ended() || needsBike && s.trouble != nil }
	if lacking() {
		if s.reopen(); lacking() {
			return nil, errors.Join(s.trouble, s.ctx.Err())
		}
	}
	return s.equipment, nil
}

// Idle does a job that no ride or visit may overlap, and forgets the last one's result.
func (s *Station) Idle(doing string, job func() error) error {
	release, err := s.engage(doing)
	if err != nil {
		return err
	}
	defer release()
	s.locked(func() { s.live = nil })
	return job()
}

// Aside does a job with the equipment closed, and opens it again as the settings then say.
func (s *Station) Aside(doing string, job func(EquipmentOptions) error) error {
	return s.Idle(doing, func() error {
		s.shut()
		defer s.reopen()
		return job(s.with)
	})
}

// Ride starts a ride, and returns once it is under way. Until then, ctx can call it off.
func (s *Station) Ride(ctx context.Context, o RideOptions) error {
	return s.start(ctx, "a ride", func(ctx context.Context, store *record.Store, now *live) error {
		l, err := decideLesson(ctx, store, o)
		if err != nil {
			return err
		}
		e, err := s.ready(o.Rider == "")
		if err != nil {
			return err
		}
		if err := now.expectRide(e, l, o); err != nil {
			return err
		}
		result, err := e.ride(ctx, store, l, o)
		s.locked(func() { now.result = result })
		return err
	})
}

// start runs play, which ends in a session that joins now.
func (s *Station) start(asking context.Context, doing string, play func(ctx context.Context, store *record.Store, now *live) error) error {
	release, err := s.engage(doing)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(s.ctx)
	defer context.AfterFunc(asking, cancel)()
	started := make(chan error, 2)
	now := newLive(cancel)
	now.joined = func() {
		s.locked(func() { s.live = now })
		started <- nil
	}
	go func() {
		defer cancel()
		_, err := withRecords(s.data, func(store *record.Store) (struct{}, error) {
			if err := store.Claim(); err != nil {
				return struct{}{}, err
			}
			return struct{}{}, play(ctx, store, now)
		})
		release()
		s.locked(func() { now.over, now.err = true, err })
		started <- err
	}()
	return <-started
}

// StationState is how the equipment and the ride stand at one moment.
type StationState struct {
	Doing     string          `json:"doing,omitzero"`
	Opening   bool            `json:"opening"`
	Trouble   string          `json:"trouble,omitzero"`
	Equipment *EquipmentState `json:"equipment"` // nil while it is closed
	Notices   []Notice        `json:"notices"`
	Live      *LiveState      `json:"live"` // nil before the first ride
}

// State gives the live track from a point on; with a negative one, none of it.
func (s *Station) State(trackFrom int) StationState {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	state := StationState{Doing: s.doing, Opening: s.equipment == nil && s.trouble == nil, Notices: slices.Clone(s.notices)}
	if s.trouble != nil {
		state.Trouble = s.trouble.Error()
	}
	if e := s.equipment; e != nil && e.Ended() {
		state.Trouble = "the rider's window was closed. It opens again with the next ride"
	} else if e != nil {
		state.Equipment = new(e.state())
	}
	if s.live != nil {
		state.Live = s.live.state(trackFrom)
	}
	return state
}

var errNoRide = errors.New("no ride or visit is under way")

// present is the equipment if it is open, and the ride or visit if there is one.
func (s *Station) present() (e *equipment, now *live) {
	s.locked(func() {
		if e = s.equipment; s.live != nil && !s.live.over {
			now = s.live
		}
	})
	return e, now
}

// Glimpse fills a picture of render.GlimpseSize with what the rider sees.
func (s *Station) Glimpse(ctx context.Context, into *image.RGBA) error {
	e, now := s.present()
	if now == nil {
		return errNoRide
	}
	return e.Glimpse(ctx, into)
}

// Chart draws the town or the shop of the present ride or visit, or of the last.
func (s *Station) Chart() (*Chart, error) {
	var last *live
	if s.locked(func() { last = s.live }); last == nil {
		return nil, errNoRide
	}
	return last.chart(), nil
}
