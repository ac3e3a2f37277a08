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
	// It is never made again: its disk may be unplugged, and the new one would be on this disk.
	if _, err := os.Stat(d.Dir); err != nil {
		return d, fmt.Errorf("the folder for daily backups, %s, is not there: connect its disk, or choose another", d.Dir)
	}
	return d, f.ChangeLedger(func(l *ledger.Ledger) {
		if !slices.Contains(l.Folders, d.Dir) {
			l.Folders = append(l.Folders, d.Dir)
		}
	})
}

func (f Folder) tryDailyFolder(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if dir != f.File(dailyFolder) && f.AccessTo(dir) == f {
		return "", fmt.Errorf("%s is within the data folder: choose a folder elsewhere, best on another disk", dir)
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

// Days are those that have a backup, the latest first.
func (d Daily) Days() (days []string) {
	entries, _ := os.ReadDir(d.Dir) // a folder that is not there has none
	for _, entry := range slices.Backward(entries) {
		day := strings.TrimSuffix(strings.TrimPrefix(entry.Name(), d.prefix()), ".db")
		if _, err := time.Parse(time.DateOnly, day); err == nil && entry.Name() == filepath.Base(d.File(day)) {
			days = append(days, day)
		}
	}
	return days
}

// Prune deletes the oldest backups beyond those to keep. Today's stays, even if the clock was put back.
func (d Daily) Prune(today string) error {
	earlier := slices.DeleteFunc(d.Days(), func(day string) bool { return day == today })
	for _, day := range earlier[min(d.Keep-1, len(earlier)):] {
		if err := os.Remove(d.File(day)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot delete the old backup %s: %w", d.File(day), safefile.Cause(err))
		}
	}
	return nil
}
