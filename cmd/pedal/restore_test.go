package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/internal/record"
)

// changeEverything makes a change of each kind since the backup, and returns what a restore must list.
func (c clinicFiles) changeEverything() []string {
	small := filepath.Join(c.t.TempDir(), "small.layout")
	for _, args := range [][]string{
		{"patient", "add", "P09"}, {"note", "P01", "Later."}, {"void", "3", "--reason", "Later"}, {"patient", "set", "P02", "--consent=false", "--name", "Later"},
		{"landmark", "rename", "Chapel", "Kirk", "--patient", "P01", "--town", "Village"}, {"plan", "forget", "Errand"},
		{"settings", "wheel_mm=1234"}, {"street", "undo", "--town", "Village"}, {"figure", "remove", "Nod"},
		{"layout", "new", "--size", "small", "--seed", "9", "-o", small}, {"layout", "forget", "Small"}, {"layout", "keep", "Small", small}, {"layout", "keep", "Later"},
	} {
		c.run(args...)
	}
	return []string{
		"Removes the patient P09", "Removes 1 note of P01",
		"Replaces the changed streets of Village", "Replaces the equipment settings and calibration", "Replaces the layout Small",
		"Replaces the landmarks of P01", "Replaces the details and settings of P02", "Replaces 1 session of P02",
		"Brings back the clip Nod", "Brings back the saved route Errand",
		"Keeps the layout Later", "Keeps the withdrawal of consent of P02",
	}
}

func (c clinicFiles) state() (all string) {
	for _, name := range []string{"settings.toml", "layouts/Small.layout", "towns/Village.town.streets"} {
		all += string(bytesOf(c.t, c.file(name)))
	}
	return all
}

func TestARestoreListsAllThatItChangesAndCanBeUndone(t *testing.T) {
	c := presentClinic(t)
	backedUp := c.state()
	want := "\n  " + strings.Join(c.changeEverything(), ".\n  ") + ".\n"
	later, rows := c.state(), rowsOf(t, c.file("records.db"))
	if said := c.run("restore", "--dry-run", c.backup); !strings.HasSuffix(said, "sessions."+want) || c.state() != later || rowsOf(t, c.file("records.db")) != rows {
		t.Errorf("a dry run changed something, or said:\n%s\nwant:%s", said, want)
	}
	if said := c.copy(t).run("restore", c.backup); !strings.Contains(said, want) {
		t.Errorf("it said:\n%s", said)
	}
	restored := decoded[record.Restored](t, c.run("restore", "--json", c.backup))
	if c.state() != backedUp || c.codes() != "P01* P02 P03" || len(filesWith(t, restored.ReplacedFiles, "wheel_mm = 1234")) != 1 {
		t.Errorf("the files are not the backup's, the old ones are not kept, or the patients are %s", c.codes())
	}
	c.run("restore", restored.Replaced)
	if c.state() != later || rowsOf(t, c.file("records.db")) != rows {
		t.Error("restoring what was replaced did not undo it")
	}
}

func TestARestoreReopensAStreetThatWasOpenInTheBackup(t *testing.T) {
	c := presentClinic(t)
	noError(t, os.Remove(c.file("towns/Village.town.streets")))
	c.run("backup", c.backup)
	c.run("street", "close", "47.00054,-19.99881", "--town", "Village")
	if said := c.run("restore", c.backup); !strings.Contains(said, "Removes the changed streets of Village") || !strings.Contains(c.run("street", "list", "--town", "Village"), "as mapped") {
		t.Errorf("the street is still closed, or it said:\n%s", said)
	}
}

func TestNoRestoreUndoesAnErasureOrAWithdrawal(t *testing.T) {
	for format, c := range map[int]clinicFiles{1: releasedClinic(t), 2: presentClinic(t)} {
		c.run("patient", "erase", "P01", "--yes")
		c.run("patient", "set", "P02", "--consent=false")
		c.run("patient", "add", "P01", "--consent") // somebody else
		later := filepath.Join(t.TempDir(), "later.db")
		c.run("backup", later)
		noError(t, os.WriteFile(c.file("records.db"), []byte("ruined"), 0o600))
		said := c.run("restore", c.backup)
		if c.codes() != "P02 P03" || filesWith(t, c.data, releasedName) != nil || !strings.Contains(said, "1 patient erased since") {
			t.Errorf("format %d over ruined records gave %s, and said:\n%s", format, c.codes(), said)
		}

		newPC := clinicFiles{t: t, data: t.TempDir()}
		newPC.run("restore", later)
		if newPC.codes() != "P01* P02 P03" {
			t.Errorf("the later backup gave %s", newPC.codes())
		}
		newPC.run("restore", c.backup)
		if newPC.codes() != "P02 P03" {
			t.Errorf("format %d, after a later backup on a new computer, gave %s", format, newPC.codes())
		}
	}
}

func TestConsentThatIsGivenAgainSurvivesARestore(t *testing.T) {
	c := presentClinic(t)
	c.run("patient", "set", "P02", "--consent=false")
	c.run("patient", "set", "P02", "--consent")
	c.run("restore", c.backup)
	if c.codes() != releasedCodes {
		t.Errorf("the patients are %s", c.codes())
	}
}

func TestADailyBackupAfterARestoreKeepsTheOneThatItReplaces(t *testing.T) {
	c, wrong := presentClinic(t), filepath.Join(t.TempDir(), "wrong.db")
	clinicFiles{t: t, data: t.TempDir()}.run("backup", wrong)
	today := decoded[backedUp](t, c.run("backup", "--daily", "--json")).File
	old := today[:len(today)-len("2026-01-01.db")] + "2020-01-0"
	for _, ending := range []string{"1-earlier-1.db", "2.db"} {
		noError(t, os.WriteFile(old+ending, bytesOf(t, today), 0o600))
	}
	c.run("restore", wrong)
	c.run("backup", "--daily")
	c.run("backup", "--daily", "--keep", "2")
	c.run("restore", strings.TrimSuffix(today, ".db")+"-earlier-1.db")
	if left, _ := filepath.Glob(old + "*"); c.codes() != releasedCodes || len(left) != 1 || left[0] != old+"2.db" {
		t.Errorf("the patients are %q, and the old backups %q", c.codes(), left)
	}
}
