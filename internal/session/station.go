package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"
	"time"

	"pedal/internal/datafolder"
	"pedal/internal/display"
	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/render"
)

// Station keeps the equipment open all day, so that one session follows
// another while the patient waits in the calm view. Any goroutine may use it.
type Station struct {
	store     *record.Store
	with      equipment.Options
	ctx       context.Context
	close     context.CancelFunc
	opening   sync.WaitGroup // the first time
	working   sync.WaitGroup
	searching sync.WaitGroup

	stopKeepingCrashes func()

	mutex       sync.Mutex
	doing       string               // what has the equipment; empty when it is free
	equipment   *equipment.Equipment // nil while it is closed
	trouble     error                // why it is closed, or has no bike
	live        *live                // the present session, or the last
	calibration *calibration         // nil with none under way
	search      *headsetSearch       // nil unless a headset is wanted, and not in use
	rehearsal   *rehearsal           // the latest; nil before the first
	notices     []Notice
}

// Notice is something that the equipment told the operator.
type Notice struct {
	At   time.Time `json:"at"`
	Text string    `json:"text"`
}

// OpenStation returns at once, and opens the equipment in the background. If
// that fails, State says why, and each session tries again.
func OpenStation(store *record.Store, with equipment.Options) *Station {
	s := &Station{store: store, with: with, stopKeepingCrashes: datafolder.KeepCrashes(store.Dir())}
	s.ctx, s.close = context.WithCancel(context.Background())
	s.with.Operated = true
	s.with.Eye = cmp.Or(with.Eye, image.Pt(render.GlimpseSize.X, render.GlimpseSize.X)) // offscreen, only previews are seen
	s.with.Notify = func(line string) {
		s.note(line)
		with.Tell(line)
	}
	s.opening.Go(s.reopen)
	return s
}

// Close ends any session as the operator would, and closes the equipment.
func (s *Station) Close() {
	s.locked(s.close)
	s.opening.Wait()
	s.working.Wait()
	s.shut()
	s.searching.Wait()
	s.stopKeepingCrashes()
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
	s.stopSearch()
	var e *equipment.Equipment
	s.locked(func() { e, s.equipment, s.trouble, s.calibration = s.equipment, nil, nil, nil })
	if e != nil {
		e.Close()
	}
}

// reopen opens the equipment afresh. If that leaves it short of a headset, it takes one up when it comes.
func (s *Station) reopen() {
	with, e := s.open()
	wanted := with.Display == display.Auto || with.Display == display.Headset
	if wanted && (e == nil || e.Info().Kind != display.Headset) {
		s.searchForHeadset(with.Graphics)
	}
}

// open goes without the bike or the strap if it must, since some sessions need neither.
func (s *Station) open() (equipment.Options, *equipment.Equipment) {
	s.shut()
	with, trouble := s.with.WithSettings(s.store.Dir())
	var e *equipment.Equipment
	if trouble == nil {
		e, trouble = equipment.Open(s.ctx, with)
		if e == nil && s.ctx.Err() == nil && equipment.HasBike(with.Settings) && with.Settings.Heart != "" {
			e, _ = equipment.Open(s.ctx, with.WithoutBike())
		}
		if e == nil && s.ctx.Err() == nil {
			e, _ = equipment.Open(s.ctx, with.WithoutBike().WithoutStrap())
		}
	}
	s.locked(func() { s.equipment, s.trouble = e, trouble })
	return with, e
}

// ready is the equipment, opened again if need be, for the job that has reserved it.
func (s *Station) ready(needsBike, needsStrap bool) (*equipment.Equipment, error) {
	if s.search != nil && s.search.found.Load() { // it came while the station was busy
		s.open()
	}
	lacking := func() bool {
		e := s.equipment
		return e == nil || e.Ended() || s.trouble != nil && (needsBike || needsStrap && !e.MeasuresHeart(false))
	}
	if lacking() {
		s.reopen()
	}
	if lacking() {
		return nil, errors.Join(s.trouble, s.ctx.Err())
	}
	return s.equipment, nil
}

func (s *Station) run(ctx context.Context, request Request, onStart func(*Session)) (Result, error) {
	defer s.store.Release()
	session, err := Prepare(ctx, s.store, request)
	if err != nil {
		return nil, err
	}
	person := session.hasPerson()
	e, err := s.ready(person && session.Scene.About().Pedalled, person && session.Entry.Settings.HeartCeiling != 0)
	if err != nil {
		return nil, err
	}
	session.onStart = onStart
	return session.Run(ctx, e)
}

