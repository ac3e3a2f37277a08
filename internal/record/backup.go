package record

import (
	"cmp"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"pedal/internal/datafolder"
	"pedal/internal/record/shelved"
	"pedal/internal/safefile"
)

// Contents is what a copy of the records holds.
type Contents struct {
	Patients int   `json:"patients"`
	Rides    int   `json:"rides"` // sessions of every scene
	Files    int   `json:"files"` // of the library and the settings; in a restore, those that it wrote
	Bytes    int64 `json:"bytes"`
}

// Backup writes the records as they are at one moment, the library and the settings into one
// file. A ride goes on undisturbed. It replaces an earlier backup, once all of the new one is checked, and no other file.
func (s *Store) Backup(path string) (Contents, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return Contents{}, err
	}
	if datafolder.SameFile(path, s.path) || datafolder.SameFile(filepath.Dir(path), s.folder.Dir) && datafolder.IsOwnFile(filepath.Base(path)) {
		return Contents{}, fmt.Errorf("%s is part of the records themselves: name another file, best on another disk", path)
	}
	if fileSize(path+"-wal") > 0 || fileSize(path) > 0 && filepath.Base(path) == datafolder.RecordsName {
		return Contents{}, fmt.Errorf("%s holds working records, not a backup: name another file", path)
	}
	if info, err := os.Stat(path); err == nil && !(info.Mode().IsRegular() && (info.Size() == 0 || datafolder.IsDatabase(path))) {
		return Contents{}, fmt.Errorf("%s is there already, and is not a backup: name another file", path)
	}
	contents, err := s.writeBackup(path)
	if err != nil {
		return Contents{}, err
	}
	return contents, datafolder.Audit(s.Dir(), datafolder.AuditEntry{Action: "backup", Patients: contents.Patients, Rides: contents.Rides})
}

// BackUpDaily writes today's backup into the folder for daily ones, and then deletes the
// oldest. A dir or a number to keep that is not zero becomes the clinic's choice.
func (s *Store) BackUpDaily(dir string, keep int) (path string, contents Contents, err error) {
	daily, err := s.folder.PrepareDaily(dir, keep)
	if err != nil {
		return "", Contents{}, err
	}
	today := time.Now().Format(time.DateOnly)
	if contents, err = s.Backup(daily.File(today)); err != nil {
		return "", Contents{}, err
	}
	return daily.File(today), contents, cmp.Or(daily.Prune(today), s.eraseLate())
}

func (s *Store) writeBackup(path string) (Contents, error) {
	unwritable := func(err error) error {
		if isDamage(err) {
			return fmt.Errorf("no backup was written, since %w", s.explain(err))
		}
		return fmt.Errorf("cannot write %s: %w; check that its folder exists, is yours and has room", path, safefile.Cause(err))
	}
	staging, err := s.folder.Stage(filepath.Dir(path), path, s.folder.AccessTo(path))
	if err != nil {
		return Contents{}, unwritable(err)
	}
	defer staging.Close()
	kept, err := s.folder.Ledger()
	if err != nil {
		return Contents{}, err
	}
	fresh := staging.File("backup")
	db := connect(fresh, "mode=rw")
	defer db.Close()
	if err = snapshot(s.db, fresh); err == nil {
		err = verify(db)
	}
	if err == nil {
		_, err = eraseListed(db, kept) // an erasure may be unfinished
	}
	if err != nil {
		return Contents{}, unwritable(err)
	}
	files := s.folder.KeptFiles()
	if err := shelved.Check(s.Dir(), files); err != nil {
		return Contents{}, err
	}
	var contents Contents
	if err = shelved.Pack(db, s.folder, files); err == nil {
		contents, err = count(db)
	}
	if err = cmp.Or(err, db.Close()); err == nil {
		err = staging.Install(fresh, path)
	}
	if err != nil {
		return Contents{}, unwritable(err)
	}
	contents.Files, contents.Bytes = len(files), fileSize(path)
	return contents, nil
}

// snapshot copies a database into a new file, and checks every page and index of the copy.
func snapshot(db *sql.DB, fresh string) error {
	file, err := os.OpenFile(fresh, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = db.Exec(`VACUUM INTO ?`, fresh)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		copied := connect(fresh, "mode=ro")
		err = cmp.Or(check(copied, "integrity_check"), copied.Close())
	}
	return asDamage(err)
}

func count(db *sql.DB) (contents Contents, err error) {
	err = db.QueryRow(`SELECT (SELECT count(*) FROM patients), (SELECT count(*) FROM rides)`).Scan(&contents.Patients, &contents.Rides)
	return contents, err
}
