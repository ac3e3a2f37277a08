package record

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// Erased is what Erase did.
type Erased struct {
	Rides int `json:"rides"` // sessions of every scene
	// Routes are the saved routes, and Plans the plans that lost a route, because only this patient had it.
	Routes []string `json:"routes,omitempty"`
	Plans  []string `json:"plans,omitempty"`
	// Copies are the other copies of the records in the data folder that the
	// patient was erased from.
	Copies []string `json:"copies,omitempty"`
	// Unreadable are copies that are damaged or newer, and may still hold the patient.
	Unreadable []string `json:"unreadable,omitempty"`
}

// Erase removes a patient, with their rides, notes, plans and the towns and
// routes that nobody else uses, from the records and from every copy in the data
// folder. It rewrites those files, and so refuses during a ride.
func (s *Store) Erase(code string) (Erased, error) {
	var erased Erased
	err := s.alone(claimWait, func() (err error) {
		if erased, err = erase(s.db, code); err != nil && !errors.Is(err, ErrNoPatient) {
			return err
		}
		for _, path := range s.folder.copies() {
			if err := eraseInCopy(path, code); err == nil {
				erased.Copies = append(erased.Copies, path)
			} else if !errors.Is(err, ErrNoPatient) && !errors.Is(err, errForeign) {
				erased.Unreadable = append(erased.Unreadable, path)
			}
		}
		if len(erased.Copies) > 0 {
			return nil // a patient from before a restore is in a copy alone
		}
		return err
	})
	if errors.Is(err, errLocked) {
		err = errors.New("a ride is running, and erasing would hold up its record: erase when the ride has ended")
	}
	return erased, s.explain(err)
}

func erase(db *sql.DB, code string) (erased Erased, err error) {
	err = transact(db, func(tx *sql.Tx) error {
		id, err := patientID(tx, code)
		if err != nil {
			return err
		}
		if err := tx.QueryRow(`SELECT count(*) FROM rides WHERE patient = ?`, id).Scan(&erased.Rides); err != nil {
			return err
		}
		if err := erased.dropOwnJourneys(tx, id); err != nil {
			return err
		}
		_, err = tx.Exec(`DELETE FROM patients WHERE id = ?; `+dropUnused+`; INSERT INTO scrub_due VALUES (1)`, id)
		return err
	})
	if err != nil {
		return Erased{}, err
	}
	if err := scrub(db); err != nil {
		return erased, fmt.Errorf("the patient is deleted, but the file could not be rewritten (%v): "+
			"free as much disk space as the records take, close other programs that use them, and run any pedal patient command", err)
	}
	return erased, nil
}

// ownJourneys picks the journeys, in real towns, that one patient was given or
// rode and no other was. Whoever keeps such a journey, it gives away that patient's address.
const ownJourneys = `(town, origin, goal) IN (
	SELECT town, origin, goal FROM (
		SELECT town, origin, goal, patient FROM rides WHERE patient IS NOT NULL
		UNION SELECT town, origin, goal, patient FROM journeys JOIN assignments ON assignments.id = assignment
	) JOIN towns ON digest = town WHERE credit != ''
	GROUP BY town, origin, goal HAVING count(*) = 1 AND min(patient) = ?)`

func (e *Erased) dropOwnJourneys(tx *sql.Tx, patient int64) (err error) {
	names := func(table, owner string) ([]string, error) {
		return collect(tx, func(name *string) []any { return []any{name} },
			`SELECT name FROM `+table+` WHERE id IN (SELECT `+owner+` FROM journeys WHERE `+ownJourneys+`) ORDER BY folded`, patient)
	}
	if e.Routes, err = names("saved_routes", "saved"); err != nil {
		return err
	}
	if e.Plans, err = names("plans", "plan"); err != nil {
		return err
	}
	if _, err = tx.Exec(`DELETE FROM journeys WHERE `+ownJourneys, patient); err == nil {
		_, err = tx.Exec(`DELETE FROM saved_routes WHERE NOT EXISTS (SELECT 1 FROM journeys WHERE saved = saved_routes.id)`)
	}
	return err
}

// scrub rewrites the file and empties its log. Zeroing what is deleted is not
// enough: SQLite leaves stale copies of rows behind when it moves them.
func scrub(db *sql.DB) error {
	if _, err := db.Exec(`VACUUM`); err != nil {
		return err
	}
	var blocked bool
	if err := db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, new(int), new(int)); err != nil {
		return err
	}
	if blocked {
		return errors.New("another program is reading it")
	}
	_, err := db.Exec(`DELETE FROM scrub_due`)
	return err
}

// finishErasing completes an Erase that was cut short. If it cannot, the next Open tries.
func (s *Store) finishErasing() {
	var due bool
	if s.db.QueryRow(`SELECT EXISTS (SELECT 1 FROM scrub_due)`).Scan(&due) == nil && due {
		_ = s.alone(0, func() error { return scrub(s.db) })
	}
}

func eraseInCopy(path, code string) error {
	db := connect(path, "mode=rw")
	defer db.Close()
	if version, err := identify(db); err != nil {
		return err
	} else if version == 0 {
		return errForeign
	}
	_, err := erase(db, code)
	return err
}

// copies lists the backups in the folder, and the records from before restores and migrations.
func (f folder) copies() (paths []string) {
	entries, _ := os.ReadDir(f.dir)
	for _, entry := range entries {
		name := entry.Name()
		setAside := (strings.HasPrefix(name, replacedPrefix) || strings.HasPrefix(name, migratedPrefix)) && strings.HasSuffix(name, ".db")
		if entry.Type().IsRegular() && !isOwnFile(name) && (setAside || isDatabase(f.file(name))) {
			paths = append(paths, f.file(name))
		}
	}
	return paths
}

func isOwnFile(name string) bool {
	switch name {
	case recordsName, recordsName + "-wal", recordsName + "-shm", inUseName, ridingName, sharedName:
		return true
	}
	return false
}

// isDatabase reports whether a file starts as Pedal's records do. It must not be
// given one that SQLite has open: closing it would drop SQLite's locks.
func isDatabase(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var header [72]byte
	_, err = io.ReadFull(file, header[:])
	return err == nil && string(header[:15]) == "SQLite format 3" && string(header[68:]) == "PEDL"
}
