package datafolder

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"pedal/internal/datafolder/ledger"
	"pedal/internal/safefile"
)

const (
	dailyName    = "daily.json"
	dailyVersion = 1
	dailyFolder  = "backups"
	dailyPrefix  = "pedal-daily-"

	usualDays = 7
	leastDays = 2
	mostDays  = 365
)

// Daily is the clinic's choice for the daily backups.
type Daily struct {
	Version int    `json:"version"`
	Chosen  string `json:"folder,omitzero"` // empty for one in the data folder
	Keep    int    `json:"keep"`
	// Mark is in each file's name, so that computers which share a folder leave each other's backups alone.
	Mark string `json:"mark"`

	Dir string `json:"-"` // where they go
}

// Daily reads the choice, or gives the usual one.
func (f Folder) Daily() (Daily, error) {
	d := Daily{Version: dailyVersion, Keep: usualDays}
	text, err := os.ReadFile(f.File(dailyName))
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return d, f.Unusable(err)
	case json.Unmarshal(text, &d) != nil || d.Keep < leastDays:
		return d, fmt.Errorf("%s is damaged: delete it, and choose the folder for daily backups again", f.File(dailyName))
	case d.Version > dailyVersion:
		return d, fmt.Errorf("%s was written by a newer Pedal: install that release", f.File(dailyName))
	}
	d.Dir = cmp.Or(d.Chosen, f.File(dailyFolder))
	return d, nil
}

// PrepareDaily makes sure of the folder for daily backups, and that erasures reach it.
// A dir or a number to keep that is not zero changes the choice.
func (f Folder) PrepareDaily(dir string, keep int) (d Daily, err error) {
	if keep != 0 && (keep < leastDays || keep > mostDays) {
		return d, fmt.Errorf("keep from %d to %d daily backups", leastDays, mostDays)
	}
	if dir != "" {
		if dir, err = f.tryDailyFolder(dir); err != nil {
			return d, err
		}
	}
	if d, err = f.changeDaily(dir, keep); err != nil {
		return d, err
	}
	if d.Chosen == "" {
		os.Mkdir(d.Dir, 0o700) // if it fails, so does the backup, and says why
		f.Protect(d.Dir)
		return d, nil
	}
	if d.Missing() {
		return d, notThere(d.Dir)
	}
	return d, f.ChangeLedger(func(l *ledger.Ledger) {
		if !slices.Contains(l.Folders, d.Dir) {
			l.Folders = append(l.Folders, d.Dir)
		}
	})
}

// notThere refuses a folder that has had daily backups. It is never made again:
// its disk may be unplugged, and the new one would be on this disk.
func notThere(dir string) error {
	return fmt.Errorf("the folder for daily backups, %s, is not there: connect its disk, or choose another", dir)
}

// Missing reports whether the folder that the clinic chose is not there.
func (d Daily) Missing() bool {
	_, err := os.Stat(d.Chosen)
	return d.Chosen != "" && err != nil
}

func (f Folder) tryDailyFolder(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if dir != f.File(dailyFolder) && f.AccessTo(dir) == f {
		return "", fmt.Errorf("%s is within the data folder: choose a folder elsewhere, best on another disk", dir)
	}
	kept, err := f.Ledger()
	if err != nil {
		return "", err
	}
	if slices.Contains(kept.Folders, dir) && !exists(dir) {
		return "", notThere(dir)
	}
	os.Mkdir(dir, 0o700) // it may be there already, and the trial says what else is wrong
	trial, err := f.Stage(dir, "", Folder{})
	if err != nil {
		return "", fmt.Errorf("cannot write in the folder %s: %w; check that its disk is connected, and that it is yours", dir, safefile.Cause(err))
	}
	trial.Close()
	return dir, nil
}

