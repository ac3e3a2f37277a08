package bike

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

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

// terminal is a pseudo-terminal that acts as a wire: what nobody reads is lost.
type terminal struct{ ours, theirs *os.File }

func openTerminal() (_ io.WriteCloser, name string, err error) {
	var t terminal
	if t.ours, t.theirs, err = pty.Open(); err == nil {
		// No echo, and no line editing.
		err = unix.IoctlSetTermios(int(t.theirs.Fd()), unix.TCSETS, &unix.Termios{Cflag: unix.CS8 | unix.CREAD | unix.B115200, Cc: [19]uint8{unix.VMIN: 1}})
	}
	if err != nil {
		return nil, "", fmt.Errorf("cannot make a pseudo-terminal (%w); name a serial port with --bike", err)
	}
	return t, t.theirs.Name(), nil
}

func (t terminal) Write(line []byte) (int, error) {
	const stale = 512 // bytes
	if waiting, _ := unix.IoctlGetInt(int(t.theirs.Fd()), unix.TIOCINQ); waiting > stale {
		unix.IoctlSetInt(int(t.theirs.Fd()), unix.TCFLSH, unix.TCIFLUSH)
	}
	return t.ours.Write(line)
}

func (t terminal) Close() error { return errors.Join(t.ours.Close(), t.theirs.Close()) }
