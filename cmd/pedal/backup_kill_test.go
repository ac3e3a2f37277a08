package main

import (
	"path/filepath"
	"strings"
	"testing"

	"pedal/internal/testenv"
)

// afterKills calls check on copies of a clinic in which a command was killed.
func afterKills(sound clinicFiles, kills int, first string, command func(clinicFiles) *process, check func(killed, whole clinicFiles) (outcome string)) {
	t, whole, outcomes := sound.t, sound.copy(sound.t), map[string]int{}
	killer := newKiller(command(whole))
	for kills > 0 && !t.Failed() {
		c, pattern := sound.copy(t), ""
		if first != "" {
			pattern = c.file(first)
		}
		if killer.kills(command(c), pattern) {
			outcomes[check(c, whole)]++
			kills--
		}
	}
	t.Log(outcomes)
}

func (c clinicFiles) erasesWithoutTrace(dir string) {
	c.t.Helper()
	c.run("patient", "erase", "P01", "--yes")
	if files := filesWith(c.t, dir, releasedName); files != nil {
		c.t.Errorf("the name is still in %v", files)
	}
}

func TestABackupThatIsKilledSpoilsNothing(t *testing.T) {
	sound := presentClinic(t)
	sound.run("backup", sound.file("monday.db"))
	old := rowsOf(t, sound.file("monday.db"))
	sound.run("note", "P02", "Since Monday.")
	backUp := func(c clinicFiles) *process { return c.pedal("backup", c.file("monday.db")) }
	afterKills(sound, testenv.Runs(5, 30), "", backUp, func(c, whole clinicFiles) string {
		outcome := map[string]string{old: "old", rowsOf(t, whole.file("monday.db")): "new"}[rowsOf(t, c.file("monday.db"))]
		if outcome == "" {
			t.Error("the backup is neither the old one nor the new")
		}
		if len(filesWith(t, c.data, releasedName)) > 2 {
			outcome += ", with a hidden copy"
		}
		c.erasesWithoutTrace(c.data)
		return outcome
	})
}

func TestARestoreThatIsKilledLosesNothing(t *testing.T) {
	sound := presentClinic(t)
	sound.run("note", "P02", "Since the backup.")
	sound.run("settings", "wheel_mm=1234")
	old, backup := rowsOf(t, sound.file("records.db")), rowsOf(t, sound.backup)
	restore := func(c clinicFiles) *process { return c.pedal("restore", c.backup) }
	afterKills(sound, testenv.Runs(5, 30), "replaced-*", restore, func(c, whole clinicFiles) string {
		outcome := map[string]string{old: "old", rowsOf(t, whole.file("records.db")): "new"}[rowsOf(t, c.file("records.db"))]
		if outcome == "" || rowsOf(t, c.backup) != backup || outcome == "new" && c.logged("restore") != 1 {
			t.Errorf("the records are %q, the backup changed, or the log lacks the restore", outcome)
		}
		if set, _ := filepath.Glob(c.file("replaced-*")); set != nil && outcome == "old" {
			outcome += ", with some set aside"
		}
		c.run("restore", c.backup)
		for _, replaced := range []string{"Since the backup.", "wheel_mm = 1234"} {
			if !strings.Contains(strings.Join(filesWith(t, c.data, replaced), " "), "replaced-") {
				t.Errorf("%q is not kept", replaced)
			}
		}
		c.erasesWithoutTrace(c.data)
		return outcome
	})
}

func TestAnEraseThatIsKilledIsFinishedAtTheNextStart(t *testing.T) {
	sound := releasedClinic(t) // so that there is a copy from before the migration too
	backup := sound.withCopies()
	before, holding := rowsOf(t, sound.file(backup)), len(filesWith(t, sound.data, releasedName))
	erase := func(c clinicFiles) *process { return c.pedal("patient", "erase", "P01", "--yes") }
	afterKills(sound, testenv.Runs(8, 40), "", erase, func(c, whole clinicFiles) string {
		after := rowsOf(t, whole.file(backup))
		if got := rowsOf(t, c.file(backup)); got != before && got != after {
			t.Errorf("the kill left the backup as %s", got)
		}
		left := len(filesWith(t, c.data, releasedName))
		codes := c.codes()
		logged, files := c.logged("erase")-sound.logged("erase"), filesWith(t, c.data, releasedName)
		switch {
		case codes == releasedCodes && logged == 0 && len(files) == holding:
			return "not begun"
		case codes != "P02* P03" || logged != 1 || files != nil || rowsOf(t, c.file(backup)) != after:
			t.Errorf("the next start left %s, %d entries in the log, and the name in %v", codes, logged, files)
		case left == 0:
			return "done"
		}
		return "finished at the next start"
	})
}
