package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pedal/internal/testenv"
)

const releasedCodes = "P01* P02* P03"

func TestMigratingFirstSavesACopyThatErasureReaches(t *testing.T) {
	c := releasedClinic(t)
	old := rowsOf(t, c.file("records.db"))
	if codes := c.codes(); codes != releasedCodes || rowsOf(t, c.file("records.db")) == old {
		t.Fatalf("the records hold %s, or were not migrated", codes)
	}
	saved := c.file("before-format-2.db")
	if got := rowsOf(t, saved); got != old {
		t.Errorf("the copy is %s, and the records were %s", got, old)
	}
	c.run("patient", "erase", "P01", "--yes")
	if files := filesWith(t, c.data, releasedName); files != nil {
		t.Errorf("the name is still in %v", files)
	}
	elsewhere := clinicFiles{t: t, data: t.TempDir()}
	elsewhere.run("restore", saved)
	if elsewhere.codes() != "P02* P03" {
		t.Errorf("the copy now restores %s", elsewhere.codes())
	}
}

func TestDamagedRecordsAreNotMigrated(t *testing.T) {
	c := releasedClinic(t)
	file := bytesOf(t, c.file("records.db"))
	// An entry of an index no longer matches its row, which only the check of the copy finds.
	file[strings.Index(string(file), "p02P02")] ^= 1
	noError(t, os.WriteFile(c.file("records.db"), file, 0o600))
	c.pedal("patient", "list").refuses("damaged", "restore")
	if _, err := os.Stat(c.file("before-format-2.db")); err == nil || !slices.Equal(file, bytesOf(t, c.file("records.db"))) {
		t.Error("a damaged copy was saved, or the records were changed")
	}
}

func TestAMigrationThatIsKilledIsAllOrNothing(t *testing.T) {
	released := releasedClinic(t)
	whole := released.copy(t)
	old := rowsOf(t, whole.file("records.db"))
	killer := newKiller(whole.pedal("patient", "list"))
	migrated, outcomes := rowsOf(t, whole.file("records.db")), map[string]int{}
	for kills := 0; kills < testenv.Runs(10, 100); {
		c := released.copy(t)
		if !killer.kills(c.pedal("patient", "list"), c.file("before-format-2.db")) {
			continue
		}
		kills++
		_, unsaved := os.Stat(c.file("before-format-2.db"))
		switch rows := rowsOf(t, c.file("records.db")); {
		case rows == old && unsaved != nil:
			outcomes["untouched"]++
		case rows == old:
			outcomes["copied"]++
		case rows == migrated && unsaved == nil:
			outcomes["migrated"]++
		default:
			t.Fatalf("kill %d left %s, and the copy: %v", kills, rows, unsaved)
		}
		c.run("patient", "list")
		if rowsOf(t, c.file("records.db")) != migrated || rowsOf(t, c.file("before-format-2.db")) != old || len(filesWith(t, c.data, releasedName)) != 2 {
			t.Fatalf("after kill %d, the next start left other rows, or litter: %v", kills, filesWith(t, c.data, releasedName))
		}
	}
	t.Log(outcomes)
}

func TestManyProgramsMayOpenOldRecordsAtOnce(t *testing.T) {
	for range testenv.Runs(2, 20) {
		c := releasedClinic(t)
		old := rowsOf(t, c.file("records.db"))
		var all []*process
		for _, code := range []string{"Q1", "Q2", "Q3", "Q4"} {
			all = append(all, c.pedal("patient", "add", code).start())
		}
		for _, p := range all {
			p.succeeds()
		}
		if codes := c.codes(); codes != releasedCodes+" Q1 Q2 Q3 Q4" || rowsOf(t, c.file("before-format-2.db")) != old {
			t.Fatalf("the records hold %s, or the copy is not of the old ones", codes)
		}
		c.run("backup", c.backup) // which checks that each of them kept the checksums
	}
}

func TestRestoreTakesABackupOfFormat1(t *testing.T) {
	released := releasedClinic(t)
	for backup, want := range map[string]string{released.backup: releasedCodes, "../../internal/record/testdata/version1.db": "S1*"} {
		before := bytesOf(t, backup)
		for _, c := range []clinicFiles{{t: t, data: filepath.Join(t.TempDir(), "new")}, releasedClinic(t), presentClinic(t)} {
			c.run("restore", backup)
			if c.codes() != want {
				t.Errorf("%s restored %s", backup, c.codes())
			}
			c.run("backup", filepath.Join(t.TempDir(), "again.db"))
		}
		if !slices.Equal(before, bytesOf(t, backup)) {
			t.Errorf("restoring changed %s", backup)
		}
	}
}
