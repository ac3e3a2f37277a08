package testenv

import (
	"os"
	"path/filepath"
)

// root is found at start-up, before any test can change the working directory.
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
