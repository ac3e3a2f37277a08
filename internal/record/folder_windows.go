package record

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"

	"pedal/internal/safefile"
)

// userDataDir is the local folder, since the roaming one is copied to a server.
func userDataDir() (string, error) {
	return windows.KnownFolderPath(windows.FOLDERID_LocalAppData, windows.KF_FLAG_DEFAULT)
}

// setAccess gives a private file or folder to this account alone. A shared one
// keeps the access that the clinic's administrator set.
func setAccess(path string, shared bool) error {
	if shared {
		return nil
	}
	return safefile.Restrict(path)
}

// resetAccess is setAccess when a folder changes between private and shared.
func resetAccess(path string, shared bool) error {
	if shared {
		return safefile.Inherit(path)
	}
	return safefile.Restrict(path)
}

func tryLock(file *os.File, kind lockKind) error {
	flags := uint32(windows.LOCKFILE_FAIL_IMMEDIATELY)
	if kind == exclusive {
		flags |= windows.LOCKFILE_EXCLUSIVE_LOCK
	}
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, new(windows.Overlapped))
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return errLocked
	}
	return err
}
