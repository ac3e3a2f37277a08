package record

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"pedal/internal/record/migrations"
	"pedal/internal/therapy"
)

func TestABackupDuringARideRestoresItsStart(t *testing.T) {
	s := open(t, t.TempDir(), "A")
	r := must(s.Begin(rideOf("A"), Recording{Wait: true}))
	stop, fed := make(chan struct{}), make(chan int)
	go func() {
		for i := 0; ; i++ {
			select {
			case <-stop:
				fed <- i
				return
			case <-time.After(time.Millisecond):
				r.Sample(sampleAt(i))
			}
		}
	}()
	until(t, "a save", func() bool { return len(must(s.Track(r.ID())).Samples) > 0 })
	backup := filepath.Join(t.TempDir(), "it's a backup.db")
	contents := must(open(t, s.Dir()).Backup(backup))
	_, err := Restore(s.Dir(), backup)
	refused(t, err, "in use")
	close(stop)
	whole := trackOf(<-fed)
	ok(r.Finish(therapy.Score{}))
	if contents.Patients != 1 || contents.Rides != 1 || !reflect.DeepEqual(must(s.Track(r.ID())), whole) {
		t.Errorf("the backup holds %+v, or it disturbed the ride", contents)
	}

	elsewhere := t.TempDir()
	must(Restore(elsewhere, backup))
	restored := open(t, elsewhere)
	start := must(restored.Track(r.ID()))
	if n := len(start.Samples); n == 0 || !reflect.DeepEqual(start, trackOf(n)) || must(restored.Session(r.ID())).State != Interrupted {
		t.Errorf("restored %d samples, and %+v", n, must(restored.Session(r.ID())))
	}
}

func TestRestoreCanBeUndoneAndMendsDamage(t *testing.T) {
	s := open(t, t.TempDir(), "A")
	backup := filepath.Join(t.TempDir(), "backup.db")
	must(s.Backup(backup))
	ok(s.AddPatient(Patient{Code: "B", Settings: therapy.DefaultSettings()}))
	ok(s.Close())
	first := must(Restore(s.Dir(), backup))
	if undone := must(Restore(s.Dir(), first.Replaced)); first.Patients != 1 || undone.Patients != 2 {
		t.Errorf("restored %+v, and then %+v", first, undone)
	}

	ok(os.WriteFile(s.path, []byte("ruined"), 0o600))
	if kept := must(os.ReadFile(must(Restore(s.Dir(), backup)).Replaced)); string(kept) != "ruined" {
		t.Errorf("the damaged records became %q", kept)
	}
	must(open(t, s.Dir()).Patient("A"))
}

func TestABadBackupChangesNothing(t *testing.T) {
	s := open(t, t.TempDir(), "A")
	backup := filepath.Join(t.TempDir(), "backup.db")
	must(s.Backup(backup))
	ok(s.Close())
	good, before := must(os.ReadFile(backup)), must(os.ReadFile(s.path))
	for saying, spoil := range map[string]func(){
		"newer release": func() { runSQL(backup, fmt.Sprint("PRAGMA user_version = ", migrations.Version+1)) },
		"is damaged":    func() { ok(os.Truncate(backup, int64(len(good)/2))) },
		"not a backup":  func() { ok(os.Truncate(backup, 0)) },
		"cannot read":   func() { ok(os.Remove(backup)) },
	} {
		ok(os.WriteFile(backup, good, 0o600))
		spoil()
		_, err := Restore(s.Dir(), backup)
		refused(t, err, saying)
	}
	if copies, litter := s.folder.Search(must(s.folder.Ledger())); !bytes.Equal(before, must(os.ReadFile(s.path))) || copies != nil || litter != nil {
		t.Error("the data folder changed")
	}
}

func TestABackupReplacesOnlyABackup(t *testing.T) {
	s, other := open(t, t.TempDir(), "A"), open(t, t.TempDir(), "B")
	letter := filepath.Join(t.TempDir(), "letter.txt")
	ok(os.WriteFile(letter, []byte("Dear doctor"), 0o600))
	for path, saying := range map[string]string{
		s.path: "records themselves", s.path + "-wal": "records themselves", other.path: "working records",
		letter: "not a backup", t.TempDir(): "not a backup", filepath.Join(t.TempDir(), "no", "such.db"): "cannot write",
	} {
		_, err := s.Backup(path)
		refused(t, err, saying)
	}
	must(s.Backup(letter + ".db"))
	must(s.Backup(letter + ".db"))
}
