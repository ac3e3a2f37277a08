package safefile

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// openFolderLock opens a file that stands for the folder, since Windows locks only files.
func openFolderLock(dir string) (*os.File, error) {
	return os.OpenFile(filepath.Join(dir, ".pedal.lock"), os.O_CREATE|os.O_RDWR, 0o600)
}

func tryLock(file *os.File, kind LockKind) error {
	flags := uint32(windows.LOCKFILE_FAIL_IMMEDIATELY)
	if kind == Exclusive {
		flags |= windows.LOCKFILE_EXCLUSIVE_LOCK
	}
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, new(windows.Overlapped))
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return ErrLocked
	}
	return err
}