// reserve takes the equipment for one job, which calls release when it is done.
func (s *Station) reserve(doing string) (release func(), err error) {
	var ahead *rehearsal
	s.locked(func() {
		ahead = s.rehearsal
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
	ahead.end()
	return func() {
		s.locked(func() { s.doing = "" })
		s.working.Done()
	}, nil
}

// WhileIdle does a job that no session may overlap, and forgets the last one's result.
func (s *Station) WhileIdle(doing string, job func() error) error {
	release, err := s.reserve(doing)
	if err != nil {
		return err
	}
	defer release()
	s.locked(func() { s.live = nil })
	return job()
}

// WithEquipmentClosed does a job with the equipment closed, and opens it again as the settings then say.
func (s *Station) WithEquipmentClosed(doing string, job func(equipment.Options) error) error {
	return s.WhileIdle(doing, func() error {
		s.shut()
		defer s.reopen()
		return job(s.with)
	})
}

// Start starts a session, and returns once it is under way. Until then, asking can call it off.
func (s *Station) Start(asking context.Context, request Request) error {
	release, err := s.reserve("a " + request.Scene().About().Noun)
	if err != nil {
		return err
	}
	s.locked(func() { s.live = nil })
	ctx, cancel := context.WithCancel(s.ctx)
	defer context.AfterFunc(asking, cancel)()
	started, now := make(chan error, 2), &live{cancel: cancel}
	go func() {
		defer cancel()
		result, err := s.run(ctx, request, func(session *Session) {
			now.join(session)
			s.locked(func() { s.live = now })
			started <- nil
		})
		release()
		s.locked(func() { now.over, now.result, now.err = true, result, err })
		started <- err
	}()
	return <-started
}

// SetNextPatient says who is next. If the last session was someone else's, its result is shown no more.
func (s *Station) SetNextPatient(patient string) {
	s.locked(func() {
		if s.live != nil && s.live.over && s.live.session.Patient != patient {
			s.live = nil
		}
	})
}

// StationState is how the equipment and the session stand at one moment.
type StationState struct {
	Doing     string           `json:"doing,omitzero"`
	Opening   bool             `json:"opening"`
	Searching bool             `json:"awaits_headset"` // it will take one up when it comes
	Trouble   string           `json:"trouble,omitzero"`
	Equipment *equipment.State `json:"equipment"` // nil while it is closed
	Notices   []Notice         `json:"notices"`
	Live      *LiveState       `json:"live"` // nil before the first session
}

// State gives the live track from a point on; with a negative one, none of it.
func (s *Station) State(trackFrom int) (state StationState) {
	var now *live
	var end outcome
	s.locked(func() {
		state = StationState{Doing: s.doing, Opening: s.equipment == nil && s.trouble == nil, Notices: slices.Clone(s.notices)}
		state.Searching = s.search != nil
		if s.trouble != nil {
			state.Trouble = s.trouble.Error()
		}
		if e := s.equipment; e != nil && e.Ended() {
			state.Trouble = "the rider's window was closed. It opens again with the next ride"
		} else if e != nil {
			state.Equipment = new(e.State())
		}
		if s.live != nil {
			now, end = s.live, s.live.outcome
		}
	})
	if now != nil {
		state.Live = now.state(end, trackFrom)
	}
	return state
}

// current is the equipment if it is open, and the session if there is one.
func (s *Station) current() (e *equipment.Equipment, now *live) {
	s.locked(func() {
		e = s.equipment
		if s.live != nil && !s.live.over {
			now = s.live
		}
	})
	return e, now
}

// Preview fills a picture of render.GlimpseSize with what the rider sees.
func (s *Station) Preview(ctx context.Context, into *image.RGBA) error {
	e, now := s.current()
	if now == nil {
		return errNoSession
	}
	return e.Preview(ctx, into)
}

var errNoSession = errors.New("no ride or visit is under way")

// Latest is the present session, or else the last.
func (s *Station) Latest() (session *Session, err error) {
	err = errNoSession
	s.locked(func() {
		if s.live != nil {
			session, err = s.live.session, nil
		}
	})
	return session, err
}
