package bike

import (
	"strings"

	"go.bug.st/serial"
)

const permissionRemedy = "ask whoever manages this PC to allow USB serial devices"

func listPorts() []string {
	names, _ := serial.GetPortsList() // it fails only where there are none
	return names
}

func samePort(listed, named string) bool { return strings.EqualFold(listed, named) }
