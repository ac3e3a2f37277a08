package bike

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// listenFor is how long a port has to prove that it is a bike. Opening the
// port resets an Uno, which then says nothing for up to three seconds.
const listenFor = 5 * time.Second

// finder finds the bike's port, at first and after each unplugging.
type finder struct {
	named string // empty for Auto
	list  func() []string
	// others were there beside the named port. Opening a port can reset what
	// is on it, so they are left alone.
	others []string
}

func newFinder(name string, list func() []string) finder {
	if strings.EqualFold(name, Auto) {
		return finder{list: list}
	}
	others := slices.DeleteFunc(list(), func(other string) bool { return samePort(other, name) })
	return finder{named: name, list: list, others: others}
}

func (f finder) first() (*port, error) {
	if f.named != "" {
		return openPort(f.named)
	}
	names := f.list()
	if len(names) == 0 {
		return nil, errors.New("no bike is plugged in: there are no USB serial ports; plug in its cable, or use --bike keyboard")
	}
	return listen(context.Background(), names)
}

// again returns the bike under its old name or a new one, or nil.
func (f finder) again(ctx context.Context) *port {
	if f.named != "" {
		if found, err := openPort(f.named); err == nil {
			return found
		}
	}
	names := slices.DeleteFunc(f.list(), func(name string) bool { return slices.Contains(f.others, name) })
	found, _ := listen(ctx, names)
	return found
}

// listen opens all the ports at once, and returns the first to send a valid line.
func listen(ctx context.Context, names []string) (*port, error) {
	ctx, cancel := context.WithTimeout(ctx, listenFor)
	defer cancel()
	found, failed := make(chan *port), make(chan error, len(names))
	for _, name := range names {
		go func() { failed <- probe(ctx, name, found) }()
	}

	why := fmt.Errorf("no bike is talking on %s; check its cable and firmware, or use --bike keyboard", strings.Join(names, ", "))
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
func probe(ctx context.Context, name string, found chan<- *port) error {
	candidate, err := openPort(name)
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
