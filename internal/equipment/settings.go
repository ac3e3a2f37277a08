package equipment

import (
	"fmt"
	"io"

	"pedal/internal/record"
	"pedal/internal/settings"
)

// SettingsShown is a data folder's settings.
type SettingsShown struct {
	File string `json:"file"`
	settings.Settings
}

// SettingChange sets one setting, as a person would type it.
type SettingChange struct{ Name, Value string }

// ChangeSettings makes all the changes or none. With none it still writes the
// file if it is missing, so that there is one to edit.
func ChangeSettings(data string, changes ...SettingChange) (SettingsShown, error) {
	file, err := OpenSettings(data)
	if err != nil {
		return SettingsShown{}, err
	}
	for _, change := range changes {
		if err := file.Set(change.Name, change.Value); err != nil {
			return SettingsShown{}, err
		}
	}
	if len(changes) > 0 || !file.Exists {
		err = file.Save()
	}
	return SettingsShown{file.Path, file.Settings}, err
}

// WriteText prints it for people.
func (s SettingsShown) WriteText(w io.Writer) {
	fmt.Fprintln(w, "#", s.File)
	s.WriteValues(w)
}

// OpenSettings reads a data folder's settings; "" is the usual folder.
func OpenSettings(data string) (*settings.File, error) {
	folder, err := record.Folder(data)
	if err != nil {
		return nil, err
	}
	return settings.Open(folder)
}
