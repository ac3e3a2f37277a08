package record

import (
	"database/sql"
	"errors"
)

// GiveLadder starts a patient on a ladder, in place of any that they had. It is stored as JSON.
func GiveLadder[L any](s *Store, code string, ladder L) error {
	return s.write(func(tx *sql.Tx) error {
		id, err := patientID(tx, code)
		if err == nil {
			_, err = tx.Exec(`INSERT INTO ladders (patient, given, ladder) VALUES (?, ?, ?)`, id, now(), asJSON(&ladder))
		}
		return err
	})
}

// Ladder is the one in force for a patient. Its id is 0 if they have none.
func Ladder[L any](s *Store, code string) (id int64, ladder L, err error) {
	patient, err := patientID(s.db, code)
	if err == nil {
		err = s.db.QueryRow(`SELECT id, ladder FROM ladders WHERE patient = ? ORDER BY id DESC LIMIT 1`, patient).Scan(&id, asJSON(&ladder))
	}
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return id, ladder, s.explain(err)
}
