package database

import (
	"cmp"
	"database/sql"
)

// Transact makes all of a change or none of it.
func Transact(db *sql.DB, change func(*sql.Tx) error) error {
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

// Querier is a database or a transaction.
type Querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

// Collect runs a query, scanning each row into the columns that fields names.
func Collect[T any](q Querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var zero T
		all = append(all, zero)
		if err := rows.Scan(fields(&all[len(all)-1])...); err != nil {
			return nil, ErrDamaged
		}
	}
	return all, rows.Err()
}

// Changed returns otherwise when a statement worked but touched no row.
func Changed(result sql.Result, err, otherwise error) error {
	if err != nil {
		return err
	}
	if rows, err := result.RowsAffected(); err != nil || rows == 0 {
		return cmp.Or(err, otherwise)
	}
	return nil
}
