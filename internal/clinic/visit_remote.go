package clinic

import (
	"errors"
	"sync/atomic"

	"pedal/device/latest"
	"pedal/internal/sim"
	"pedal/internal/therapy"
)

// Remote steers one visit from another goroutine. The frame thread never waits for it.
type Remote struct {
	orders chan therapy.Order
	state  latest.Value[VisitState]
	over   atomic.Bool
}

// VisitState is how a visit stands at one moment.
type VisitState struct {
	Running  bool            `json:"running"`
	Ending   bool            `json:"ending"` // it waits only for the last rating
	Clock    float64         `json:"t_s"`
	Dials    therapy.Dials   `json:"dials"`
	Lasting  therapy.Lasting `json:"events"`
	Distress int             `json:"distress"` // the latest rating; -1 before the first
	AskNow   bool            `json:"ask_for_distress"`
	Paused   bool            `json:"paused"`
	Prompt   string          `json:"prompt"`
	RestDue  bool            `json:"rest_due"`
	Inside   int             `json:"inside"`
	Items    int             `json:"items"`
	Got      int             `json:"items_got"`
	Queueing bool            `json:"queueing"`
	Paid     bool            `json:"paid"`
	X        float64         `json:"x_m"` // of the patient, as in the layout
	Z        float64         `json:"z_m"`
}

// NewRemote makes one for VisitOptions.
func NewRemote() *Remote { return &Remote{orders: make(chan therapy.Order, 256)} }

// Send checks an order, and has it obeyed before the next step.
func (r *Remote) Send(order therapy.Order) error {
	if err := order.Check(); err != nil {
		return err
	} else if r.over.Load() {
		return errors.New("the visit is over: start another")
	}
	select {
	case r.orders <- order:
		return nil
	default:
		return errors.New("the visit is not taking orders yet: wait until it has started")
	}
}

// State is the visit as of its latest step.
func (r *Remote) State() VisitState {
	state := r.state.Get()
	state.Running = state.Running && !r.over.Load()
	return state
}

func (r *Remote) finish() {
	if r != nil {
		r.over.Store(true)
	}
}

// deliver belongs to the frame thread.
func (r *Remote) deliver(v *therapy.Visit, now *sim.Snapshot) {
	if r == nil {
		return
	}
	for range len(r.orders) {
		v.Obey(<-r.orders)
	}
	state := VisitState{
		Running: true, Ending: v.Over(), Clock: v.Clock, Dials: v.Dials, Lasting: v.Lasting, Distress: v.Distress, AskNow: v.AskNow,
		Paused: v.Pause != 0, Prompt: v.Prompt, RestDue: v.RestDue, Inside: now.Shop.Tally.Inside,
	}
	if p := now.Visitor; p != nil {
		state.Items, state.Queueing, state.Paid, state.X, state.Z = len(p.List), p.Queue.Lane >= 0, p.Queue.Paid, p.At.X, p.At.Z
		for _, wanted := range p.List {
			if wanted.Got {
				state.Got++
			}
		}
	}
	r.state.Offer(&state)
}
