package towns

import (
	"context"
	"os"
	"path/filepath"

	"pedal/internal/library"
	"pedal/internal/record"
	"pedal/world/town/edits"
	"pedal/world/town/importer"
)

// SourceOf is a town's file as a kept route names it. One of the library goes
// by its name, which holds when the data folder moves.
func SourceOf(data, path string) string {
	if path == "" {
		return ""
	}
	whole, _ := filepath.Abs(path) // fails only with no working folder, and then the file did not open
	names, _ := library.Towns(data).Names()
	for _, name := range names {
		if held, err := library.Towns(data).Path(name); err == nil && held == whole {
			return name
		}
	}
	return whole
}

// SourceFile is the file that a source names, or "" if it is gone or built in.
func SourceFile(data, source string) string {
	if !filepath.IsAbs(source) {
		source, _ = library.Towns(data).Path(source) // "" if it has no such town
	}
	if _, err := os.Stat(source); err != nil {
		return ""
	}
	return source
}

// HomeTown is the first of some towns of the library that holds a patient's
// latest home, or failing a home, their latest landmark.
func HomeTown(store *record.Store, code string, names []string) (name string, found bool, err error) {
	list, err := landmarksOf(store, code)
	if len(list) == 0 {
		return "", false, err
	}
	latest := len(list) - 1
	for i, e := range list {
		if e.Kind == edits.Home || e.Spot != nil {
			latest = i
		}
	}
	for _, name := range names {
		path, err := library.Towns(store.Dir()).Path(name)
		if err != nil {
			continue
		}
		t, err := openMapped(context.Background(), path, importer.Options{})
		if err != nil || !t.Bounds.Contains(t.Projection.Local(list[latest].At)) {
			continue // a town that does not open says so on its own page
		}
		if own, err := list.Apply(t); err == nil && own.Outcomes[latest] == edits.Applied {
			return name, true, nil
		}
	}
	return "", false, nil
}
