package clinic

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"sync"

	"pedal/world/market"
)

// ErrLayoutChanged refuses to save over what someone else has saved meanwhile.
var ErrLayoutChanged = errors.New("this layout was changed or deleted elsewhere after you opened it: save yours under another name, or discard your changes to see the other")

// savingLayout makes the check of a version and the write one step.
var savingLayout sync.Mutex

// LayoutDraft is a layout on its way to or from the library.
type LayoutDraft struct {
	Name    string         `json:"name"`    // in the library; "" for the built-in one
	Version string         `json:"version"` // of the file that it was read from; "" for a new one
	Layout  *market.Layout `json:"layout"`
}

func layoutVersion(text []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(text)) }

// OpenLayout reads one of the library's layouts, to be edited.
func OpenLayout(data, name string) (LayoutDraft, error) {
	path, err := Layouts(data).Path(name)
	if err != nil {
		return LayoutDraft{}, err
	}
	savingLayout.Lock()
	defer savingLayout.Unlock()
	layout, err := readLayout(path)
	if err != nil || path == "" {
		return LayoutDraft{Layout: layout}, err
	}
	text, err := os.ReadFile(path)
	return LayoutDraft{name, layoutVersion(text), layout}, err
}

// SaveLayout keeps a draft in the library, problems and all, so that no work is
// lost. A draft with no Version needs a name that is free.
func SaveLayout(data string, draft LayoutDraft) (LayoutDraft, error) {
	if draft.Layout == nil {
		return draft, errors.New("there is no layout to save")
	}
	text := draft.Layout.Text()
	if _, err := market.Parse(text); err != nil {
		return draft, fmt.Errorf("the layout could not be opened again: %w", err)
	}
	savingLayout.Lock()
	defer savingLayout.Unlock()
	library := Layouts(data)
	path, err := library.Vacancy(draft.Name, draft.Version != "")
	if err != nil {
		return draft, err
	}
	if old, _ := os.ReadFile(path); draft.Version != "" && layoutVersion(old) != draft.Version {
		return draft, ErrLayoutChanged
	}
	draft.Name, draft.Version = tidyName(draft.Name), layoutVersion(text)
	return draft, library.write(path, writing(text))
}

// KeepLayout copies a layout file, or with no path the built-in one, into the library.
func KeepLayout(data, name, path string) (*LayoutInfo, error) {
	layout, err := readLayout(path)
	if err == nil {
		_, err = SaveLayout(data, LayoutDraft{Name: name, Layout: layout})
	}
	if err != nil {
		return nil, err
	}
	return describeLayout(layout, name, "")
}

// ExamineLayout finds the problems of a layout that is in no file.
func ExamineLayout(l *market.Layout) (*LayoutInfo, error) { return describeLayout(l, "", "") }
