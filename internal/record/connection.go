package record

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

	"modernc.org/sqlite"
)

// A Store may stay open all day. Each of its connections holds a shared lock and
// closes when it is idle, so that a restore can swap the file between two jobs.
const (
	idleConnections = 2
	idleTime        = time.Second
)

// connect opens a database that no other process uses. It cannot fail: the file is first touched by the first query.
func connect(path, mode string) *sql.DB {
	db, _ := sql.Open("sqlite", address(path, mode))
	return db
}

func address(path, mode string) string {
	return (&url.URL{
		Scheme: "file",
		Path:   "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: fmt.Sprintf("%s&_txlock=immediate&_pragma=busy_timeout(%d)&_pragma=foreign_keys(1)&_pragma=secure_delete(1)",
			mode, patience.Milliseconds()),
	}).String()
}

// connector opens a folder's records, under the lock.
type connector struct{ folder }

func (connector) Driver() driver.Driver { return &sqlite.Driver{} }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	inUse, err := c.lock(inUseName, shared, patience)
	if errors.Is(err, errLocked) {
		return nil, fmt.Errorf("the records in %s are being restored or brought up to date: try again when that has finished", c.dir)
	} else if err != nil {
		return nil, err
	}
	opened, err := c.Driver().Open(address(c.file(recordsName), "mode=rw"))
	if err != nil {
		inUse.Close()
		return nil, err
	}
	conn := lockedConn{opened.(sqliteConn), inUse}
	// The first read makes the log's files. If it fails, the caller's own query says why.
	_, _ = conn.ExecContext(ctx, "PRAGMA user_version", nil)
	c.protect(c.file(recordsName + "-wal"))
	c.protect(c.file(recordsName + "-shm"))
	return conn, nil
}

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ExecerContext
	driver.QueryerContext
}

type lockedConn struct {
	sqliteConn
	inUse *os.File
}

func (c lockedConn) Close() error {
	defer c.inUse.Close()
	return c.sqliteConn.Close()
}
