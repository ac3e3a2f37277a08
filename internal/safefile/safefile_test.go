package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writing(text string, then error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, then)
	}
}

func TestAFailedWriteLeavesOnlyTheOldFile(t *testing.T) {
	path, full := filepath.Join(t.TempDir(), "home.town"), errors.New("the disk is full")
	if err := Write(path, writing("old", nil)); err != nil {
		t.Fatal(err)
	}
	if err := Write(path, writing(strings.Repeat("new", 10_000), full)); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	content, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(filepath.Dir(path)); string(content) != "old" || len(files) != 1 {
		t.Errorf("it holds %.20q, among %v", content, files)
	}
}

func TestTheErrorNamesTheUsersFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent", "home.town")
	if err := Write(path, writing("", nil)); err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".pedal-") {
		t.Errorf("got %v", err)
	}
}
