package rowsum

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"strings"

	"modernc.org/sqlite"
)

// Driver is SQLite with the function row_crc, which all of this package needs.
var Driver = func() *sqlite.Driver {
	d := new(sqlite.Driver)
	d.MustRegisterDeterministicScalarFunction("row_crc", -1, rowCRC)
	return d
}()

// rowCRC is part of the stored format.
func rowCRC(_ *sqlite.FunctionContext, values []driver.Value) (driver.Value, error) {
	var crc uint32
	var head [9]byte
	add := func(kind byte, number uint64, content []byte) {
		head[0] = kind
		binary.LittleEndian.PutUint64(head[1:], number)
		crc = crc32.Update(crc32.Update(crc, crc32.IEEETable, head[:]), crc32.IEEETable, content)
	}
	for _, value := range values {
		switch value := value.(type) {
		case int64:
			add('i', uint64(value), nil)
		case float64:
			if value == math.Trunc(value) && math.Abs(value) < 1<<53 { // SQLite may store it as an integer, and -0 as 0
				add('i', uint64(int64(value)), nil)
			} else {
				add('f', math.Float64bits(value), nil)
			}
		case string:
			add('t', uint64(len(value)), []byte(value))
		case []byte:
			add('b', uint64(len(value)), value)
		default:
			add('n', 0, nil)
		}
	}
	return int64(crc), nil
}

// Tables has the columns of each table that is summed.
type Tables map[string][]string

const tablesQuery = `SELECT json_group_object(name, json((SELECT json_group_array(c.name ORDER BY cid) FROM pragma_table_info(t.name) c)))
	FROM sqlite_schema t WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`

// Querier is a database or a transaction.
type Querier interface {
	QueryRow(query string, args ...any) *sql.Row
	Exec(query string, args ...any) (sql.Result, error)
}

// TablesOf reads a database's schema. It is nil for one that has no checksums.
func TablesOf(q Querier) (Tables, error) {
	var text string
	if err := q.QueryRow(tablesQuery).Scan(&text); err != nil {
		return nil, err
	}
	return parseTables(text)
}

func parseTables(text string) (tables Tables, err error) {
	if err := json.Unmarshal([]byte(text), &tables); err != nil || tables["checksums"] == nil {
		return nil, err
	}
	delete(tables, "checksums")
	return tables, nil
}

// CRC is SQL for the checksum of the row of a table that is called row.
func (t Tables) CRC(table, row string) string {
	var columns []string
	for _, column := range t[table] {
		columns = append(columns, row+"."+quoted(column))
	}
	return "row_crc(" + strings.Join(columns, ", ") + ")"
}

func (t Tables) sum(table string) string {
	return fmt.Sprintf("(SELECT ifnull(sum(%s), 0) FROM %s r)", t.CRC(table, "r"), quoted(table))
}

func quoted(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// Conn is a connection that database/sql does not have yet.
type Conn interface {
	driver.ExecerContext
	driver.QueryerContext
}

// Follow makes a connection's writes keep the checksums true. It reports false if there are none.
func Follow(ctx context.Context, conn Conn) (bool, error) {
	rows, err := conn.QueryContext(ctx, tablesQuery, nil)
	if err != nil {
		return false, err
	}
	row := make([]driver.Value, 1)
	err = rows.Next(row)
	rows.Close()
	if err != nil {
		return false, err
	}
	text, _ := row[0].(string)
	tables, err := parseTables(text)
	if tables == nil {
		return false, err
	}
	var script strings.Builder
	script.WriteString("PRAGMA recursive_triggers = 1;") // or the row that REPLACE deletes would fire none
	for table := range tables {
		added, removed := " + "+tables.CRC(table, "new"), " - "+tables.CRC(table, "old")
		for event, change := range map[string]string{"INSERT": added, "DELETE": removed, "UPDATE": added + removed} {
			fmt.Fprintf(&script, "CREATE TEMP TRIGGER %s AFTER %s ON main.%s BEGIN UPDATE checksums SET total = total%s WHERE name = '%s'; END;",
				quoted(table+" "+event), event, quoted(table), change, strings.ReplaceAll(table, "'", "''"))
		}
	}
	_, err = conn.ExecContext(ctx, script.String(), nil)
	return err == nil, err
}

// Seal sums the tables that have no checksum yet, and forgets those that are gone.
func Seal(tx Querier) error {
	tables, err := TablesOf(tx)
	if tables == nil {
		return err
	}
	for table := range tables {
		_, err := tx.Exec(`INSERT INTO checksums SELECT ?1, `+tables.sum(table)+` WHERE ?1 NOT IN (SELECT name FROM checksums)`, table)
		if err != nil {
			return err
		}
	}
	_, err = tx.Exec(`DELETE FROM checksums WHERE name NOT IN (SELECT name FROM sqlite_schema)`)
	return err
}

// Intact reads every row, and reports whether all are as they were written.
func Intact(q Querier) (intact bool, err error) {
	tables, err := TablesOf(q)
	if tables == nil {
		return false, err
	}
	if err := q.QueryRow(`SELECT count(*) = ? FROM checksums`, len(tables)).Scan(&intact); err != nil || !intact {
		return false, err
	}
	for table := range tables {
		err := q.QueryRow(`SELECT `+tables.sum(table)+` IS (SELECT total FROM checksums WHERE name = ?)`, table).Scan(&intact)
		if err != nil || !intact {
			return false, err
		}
	}
	return true, nil
}
