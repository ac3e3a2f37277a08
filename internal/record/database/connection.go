package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pedal/internal/datafolder"
	"pedal/internal/record/rowsum"
	"pedal/internal/safefile"
)

const (
	// Patience is how long a writer waits for another.
	Patience   = 10 * time.Second
	RetryEvery = 10 * time.Millisecond
	// IdleTime is how long a shared file's connection lasts with no work.
	IdleTime = time.Second
	// IdleConnections is how many are kept meanwhile.
	IdleConnections = 2
)

// OpenShared opens a data folder's records, which other processes may be using. They may stay open all day: each
// connection holds a shared lock and closes when it is idle, so that a restore can swap the file between two jobs.
// SQLite refuses any write through the reader.
func OpenShared(folder datafolder.Folder) (reader, writer *sql.DB) {
	open := func(mode string) *sql.DB {
		db := sql.OpenDB(connector{folder, mode})
		db.SetConnMaxIdleTime(IdleTime)
		db.SetMaxIdleConns(IdleConnections)
		return db
	}
	return open(queryOnly), open("mode=rw")
}

// queryOnly differs from mode=ro in that the last connection to close can still take the log into the file.
const queryOnly = "mode=rw&_pragma=query_only(1)"

// Open opens a database that no other process uses. It cannot fail: the file is first touched by the first query.
func Open(path, mode string) *sql.DB { return sql.OpenDB(fileConnector{path, mode}) }

func address(path, mode string) string {
	return (&url.URL{
		Scheme: "file",
		Path:   "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: fmt.Sprintf("%s&_txlock=immediate&_pragma=busy_timeout(%d)&_pragma=foreign_keys(1)&_pragma=secure_delete(1)",
			mode, Patience.Milliseconds()),
	}).String()
}

// fileConnector opens any database, so that writes keep its checksums true.
type fileConnector struct{ path, mode string }

func (fileConnector) Driver() driver.Driver { return rowsum.Driver }

func (c fileConnector) Connect(ctx context.Context) (driver.Conn, error) {
	opened, err := c.Driver().Open(address(c.path, c.mode))
	if err != nil {
		return nil, err
	}
	conn := &connection{sqliteConn: opened.(sqliteConn), reusable: true}
	if c.mode != queryOnly && !strings.HasPrefix(c.mode, "mode=ro") {
		if conn.reusable, err = rowsum.Follow(ctx, conn); err != nil {
			conn.Close()
			return nil, AsDamage(err)
		}
	}
	return conn, nil
}

// connector opens a folder's records, under the lock.
type connector struct {
	datafolder.Folder
	mode string
}

func (connector) Driver() driver.Driver { return rowsum.Driver }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	inUse, err := c.Lock(datafolder.InUseName, safefile.Shared, Patience)
	if errors.Is(err, safefile.ErrLocked) {
		return nil, fmt.Errorf("the records in %s are being restored or brought up to date: try again when that has finished", c.Dir)
	} else if err != nil {
		return nil, err
	}
	conn, err := fileConnector{c.File(datafolder.RecordsName), c.mode}.Connect(ctx)
	if err != nil {
		inUse.Close()
		return nil, err
	}
	conn.(*connection).inUse = inUse
	c.Protect(c.File(datafolder.RecordsName + "-wal"))
	c.Protect(c.File(datafolder.RecordsName + "-shm"))
	return conn, nil
}

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ExecerContext
	driver.QueryerContext
}

type connection struct {
	sqliteConn
	inUse *os.File // nil for a copy
	// reusable is false while the file has no checksums, since a migration may add them.
	reusable bool
}

func (c *connection) IsValid() bool { return c.reusable }

func (c *connection) Close() error {
	if c.inUse != nil {
		defer c.inUse.Close()
	}
	return c.sqliteConn.Close()
}
