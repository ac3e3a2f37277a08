package record

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// The files of a data folder.
const (
	recordsName = "records.db"
	inUseName   = "records.lock"
	ridingName  = "ride.lock"
	// sharedName marks a folder that several accounts use. The mark is in the
	// folder so that no account can lock the others out by lacking a setting.
	sharedName = "shared.txt"
)

// folder is a data folder, and the rule for who may read its files.
type folder struct {
	dir string
}

// Folder is the data folder that dir names: itself, or if it is empty the
// system's folder for user data.
func Folder(dir string) (string, error) {
	if dir != "" {
		return filepath.Abs(dir)
	}
	base, err := userDataDir()
	if err != nil {
		return "", fmt.Errorf("cannot find your user data folder (%v): name a folder with --data", err)
	}
	return filepath.Join(base, "pedal"), nil
}

func prepareFolder(dir string) (folder, error) {
	dir, err := Folder(dir)
	if err != nil {
		return folder{}, err
	}
	f := folder{dir: dir}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return f, f.unusable(err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return f, f.unusable(err)
	}

	// A folder that holds other things is not ours to close; its files still are.
	if len(entries) == 0 {
		f.protect(dir)
	}
	return f, nil
}

func (f folder) unusable(err error) error {
	return fmt.Errorf("cannot keep records in %s: %w; name a folder of your own, on a disk with room, with --data", f.dir, cause(err))
}

// cause drops the path from an error whose message names a better one.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

func (f folder) file(name string) string { return filepath.Join(f.dir, name) }

// protect sets who may use a file. It fails only where nothing can be done:
// on another account's file, or on a disk that has no permissions.
func (f folder) protect(path string) {
	_, unmarked := os.Stat(f.file(sharedName))
	_ = setAccess(path, f.dir != "" && unmarked == nil)
}

// PrivateTempDir makes a folder in parent that only this account can read.
func PrivateTempDir(parent string) (string, error) {
	dir, err := os.MkdirTemp(parent, ".pedal-*")
	if err == nil {
		folder{}.protect(dir)
	}
	return dir, err
}

// create makes an empty file unless there is one. It never opens one that
// exists: closing it would drop every lock that SQLite holds on it.
func (f folder) create(name string) error {
	file, err := os.OpenFile(f.file(name), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return f.unusable(err)
	}
	f.protect(file.Name())
	return file.Close()
}

type lockKind bool

const (
	shared    lockKind = false
	exclusive lockKind = true

	retryEvery = 10 * time.Millisecond
)

var errLocked = errors.New("locked")

// lock holds a file until it is closed or the process ends, however it ends.
func (f folder) lock(name string, kind lockKind, wait time.Duration) (*os.File, error) {
	if err := f.create(name); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(f.file(name), os.O_RDWR, 0)
	if err != nil {
		return nil, f.unusable(err)
	}
	f.protect(file.Name())
	for deadline := time.Now().Add(wait); ; time.Sleep(retryEvery) {
		switch err := tryLock(file, kind); {
		case err == nil:
			return file, nil
		case !errors.Is(err, errLocked):
			file.Close()
			return nil, f.unusable(err)
		case !time.Now().Before(deadline):
			file.Close()
			return nil, errLocked
		}
	}
}

// Share opens the data folder to the other accounts of the folder's group (on
// Windows, to those that its parent admits), or makes it private again.
func (s *Store) Share(on bool) error {
	const notice = "While this file is here, Pedal lets other accounts use the records in this folder.\n"
	f := s.folder
	mark := f.file(sharedName)
	var err error
	if on {
		err = os.WriteFile(mark, []byte(notice), 0o660)
	} else if err = os.Remove(mark); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err != nil {
		return f.unusable(err)
	}
	for _, name := range append([]string{".", recordsName, recordsName + "-wal", recordsName + "-shm", inUseName, ridingName, auditName}, f.subfolderFiles()...) {
		if err := resetAccess(f.file(name), on); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return f.unusable(err)
		}
	}

	return nil
}
