package layouts

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"

	"pedal/internal/library"
	"pedal/world/market"
)

// ErrChanged refuses to save over what someone else has saved meanwhile.
var ErrChanged = errors.New("this layout was changed or deleted elsewhere after you opened it: save yours under another name, or discard your changes to see the other")

// Draft is a layout on its way to or from the library.
type Draft struct {
	Name    string         `json:"name"`    // in the library; "" for the built-in one
	Version string         `json:"version"` // of the file that it was read from; "" for a new one
	Layout  *market.Layout `json:"layout"`
}

func layoutVersion(text []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(text)) }

// Open reads one of the library's layouts, to be edited.
func Open(data, name string) (Draft, error) {
	path, err := library.Layouts(data).Path(name)
	if err != nil {
		return Draft{}, err
	}
	if path == "" {
		return Draft{Layout: market.BuiltIn()}, nil
	}
	// The version is read first: if a save comes between the two, this draft is refused and not trusted.
	text, textErr := os.ReadFile(path)
	layout, err := readLayout(path)
	return Draft{name, layoutVersion(text), layout}, cmp.Or(err, textErr)
}

// Save keeps a draft in the library, problems and all, so that no work is
// lost. A draft with no Version needs a name that is free.
func Save(data string, draft Draft) (Draft, error) {
	if draft.Layout == nil {
		return draft, errors.New("there is no layout to save")
	}
	text := draft.Layout.Text()
	if _, err := market.Parse(text); err != nil {
		return draft, fmt.Errorf("the layout could not be opened again: %w", err)
	}
	layouts := library.Layouts(data)
	unlock, err := layouts.Lock()
	if err != nil {
		return draft, err
	}
	defer unlock()
	path, err := layouts.Vacancy(draft.Name, draft.Version != "")
	if err != nil {
		return draft, err
	}
	if old, _ := os.ReadFile(path); draft.Version != "" && layoutVersion(old) != draft.Version {
		return draft, ErrChanged
	}
	draft.Name, draft.Version = library.TidyName(draft.Name), layoutVersion(text)
	return draft, layouts.Write(path, library.Writing(text))
}

// Keep copies a layout file, or with no path the built-in one, into the library.
func Keep(data, name, path string) (*Info, error) {
	layout, err := readLayout(path)
	if err == nil {
		_, err = Save(data, Draft{Name: name, Layout: layout})
	}
	if err != nil {
		return nil, err
	}
	return describeLayout(layout, name, "")
}

// Examine finds the problems of a layout that is in no file.
func Examine(l *market.Layout) (*Info, error) { return describeLayout(l, "", "") }
