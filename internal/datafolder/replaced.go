package datafolder

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const replacedTime = "2006-01-02-150405"

// ReplacedStem is an unused name for what a restore replaces: that of the folder, and with .db of the records.
func (f Folder) ReplacedStem() string {
	first := ReplacedPrefix + time.Now().Format(replacedTime)
	stem := first
	for n := 2; exists(f.File(stem)) || exists(f.File(stem+".db")); n++ {
		stem = fmt.Sprintf("%s-%d", first, n)
	}
	return stem
}

// SetAside copies the files that a restore will remove or replace. It returns their folder, if there are any.
func (f Folder) SetAside(stem string, changes []FileChange) (dir string, err error) {
	for _, change := range changes {
		if change.Effect != Removes && change.Effect != Replaces {
			continue
		}
		dir = f.File(stem)
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return "", err
		}
		f.Protect(dir)
		if err := f.CopyFile(f.File(change.Name), filepath.Join(stem, filepath.Base(change.Name))); err != nil {
			return "", err
		}
	}
	return dir, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
