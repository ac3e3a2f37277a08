package record

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"pedal/internal/datafolder"
	"pedal/internal/datafolder/ledger"
	"pedal/internal/record/changes"
)

// knownPatient is a patient as the ledger knows them.
type knownPatient struct {
	identity     ledger.Identity
	code, folded string
	consented    time.Time
}

// identified reads every patient from records of any format.
func identified(q querier) ([]knownPatient, error) {
	version, err := identify(q)
	if err != nil {
		return nil, err
	}
	token := "token"
	if version == 1 {
		token = "''"
	}
	all, err := collect(q, func(p *knownPatient) []any { return []any{&p.identity, &p.code, &p.folded, asTime(&p.consented)} },
		`SELECT concat_ws(' ', folded, added, `+token+`), code, folded, consented FROM patients`)
	for i := range all {
		all[i].identity = ledger.Identity(fmt.Sprintf("%.16x", sha256.Sum256([]byte(all[i].identity))))
	}
	return all, asDamage(err)
}

// identifiedAs tries both columns that hold a code, so that damage to one hides nobody.
func identifiedAs(q querier, code string) ([]knownPatient, error) {
	all, err := identified(q)
	return slices.DeleteFunc(all, func(p knownPatient) bool { return p.folded != fold(code) && fold(p.code) != fold(code) }), err
}

// noteConsent tells the ledger that a patient gave consent, or withdrew the one of a time.
func noteConsent(f datafolder.Folder, q querier, code string, withdrawn time.Time) error {
	found, err := identifiedAs(q, code)
	if err != nil {
		return err
	}
	return f.ChangeLedger(func(l *ledger.Ledger) {
		for _, patient := range found {
			if withdrawn.IsZero() {
				delete(l.Withdrawn, patient.identity)
			} else {
				l.Withdraw(patient.identity, withdrawn) // in case the clock was put back
				l.Withdraw(patient.identity, time.Now())
			}
		}
	})
}

// withdrawalsOfFormat1 takes everyone who does not consent to have withdrawn, since
// that format kept no ledger. For a later format it is empty.
func withdrawalsOfFormat1(db *sql.DB) (*ledger.Ledger, error) {
	l := &ledger.Ledger{Withdrawn: map[ledger.Identity]time.Time{}}
	if version, err := identify(db); err != nil || version != 1 {
		return l, err
	}
	patients, err := identified(db)
	for _, patient := range patients {
		if patient.consented.IsZero() {
			l.Withdraw(patient.identity, time.Now())
		}
	}
	return l, err
}

// keepWithdrawals takes from a backup each consent that has since been withdrawn.
func keepWithdrawals(db *sql.DB, kept *ledger.Ledger) (list []changes.Change, err error) {
	patients, err := identified(db)
	for _, patient := range patients {
		if !patient.consented.IsZero() && !patient.consented.After(kept.Withdrawn[patient.identity]) && err == nil {
			_, err = db.Exec(`UPDATE patients SET consented = NULL WHERE folded = ?`, patient.folded)
			list = append(list, changes.Change{Effect: datafolder.Keeps, Kind: "withdrawal of consent", Patient: patient.code})
		}
	}
	return list, err
}
