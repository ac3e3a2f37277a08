package migrations

import (
	"database/sql"
	"embed"
	"fmt"
	"regexp"
	"slices"

	"pedal/internal/record/database"
	"pedal/internal/record/rowsum"
)

// Version is that of the schema and of every encoding inside it.
const Version = 2

const applicationID = 0x5045444c // "PEDL"

//go:embed *.sql
var scripts embed.FS

// Apply brings a database to the present version, in one transaction.
func Apply(db *sql.DB) error {
	return database.Transact(db, func(tx *sql.Tx) error {
		from, err := Identify(tx) // another process may have come first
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
		script, _ := scripts.ReadFile(fmt.Sprintf("%d.sql", version)) // it is embedded
		_, err = tx.Exec(fmt.Sprintf("%s\nPRAGMA application_id = %d; PRAGMA user_version = %d", script, applicationID, version))
	}
	return err
}

// Identify returns the version of a file that this release may use, or 0 for an empty one.
func Identify(q database.Querier) (version int, err error) {
	var application, tables int
	err = q.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &tables)
	switch {
	case err != nil:
		return 0, err
	case version > Version && application == applicationID:
		return 0, database.ErrNewer
	case application == 0 && version == 0 && tables == 0:
		return 0, nil
	case application != applicationID:
		return 0, database.ErrForeign
	case version < 1:
		return 0, database.ErrDamaged
	}
	return version, nil
}

var commentOrSpace = regexp.MustCompile(`--.*|\s`)

// CheckSchema compares the tables and indexes with those that the migrations make.
func CheckSchema(db *sql.DB, version int) error {
	schemaOf := func(q database.Querier) ([]string, error) {
		all, err := database.Collect(q, func(text *string) []any { return []any{text} }, `SELECT name || tbl_name || ifnull(sql, '') FROM sqlite_schema`)
		for i := range all {
			all[i] = commentOrSpace.ReplaceAllString(all[i], "")
		}
		return all, err
	}
	found, err := schemaOf(db)
	if err != nil {
		return err
	}
	model := database.Open("model", "mode=memory")
	defer model.Close()
	return database.Transact(model, func(tx *sql.Tx) error {
		if err := runScripts(tx, 0, version); err != nil {
			return err
		}
		wanted, err := schemaOf(tx)
		return database.DamagedUnless(!slices.ContainsFunc(wanted, func(one string) bool { return !slices.Contains(found, one) }), err)
	})
}
