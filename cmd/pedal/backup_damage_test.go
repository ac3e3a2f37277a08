package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/internal/testenv"
)

// flipBit changes one bit of a file. It passes over most zeros, which are unused space.
func flipBit(t *testing.T, random *rand.Rand, path string) (at int) {
	file := bytesOf(t, path)
	at = random.IntN(len(file))
	for file[at] == 0 && random.IntN(20) > 0 {
		at = random.IntN(len(file))
	}
	file[at] ^= 1 << random.IntN(8)
	noError(t, os.WriteFile(path, file, 0o600))
	return at
}

// refusedAsDamage runs a command that may succeed, and fails the test if it blames anything but damage.
func refusedAsDamage(p *process, at int) bool {
	if p.Run() == nil {
		return false
	}
	if said := p.stderr.String(); p.ProcessState.ExitCode() != 1 || !strings.Contains(said, "damaged") || strings.Contains(said, "room") {
		p.t.Errorf("with a bit flipped at %d, pedal %q said: %s", at, p.Args[1:], said)
	}
	return true
}

func TestAFlippedBitNeverSpoilsABackup(t *testing.T) {
	sound, random, refused := presentClinic(t), rand.New(rand.NewPCG(3, 1)), 0
	good, rows := bytesOf(t, sound.backup), rowsOf(t, sound.backup)
	flips := testenv.Runs(15, 200)
	for range flips {
		c := sound.copy(t)
		at := flipBit(t, random, c.file("records.db"))
		if !refusedAsDamage(c.pedal("backup", c.backup), at) {
			if got := rowsOf(t, c.backup); got != rows {
				t.Errorf("a bit flipped at %d made the backup %s", at, got)
			}
		} else if refused++; !bytes.Equal(good, bytesOf(t, c.backup)) {
			t.Errorf("a bit flipped at %d changed the backup", at)
		}
	}
	t.Logf("%d of %d were refused; the rest changed no row", refused, flips)
}

func TestABackupWithAFlippedBitIsNeverRestored(t *testing.T) {
	sound, random, refused := presentClinic(t), rand.New(rand.NewPCG(3, 2)), 0
	rows := rowsOf(t, sound.file("records.db"))
	flips := testenv.Runs(15, 200)
	for range flips {
		c := sound.copy(t)
		at := flipBit(t, random, c.backup)
		p := c.pedal("restore", c.backup)
		if refusedAsDamage(p, at) {
			refused++
		}
		// The backup is of this very folder, so a restore too must leave all as it is.
		if got := rowsOf(t, c.file("records.db")); got != rows || strings.Contains(p.stdout.String(), "\n  ") {
			t.Errorf("a bit flipped at %d made the records %s: %s", at, got, &p.stdout)
		}
	}
	t.Logf("%d of %d were refused; the rest changed no row or file", refused, flips)
}

// withCopies leaves a backup in a sub-folder, and the records from before a restore.
func (c clinicFiles) withCopies() (inSubfolder string) {
	inSubfolder = filepath.Join("2026", "March", "monday.bak")
	noError(c.t, os.MkdirAll(filepath.Dir(c.file(inSubfolder)), 0o700))
	c.run("backup", c.file(inSubfolder))
	c.run("restore", c.backup)
	return inSubfolder
}

func TestErasingWithAFlippedBitLeavesNoNameOrSaysSo(t *testing.T) {
	sound, random, refused := presentClinic(t), rand.New(rand.NewPCG(3, 3)), 0
	backup := sound.withCopies()
	whole := sound.copy(t)
	whole.run("patient", "erase", "P01", "--yes")
	before, after := rowsOf(t, sound.file(backup)), rowsOf(t, whole.file(backup))
	flips := testenv.Runs(8, 100)
	for range flips {
		c := sound.copy(t)
		at := flipBit(t, random, c.file("records.db"))
		failed := refusedAsDamage(c.pedal("patient", "erase", "P01", "--yes"), at)
		if files := filesWith(t, c.data, releasedName); failed {
			refused++
		} else if files != nil {
			t.Errorf("a bit flipped at %d left the name in %v", at, files)
		}
		if got := rowsOf(t, c.file(backup)); got != after && !(failed && got == before) {
			t.Errorf("a bit flipped at %d made the backup %s", at, got)
		}
	}
	t.Logf("%d of %d were refused; the rest left no name", refused, flips)
}

