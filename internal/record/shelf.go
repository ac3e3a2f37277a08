package record

import (
	"io"
	"os"
	"path/filepath"

	"pedal/internal/safefile"
)

// Shelf is a folder of the clinic's own files, within a data folder.
type Shelf string

const (
	Figures Shelf = "figures" // users' characters and clips
	Towns   Shelf = "towns"
	Layouts Shelf = "layouts"
)

var shelves = []Shelf{Figures, Towns, Layouts}

// Folder is where the data folder dir keeps the shelf. It may not exist yet.
func (s Shelf) Folder(dir string) (string, error) {
	dir, err := Folder(dir)
	return filepath.Join(dir, string(s)), err
}

// Write writes a file there, for the same accounts as the records.
func (s Shelf) Write(dir, name string, fill func(io.Writer) error) error {
	f, err := prepareFolder(dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(f.file(string(s)), 0o700); err != nil {
		return f.unusable(err)
	}
	f.protect(f.file(string(s)))
	path := filepath.Join(f.file(string(s)), name)
	defer f.protect(path)
	return safefile.Write(path, fill)
}

// shelved names the shelves and their files, from the data folder.
func (f folder) shelved() (names []string) {
	for _, shelf := range shelves {
		names = append(names, string(shelf))
		entries, _ := os.ReadDir(f.file(string(shelf))) // Most data folders lack some.
		for _, entry := range entries {
			names = append(names, filepath.Join(string(shelf), entry.Name()))
		}
	}
	return names
}
