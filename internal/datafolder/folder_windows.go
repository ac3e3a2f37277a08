package datafolder

import (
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
