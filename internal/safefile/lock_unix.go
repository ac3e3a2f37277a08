//go:build unix

package safefile

import (
	"errors"
	"os"
	"syscall"
)

// openFolderLock opens the folder itself, which leaves no file behind.
func openFolderLock(dir string) (*os.File, error) { return os.Open(dir) }

func tryLock(file *os.File, kind LockKind) error {
	how := syscall.LOCK_SH
	if kind == Exclusive {
		how = syscall.LOCK_EX
	}
	err := syscall.Flock(int(file.Fd()), how|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return ErrLocked
	}
	return err
}
