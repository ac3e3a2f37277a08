package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pedal/internal/testenv"
)

func TestEraseReachesTheHiddenFolderOfAKilledExport(t *testing.T) {
	c := presentClinic(t)
	var outside string
	eventually(t, "killed an export that had written the name", func() bool {
		outside = t.TempDir()
		p := c.pedal("export", "--include", "names,coordinates,simulated", "-o", filepath.Join(outside, "study")).start()
		testenv.Poll(100*time.Microsecond, func() bool {
			written, _ := filepath.Glob(filepath.Join(outside, "*", "patients.csv"))
			if written == nil {
				return false
			}
			info, err := os.Stat(written[0])
			return err != nil || info.Size() > 0
		})
		p.Process.Kill()
		p.Wait()
		_, unfinished := os.Stat(filepath.Join(outside, "study"))
		return unfinished != nil && filesWith(t, outside, releasedName) != nil
	})
	c.erasesWithoutTrace(outside)
}

func TestEraseReachesWhatTheFirstReleaseLeftHalfWritten(t *testing.T) {
	c := presentClinic(t)
	noError(t, os.MkdirAll(c.file("exports/.pedal-123"), 0o700))
	for _, name := range []string{"exports/.pedal-123/patients.csv", "exports/.pedal-copy-456", ".pedal-789"} {
		noError(t, os.WriteFile(c.file(name), []byte(releasedName), 0o600))
	}
	c.erasesWithoutTrace(c.data)
}

func TestEraseLeavesAnotherClinicsPatientOfTheSameCode(t *testing.T) {
	c := presentClinic(t)
	other := clinicFiles{t: t, data: c.file("other clinic")}
	other.run("patient", "add", "P01")
	noError(t, os.CopyFS(c.file("copy of the folder"), os.DirFS(c.copy(t).data)))
	c.erasesWithoutTrace(c.data)
	if other.codes() != "P01" {
		t.Errorf("the other clinic has %q", other.codes())
	}
}

func TestDailyBackupsAreKeptPrunedAndErasedFrom(t *testing.T) {
	c, disk := presentClinic(t), t.TempDir()
	dir := filepath.Join(disk, "stick")
	today := decoded[backedUp](t, c.run("backup", "--daily", dir, "--keep", "3", "--json")).File
	stem := today[:len(today)-len("2026-01-01.db")]
	others := []string{filepath.Join(dir, "pedal-daily-other-2020-01-01.db"), filepath.Join(dir, "pedal.db")}
	for _, path := range append(others, stem+"2020-01-01.db", stem+"2020-01-02.db", stem+"2020-01-03.db") {
		noError(t, os.WriteFile(path, bytesOf(t, today), 0o600))
	}
	c.run("backup", "--daily")
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if want := slices.Sorted(slices.Values(append(others, today, stem+"2020-01-02.db", stem+"2020-01-03.db"))); !slices.Equal(files, want) {
		t.Errorf("the folder holds %q, want %q", files, want)
	}

	unplugged := filepath.Join(disk, "unplugged")
	noError(t, os.Rename(dir, unplugged))
	c.pedal("backup", "--daily").refuses("is not there", "connect its disk")
	c.pedal("backup", "--daily", dir).refuses("is not there", "connect its disk")
	c.pedal("patient", "erase", "P01", "--yes").refuses("is erased from the records", "connect its disk")
	noError(t, os.Rename(unplugged, dir))
	c.run("backup", "--daily")
	if filesWith(t, dir, releasedName) != nil {
		t.Errorf("the name is still in %v", filesWith(t, dir, releasedName))
	}
	c.run("patient", "erase", "P03", "--yes")
	if filesWith(t, dir, "No consent") != nil {
		t.Errorf("the second name is still in %v", filesWith(t, dir, "No consent"))
	}

	c.pedal("backup", "--daily", filepath.Join(disk, "no", "such")).refuses("cannot write in the folder")
	c.pedal("backup", "--daily", c.file("towns")).refuses("within the data folder")
	c.pedal("backup", "--daily", "--keep", "1").refuses("from 2 to 365")
}

func TestABlankCodeErasesNobody(t *testing.T) {
	c := presentClinic(t)
	for _, code := range []string{"", " ", "P0", "%"} {
		c.pedal("patient", "erase", code, "--yes").refuses("there is no patient")
	}
	if c.codes() != releasedCodes {
		t.Errorf("the patients are %s", c.codes())
	}
}

func TestEraseSparesADifferentPatientWithTheSameCode(t *testing.T) {
	mine, other, disk := clinicFiles{t: t, data: t.TempDir()}, clinicFiles{t: t, data: t.TempDir()}, t.TempDir()
	offsite, foreign := filepath.Join(disk, "offsite.db"), filepath.Join(disk, "foreign.db")
	mine.run("patient", "add", "A1", "--name", "Mine Own")
	mine.run("backup", offsite)
	other.run("patient", "add", "A1", "--name", "Somebody Else")
	other.run("backup", foreign)
	says(t, mine.run("restore", "--dry-run", foreign), "A1 is a different patient")
	mine.run("restore", foreign)
	says(t, mine.run("patient", "erase", "A1", "--yes"), "A different patient with the code A1", "replaced-")
	if filesWith(t, mine.data, "Somebody Else") != nil || filesWith(t, mine.data, "Mine Own") == nil {
		t.Error("the wrong patient was erased")
	}
	mine.run("restore", offsite)
	if mine.codes() != "A1" {
		t.Errorf("the untouched backup gave %q", mine.codes())
	}

	empty := filepath.Join(disk, "empty.db")
	clinicFiles{t: t, data: t.TempDir()}.run("backup", empty)
	mine.run("restore", empty)
	mine.run("patient", "add", "A1")
	mine.run("restore", empty)
	mine.pedal("patient", "erase", "A1", "--yes").refuses("nobody was erased", "different patients")
}

func TestEraseReachesOrNamesEveryDailyFolder(t *testing.T) {
	c, disk := presentClinic(t), t.TempDir()
	first, second := filepath.Join(disk, "first"), filepath.Join(disk, "second")
	c.run("backup", "--daily", first)
	c.run("backup", "--daily", second)
	noError(t, os.Mkdir(filepath.Join(second, "old"), 0o700))
	c.run("backup", filepath.Join(second, "old", "march.db"))
	noError(t, os.Rename(first, first+".away"))
	says(t, c.run("patient", "erase", "P01", "--yes"), "Not erased from the earlier daily backups in "+first)
	if files := filesWith(t, second, releasedName); files != nil {
		t.Errorf("the name is still in %v", files)
	}

	noError(t, os.Rename(second, second+".away"))
	for _, mountPoint := range []string{first, second} {
		noError(t, os.Mkdir(mountPoint, 0o700))
	}
	c.pedal("patient", "erase", "P02", "--yes").refuses(first, second, "connect its disk")
}

func says(t *testing.T, said string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			t.Errorf("%q is not in:\n%s", phrase, said)
		}
	}
}
