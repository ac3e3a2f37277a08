package datafolder

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pedal/internal/safefile"
)

const (
	SettingsName = "settings.toml"
	// SettingsMode lets each account that shares the folder read them. They hold nothing private.
	SettingsMode fs.FileMode = 0o644
)

// StreetsEnding follows a town's file name, to name the file of its changed streets.
const StreetsEnding = ".streets"

// KeptFiles names the library's files and the settings, from the data folder.
func (f Folder) KeptFiles() []string {
	return slices.DeleteFunc(append(f.subfolderFiles(), SettingsName), func(name string) bool {
		info, err := os.Stat(f.File(name))
		return err != nil || !info.Mode().IsRegular() || !IsKeptFile(filepath.Dir(name), filepath.Base(name)) ||
			IsDatabase(f.File(name)) // no erasure would reach a backup within a backup
	})
}

// IsKeptFile is false for a file that is half written, and for a name that leads out of its subfolder.
func IsKeptFile(shelf, name string) bool {
	if shelf == "." {
		return name == SettingsName
	}
	return slices.Contains(Subfolders, Subfolder(shelf)) && filepath.IsLocal(name) && name == filepath.Base(name) && !strings.HasPrefix(name, ".")
}

// Effect is what a restore does to something.
type Effect string

const (
	Removes    Effect = "removes"
	Replaces   Effect = "replaces"
	BringsBack Effect = "brings back"
	Keeps      Effect = "keeps" // as it is, although the backup differs
)

// FileChange is what a restore does to one file of the data folder.
type FileChange struct {
	Name   string
	Effect Effect
}

// CompareFiles keeps a file that the backup lacks, unless it would alter or hide one that the backup has.
func (f Folder) CompareFiles(unpacked string, names []string) (list []FileChange, err error) {
	present := f.KeptFiles()
	for _, name := range present {
		switch {
		case slices.Contains(names, name):
		case slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, strings.TrimSuffix(name, StreetsEnding)) }):
			list = append(list, FileChange{name, Removes})
		default:
			list = append(list, FileChange{name, Keeps})
		}
	}
	for _, name := range names {
		if !slices.Contains(present, name) {
			list = append(list, FileChange{name, BringsBack})
			continue
		}
		old, oldErr := os.ReadFile(f.File(name))
		restored, err := os.ReadFile(filepath.Join(unpacked, name))
		if err := cmp.Or(oldErr, err); err != nil {
			return nil, err
		}
		if !bytes.Equal(old, restored) {
			list = append(list, FileChange{name, Replaces})
		}
	}
	return list, nil
}

// Apply carries a change out, with the backup's files in a folder.
func (f Folder) Apply(c FileChange, unpacked string) error {
	switch {
	case c.Effect == Keeps:
		return nil
	case c.Effect == Removes:
		return os.Remove(f.File(c.Name))
	case c.Name == SettingsName:
		defer os.Chmod(f.File(c.Name), SettingsMode)
	}
	return f.CopyFile(filepath.Join(unpacked, c.Name), c.Name)
}

// CopyFile copies a file to a name in the data folder, whose own folder must exist.
func (f Folder) CopyFile(from, name string) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	defer f.Protect(f.File(name))
	return safefile.Write(f.File(name), func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
}
