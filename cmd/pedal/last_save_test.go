package main

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/internal/record"
)

func TestARidesLastSaveIsTriedAgain(t *testing.T) {
	c := presentClinic(t)
	db, _ := sql.Open("sqlite", "file:"+filepath.ToSlash(c.file("records.db"))+"?_pragma=busy_timeout(60000)")
	defer db.Close()
	// This stands for a disk that fails at the last moment.
	_, err := db.Exec(`CREATE TRIGGER failing BEFORE UPDATE ON rides WHEN new.state = 'finished' BEGIN SELECT RAISE(FAIL, 'failing'); END`)
	noError(t, err)
	said, err := os.Create(filepath.Join(t.TempDir(), "said"))
	noError(t, err)
	defer said.Close()
	ride := c.pedal("ride", "--patient", "P03", "--rider", "perfect", "--town", "Village", "--from", "Station", "--to", "Bakery", "--people", "0", "--display", "none", "--json")
	ride.Stderr = said
	ride.start()
	eventually(t, "said that it keeps trying", func() bool { return strings.Contains(string(bytesOf(t, said.Name())), "keeps trying") })
	_, err = db.Exec(`DROP TRIGGER failing`)
	noError(t, err)
	ride.succeeds()

	store, err := record.Open(c.data)
	noError(t, err)
	defer store.Close()
	rides, err := store.Sessions("P03")
	if len(rides) != 1 || rides[0].State != record.Finished || rides[0].RawScore == nil {
		t.Fatalf("stored %+v, %v", rides, err)
	}
	if track, err := store.Track(rides[0].ID); err != nil || len(track.Samples) < 100 {
		t.Errorf("the track is not whole: %v", err)
	}
	c.run("backup", c.backup)
}
