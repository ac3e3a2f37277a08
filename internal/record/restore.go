package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"pedal/internal/words"
)

// replacedPrefix starts the name of records that a restore set aside.
const replacedPrefix = "replaced-"

// Restored is what Restore did.
type Restored struct {
	Contents
	// Replaced is where the records that were there are kept; empty if there were none.
	Replaced string `json:"replaced,omitzero"`
}

// Restore makes a backup the records of a data folder, once nothing is using them. The
// present records, even damaged ones, are kept beside them. An older format is migrated.
func Restore(dir, backup string) (Restored, error) {
	backup, err := filepath.Abs(backup)
	if err != nil {
		return Restored{}, err
	}
	f, err := prepareFolder(dir)
	if err != nil {
		return Restored{}, err
	}
	var sole *os.File
	noSession, err := f.lock(ridingName, exclusive, claimWait)
	if err == nil {
		defer noSession.Close()
		sole, err = f.lock(inUseName, exclusive, 5*idleTime)
	}
	if errors.Is(err, errLocked) {
		return Restored{}, fmt.Errorf("the records in %s are in use: end the ride, close every other Pedal, and restore again", f.dir)
	} else if err != nil {
		return Restored{}, err
	}
	defer sole.Close()

	fresh, contents, err := f.takeIn(backup)
	defer os.Remove(fresh)
	if err != nil {
		return Restored{}, err
	}
	if contents.Files, err = f.unpackFiles(fresh); err != nil {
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
	return Restored{contents, replaced}, Audit(f.dir, AuditEntry{Action: "restore", Patients: contents.Patients, Rides: contents.Rides})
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
		fresh, err = copyBeside(f.file(recordsName), db)
	}
	if err == nil {
		contents, err = examine(fresh)
	}
	if err == nil {
		copied := connect(fresh, "mode=rw")
		err = cmp.Or(migrate(copied), useWAL(copied), copied.Close())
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

func (r Restored) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Restored %s and %s.\n", words.Counted(r.Patients, "patient"), words.Counted(r.Rides, "session"))
	if r.Files > 0 {
		fmt.Fprintf(w, "Restored %s missing from the towns, layouts and figures.\n", words.Counted(r.Files, "file"))
	}
	if r.Replaced != "" {
		fmt.Fprintf(w, "The records from before are kept as %s: restore that file to undo this.\n", r.Replaced)
		fmt.Fprintln(w, "Patients who were erased after the backup was made are back: erase them again.")
	}
}
