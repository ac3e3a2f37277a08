package record

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pedal/internal/datafolder"
	"pedal/internal/datafolder/ledger"
	"pedal/internal/record/changes"
	"pedal/internal/record/rowsum"
	"pedal/internal/safefile"
	"pedal/world/town/roadworks"
)

// A backup has one table more than the records. The shelf of a file at the top of the data folder is ".".
const shelvedTable = `CREATE TABLE shelved (shelf TEXT NOT NULL, name TEXT NOT NULL, content BLOB NOT NULL) STRICT`

// checkFiles checks the towns and their streets. The rest are edited by hand, or have no checksum.
func checkFiles(dir string, names []string) error {
	for _, name := range names {
		path := filepath.Join(dir, name)
		content, err := os.ReadFile(path)
		if err != nil {
			return fmt.Errorf("no backup was written, since %s cannot be read: %w; check that it is yours", path, safefile.Cause(err))
		}
		if strings.HasSuffix(name, datafolder.StreetsEnding) {
			_, err = roadworks.Unmarshal(content)
		}
		if err != nil || filepath.Ext(name) == ".town" && !soundTown(content) {
			return fmt.Errorf("no backup was written, since %s is damaged: delete it and make it again, or restore a backup", path)
		}
	}
	return nil
}

// pack adds files and the ledger to a copy of the records.
func pack(f datafolder.Folder, db *sql.DB, names []string) error {
	return transact(db, func(tx *sql.Tx) error {
		if _, err := tx.Exec(shelvedTable); err != nil {
			return err
		}
		for _, name := range append(slices.Clip(names), ledger.Name) {
			content, err := os.ReadFile(f.File(name))
			if err == nil {
				_, err = tx.Exec(`INSERT INTO shelved VALUES (?, ?, coalesce(?, x''))`, filepath.Dir(name), filepath.Base(name), content)
			}
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		return rowsum.Seal(tx)
	})
}

// unpack moves the files and the ledger out of a copy of a backup, into a folder. It names the files.
func unpack(db *sql.DB, dir string) (names []string, err error) {
	var packed bool
	if err := db.QueryRow(`SELECT count(*) FROM sqlite_schema WHERE name = 'shelved'`).Scan(&packed); err != nil || !packed {
		return nil, err
	}
	rows, err := db.Query(`SELECT shelf, name, content FROM shelved`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var shelf, name string
		var content sql.RawBytes
		if err := rows.Scan(&shelf, &name, &content); err != nil {
			return nil, errDamaged
		}
		if datafolder.IsKeptFile(shelf, name) {
			names = append(names, filepath.Join(shelf, name))
		} else if shelf != "." || name != ledger.Name {
			continue
		}
		if err := cmp.Or(os.MkdirAll(filepath.Join(dir, shelf), 0o700), os.WriteFile(filepath.Join(dir, shelf, name), content, 0o600)); err != nil {
			return nil, err
		}
	}
	if err := rows.Err(); err != nil {
		return nil, err
	}
	err = transact(db, func(tx *sql.Tx) error {
		if _, err := tx.Exec(`DROP TABLE shelved`); err != nil {
			return err
		}
		if version, err := identify(tx); err != nil || version == 1 {
			return err
		}
		return rowsum.Seal(tx)
	})
	if err == nil {
		_, err = db.Exec(`VACUUM`)
	}
	return names, err
}

func describe(c datafolder.FileChange) changes.Change {
	name := filepath.Base(c.Name)
	if c.Name == datafolder.SettingsName {
		return changes.Change{Effect: c.Effect, Kind: "equipment settings and calibration"}
	}
	for _, known := range [][2]string{
		{".town" + datafolder.StreetsEnding, "changed streets of"}, {".town", "town"}, {".layout", "layout"}, {".character.glb", "character"}, {".clip.glb", "clip"},
	} {
		if stem, is := strings.CutSuffix(name, known[0]); is {
			return changes.Change{Effect: c.Effect, Kind: known[1], Name: stem}
		}
	}
	return changes.Change{Effect: c.Effect, Kind: "file", Name: name}
}
