package record

import (
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"os"
	"time"
)

// Version is that of the schema and of every encoding inside it.
const Version = 2

// migrations has a script for each version, which makes it from the one before.
// New records go through them all. A script that has been released never changes.
//
//go:embed migrations
var migrations embed.FS

// migratedPrefix starts the name of the copy that is saved before a migration.
const migratedPrefix = "before-format-"

// migrate brings a database to the present version, in one transaction.
func migrate(db *sql.DB) error {
	return transact(db, func(tx *sql.Tx) error {
		from, err := identify(tx) // another process may have come first
		for version := from + 1; version <= Version && err == nil; version++ {
			script, _ := migrations.ReadFile(fmt.Sprintf("migrations/%d.sql", version)) // it is embedded
			_, err = tx.Exec(fmt.Sprintf("%s PRAGMA application_id = %d; PRAGMA user_version = %d", script, applicationID, version))
		}
		return err
	})
}

// upgrade migrates the records of an older release. It waits until no other
// process has them open, since an older Pedal could not go on with them.
func (s *Store) upgrade() error {
	s.db.SetMaxIdleConns(0) // an idle connection would hold the lock
	defer s.db.SetMaxIdleConns(idleConnections)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		sole, err := s.folder.lock(inUseName, exclusive, 10*retryEvery)
		if err == nil {
			defer sole.Close()
			return s.copyAndMigrate()
		} else if !errors.Is(err, errLocked) {
			return err
		}
		if version, err := identify(s.db); err != nil || version == Version {
			return err
		}
	}
	return fmt.Errorf("the records in %s must be brought up to date, and another Pedal is using them: close it, and try again", s.folder.dir)
}

// copyAndMigrate first saves a checked copy that the older release can restore.
func (s *Store) copyAndMigrate() error {
	db := connect(s.path, "mode=rw")
	defer db.Close()
	if version, err := identify(db); err != nil || version == Version {
		return err
	}
	s.folder.removeUnfinishedCopies()
	saved := s.folder.file(fmt.Sprint(migratedPrefix, Version, ".db"))
	// One damaged track must not lock a clinic out of all the others, so only the pages are checked.
	fresh, err := copyBeside(saved, db)
	if err == nil {
		s.folder.protect(fresh)
		err = os.Rename(fresh, saved)
	}
	if isDamage(err) {
		return err
	} else if err != nil {
		return fmt.Errorf("the records in %s must be brought up to date, and there is no room for a copy of them first (%v): free as much disk space as they take. Nothing was changed", s.folder.dir, cause(err))
	}
	return migrate(db)
}
