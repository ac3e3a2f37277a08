package datafolder

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"pedal/internal/safefile"
)

const (
	consoleLockName    = "console.lock"
	consoleAddressName = "console.address"
	consoleWait        = 500 * time.Millisecond
)

// ConsoleRunning is ClaimConsole's error when this account has a console open already.
type ConsoleRunning struct{ Address string }

func (ConsoleRunning) Error() string { return "a console is already open on these records" }

// ClaimConsole takes the sole right to serve a console on a data folder, until
// release or the end of the process. It leaves the console's address where only
// this account can read it.
func ClaimConsole(dir, address string) (release func(), err error) {
	f, err := Prepare(dir)
	if err != nil {
		return nil, err
	}
	path := f.File(consoleAddressName)
	lock, err := f.Lock(consoleLockName, safefile.Exclusive, consoleWait)
	if errors.Is(err, safefile.ErrLocked) {
		if running, err := os.ReadFile(path); err == nil {
			return nil, ConsoleRunning{string(running)}
		}
		return nil, fmt.Errorf("another account has a console open on the records in %s: close that one first", f.Dir)
	} else if err != nil {
		return nil, err
	}
	release = func() {
		_ = os.Remove(path) // a key is worth nothing once its console has gone
		lock.Close()
	}
	err = safefile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, address)
		return err
	})
	if err != nil {
		release()
		return nil, err
	}
	return release, nil
}
