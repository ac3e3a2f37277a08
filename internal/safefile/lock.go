package safefile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// LockKind says whether others may hold a lock at the same time.
type LockKind bool

const (
	Shared    LockKind = false
	Exclusive LockKind = true
)

const (
	retryEvery = 10 * time.Millisecond
	// turnWait outlasts a queue of commands that each open a large town.
	turnWait = 5 * time.Minute
)

// ErrLocked is Hold's error when the wait is over and another still has the lock.
var ErrLocked = errors.New("locked")

// Hold locks a file until it is closed or the process ends, however it ends.
func Hold(file *os.File, kind LockKind, wait time.Duration) error {
	for deadline := time.Now().Add(wait); ; time.Sleep(retryEvery) {
		if err := tryLock(file, kind); !errors.Is(err, ErrLocked) || !time.Now().Before(deadline) {
			return err
		}
	}
}

// Lock waits for the turn to read, change and write a file, which need not exist.
// The turn covers the file's whole folder, since Write replaces the file itself,
// so its holder must not ask for a second one there. Readers need no turn.
func Lock(path string) (unlock func(), err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	lock, err := openFolderLock(filepath.Dir(path))
	if err != nil {
		return nil, unwritable(path, err)
	}
	if err := Hold(lock, Exclusive, turnWait); err != nil {
		lock.Close()
		return nil, fmt.Errorf("cannot take a turn to change %s (%w): close any other Pedal that is stuck, and try again", path, err)
	}
	return func() { lock.Close() }, nil
}