func (f Folder) changeDaily(dir string, keep int) (Daily, error) {
	path := f.File(dailyName)
	unlock, err := safefile.Lock(path)
	if err != nil {
		return Daily{}, err
	}
	defer unlock()
	d, err := f.Daily()
	if err != nil {
		return d, err
	}
	d.Dir, d.Keep, d.Mark = cmp.Or(dir, d.Dir), cmp.Or(keep, d.Keep), cmp.Or(d.Mark, strings.ToLower(rand.Text()[:6]))
	d.Chosen = d.Dir
	if d.Dir == f.File(dailyFolder) { // which moves with the data folder
		d.Chosen = ""
	}
	defer f.Protect(path)
	return d, safefile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(d) })
}

// File is the backup of a day such as 2026-03-01.
func (d Daily) File(day string) string { return filepath.Join(d.Dir, d.prefix()+day+".db") }

func (d Daily) prefix() string { return dailyPrefix + d.Mark + "-" }

// earlierMark and a number follow the day, in the name of a backup that MakeWay kept.
const earlierMark = "-earlier-"

// dailyBackup is a file in the folder.
type dailyBackup struct {
	id, day string // the id is its name without prefix and ending
	earlier int    // 0 for the day's own backup
}

// backups lists the latest first.
func (d Daily) backups() (all []dailyBackup) {
	entries, _ := os.ReadDir(d.Dir) // a folder that is not there has none
	for _, entry := range slices.Backward(entries) {
		id := strings.TrimSuffix(strings.TrimPrefix(entry.Name(), d.prefix()), ".db")
		day, number, isEarlier := strings.Cut(id, earlierMark)
		earlier, _ := strconv.Atoi(number)
		if _, err := time.Parse(time.DateOnly, day); err == nil && isEarlier == (earlier > 0) && entry.Name() == filepath.Base(d.File(id)) {
			all = append(all, dailyBackup{id, day, earlier})
		}
	}
	return all
}

// Days are those that have their own backup, the latest first.
func (d Daily) Days() (days []string) {
	for _, backup := range d.backups() {
		if backup.earlier == 0 {
			days = append(days, backup.day)
		}
	}
	return days
}

// Latest is the path of the latest backup, or empty.
func (d Daily) Latest() string {
	if all := d.backups(); len(all) > 0 {
		return d.File(all[0].id)
	}
	return ""
}

// LatestDailyHint follows the advice to restore a backup. It is empty if there is no daily one.
func (f Folder) LatestDailyHint() string {
	daily, _ := f.Daily() // one that cannot be read has no backups
	if latest := daily.Latest(); latest != "" {
		return ". The latest daily one is " + latest
	}
	return ""
}

// MakeWay readies the path of today's backup. The first time after each restore, it keeps the
// backup that is there under another name, since the restore may have been of the wrong file.
// putBack undoes that, if no new backup was written.
func (f Folder) MakeWay(d Daily, today string) (putBack func(), err error) {
	path := d.File(today)
	if err := f.CheckBackupPath(path); err != nil {
		return nil, err
	}
	restores := f.restoresOn(today)
	kept := d.File(fmt.Sprint(today, earlierMark, restores))
	if restores == 0 || !exists(path) || exists(kept) {
		return func() {}, nil
	}
	if err := os.Rename(path, kept); err != nil {
		return nil, fmt.Errorf("cannot keep today's earlier backup as %s: %w; check that its folder is yours", kept, safefile.Cause(err))
	}
	return func() {
		if !exists(path) {
			os.Rename(kept, path) // if it fails, the backup is still offered under its other name
		}
	}, nil
}

func (f Folder) restoresOn(day string) (count int) {
	log, _ := AuditLog(f.Dir) // a log that cannot be read must not stop a backup
	for _, entry := range log {
		if entry.Action == "restore" && entry.At.Local().Format(time.DateOnly) == day {
			count++
		}
	}
	return count
}

// Prune deletes the backups of the oldest days beyond those to keep. Today's stay, even if the clock was put back.
func (d Daily) Prune(today string) error {
	kept := []string{today}
	for _, backup := range d.backups() {
		switch path := d.File(backup.id); {
		case slices.Contains(kept, backup.day):
		case len(kept) < d.Keep:
			kept = append(kept, backup.day)
		default:
			if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("cannot delete the old backup %s: %w", path, safefile.Cause(err))
			}
		}
	}
	return nil
}
