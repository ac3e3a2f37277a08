package datafolder

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pedal/internal/words"
)

// Restorable is a copy of the records that the console offers to restore.
type Restorable struct {
	ID, Path string
	Name     string // as within a sentence
}

// Restorables lists the daily backups, and then the records that restores replaced, each with the latest first.
func (f Folder) Restorables() (all []Restorable) {
	daily, _ := f.Daily() // one that cannot be read has no backups
	for _, backup := range daily.backups() {
		name := "the daily backup of " + words.Day(backup.day)
		if backup.earlier > 0 {
			name += fmt.Sprintf(", earlier copy %d", backup.earlier)
		}
		all = append(all, Restorable{backup.id, daily.File(backup.id), name})
	}
	files, _ := fs.Glob(os.DirFS(f.Dir), ReplacedPrefix+"*.db")
	slices.SortFunc(files, func(a, b string) int {
		return strings.Compare(strings.TrimSuffix(b, ".db"), strings.TrimSuffix(a, ".db"))
	})
	for _, file := range files {
		all = append(all, Restorable{file, f.File(file), replacedName(file)})
	}
	return all
}

// FindRestorable finds one of Restorables by its ID.
func (f Folder) FindRestorable(id string) (Restorable, bool) {
	for _, one := range f.Restorables() {
		if one.ID == id {
			return one, true
		}
	}
	return Restorable{}, false
}

func replacedName(file string) string {
	stamp := strings.TrimSuffix(strings.TrimPrefix(file, ReplacedPrefix), ".db")
	stamp, count := stamp[:min(len(stamp), len(replacedTime))], stamp[min(len(stamp), len(replacedTime)):]
	at, err := time.Parse(replacedTime, stamp)
	if err != nil { // somebody renamed it
		return file
	}
	return "the records before the restore of " + at.Format("2 January 2006, 15:04:05") + count
}

// Undoing says where the records that a restore replaced are, if there were any, and how the console brings back sound ones.
func Undoing(replaced string, sound bool) string {
	if replaced == "" {
		return ""
	}
	file := filepath.Base(replaced)
	kept := fmt.Sprintf("What it replaced is kept in the data folder as %s.", file)
	if !sound {
		return kept
	}
	return fmt.Sprintf("%s To undo this, choose “%s” under Restore.", kept, words.Capital(replacedName(file)))
}
