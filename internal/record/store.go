package record

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"pedal/internal/datafolder"
)

const (
	applicationID = 0x5045444c // "PEDL"

	// patience is how long a writer waits for another.
	patience   = 10 * time.Second
	retryEvery = 10 * time.Millisecond
	// checkedUpTo is the size, in bytes, up to which every Open checks every
	// page. Damage to a larger file shows when it is read, or at a backup.
	checkedUpTo = 16 << 20
)

// Store is the records of one data folder. A program opens it once. Any goroutine
// may use it, and several processes may have it open.
type Store struct {
	folder datafolder.Folder
	path   string
	db     *sql.DB

	mu        sync.Mutex
	claim     *os.File // locked while this store alone may ride
	recording bool

	closing chan struct{}
	close   sync.Once
	saving  sync.WaitGroup // recorders whose last save failed
}

// Open opens the records in dir, or starts them. An empty dir is the system's
// folder for user data.
func Open(dir string) (*Store, error) {
	folder, err := datafolder.Prepare(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{folder: folder, path: folder.File(datafolder.RecordsName), closing: make(chan struct{})}
	s.db = sql.OpenDB(connector{folder})
	s.db.SetConnMaxIdleTime(idleTime)
	if err := s.start(); err != nil {
		s.Close()
		return nil, s.explain(err)
	}
	s.finishErasing()
	return s, nil
}

func (s *Store) start() error {
	// SQLite would take a single byte for an empty file, and a log without its
	// database for litter. The second look is for a process that is just starting both.
	size := fileSize(s.path)
	if size == 1 || size == 0 && fileSize(s.path+"-wal") > 0 && fileSize(s.path) == 0 {
		return errDamaged
	}
	// Made here and not by SQLite, which then gives its own files the same mode.
	if err := s.folder.Create(datafolder.RecordsName); err != nil {
		return err
	}

	version, err := identify(s.db)
	if err != nil {
		return err
	}
	if version > 0 && size <= checkedUpTo {
		if err := check(s.db, "quick_check"); err != nil {
			return err
		}
	}
	s.folder.Protect(s.path)
	if err := useWAL(s.db); err != nil || version == Version {
		return err
	} else if version == 0 {
		return migrate(s.db)
	}
	return s.upgrade()
}

// identify returns the version of a file that this release may use, or 0 for an empty one.
func identify(q querier) (version int, err error) {
	var application, tables int
	err = q.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &tables)
	switch {
	case err != nil:
		return 0, err
	case version > Version && application == applicationID:
		return 0, errNewer
	case application == 0 && version == 0 && tables == 0:
		return 0, nil
	case application != applicationID:
		return 0, errForeign
	case version < 1:
		return 0, errDamaged
	}
	return version, nil
}

func check(q querier, pragma string) error {
	var verdict string
	if err := q.QueryRow("PRAGMA " + pragma + "(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return errDamaged
	}
	return nil
}

// useWAL lets readers work during a ride. It retries because SQLite does not
// wait when two processes make the change at once.
func useWAL(db *sql.DB) error {
	for deadline := time.Now().Add(patience); ; time.Sleep(retryEvery) {
		_, err := db.Exec("PRAGMA journal_mode = WAL")
		if sqliteCode(err) != codes.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
	}
}

// Dir is the data folder.
func (s *Store) Dir() string { return s.folder.Dir }

// Folder is the data folder's other files.
func (s *Store) Folder() datafolder.Folder { return s.folder }

// Close lets go of the records and of the right to ride.
func (s *Store) Close() error {
	s.close.Do(func() { close(s.closing) })
	s.saving.Wait()
	err := s.db.Close()
	s.Release()
	return s.explain(err)
}

// write makes all of a change or none of it.
func (s *Store) write(change func(*sql.Tx) error) error {
	return s.explain(transact(s.db, change))
}

func transact(db *sql.DB, change func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// querier is a database or a transaction.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

// collect runs a query, scanning each row into the columns that fields names.
func collect[T any](q querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var one T
		if err := rows.Scan(fields(&one)...); err != nil {
			return nil, errDamaged
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

var (
	errDamaged = errors.New("damaged")
	errNewer   = errors.New("newer")
	errForeign = errors.New("foreign")
)

func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return codes.SQLITE_OK
}

func isDamage(err error) bool {
	code := sqliteCode(err)
	return errors.Is(err, errDamaged) || code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB
}

// asDamage is for the error of a statement that only a damaged file or a failing disk can refuse.
func asDamage(err error) error {
	switch sqliteCode(err) {
	case codes.SQLITE_ERROR, codes.SQLITE_CONSTRAINT, codes.SQLITE_MISMATCH, codes.SQLITE_TOOBIG, codes.SQLITE_FORMAT:
		return errDamaged
	}
	return err
}

// explain turns a failure of the database into its cause and remedy.
func (s *Store) explain(err error) error {
	switch code := sqliteCode(err); {
	case isDamage(err):
		return fmt.Errorf("the records in %s are damaged, and were left as they are: bring back a backup with 'pedal restore FILE'%s", s.path, s.folder.LatestDailyHint())
	case errors.Is(err, errNewer):
		return fmt.Errorf("the records in %s are from a newer release of Pedal, and were left as they are: install that release. If there is none, they are damaged: bring back a backup with 'pedal restore FILE'", s.path)
	case errors.Is(err, errForeign):
		return fmt.Errorf("%s is another program's database, or is damaged, and was left as it is: name another folder with --data", s.path)
	case code == codes.SQLITE_FULL || code == codes.SQLITE_IOERR:
		return fmt.Errorf("the disk that holds %s is full or failing: free some space on it", s.path)
	case code == codes.SQLITE_BUSY:
		return fmt.Errorf("another program is holding %s: close it, and try again", s.path)
	case code == codes.SQLITE_READONLY || code == codes.SQLITE_CANTOPEN || code == codes.SQLITE_PERM:
		return fmt.Errorf("cannot write to %s: check that it and its folder are yours, or name another folder with --data", s.path)
	case code != codes.SQLITE_OK:
		return fmt.Errorf("the records in %s are damaged, or not as Pedal left them (%v): bring back a backup with 'pedal restore FILE'", s.path, err)
	}
	return err
}

func fileSize(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}
