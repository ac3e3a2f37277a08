package bike

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"pedal/device/action"
)

// Auto, as a port's name, means whichever port a bike is talking on.
const Auto = "auto"

// The wheel that Options assumes: a 700 × 25 tyre with one magnet.
const (
	DefaultWheelMM = 2105
	DefaultMagnets = 1
)

const (
	minWheelMM, maxWheelMM = 100, 10000
	maxMagnets             = 64

	silence    = 500 * time.Millisecond // with no valid line for this long, travel stops
	retryEvery = 500 * time.Millisecond // between searches for an unplugged bike
)

// Options describe a bike.
type Options struct {
	Port    string // such as COM3 or /dev/ttyACM0, or Auto
	WheelMM int    // distance for each turn of the wheel; 0 for the default
	Magnets int    // pulses for each turn; 0 for the default
	// Notify is told, on another goroutine, when the bike is lost or found. It may be nil.
	Notify func(line string)
}

// Bike is a connected bike.
type Bike struct {
	stride float64 // metres for each pulse
	notify func(string)
	opened time.Time
	stop   context.CancelFunc
	done   chan struct{}

	// From the reader to the frame thread.
	latest     atomic.Uint64 // a sample
	freshUntil atomic.Int64  // time since opened
	pressed    atomic.Bool
}

// Open connects to a bike. With a named port it returns at once, and the bike
// is silent until its first line. With Auto it listens for a few seconds.
func Open(options Options) (*Bike, error) { return open(options, listPorts) }

func open(options Options, list func() []string) (*Bike, error) {
	wheelMM, magnets := cmp.Or(options.WheelMM, DefaultWheelMM), cmp.Or(options.Magnets, DefaultMagnets)
	if wheelMM < minWheelMM || wheelMM > maxWheelMM {
		return nil, fmt.Errorf("a wheel of %d mm is not possible; give its circumference, from %d to %d mm", wheelMM, minWheelMM, maxWheelMM)
	}
	if magnets < 1 || magnets > maxMagnets {
		return nil, fmt.Errorf("a wheel cannot have %d magnets; give a number from 1 to %d", magnets, maxMagnets)
	}
	search := newFinder(cmp.Or(strings.TrimSpace(options.Port), Auto), list)
	first, err := search.first()
	if err != nil {
		return nil, err
	}

	ctx, stop := context.WithCancel(context.Background())
	b := &Bike{
		stride: float64(wheelMM) / 1000 / float64(magnets),
		notify: options.Notify, opened: time.Now(), stop: stop, done: make(chan struct{}),
	}
	if b.notify == nil {
		b.notify = func(string) {}
	}
	go b.run(ctx, search, first)
	return b, nil
}

// Poll adds the bike's riding, button and faults to input. It neither waits
// nor allocates.
func (b *Bike) Poll(input *action.State) {
	if b.pressed.Swap(false) {
		input.Pressed |= action.Hint
	}
	if time.Since(b.opened) >= time.Duration(b.freshUntil.Load()) {
		input.Faults |= action.BikeSilent
		return
	}
	latest, brake := sample(b.latest.Load()), 0.0
	if latest&braking != 0 {
		brake = 1
	}
	if latest&steeringBroken != 0 {
		input.Faults |= action.SteeringBroken
	}
	input.Drive(latest.speed(), latest.steer(), brake)
}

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
		b.notify(fmt.Sprintf("the bike on %s is unplugged; plug it in again", current.name))
		for current = nil; current == nil; current = search.again(ctx) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(retryEvery):
			}
		}
		b.notify("the bike is back, on " + current.name)
	}
}

func (b *Bike) follow(ctx context.Context, from *port) {
	state := newRig(b.stride)
	for {
		next, err := from.next(ctx)
		if err != nil {
			return
		}
		if state.take(next) {
			b.pressed.Store(true)
		}
		b.latest.Store(uint64(state.sample()))
		b.freshUntil.Store(int64(time.Since(b.opened) + silence))
	}
}
