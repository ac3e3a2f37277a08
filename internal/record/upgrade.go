package record

import (
	"errors"
	"fmt"
	"time"

	"pedal/internal/datafolder"
	"pedal/internal/datafolder/ledger"
	"pedal/internal/record/database"
	"pedal/internal/record/erasure"
	"pedal/internal/record/migrations"
	"pedal/internal/safefile"
)

// upgrade migrates the records of an older release. It waits until no other
// process has them open, since an older Pedal could not go on with them.
func (s *Store) upgrade() error {
	s.reader.SetMaxIdleConns(0) // or an idle connection of our own would hold the lock
	defer s.reader.SetMaxIdleConns(database.IdleConnections)
	for deadline := time.Now().Add(database.Patience); time.Now().Before(deadline); {
		sole, err := s.folder.Lock(datafolder.InUseName, safefile.Exclusive, 10*database.RetryEvery)
		if err == nil {
			defer sole.Close()
			return s.copyAndMigrate()
		} else if !errors.Is(err, safefile.ErrLocked) {
			return err
		}
		if version, err := migrations.Identify(s.reader); err != nil || version == migrations.Version {
			return err
		}
	}
	return fmt.Errorf("the records in %s must be brought up to date, and another Pedal is using them: close it, and try again", s.folder.Dir)
}

// copyAndMigrate first saves a checked copy that the older release can restore.
func (s *Store) copyAndMigrate() error {
	db := database.Open(s.path, "mode=rw")
	defer db.Close()
	if version, err := migrations.Identify(db); err != nil || version == migrations.Version {
		return err
	}
	// One damaged track must not lock a clinic out of all the others, so only the pages are checked.
	staging, err := s.folder.Stage(s.Dir(), "", s.folder)
	if err == nil {
		defer staging.Close()
		err = database.Snapshot(db, staging.File("copy"))
	}
	if err == nil {
		err = staging.Install(staging.File("copy"), s.folder.File(fmt.Sprint(datafolder.MigratedPrefix, migrations.Version, ".db")))
	}
	if database.IsDamage(err) {
		return err
	} else if err != nil {
		return fmt.Errorf("the records in %s must be brought up to date, and there is no room for a copy of them first (%v): free as much disk space as they take. Nothing was changed", s.folder.Dir, safefile.Cause(err))
	}
	unconsented, err := erasure.WithdrawalsOfFormat1(db)
	if err == nil {
		err = s.folder.ChangeLedger(func(l *ledger.Ledger) { l.Merge(unconsented) })
	}
	if err != nil {
		return err
	}
	return migrations.Apply(db)
}
