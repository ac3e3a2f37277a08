package session

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"pedal/behaviour/assist"
	"pedal/internal/datafolder"
	"pedal/internal/therapy"
)

// OwnModel is the file in the data folder that takes the place of the shipped model.
const OwnModel = "assist.model"

// OpenModel reads a model's file. With no path it is the data folder's, or else the shipped one.
func OpenModel(data, path string) (*assist.Model, error) {
	folder, err := datafolder.Path(data)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(cmp.Or(path, filepath.Join(folder, OwnModel)))
	if path == "" && errors.Is(err, fs.ErrNotExist) {
		return assist.Shipped()
	} else if err != nil {
		return nil, fmt.Errorf("%w: give a file that 'pedal assist train' made", err)
	}
	defer file.Close()
	var model *assist.Model
	content, err := io.ReadAll(io.LimitReader(file, assist.MaxModelBytes))
	if err == nil {
		model, err = assist.ParseModel(content)
	}
	if err != nil {
		return nil, fmt.Errorf("the model %s cannot be used: %w; make it again with 'pedal assist train', or delete it to use Pedal's own", file.Name(), err)
	}
	return model, nil
}

// newAssistant is the assistant that the settings ask for, or nil.
func newAssistant(data string, settings therapy.Settings) (*assist.Assistant, error) {
	kind, strength := settings.Assistance()
	switch kind {
	case therapy.Geometric:
		return assist.New(assist.Geometric{}, strength), nil
	case therapy.Learned:
		model, err := OpenModel(data, "")
		if err != nil {
			return nil, err
		}
		return assist.New(model.Adviser(), strength), nil
	}
	return nil, nil
}
