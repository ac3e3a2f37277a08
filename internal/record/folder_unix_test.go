//go:build unix

package record

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func checkModes(t *testing.T, dir string, ofFolder, ofFiles fs.FileMode) {
	t.Helper()
	if mode := must(os.Stat(dir)).Mode().Perm(); mode != ofFolder {
		t.Errorf("the folder has mode %o", mode)
	}
	for _, entry := range must(os.ReadDir(dir)) {
		if mode := must(entry.Info()).Mode().Perm(); mode != ofFiles {
			t.Errorf("%s has mode %o", entry.Name(), mode)
		}
	}
}

func TestFilesArePrivateUnlessTheFolderIsShared(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	s := open(t, filepath.Join(t.TempDir(), "new"), "A")
	ok(s.Claim())
	backup := filepath.Join(s.Dir(), "backup.db")
	must(s.Backup(backup))
	checkModes(t, s.Dir(), 0o700, 0o600)
	ok(os.Remove(backup))

	ok(s.folder.Share(true))
	ok(s.Close())
	s = open(t, s.Dir(), "B")
	checkModes(t, s.Dir(), 0o770, 0o660)

	ok(s.folder.Share(false))
	checkModes(t, s.Dir(), 0o700, 0o600)
}

func TestAFolderWithOtherThingsKeepsItsMode(t *testing.T) {
	dir := t.TempDir()
	ok(os.Chmod(dir, 0o755))
	ok(os.WriteFile(filepath.Join(dir, "letter.txt"), nil, 0o600))
	open(t, dir, "A")
	checkModes(t, dir, 0o755, 0o600)
}
