package bike

import (
	"errors"
	"io"
	"strings"

	"go.bug.st/serial"
)

const permissionRemedy = "ask whoever manages this PC to allow USB serial devices"

func listPorts() []string {
	names, _ := serial.GetPortsList() // it fails only where there are none
	return names
}

func samePort(listed, named string) bool { return strings.EqualFold(listed, named) }

func openTerminal() (_ io.WriteCloser, name string, err error) {
	return nil, "", errors.New("a simulated bike needs a port to send on here; give --bike one end of a null-modem pair, and ride on the other")
}
