package bike

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// listenFor is how long a port has to prove that it is a bike. Opening the
// port resets an Uno, which then says nothing for up to three seconds.
const listenFor = 5 * time.Second

var errNoAnswer = errors.New("no bike is talking")

// finder finds the bike's port, at first and after each unplugging.
type finder struct {
	options Options
	named   string // empty for Auto
	list    func() []string
	// others were there beside the named port. Opening a port can reset what
	// is on it, so they are left alone.
	others []string
}

func newFinder(options Options, list func() []string) finder {
	name := options.Port
	if strings.EqualFold(name, Auto) {
		return finder{options: options, list: list}
	}
	others := slices.DeleteFunc(list(), func(other string) bool { return samePort(other, name) })
	return finder{options: options, named: name, list: list, others: others}
}

func (f finder) open(name string) (*port, error) {
	opened, err := openPort(name, f.options)
	if gone := func() bool { return !slices.Contains(f.list(), name) }; err == nil && !gone() {
		opened.gone = gone
	}
	return opened, err
}

func (f finder) first() (*port, error) {
	if f.named != "" {
		return f.open(f.named)
	}
	names := f.list()
	if len(names) == 0 {
		return nil, errors.New("no bike is plugged in: there are no USB serial ports; plug in its cable, or use --bike keyboard")
	}
	return f.listen(context.Background(), names)
}

// again returns the bike under its old name or a new one, or nil.
func (f finder) again(ctx context.Context) *port {
	if f.named != "" {
		if found, err := f.open(f.named); err == nil {
			return found
		}
	}
	names := slices.DeleteFunc(f.list(), func(name string) bool { return slices.Contains(f.others, name) })
	found, _ := f.listen(ctx, names)
	return found
}

// listen opens all the ports at once, and returns the first to send a valid line.
func (f finder) listen(ctx context.Context, names []string) (*port, error) {
	ctx, cancel := context.WithTimeout(ctx, listenFor)
	defer cancel()
	found, failed := make(chan *port), make(chan error, len(names))
	for _, name := range names {
		go func() { failed <- f.probe(ctx, name, found) }()
	}

	why := fmt.Errorf("%w on %s; check its cable and firmware, or use --bike keyboard", errNoAnswer, strings.Join(names, ", "))
	for range names {
		select {
		case winner := <-found:
			return winner, nil
		case err := <-failed:
			if err != nil {
				why = err // a port that would not open is the likeliest to be the bike
			}
		case <-ctx.Done(): // opening a Bluetooth port can hang
			return nil, why
		}
	}
	return nil, why
}

// probe hands the port to found if it is a bike. It fails only if the port will not open.
func (f finder) probe(ctx context.Context, name string, found chan<- *port) error {
	candidate, err := f.open(name)
	if err != nil {
		return err
	}
	if _, err := candidate.next(ctx); err == nil {
		select {
		case found <- candidate:
			return nil
		case <-ctx.Done():
		}
	}
	candidate.close()
	return nil
}

// Found is a serial port, and what is on it.
type Found struct {
	Port string
	Bike bool  // it sent a valid line
	Err  error // why it would not open
}

// List listens for a few seconds to every USB serial port, and to the port that options name.
func List(ctx context.Context, options Options) []Found {
	options = options.complete()
	search := newFinder(options, listPorts)
	names := search.others
	if search.named == "" {
		names = listPorts()
	} else {
		names = slices.Insert(names, 0, search.named)
	}
	ports := make([]Found, len(names))
	var listening sync.WaitGroup
	for i, name := range names {
		listening.Go(func() {
			port, err := search.listen(ctx, []string{name})
			ports[i] = (Found{Port: name, Bike: err == nil})
			if err == nil {
				port.close()
			} else if !errors.Is(err, errNoAnswer) {
				ports[i].Err = err
			}
		})
	}
	listening.Wait()
	return ports
}
