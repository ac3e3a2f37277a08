//go:build unix

package datafolder

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

func userDataDir() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

func setAccess(path string, shared bool) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	mode := fs.FileMode(0o600)
	switch {
	case info.IsDir() && shared:
		mode = 0o770 | fs.ModeSetgid // new files take the folder's group
	case info.IsDir():
		mode = 0o700
	case shared:
		mode = 0o660
	}
	return os.Chmod(path, mode)
}

// resetAccess is setAccess when a folder changes between private and shared.
func resetAccess(path string, shared bool) error {
	if parent, err := os.Stat(filepath.Dir(path)); err == nil && shared && parent.Mode()&fs.ModeSetgid != 0 {
		if err := os.Chown(path, -1, int(parent.Sys().(*syscall.Stat_t).Gid)); err != nil {
			return err
		}
	}
	return setAccess(path, shared)
}
