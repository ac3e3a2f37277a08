package record

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pedal/internal/datafolder"
	"pedal/internal/datafolder/ledger"
	"pedal/internal/safefile"
)

// Erased is what Erase did.
type Erased struct {
	Rides int `json:"rides"` // sessions of every scene
	// Routes are the saved routes, and Plans the plans that lost a route, because only this patient had it.
	Routes []string `json:"routes,omitempty"`
	Plans  []string `json:"plans,omitempty"`
	// Copies are the other copies of the records that the patient was erased from.
	Copies []string `json:"copies,omitempty"`
	// Unreadable are copies that are damaged, newer or in use, and may still hold the patient.
	Unreadable []string `json:"unreadable,omitempty"`
	// Namesakes are copies that hold a different patient with the same code, who is not erased.
	Namesakes []string `json:"namesakes,omitempty"`
	datafolder.OutOfReach
}

// Erase removes a patient, with their rides, notes, plans and the towns and routes that nobody
// else uses, from the records and from every copy in reach, and logs it. It rewrites those files,
// and so refuses during a ride. Once it has changed anything, the next Open finishes it if need be.
func (s *Store) Erase(code string) (erased Erased, err error) {
	copying, running, err := s.folder.AwaitStagings(datafolder.CopyWait)
	if err != nil {
		return Erased{}, err
	}
	defer copying.Close()
	err = s.alone(claimWait, func() error {
		if err := s.beginErasure(code, running); err != nil {
			return err
		}
		if erased, err = s.carryOutErasure(); err != nil {
			return err
		}
		kept, err := s.folder.Ledger()
		if err == nil {
			_, erased.Namesakes = identifiedInCopies(s.folder, code, kept)
		}
		return err
	})
	if errors.Is(err, safefile.ErrLocked) {
		err = errors.New("a ride is running, and erasing would hold up its record: erase when the ride has ended")
	}
	return erased, s.explain(err)
}

// beginErasure lists in the ledger the patient who has a code in the records. Only
// if there is none does it look in the copies, for a patient from before a restore.
func (s *Store) beginErasure(code string, running []string) error {
	found, err := identifiedAs(s.db, code)
	if err != nil {
		return err
	}
	kept, err := s.folder.Ledger()
	if err != nil {
		return err
	}
	if len(found) == 0 {
		var copies []string
		if found, copies = identifiedInCopies(s.folder, code, kept); len(found) > 1 {
			return fmt.Errorf("nobody was erased, since %s is not in the records, and different patients have that code in %s: "+
				"restore the copy with the one you mean, and erase again", code, strings.Join(copies, " and "))
		}
	}
	if len(found) == 0 {
		return noPatient(code)
	}
	erasure := ledger.Erasure{Backups: running}
	if earlier := kept.Unfinished; earlier != nil { // this one takes its work over
		erasure.Backups = append(running, earlier.Backups...)
		if err := s.logOnce(earlier); err != nil {
			return err
		}
	}
	if err := s.db.QueryRow(`SELECT count(*) FROM rides JOIN patients ON patients.id = patient WHERE folded = ?`, fold(code)).Scan(&erasure.Rides); err != nil {
		return err
	}
	if erasure.Logged, err = erasuresLogged(s.Dir()); err != nil {
		return err
	}
	return s.folder.ChangeLedger(func(l *ledger.Ledger) {
		l.Unfinished = &erasure
		for _, patient := range found {
			l.Erased[patient.identity] = true
			delete(l.Withdrawn, patient.identity)
		}
	})
}

// carryOutErasure does what is left of the ledger's unfinished erasure. Each step may be repeated.
func (s *Store) carryOutErasure() (Erased, error) {
	kept, err := s.folder.Ledger()
	if err != nil || kept.Unfinished == nil {
		return Erased{}, err
	}
	logErr := s.logOnce(kept.Unfinished)
	each, err := eraseListed(s.db, kept)
	if err == nil && s.scrubDue() {
		err = scrub(s.db)
	}
	erased := Erased{Rides: kept.Unfinished.Rides}
	for _, one := range each {
		erased.Routes, erased.Plans = append(erased.Routes, one.Routes...), append(erased.Plans, one.Plans...)
	}
	copiesErr := eraseInCopies(s.folder, kept, &erased)
	if err := cmp.Or(err, logErr, copiesErr); err != nil {
		return erased, err
	}
	return erased, s.folder.ChangeLedger(func(l *ledger.Ledger) { l.Unfinished = nil })
}

func (s *Store) logOnce(erasure *ledger.Erasure) error {
	if logged, err := erasuresLogged(s.Dir()); err != nil || logged > erasure.Logged {
		return err
	}
	return datafolder.Audit(s.Dir(), datafolder.AuditEntry{Action: "erase", Patients: 1, Rides: erasure.Rides})
}

func erasuresLogged(dir string) (int, error) {
	log, err := datafolder.AuditLog(dir)
	return len(slices.DeleteFunc(log, func(e datafolder.AuditEntry) bool { return e.Action != "erase" })), err
}

// eraseListed erases from a database those whom the ledger lists.
func eraseListed(db *sql.DB, kept *ledger.Ledger) (each []Erased, err error) {
	patients, err := identified(db)
	for _, patient := range patients {
		if kept.Erased[patient.identity] && err == nil {
			var erased Erased
			erased, err = erase(db, patient.folded)
			each = append(each, erased)
		}
	}
	return each, err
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

func (s *Store) scrubDue() (due bool) {
	return s.db.QueryRow(`SELECT EXISTS (SELECT 1 FROM scrub_due)`).Scan(&due) == nil && due
}

// finishErasing completes an Erase that was cut short. If it cannot, the next Open tries.
func (s *Store) finishErasing() {
	if !s.folder.ErasureUnfinished() && !s.scrubDue() {
		return
	}
	copying, _, err := s.folder.AwaitStagings(patience)
	if err != nil {
		return
	}
	defer copying.Close()
	_ = s.alone(claimWait, func() error {
		if _, err := s.carryOutErasure(); err != nil || !s.scrubDue() {
			return err
		}
		return scrub(s.db) // the first release noted an erasure only in the records
	})
}
