package record

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A backup has one table more than the records, if the subfolders hold anything.
const shelvedTable = `CREATE TABLE shelved (shelf TEXT NOT NULL, name TEXT NOT NULL, content BLOB NOT NULL) STRICT`

// packFiles adds the subfolders' files to a fresh copy of the records, and counts them.
func (f folder) packFiles(fresh string) (files int, err error) {
	db := connect(fresh, "mode=rw")
	defer func() { err = cmp.Or(err, db.Close()) }()
	for _, path := range f.subfolderFiles() {
		if info, err := os.Stat(f.file(path)); err != nil || !info.Mode().IsRegular() || !isKeptFile(filepath.Dir(path), filepath.Base(path)) {
			continue
		}
		content, err := os.ReadFile(f.file(path))
		if err == nil && files == 0 {
			_, err = db.Exec(shelvedTable)
		}
		if err == nil {
			_, err = db.Exec(`INSERT INTO shelved VALUES (?, ?, coalesce(?, x''))`, filepath.Dir(path), filepath.Base(path), content)
		}
		if err != nil {
			return files, err
		}
		files++
	}
	return files, nil
}

// isKeptFile is false for a file that is half written, and for a name that leads out of its subfolder.
func isKeptFile(shelf, name string) bool {
	return slices.Contains(subfolders, Subfolder(shelf)) && filepath.IsLocal(name) && name == filepath.Base(name) && !strings.HasPrefix(name, ".")
}

// unpackFiles moves the files out of a fresh copy of a backup, and counts
// those that the subfolders lacked. One that is there already is the newer, and stays.
func (f folder) unpackFiles(fresh string) (files int, err error) {
	db := connect(fresh, "mode=rw")
	defer func() { err = cmp.Or(err, db.Close()) }()
	var packed bool
	if err := db.QueryRow(`SELECT count(*) FROM sqlite_schema WHERE name = 'shelved'`).Scan(&packed); err != nil || !packed {
		return 0, err
	}
	rows, err := db.Query(`SELECT shelf, name, content FROM shelved`)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	for rows.Next() {
		var shelf, name string
		var content []byte
		if err := rows.Scan(&shelf, &name, &content); err != nil {
			return files, err
		}
		if _, err := os.Lstat(f.file(filepath.Join(shelf, name))); !isKeptFile(shelf, name) || !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		err := Subfolder(shelf).Write(f.dir, name, func(w io.Writer) error {
			_, err := w.Write(content)
			return err
		})
		if err != nil {
			return files, err
		}
		files++
	}
	if err := rows.Err(); err != nil {
		return files, err
	}
	_, err = db.Exec(`DROP TABLE shelved; VACUUM`)
	return files, err
}
