package record

import (
	"io"
	"os"
	"path/filepath"

	"pedal/internal/safefile"
)

// Subfolder is a folder of the clinic's own files, within a data folder.
type Subfolder string

const (
	Figures Subfolder = "figures" // users' characters and clips
	Towns   Subfolder = "towns"
	Layouts Subfolder = "layouts"
)

var subfolders = []Subfolder{Figures, Towns, Layouts}

// Folder is where the data folder dir keeps the subfolder. It may not exist yet.
func (s Subfolder) Folder(dir string) (string, error) {
	dir, err := Folder(dir)
	return filepath.Join(dir, string(s)), err
}

// Write writes a file there, for the same accounts as the records.
func (s Subfolder) Write(dir, name string, fill func(io.Writer) error) error {
	f, err := s.prepare(dir)
	if err != nil {
		return err
	}
	path := filepath.Join(f.file(string(s)), name)
	defer f.protect(path)
	return safefile.Write(path, fill)
}

// Lock waits for the turn to read, change and write the files there.
func (s Subfolder) Lock(dir string) (unlock func(), err error) {
	f, err := s.prepare(dir)
	if err != nil {
		return nil, err
	}
	return safefile.Lock(filepath.Join(f.file(string(s)), "files"))
}

func (s Subfolder) prepare(dir string) (folder, error) {
	f, err := prepareFolder(dir)
	if err != nil {
		return f, err
	}
	if err := os.MkdirAll(f.file(string(s)), 0o700); err != nil {
		return f, f.unusable(err)
	}
	f.protect(f.file(string(s)))
	return f, nil
}

// subfolderFiles names the subfolders and their files, from the data folder.
func (f folder) subfolderFiles() (names []string) {
	for _, subfolder := range subfolders {
		names = append(names, string(subfolder))
		entries, _ := os.ReadDir(f.file(string(subfolder))) // Most data folders lack some.
		for _, entry := range entries {
			names = append(names, filepath.Join(string(subfolder), entry.Name()))
		}
	}
	return names
}
