package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// root is found at start-up, before any test can change folder.
var root = func() string {
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return folder
}()

// Root is the project's top folder.
func Root() string { return root }

// Data lists the files that match a pattern such as "osm/*.pbf" under
// ../shared/data, and skips the test if there are none.
func Data(t testing.TB, pattern string) []string {
	t.Helper()
	folder := filepath.Join(Root(), "..", "shared", "data")
	if _, err := os.Stat(folder); err != nil {
		t.Skipf("needs real data, and ../shared/data is absent")
	}
	files, err := filepath.Glob(filepath.Join(folder, pattern))
	if err != nil {
		t.Fatal(err)
	}
	if len(files) == 0 {
		t.Skipf("needs ../shared/data/%s, which is absent", pattern)
	}
	return files
}

// Long reports whether PEDAL_LONG asks for the long form of each test.
func Long() bool { return os.Getenv("PEDAL_LONG") != "" }

// Runs is how many times to try something: short, or long if PEDAL_LONG is set.
func Runs(short, long int) int {
	if Long() {
		return long
	}
	return short
}
