package datafolder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"pedal/internal/datafolder/ledger"
	"pedal/internal/safefile"
)

// The files of a data folder.
const (
	RecordsName = "records.db"
	InUseName   = "records.lock"
	RidingName  = "ride.lock"
	copyingName = "copy.lock"
	// sharedName marks a folder that several accounts use. The mark is in the
	// folder so that no account can lock the others out by lacking a setting.
	sharedName = "shared.txt"
)

// ownFiles are those that every account of a shared folder must be able to write.
var ownFiles = []string{RecordsName, RecordsName + "-wal", RecordsName + "-shm", InUseName, RidingName, copyingName, auditName, dailyName, ledger.Name}

// Folder is a data folder, and the rule for who may read its files.
type Folder struct {
	Dir string
}

// Path is the data folder that dir names: itself, or if it is empty the
// system's folder for user data.
func Path(dir string) (string, error) {
	if dir != "" {
		return filepath.Abs(dir)
	}
	base, err := userDataDir()
	if err != nil {
		return "", fmt.Errorf("cannot find your user data folder (%v): name a folder with --data", err)
	}
	return filepath.Join(base, "pedal"), nil
}

// Prepare makes the data folder that dir names, if need be.
func Prepare(dir string) (Folder, error) {
	dir, err := Path(dir)
	if err != nil {
		return Folder{}, err
	}
	f := Folder{Dir: dir}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return f, f.Unusable(err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return f, f.Unusable(err)
	}

	// A folder that holds other things is not ours to close; its files still are.
	if len(entries) == 0 {
		f.Protect(dir)
	}
	return f, nil
}

// Unusable words a failure to write there.
func (f Folder) Unusable(err error) error {
	return fmt.Errorf("cannot keep records in %s: %w; name a folder of your own, on a disk with room, with --data", f.Dir, safefile.Cause(err))
}

func (f Folder) File(name string) string { return filepath.Join(f.Dir, name) }

// Protect sets who may use a file. It fails only where nothing can be done:
// on another account's file, or on a disk that has no permissions.
func (f Folder) Protect(path string) {
	_, unmarked := os.Stat(f.File(sharedName))
	_ = setAccess(path, f.Dir != "" && unmarked == nil)
}

// AccessTo is the folder whose rule covers a path: this one, or else none, which is private.
func (f Folder) AccessTo(path string) Folder {
	if within, err := filepath.Rel(f.Dir, path); err == nil && filepath.IsLocal(within) {
		return f
	}
	return Folder{}
}

// PrivateTempDir makes a folder in parent that only this account can read.
func PrivateTempDir(parent string) (string, error) {
	dir, err := os.MkdirTemp(parent, hiddenPrefix+"*")
	if err == nil {
		Folder{}.Protect(dir)
	}
	return dir, err
}

// Create makes an empty file unless there is one. It never opens one that
// exists: closing it would drop every lock that SQLite holds on it.
func (f Folder) Create(name string) error {
	file, err := os.OpenFile(f.File(name), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return f.Unusable(err)
	}
	f.Protect(file.Name())
	return file.Close()
}

// Lock holds a file until it is closed or the process ends, however it ends.
func (f Folder) Lock(name string, kind safefile.LockKind, wait time.Duration) (*os.File, error) {
	if err := f.Create(name); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(f.File(name), os.O_RDWR, 0)
	if err != nil {
		return nil, f.Unusable(err)
	}
	f.Protect(file.Name())
	if err = safefile.Hold(file, kind, wait); err == nil {
		return file, nil
	}
	file.Close()
	if errors.Is(err, safefile.ErrLocked) {
		return nil, err
	}
	return nil, f.Unusable(err)
}

// Share opens the data folder to the other accounts of the folder's group (on
// Windows, to those that its parent admits), or makes it private again.
func (f Folder) Share(on bool) error {
	const notice = "While this file is here, Pedal lets other accounts use the records in this folder.\n"
	mark := f.File(sharedName)
	var err error
	if on {
		err = os.WriteFile(mark, []byte(notice), 0o660)
	} else if err = os.Remove(mark); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err != nil {
		return f.Unusable(err)
	}
	for _, name := range slices.Concat([]string{"."}, ownFiles, f.subfolderFiles()) {
		if err := resetAccess(f.File(name), on); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return f.Unusable(err)
		}
	}

	return nil
}

func (f Folder) Ledger() (*ledger.Ledger, error) { return ledger.Read(f.File(ledger.Name)) }

func (f Folder) ChangeLedger(edit func(*ledger.Ledger)) error {
	defer f.Protect(f.File(ledger.Name))
	return ledger.Change(f.File(ledger.Name), edit)
}

func (f Folder) ErasureUnfinished() bool {
	kept, err := f.Ledger()
	return err == nil && kept.Unfinished != nil
}
