package database

import (
	"cmp"
	"database/sql"
	"os"
	"time"

	codes "modernc.org/sqlite/lib"
)

// Check runs quick_check or integrity_check.
func Check(q Querier, pragma string) error {
	var verdict string
	if err := q.QueryRow("PRAGMA " + pragma + "(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return ErrDamaged
	}
	return nil
}

// UsesWAL reports whether UseWAL has been called on the file.
func UsesWAL(q Querier) bool {
	var mode string
	return q.QueryRow("PRAGMA journal_mode").Scan(&mode) == nil && mode == "wal"
}

// UseWAL lets readers work during a ride. It retries because SQLite does not
// wait when two processes make the change at once.
func UseWAL(db *sql.DB) error {
	for deadline := time.Now().Add(Patience); ; time.Sleep(RetryEvery) {
		_, err := db.Exec("PRAGMA journal_mode = WAL")
		if Code(err) != codes.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
	}
}

// Snapshot copies a database into a new file, and checks every page and index of the copy.
func Snapshot(db *sql.DB, fresh string) error {
	file, err := os.OpenFile(fresh, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = db.Exec(`VACUUM INTO ?`, fresh)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		copied := Open(fresh, "mode=ro")
		err = cmp.Or(Check(copied, "integrity_check"), copied.Close())
	}
	return AsDamage(err)
}

// FileSize is 0 for a file that is not there.
func FileSize(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}
