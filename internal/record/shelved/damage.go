package shelved

import (
	"bytes"
	"database/sql"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pedal/internal/datafolder"
	"pedal/internal/record/rowsum"
)

// Damage has, for each damaged file of a data folder, an earlier backup's copy or else nil.
type Damage map[string][]byte

// FindDamage adds to the files known to be damaged those that are cut off. The earlier backup need not exist.
func FindDamage(f datafolder.Folder, known []string, earlier *sql.DB) Damage {
	damage := Damage{}
	for _, name := range f.KeptFiles() {
		damaged := slices.Contains(known, name)
		isText := name == datafolder.SettingsName || filepath.Ext(name) == ".layout"
		if !damaged && !isText {
			continue
		}
		var copied []byte
		// It stays nil if the backup lacks the file, or cannot be read.
		_ = earlier.QueryRow(`SELECT content FROM shelved WHERE shelf = ? AND name = ?`, filepath.Dir(name), filepath.Base(name)).Scan(&copied)
		if damaged || cutOff(f.File(name), copied) {
			damage[name] = copied
		}
	}
	if len(damage) == 0 {
		return nil
	}
	if intact, err := rowsum.Intact(earlier); err != nil || !intact {
		for name := range damage {
			damage[name] = nil
		}
	}
	return damage
}

// cutOff reports whether a text file is the start of its earlier copy, up to the middle of a line.
// One that stops at the end of a line cannot be told from one whose last lines were deleted on purpose.
func cutOff(path string, earlier []byte) bool {
	text, err := os.ReadFile(path)
	rest, isStart := bytes.CutPrefix(earlier, text)
	return err == nil && isStart && !bytes.HasSuffix(text, []byte("\n")) && len(bytes.TrimSpace(rest)) > 0
}

// LeavesOut reports whether a file is damaged, and has no copy to stand in for it.
func (d Damage) LeavesOut(name string) bool {
	earlier, damaged := d[name]
	return damaged && earlier == nil
}

// Refusal is the error for a backup that would replace an earlier one.
func (d Damage) Refusal(path string) error {
	return fmt.Errorf("%s was not replaced, since the data folder has a damaged %s: mend or delete what is damaged, or back up to a new file",
		path, strings.Join(slices.Sorted(maps.Keys(d)), " and "))
}

// Warning says what a backup holds in the place of each damaged file.
func (d Damage) Warning() string {
	var said []string
	for _, name := range slices.Sorted(maps.Keys(d)) {
		instead := "has the copy from the daily backup before"
		if d.LeavesOut(name) {
			instead = "leaves it out"
		}
		said = append(said, fmt.Sprintf("The file %s in the data folder is damaged, so the backup %s. Mend it, delete it, or restore a backup that has it.", name, instead))
	}
	return strings.Join(said, " ")
}
