package record

import (
	"io"
	"os"
	"path/filepath"

	"pedal/internal/safefile"
)

const figuresName = "figures"

// FiguresFolder is where a data folder keeps users' characters and clips. It may
// not exist yet.
func FiguresFolder(dir string) (string, error) {
	dir, err := Folder(dir)
	return filepath.Join(dir, figuresName), err
}

// WriteFigure writes a file there, for the same accounts as the records.
func WriteFigure(dir, name string, fill func(io.Writer) error) error {
	f, err := prepareFolder(dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(f.file(figuresName), 0o700); err != nil {
		return f.unusable(err)
	}
	f.protect(f.file(figuresName))
	path := filepath.Join(f.file(figuresName), name)
	defer f.protect(path)
	return safefile.Write(path, fill)
}

// figures names the folder of figures and its files, from the data folder.
func (f folder) figures() []string {
	names := []string{figuresName}
	entries, _ := os.ReadDir(f.file(figuresName)) // Most data folders have none.
	for _, entry := range entries {
		names = append(names, filepath.Join(figuresName, entry.Name()))
	}
	return names
}
