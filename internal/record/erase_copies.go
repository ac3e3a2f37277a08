package record

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	codes "modernc.org/sqlite/lib"

	"pedal/internal/datafolder"
	"pedal/internal/datafolder/ledger"
	"pedal/internal/safefile"
)

// eraseLate erases the erased from copies that were out of reach at the time.
func (s *Store) eraseLate() error {
	copying, _, err := s.folder.AwaitStagings(datafolder.CopyWait)
	if err != nil {
		return err
	}
	defer copying.Close()
	kept, err := s.folder.Ledger()
	if err != nil || len(kept.Erased) == 0 {
		return err
	}
	return eraseInCopies(s.folder, kept, new(Erased))
}

// eraseInCopies fails only for what a later try may mend. The caller has awaited the stagings.
func eraseInCopies(f datafolder.Folder, kept *ledger.Ledger, erased *Erased) (failure error) {
	f.RemoveStagings()
	copies, litter := f.Search(kept)
	for _, path := range litter {
		if os.RemoveAll(path) != nil {
			erased.Unreadable = append(erased.Unreadable, path)
		}
	}
	for _, path := range copies {
		switch held, err := eraseInCopy(f, path, kept); {
		case err == nil && held:
			erased.Copies = append(erased.Copies, path)
		case sqliteCode(err) == codes.SQLITE_FULL || sqliteCode(err) == codes.SQLITE_IOERR:
			failure = fmt.Errorf("the patient is still in %s, since its disk is full or failing: free as much space as that file takes, and Pedal finishes at its next start", path)
		case err != nil && !errors.Is(err, errForeign):
			erased.Unreadable = append(erased.Unreadable, path)
		}
	}
	erased.OutOfReach = f.OutOfReach(kept)
	return failure
}

// eraseInCopy replaces a copy with one that lacks the erased, so that a kill cannot spoil it.
func eraseInCopy(f datafolder.Folder, path string, kept *ledger.Ledger) (held bool, err error) {
	old := connect(path, "mode=rw") // which also takes in any log beside it
	defer old.Close()
	patients, err := identified(old)
	if err != nil {
		return false, err
	}
	if !slices.ContainsFunc(patients, func(p knownPatient) bool { return kept.Erased[p.identity] }) {
		if strings.HasPrefix(filepath.Base(path), datafolder.ReplacedPrefix) { // damage may hide a patient
			err = check(old, "integrity_check")
		}
		return false, err
	}
	if filepath.Base(path) == datafolder.RecordsName { // a copy of a whole data folder, which may be in use
		sole, err := datafolder.Folder{Dir: filepath.Dir(path)}.Lock(datafolder.InUseName, safefile.Exclusive, 5*idleTime)
		if err != nil {
			return true, err
		}
		defer sole.Close()
	}
	staging, err := f.StageAlone(filepath.Dir(path), "", f.AccessTo(path))
	if err != nil {
		return true, err
	}
	defer staging.Close()
	fresh := staging.File("copy")
	if err := cmp.Or(snapshot(old, fresh), old.Close()); err != nil {
		return true, err
	}
	db := connect(fresh, "mode=rw")
	_, err = eraseListed(db, kept)
	if err := cmp.Or(err, db.Close()); err != nil {
		return true, err
	}
	return true, staging.Install(fresh, path)
}

// identifiedInCopies looks for a code in this data folder's own copies. Elsewhere,
// and in the working records of another folder, it may be somebody else's.
// It lists each patient once, and the copies that hold one who is not erased.
func identifiedInCopies(f datafolder.Folder, code string, kept *ledger.Ledger) (found []knownPatient, holders []string) {
	copies, _ := f.Search(kept)
	for _, path := range copies {
		if f.AccessTo(path) != f || filepath.Base(path) == datafolder.RecordsName {
			continue
		}
		db := connect(path, "mode=rw")
		patients, _ := identifiedAs(db, code) // eraseInCopies names one that cannot be read
		db.Close()
		for _, patient := range patients {
			if !slices.ContainsFunc(found, func(p knownPatient) bool { return p.identity == patient.identity }) {
				found = append(found, patient)
			}
			if !kept.Erased[patient.identity] {
				holders = append(holders, path)
			}
		}
	}
	return found, holders
}
