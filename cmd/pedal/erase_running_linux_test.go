package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"pedal/internal/testenv"
)

// awaitHidden waits until a command has begun to write in a folder, and reports false if it has finished.
func awaitHidden(t *testing.T, dir, result string) (writing bool) {
	if !testenv.Poll(100*time.Microsecond, func() bool {
		hidden, _ := filepath.Glob(filepath.Join(dir, ".pedal-*", "*"))
		_, err := os.Stat(filepath.Join(dir, result))
		writing = hidden != nil
		return writing || err == nil
	}) {
		t.Fatal("it never wrote")
	}
	return writing
}

func TestEraseReachesABackupThatIsRunning(t *testing.T) {
	c := presentClinic(t)
	var outside string
	var backup *process
	eventually(t, "caught a backup at work", func() bool {
		outside = t.TempDir()
		backup = c.pedal("backup", filepath.Join(outside, "running.db")).start()
		awaitHidden(t, outside, "running.db")
		backup.Process.Signal(syscall.SIGSTOP)
		if awaitHidden(t, outside, "running.db") {
			return true
		}
		backup.Process.Signal(syscall.SIGCONT)
		backup.succeeds()
		return false
	})
	erase := c.pedal("patient", "erase", "P01", "--yes").start()
	eventually(t, "waited for the backup", func() bool { return hasOpen(erase, c.file("copy.lock")) })
	backup.Process.Signal(syscall.SIGCONT)
	backup.succeeds()
	erase.succeeds()
	if files := filesWith(t, outside, releasedName); files != nil || filesWith(t, outside, "No consent") == nil {
		t.Errorf("the name is still in %v, or the backup has gone", files)
	}
}

func hasOpen(p *process, path string) bool {
	links, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", p.Process.Pid))
	return slices.ContainsFunc(links, func(link string) bool {
		target, _ := os.Readlink(link)
		return target == path
	})
}
