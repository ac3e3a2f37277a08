package erasure

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"pedal/internal/datafolder"
	"pedal/internal/datafolder/ledger"
	"pedal/internal/record/changes"
	"pedal/internal/record/database"
	"pedal/internal/record/migrations"
)

// Patient is a patient as the ledger knows them.
type Patient struct {
	Identity     ledger.Identity
	code, folded string
	consented    time.Time
}

// identified reads every patient from records of any format.
func identified(q database.Querier) ([]Patient, error) {
	version, err := migrations.Identify(q)
	if err != nil {
		return nil, err
	}
	token := "token"
	if version == 1 {
		token = "''"
	}
	all, err := database.Collect(q, func(p *Patient) []any { return []any{&p.Identity, &p.code, &p.folded, database.Time(&p.consented)} },
		`SELECT concat_ws(' ', folded, added, `+token+`), code, folded, consented FROM patients`)
	for i := range all {
		all[i].Identity = ledger.Identity(fmt.Sprintf("%.16x", sha256.Sum256([]byte(all[i].Identity))))
	}
	return all, database.AsDamage(err)
}

// Find tries both columns that hold a code, so that damage to one hides nobody.
func Find(q database.Querier, code string) ([]Patient, error) {
	all, err := identified(q)
	return slices.DeleteFunc(all, func(p Patient) bool {
		return p.folded != database.Fold(code) && database.Fold(p.code) != database.Fold(code)
	}), err
}

// NoteConsent tells the ledger that a patient gave consent, or withdrew the one of a time.
func NoteConsent(f datafolder.Folder, q database.Querier, code string, withdrawn time.Time) error {
	found, err := Find(q, code)
	if err != nil {
		return err
	}
	return f.ChangeLedger(func(l *ledger.Ledger) {
		for _, patient := range found {
			if withdrawn.IsZero() {
				delete(l.Withdrawn, patient.Identity)
			} else {
				l.Withdraw(patient.Identity, withdrawn) // in case the clock was put back
				l.Withdraw(patient.Identity, time.Now())
			}
		}
	})
}

// WithdrawalsOfFormat1 takes everyone who does not consent to have withdrawn, since
// that format kept no ledger. For a later format it is empty.
func WithdrawalsOfFormat1(db *sql.DB) (*ledger.Ledger, error) {
	l := &ledger.Ledger{Withdrawn: map[ledger.Identity]time.Time{}}
	if version, err := migrations.Identify(db); err != nil || version != 1 {
		return l, err
	}
	patients, err := identified(db)
	for _, patient := range patients {
		if patient.consented.IsZero() {
			l.Withdraw(patient.Identity, time.Now())
		}
	}
	return l, err
}

// KeepWithdrawals takes from a backup each consent that has since been withdrawn.
func KeepWithdrawals(db *sql.DB, kept *ledger.Ledger) (list []changes.Change, err error) {
	patients, err := identified(db)
	for _, patient := range patients {
		if !patient.consented.IsZero() && !patient.consented.After(kept.Withdrawn[patient.Identity]) && err == nil {
			_, err = db.Exec(`UPDATE patients SET consented = NULL WHERE folded = ?`, patient.folded)
			list = append(list, changes.Change{Effect: datafolder.Keeps, Kind: "withdrawal of consent", Patient: patient.code})
		}
	}
	return list, err
}
