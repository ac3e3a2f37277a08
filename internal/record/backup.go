package record

import (
	"cmp"
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Contents is what a copy of the records holds.
type Contents struct {
	Patients int   `json:"patients"`
	Rides    int   `json:"rides"` // sessions of every scene
	Files    int   `json:"files"` // from the subfolders; in a restore, those that were missing
	Bytes    int64 `json:"bytes"`
}

// Backup writes the records as they are at one moment, and the subfolders, into one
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
	var contents Contents
	fresh, err := copyBeside(path, s.db)
	if err == nil {
		defer os.Remove(fresh)
		contents, err = examine(fresh)
	}
	if err == nil {
		contents.Files, err = s.folder.packFiles(fresh)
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
	return contents, Audit(s.Dir(), AuditEntry{Action: "backup", Patients: contents.Patients, Rides: contents.Rides})
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// copyPattern names a copy of the records until it is whole.
const copyPattern = ".pedal-copy-*"

// copyBeside copies a database into a new private file in the folder of path,
// and checks every page and index of the copy.
func copyBeside(path string, db *sql.DB) (fresh string, err error) {
	file, err := os.CreateTemp(filepath.Dir(path), copyPattern)
	if err != nil {
		return "", err
	}
	fresh = file.Name()
	folder{}.protect(fresh)
	_, err = db.Exec(`VACUUM INTO ?`, fresh)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		copied := connect(fresh, "mode=ro")
		err = cmp.Or(check(copied, "integrity_check"), copied.Close())
	}
	if err != nil {
		os.Remove(fresh)
	}
	return fresh, err
}

// removeUnfinishedCopies deletes what killed processes left. The caller has the records to itself.
func (f folder) removeUnfinishedCopies() {
	unfinished, _ := fs.Glob(os.DirFS(f.dir), copyPattern)
	for _, name := range unfinished {
		os.Remove(f.file(name))
	}
}

// examine checks every chunk of a copy, and counts what it holds.
func examine(path string) (Contents, error) {
	db := connect(path, "mode=ro")
	defer db.Close()
	contents := Contents{Bytes: fileSize(path)}
	if err := checkChunks(db); err != nil {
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
