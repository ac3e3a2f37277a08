package bike

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"go.bug.st/serial"
)

const (
	baudRate = 115200
	// readTimeout is how soon a reader on a quiet port notices that it should stop.
	readTimeout = 100 * time.Millisecond
)

// port is an open serial port, read as a stream of readings.
type port struct {
	name    string
	serial  serial.Port
	decoder decoder
	buffer  [256]byte
	unread  []byte // the rest of buffer
}

func openPort(name string) (*port, error) {
	opened, err := serial.Open(name, &serial.Mode{BaudRate: baudRate})
	if err != nil {
		return nil, explain(name, err)
	}
	if err := opened.SetReadTimeout(readTimeout); err != nil {
		opened.Close()
		return nil, explain(name, err)
	}
	return &port{name: name, serial: opened}, nil
}

// next waits for a valid line. It fails if the port does, or ctx ends.
func (p *port) next(ctx context.Context) (reading, error) {
	for ctx.Err() == nil {
		for i, b := range p.unread {
			if next, ok := p.decoder.feed(b); ok {
				p.unread = p.unread[i+1:]
				return next, nil
			}
		}
		count, err := p.serial.Read(p.buffer[:])
		if err != nil {
			return reading{}, err
		}
		if p.unread = p.buffer[:count]; count == 0 {
			// A timeout. Some drivers report one at once, for ever, when unplugged.
			time.Sleep(time.Millisecond)
		}
	}
	return reading{}, ctx.Err()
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
	case code == serial.PortBusy:
		return fmt.Errorf("another program is using %s; close the Arduino serial monitor, or any other Pedal", name)
	case code == serial.PermissionDenied:
		return fmt.Errorf("you are not permitted to open %s; %s", name, permissionRemedy)
	default:
		return fmt.Errorf("%s does not work as a serial port (%w); name the bike's port, or try --bike auto", name, err)
	}
}
