package bike

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"pedal/device/action"
	"pedal/device/latest"
)

const (
	silence    = 500 * time.Millisecond // with no valid line for this long, travel stops
	retryEvery = 500 * time.Millisecond // between searches for an unplugged bike
)

// Report is what the bike said last.
type Report struct {
	Port  string
	Heard time.Time // zero before the first line

	Speed, Steer, Brake float64 // as in action.State
	Button              bool
	SteeringBroken      bool

	Handlebar float64 // in the bike's own numbers
	Pulses    int     // since the port was opened
}

// Fresh reports whether the bike is still talking.
func (r *Report) Fresh() bool { return time.Since(r.Heard) < silence }

// Bike is a connected bike.
type Bike struct {
	options Options
	stop    context.CancelFunc
	done    chan struct{}

	report  latest.Value[Report]
	pressed atomic.Uint32 // action.Buttons
	polled  Report        // the frame thread's copy
}

// Open connects to a bike. With a named port it returns at once, and the bike
// is silent until its first line. With Auto it listens for a few seconds.
func Open(options Options) (*Bike, error) { return open(options, listPorts) }

func open(options Options, list func() []string) (*Bike, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	options = options.complete()
	search := newFinder(options, list)
	first, err := search.first()
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	b := &Bike{options: options, stop: stop, done: make(chan struct{})}
	b.report.Set(Report{Port: first.name})
	go b.run(ctx, search, first)
	return b, nil
}

// Poll adds the bike's riding, button and faults to input. It neither waits
// nor allocates, and belongs to one thread.
func (b *Bike) Poll(input *action.State) {
	input.Pressed |= action.Buttons(b.pressed.Swap(0))
	b.report.Refresh(&b.polled)
	switch now := &b.polled; {
	case !now.Fresh():
		input.Faults |= action.BikeSilent
	case b.options.NoHandlebar:
		input.Drive(now.Speed, 0, now.Brake)
	default:
		input.Drive(now.Speed, now.Steer, now.Brake)
		if now.SteeringBroken {
			input.Faults |= action.SteeringBroken
		}
	}
}

// Report may be called from any goroutine but the frame thread's.
func (b *Bike) Report() Report { return b.report.Get() }

// Close frees the port.
func (b *Bike) Close() {
	b.stop()
	<-b.done
}

// run is the reader's whole life: follow a port until it fails, then find another.
func (b *Bike) run(ctx context.Context, search finder, current *port) {
	defer close(b.done)
	for {
		b.follow(ctx, current)
		current.close()
		if ctx.Err() != nil {
			return
		}
		b.options.Notify(fmt.Sprintf("the bike on %s is unplugged; plug it in again", current.name))
		for current = nil; current == nil; current = search.again(ctx) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(retryEvery):
			}
		}
		b.options.Notify("the bike is back, on " + current.name)
	}
}

func (b *Bike) follow(ctx context.Context, from *port) {
	var button button
	for {
		next, err := from.next(ctx)
		if err != nil {
			return
		}
		next.Port, next.Heard = from.name, time.Now()
		b.pressed.Or(uint32(button.read(next.Button, next.Heard)))
		b.report.Set(next)
	}
}
