package record

import (
	"bytes"
	"cmp"
	"database/sql"
	"encoding/hex"
	"regexp"
	"slices"

	"pedal/internal/record/rowsum"
	"pedal/internal/record/shelved"
	"pedal/world/town/edits"
)

// verify checks all that a copy of the records holds, once snapshot has checked its pages.
func verify(db *sql.DB) error {
	version, err := identify(db)
	if err == nil {
		err = checkSchema(db, version)
	}
	if err == nil && version > 1 {
		err = damagedUnless(rowsum.Intact(db))
	}
	if err == nil {
		err = checkContents(db)
	}
	return asDamage(err)
}

func damagedUnless(sound bool, err error) error {
	if err == nil && !sound {
		return errDamaged
	}
	return err
}

var commentOrSpace = regexp.MustCompile(`--.*|\s`)

// checkSchema compares the tables and indexes with those that the migrations make.
func checkSchema(db *sql.DB, version int) error {
	schemaOf := func(q querier) ([]string, error) {
		all, err := collect(q, func(text *string) []any { return []any{text} }, `SELECT name || tbl_name || ifnull(sql, '') FROM sqlite_schema`)
		for i := range all {
			all[i] = commentOrSpace.ReplaceAllString(all[i], "")
		}
		return all, err
	}
	found, err := schemaOf(db)
	if err != nil {
		return err
	}
	model := connect("model", "mode=memory")
	defer model.Close()
	return transact(model, func(tx *sql.Tx) error {
		if err := runScripts(tx, 0, version); err != nil {
			return err
		}
		wanted, err := schemaOf(tx)
		return damagedUnless(!slices.ContainsFunc(wanted, func(one string) bool { return !slices.Contains(found, one) }), err)
	})
}

// checkContents finds what damage can be told without checksums. Format 1 has
// none, and a migration takes its rows as they are.
func checkContents(db *sql.DB) error {
	var sound bool
	err := db.QueryRow(`SELECT NOT EXISTS (SELECT 1 FROM pragma_foreign_key_check
		UNION ALL SELECT 1 FROM patients WHERE NOT json_valid(settings) OR unixepoch(added) + unixepoch(ifnull(consented, added)) IS NULL
		UNION ALL SELECT 1 FROM plans WHERE NOT json_valid(protocol)
		UNION ALL SELECT 1 FROM ladders WHERE NOT json_valid(ladder)
		UNION ALL SELECT 1 FROM notes WHERE unixepoch(written) IS NULL
		UNION ALL SELECT 1 FROM rides WHERE unixepoch(started) + unixepoch(saved) IS NULL OR NOT (json_valid(settings) AND json_valid(via)
			AND json_valid(landmarks) AND json_valid(junctions) AND json_valid(score) AND json_valid(ifnull(smoothness, 0))))`).Scan(&sound)
	return cmp.Or(damagedUnless(sound, err),
		checkBlobs(db, `SELECT '', samples FROM chunks UNION ALL SELECT '', sightings FROM crowds`, func(_ string, chunk []byte) bool { return intact(chunk) }),
		checkBlobs(db, `SELECT key, line FROM routes`, func(_ string, line []byte) bool {
			_, err := decodeRoute(line)
			return err == nil
		}),
		checkBlobs(db, `SELECT digest, file FROM towns`, func(digest string, file []byte) bool {
			_, notOfATown := hex.DecodeString(digest) // the store takes any bytes under a name of its caller's
			return notOfATown != nil || shelved.SoundTown(file)
		}),
		checkBlobs(db, `SELECT '', edits FROM landmarks`, func(_ string, stored []byte) bool {
			_, err := edits.Unmarshal(stored)
			return err == nil || !bytes.HasPrefix(stored, []byte("{"))
		}))
}

func checkBlobs(db *sql.DB, query string, sound func(key string, blob []byte) bool) error {
	rows, err := db.Query(query)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var key string
		var blob sql.RawBytes
		if rows.Scan(&key, &blob) != nil || !sound(key, blob) {
			return errDamaged
		}
	}
	return rows.Err()
}
