package bike

import "path/filepath"

const permissionRemedy = "run 'sudo usermod -aG dialout $USER' to join the dialout group, then log in again"

// listPorts lists the USB serial ports. serial.GetPortsList would also open
// each of the machine's built-in ports.
func listPorts() []string {
	native, _ := filepath.Glob("/dev/ttyACM*")
	bridged, _ := filepath.Glob("/dev/ttyUSB*")
	return append(native, bridged...)
}

// samePort sees through links such as those in /dev/serial/by-id.
func samePort(listed, named string) bool {
	target, err := filepath.EvalSymlinks(named)
	return err == nil && target == listed
}
