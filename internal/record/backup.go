package record

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// replacedPrefix starts the name of records that a restore set aside.
const replacedPrefix = "replaced-"

// Contents is what a copy of the records holds.
type Contents struct {
	Patients int   `json:"patients"`
	Rides    int   `json:"rides"`
	Files    int   `json:"files"` // from the shelves; in a restore, those that were missing
	Bytes    int64 `json:"bytes"`
}

// Backup writes the records as they are at one moment, and the shelves, into one
// checked file. A ride goes on undisturbed. It replaces an earlier backup, and no other file.
func (s *Store) Backup(path string) (Contents, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return Contents{}, err
	}
	if sameFile(path, s.path) || sameFile(filepath.Dir(path), s.folder.dir) && isOwnFile(filepath.Base(path)) {
		return Contents{}, fmt.Errorf("%s is part of the records themselves: name another file, best on another disk", path)
	}
	if fileSize(path+"-wal") > 0 || fileSize(path) > 0 && filepath.Base(path) == recordsName {
		return Contents{}, fmt.Errorf("%s holds working records, not a backup: name another file", path)
	}
	if info, err := os.Stat(path); err == nil && !(info.Mode().IsRegular() && (info.Size() == 0 || isDatabase(path))) {
		return Contents{}, fmt.Errorf("%s is there already, and is not a backup: name another file", path)
	}
	fresh, contents, err := copyBeside(path, s.db)
	if err == nil {
		defer os.Remove(fresh)
		contents.Files, err = s.folder.packShelves(fresh)
		contents.Bytes = fileSize(fresh)
	}
	if err == nil {
		err = os.Rename(fresh, path)
	}
	if isDamage(err) {
		return Contents{}, s.explain(err)
	} else if err != nil {
		return Contents{}, fmt.Errorf("cannot write %s: %w; check that its folder exists, is yours and has room", path, cause(err))
	}
	return contents, nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// copyBeside copies a database into a new private file in the folder of path,
// and checks the copy.
func copyBeside(path string, db *sql.DB) (fresh string, contents Contents, err error) {
	file, err := os.CreateTemp(filepath.Dir(path), ".pedal-*")
	if err != nil {
		return "", contents, err
	}
	fresh = file.Name()
	folder{}.protect(fresh)
	_, err = db.Exec(`VACUUM INTO ?`, fresh)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		contents, err = examine(fresh)
	}
	if err != nil {
		os.Remove(fresh)
	}
	return fresh, contents, err
}

// examine checks every page, index and chunk of a copy.
func examine(path string) (Contents, error) {
	db := connect(path, "mode=ro")
	defer db.Close()
	contents := Contents{Bytes: fileSize(path)}
	if err := cmp.Or(check(db, "integrity_check"), checkChunks(db)); err != nil {
		return contents, err
	}
	err := db.QueryRow(`SELECT (SELECT count(*) FROM patients), (SELECT count(*) FROM rides)`).Scan(&contents.Patients, &contents.Rides)
	return contents, err
}

func checkChunks(db *sql.DB) error {
	rows, err := db.Query(`SELECT samples FROM chunks`)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var chunk sql.RawBytes
		if rows.Scan(&chunk) != nil || !intact(chunk) {
			return errDamaged
		}
	}
	return rows.Err()
}

// Restored is what Restore did.
type Restored struct {
	Contents
	// Replaced is where the records that were there are kept; empty if there were none.
	Replaced string `json:"replaced,omitzero"`
}

// Restore makes a backup the records of a data folder, which no Store may have
// open. The present records, even damaged ones, are kept beside them.
func Restore(dir, backup string) (Restored, error) {
	backup, err := filepath.Abs(backup)
	if err != nil {
		return Restored{}, err
	}
	f, err := prepareFolder(dir)
	if err != nil {
		return Restored{}, err
	}
	sole, err := f.lock(inUseName, exclusive, claimWait)
	if errors.Is(err, errLocked) {
		return Restored{}, fmt.Errorf("the records in %s are in use: end the ride, close every other Pedal, and restore again", f.dir)
	} else if err != nil {
		return Restored{}, err
	}
	defer sole.Close()

	fresh, contents, err := f.takeIn(backup)
	if err != nil {
		return Restored{}, err
	}
	defer os.Remove(fresh)
	if contents.Files, err = f.unpackShelves(fresh); err != nil {
		return Restored{}, f.unusable(err)
	}
	replaced, err := f.setAside()
	if err == nil {
		f.protect(fresh)
		err = os.Rename(fresh, f.file(recordsName))
	}
	if err != nil {
		return Restored{}, f.unusable(err)
	}
	return Restored{contents, replaced}, nil
}

// takeIn copies a backup into the folder under a temporary name.
func (f folder) takeIn(backup string) (fresh string, contents Contents, err error) {
	if info, err := os.Stat(backup); err != nil {
		return "", contents, fmt.Errorf("cannot read %s: %w; name a file that 'pedal backup' wrote", backup, cause(err))
	} else if !info.Mode().IsRegular() || !isDatabase(backup) {
		return "", contents, fmt.Errorf("%s is not a backup of Pedal's records: name a file that 'pedal backup' wrote", backup)
	}
	mode := "mode=ro"
	if fileSize(backup+"-wal") == 0 {
		mode += "&immutable=1" // makes no files beside it
	}
	db := connect(backup, mode)
	defer db.Close()
	if _, err = identify(db); err == nil {
		fresh, contents, err = copyBeside(f.file(recordsName), db)
	}
	switch {
	case errors.Is(err, errNewer):
		err = fmt.Errorf("%s is from a newer release of Pedal, and nothing was changed: install that release", backup)
	case isDamage(err):
		err = fmt.Errorf("%s is damaged, and nothing was changed: restore an earlier backup", backup)
	case err != nil:
		err = f.unusable(err)
	}
	return fresh, contents, err
}

// setAside renames the records and their log, and returns the new path.
func (f folder) setAside() (string, error) {
	present := f.file(recordsName)
	if fileSize(present)+fileSize(present+"-wal") == 0 {
		return "", nil
	}
	stem := f.file(replacedPrefix + time.Now().Format("2006-01-02-150405"))
	aside := stem + ".db"
	for n := 2; fileSize(aside)+fileSize(aside+"-wal") > 0; n++ {
		aside = fmt.Sprintf("%s-%d.db", stem, n)
	}
	// The database goes first: Open refuses a log that is alone, but would use a
	// database that had lost its log.
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err := os.Rename(present+suffix, aside+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return aside, nil
}
