package bike

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"syscall"
	"time"

	"go.bug.st/serial"
)

const (
	// readTimeout is how soon a reader on a quiet port notices that it should stop.
	readTimeout = 100 * time.Millisecond
	// Some drivers time out at once, and for ever, when the port is unplugged. So
	// after each empty read the reader rests, and now and then looks for the port.
	restAfterNothing = 10 * time.Millisecond
	lookEvery        = time.Second
)

// port is an open serial port, read as a stream of reports.
type port struct {
	name        string
	serial      serial.Port
	interpreter interpreter
	gone        func() bool // the system no longer lists it; may be nil
	buffer      [256]byte
	unread      []byte // the rest of buffer
}

func openPort(name string, options Options) (*port, error) {
	opened, err := serial.Open(name, &serial.Mode{BaudRate: options.Baud})
	if err != nil {
		return nil, explain(name, err)
	}
	if err := opened.SetReadTimeout(readTimeout); err != nil {
		opened.Close()
		return nil, explain(name, err)
	}
	return &port{name: name, serial: opened, interpreter: options.interpreter()}, nil
}

// next waits for a valid line. It fails if the port does, or ctx ends.
func (p *port) next(ctx context.Context) (Report, error) {
	for looked := time.Now(); ctx.Err() == nil; {
		for i, b := range p.unread {
			if next, ok := p.interpreter.feed(b); ok {
				p.unread = p.unread[i+1:]
				return next, nil
			}
		}
		count, err := p.serial.Read(p.buffer[:])
		if err != nil {
			return Report{}, err
		}
		p.unread = p.buffer[:count]
		if count == 0 {
			time.Sleep(restAfterNothing)
		}
		if p.gone != nil && time.Since(looked) > lookEvery {
			looked = time.Now()
			if p.gone() {
				return Report{}, fs.ErrNotExist
			}
		}
	}
	return Report{}, ctx.Err()
}

func (p *port) close() { p.serial.Close() }

// explain names the cause of a failure to open a port, and the remedy.
func explain(name string, err error) error {
	code := serial.PortErrorCode(-1)
	if failure, ok := errors.AsType[*serial.PortError](err); ok {
		code = failure.Code()
	}
	switch {
	case code == serial.PortNotFound || errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no serial port %q; plug in the bike's USB cable, or try --bike auto", name)
	case code == serial.PortBusy || errors.Is(err, syscall.EBUSY):
		return fmt.Errorf("another program is using %s; close the Arduino serial monitor, or any other Pedal", name)
	case code == serial.PermissionDenied || errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("you are not permitted to open %s; %s", name, permissionRemedy)
	default:
		return fmt.Errorf("%s does not work as a serial port (%w); name the bike's port, or try --bike auto", name, err)
	}
}
