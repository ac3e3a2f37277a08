package record

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"time"

	"pedal/internal/datafolder"
	"pedal/internal/datafolder/ledger"
	"pedal/internal/record/rowsum"
	"pedal/internal/safefile"
)

// Version is that of the schema and of every encoding inside it.
const Version = 2

// migrations has a script for each version, which makes it from the one before.
// New records go through them all. A script that has been released never changes.
//
//go:embed migrations
var migrations embed.FS

// migrate brings a database to the present version, in one transaction.
func migrate(db *sql.DB) error {
	return transact(db, func(tx *sql.Tx) error {
		from, err := identify(tx) // another process may have come first
		if err != nil || from == Version {
			return err
		}
		if err := runScripts(tx, from, Version); err != nil {
			return err
		}
		return rowsum.Seal(tx)
	})
}

func runScripts(tx *sql.Tx, from, to int) (err error) {
	for version := from + 1; version <= to && err == nil; version++ {
		script, _ := migrations.ReadFile(fmt.Sprintf("migrations/%d.sql", version)) // it is embedded
		_, err = tx.Exec(fmt.Sprintf("%s\nPRAGMA application_id = %d; PRAGMA user_version = %d", script, applicationID, version))
	}
	return err
}

// upgrade migrates the records of an older release. It waits until no other
// process has them open, since an older Pedal could not go on with them.
func (s *Store) upgrade() error {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		sole, err := s.folder.Lock(datafolder.InUseName, safefile.Exclusive, 10*retryEvery)
		if err == nil {
			defer sole.Close()
			return s.copyAndMigrate()
		} else if !errors.Is(err, safefile.ErrLocked) {
			return err
		}
		if version, err := identify(s.db); err != nil || version == Version {
			return err
		}
	}
	return fmt.Errorf("the records in %s must be brought up to date, and another Pedal is using them: close it, and try again", s.folder.Dir)
}

// copyAndMigrate first saves a checked copy that the older release can restore.
func (s *Store) copyAndMigrate() error {
	db := connect(s.path, "mode=rw")
	defer db.Close()
	if version, err := identify(db); err != nil || version == Version {
		return err
	}
	// One damaged track must not lock a clinic out of all the others, so only the pages are checked.
	staging, err := s.folder.Stage(s.Dir(), "", s.folder)
	if err == nil {
		defer staging.Close()
		err = snapshot(db, staging.File("copy"))
	}
	if err == nil {
		err = staging.Install(staging.File("copy"), s.folder.File(fmt.Sprint(datafolder.MigratedPrefix, Version, ".db")))
	}
	if isDamage(err) {
		return err
	} else if err != nil {
		return fmt.Errorf("the records in %s must be brought up to date, and there is no room for a copy of them first (%v): free as much disk space as they take. Nothing was changed", s.folder.Dir, safefile.Cause(err))
	}
	unconsented, err := withdrawalsOfFormat1(db)
	if err == nil {
		err = s.folder.ChangeLedger(func(l *ledger.Ledger) { l.Merge(unconsented) })
	}
	if err != nil {
		return err
	}
	return migrate(db)
}
