package record

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"pedal/internal/testenv"
	"pedal/internal/therapy"
)

// spoil changes one bit of some text in closed records, as a failing disk would.
func spoil(path, text string) {
	file := must(os.ReadFile(path))
	file[bytes.Index(file, []byte(text))] ^= 1
	ok(os.WriteFile(path, file, 0o600))
}

func TestEveryKindOfWriteKeepsTheChecksumsTrue(t *testing.T) {
	s := open(t, t.TempDir())
	fill(s)
	enrol(s, "A", "xyzzy")
	ok(s.ChangeLandmarks("A", func([]byte) ([]byte, error) { return []byte("replaced"), nil }))
	r := must(s.Begin(rideOf("A"), Recording{Wait: true}))
	feed(r, 0, 100)
	r.Event(therapy.Event{Clock: 2, Kind: "whole numbers in REAL columns", Value: 3})
	ok(r.Finish(therapy.Score{}))
	ok(verify(s.writer))
	must(s.Erase("A"))
	ok(verify(s.writer))
}

func TestAWriteNeverHidesDamageToItsRow(t *testing.T) {
	s := open(t, t.TempDir())
	ok(s.AddPatient(Patient{Code: "A", Name: "Xyzzy", Settings: therapy.DefaultSettings()}))
	ok(s.Close())
	spoil(s.path, "Xyzzy")
	s = open(t, s.Dir())
	ok(s.ChangePatient("A", func(p *Patient) error { p.Group = "pilot"; return nil }))
	_, err := s.Backup(filepath.Join(t.TempDir(), "backup.db"))
	refused(t, err, "damaged")
}

func TestALateSaveNeverLandsInAnotherSession(t *testing.T) {
	s := open(t, t.TempDir(), "A")
	r := must(s.Begin(rideOf("A"), Recording{}))
	feed(r, 0, 100)
	r.Stop()
	// The row is now that of another session with the same id, as after a restore.
	must(s.writer.Exec(`DELETE FROM chunks; UPDATE rides SET started = '2020-01-01T09:00:00Z'`))
	go r.keepFinishing(therapy.Score{})
	ok(r.Await(testenv.Timeout))
	if track := must(s.Track(r.ID())); !reflect.DeepEqual(track, trackOf(0)) {
		t.Errorf("the other session gained %d samples", len(track.Samples))
	}
}