func TestDamageToPlainTextAndToTheLibraryIsNamed(t *testing.T) {
	sound := presentClinic(t)
	for text, name := range map[string]string{
		releasedName: "records.db", "Prefers mornings": "records.db", "Had a cold": "records.db", "Farmacia": "records.db", "few_turns": "records.db",
		"PEDAL": "towns/Village.town", "{": "towns/Village.town.streets",
	} {
		c := sound.copy(t)
		noError(t, os.WriteFile(c.file(name), bytes.ReplaceAll(bytesOf(t, c.file(name)), []byte(text), []byte("z"+text[1:])), 0o600))
		c.pedal("backup", c.backup).refuses("damaged", filepath.FromSlash(name))
		c.run("restore", c.backup) // the remedy
		c.run("backup", c.backup)
	}
}

// Format 1 has no checksums, but its blobs have their own.
func TestDamageToABlobOfFormat1IsNamed(t *testing.T) {
	c := releasedClinic(t)
	good := bytesOf(t, c.backup)
	for _, start := range []string{"PEDAL", "\x01\x1f\x8b\x08"} { // of a town, and of a route
		spoilt := bytes.Clone(good)
		spoilt[bytes.Index(good, []byte(start))+60] ^= 4
		noError(t, os.WriteFile(c.backup, spoilt, 0o600))
		c.pedal("restore", c.backup).refuses("is damaged", "nothing was changed")
	}
}

func TestDamagedSettingsLayoutsAndFiguresSpoilNoBackupAndStopNoDailyOne(t *testing.T) {
	sound := presentClinic(t)
	sound.run("backup", "--daily")
	for _, damage := range []struct {
		name  string
		spoil func([]byte) []byte
	}{
		{"settings.toml", func([]byte) []byte { return nil }},
		{"settings.toml", func(text []byte) []byte { return make([]byte, len(text)) }},
		{"settings.toml", func(text []byte) []byte { return text[:20] }}, // within a comment, so it still opens
		{"layouts/Small.layout", func(text []byte) []byte { return text[:bytes.LastIndexByte(text[:len(text)/2], ' ')] }},
		{"figures/Nod.clip.glb", func(file []byte) []byte { return file[:len(file)/2] }},
	} {
		c, name := sound.copy(t), filepath.FromSlash(damage.name)
		whole, good := bytesOf(t, c.file(name)), bytesOf(t, c.backup)
		noError(t, os.WriteFile(c.file(name), damage.spoil(whole), 0o600))
		c.pedal("backup", c.backup).refuses("damaged", name)
		if !bytes.Equal(good, bytesOf(t, c.backup)) {
			t.Errorf("a damaged %s changed the backup", name)
		}
		c.run("patient", "add", "P09")
		daily := decoded[backedUp](t, c.run("backup", "--daily", "--json"))
		says(t, daily.Warning, name, "the copy from the daily backup before")
		c.run("restore", daily.File)
		if !bytes.Equal(whole, bytesOf(t, c.file(name))) || !strings.Contains(c.codes(), "P09") {
			t.Errorf("the daily backup lacks the good %s, or the new patient", name)
		}
	}
}

func TestANewBackupLeavesOutDamageButNotALayoutWithProblems(t *testing.T) {
	c, fresh := presentClinic(t), filepath.Join(t.TempDir(), "new.db")
	layout := c.file("layouts/Small.layout")
	beforeShelves, _, _ := strings.Cut(string(bytesOf(t, layout)), "\nshelf")
	noError(t, os.WriteFile(layout, []byte(beforeShelves+"\n"), 0o600))
	if c.pedal("layout", "check", layout).Run() == nil {
		t.Fatal("a shop without shelves has no problem")
	}
	c.run("backup", c.backup)
	noError(t, os.WriteFile(c.file("settings.toml"), nil, 0o600))
	says(t, c.run("backup", fresh), "settings.toml", "leaves it out")
	c.run("settings", "wheel_mm=1234")
	says(t, c.run("restore", fresh), "Keeps the equipment settings")
}
