package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pedal/internal/datafolder"
	"pedal/internal/patients"
	"pedal/internal/testenv"
)

// releasedName is that of P01 in the release's data folder. No file may hold it once she is erased.
const releasedName = "O'Neill"

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func bytesOf(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	noError(t, err)
	return content
}

// clinicFiles are a data folder, and a backup outside it.
type clinicFiles struct {
	t            *testing.T
	data, backup string
}

func clinicFrom(t *testing.T, files fs.FS) clinicFiles {
	dir := t.TempDir()
	noError(t, os.CopyFS(dir, files))
	return clinicFiles{t, filepath.Join(dir, "data"), filepath.Join(dir, "backup.db")}
}

// releasedClinic was written by the first release, in format 1: three patients, with rides, visits and a library.
func releasedClinic(t *testing.T) clinicFiles {
	archive, err := zip.OpenReader("../../tools/release/testdata/ac7ec23/sample.zip")
	noError(t, err)
	defer archive.Close()
	return clinicFrom(t, archive)
}

// presentClinic is the same, in the present format.
func presentClinic(t *testing.T) clinicFiles {
	c := releasedClinic(t)
	c.run("backup", c.backup)
	noError(t, os.Remove(c.file("before-format-2.db")))
	return c
}

func (c clinicFiles) copy(t *testing.T) clinicFiles {
	return clinicFrom(t, os.DirFS(filepath.Dir(c.data)))
}

func (c clinicFiles) file(name string) string { return filepath.Join(c.data, name) }

func (c clinicFiles) pedal(args ...string) *process { return program(c.t, c.data, args...) }

func (c clinicFiles) run(args ...string) string {
	c.t.Helper()
	return c.pedal(args...).succeeds()
}

// codes lists the patients, with a star for each who consents.
func (c clinicFiles) codes() string {
	c.t.Helper()
	var codes []string
	for _, p := range decoded[patients.Listing](c.t, c.run("patient", "list", "--json")).Patients {
		if p.Consents() {
			p.Code += "*"
		}
		codes = append(codes, p.Code)
	}
	return strings.Join(codes, " ")
}

func (c clinicFiles) logged(action string) (times int) {
	log, err := datafolder.AuditLog(c.data)
	noError(c.t, err)
	for _, entry := range log {
		if entry.Action == action {
			times++
		}
	}
	return times
}

// filesWith lists the files under a folder that hold some text.
func filesWith(t *testing.T, dir, text string) (found []string) {
	noError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && bytes.Contains(bytesOf(t, path), []byte(text)) {
			found = append(found, path[len(dir):])
		}
		return err
	}))
	return found
}

// rowsOf is a digest of every row of a database, read without Pedal's help. It fails the test if they cannot be read.
// It leaves out the counter of ids, whose value changes nothing that is stored.
func rowsOf(t *testing.T, path string) string {
	t.Helper()
	db, _ := sql.Open("sqlite", "file:"+filepath.ToSlash(path)+"?mode=rw")
	defer db.Close()
	ask := func(query string) (answer string) {
		t.Helper()
		if err := db.QueryRow(query).Scan(&answer); err != nil {
			t.Fatalf("%s: %v in %s", path, err, query)
		}
		return answer
	}
	if verdict := ask(`PRAGMA integrity_check(1)`); verdict != "ok" {
		t.Fatalf("%s: %s", path, verdict)
	}
	digest := sha256.New()
	for table := range strings.SplitSeq(ask(`SELECT group_concat(name ORDER BY name) FROM sqlite_schema WHERE type = 'table' AND name != 'sqlite_sequence'`), ",") {
		row := ask(`SELECT group_concat('quote(' || name || ')', ' || ') FROM pragma_table_info('` + table + `')`)
		fmt.Fprintln(digest, table, row, ask(`SELECT ifnull(group_concat(one_row ORDER BY one_row), '') FROM (SELECT `+row+` AS one_row FROM `+table+`)`))
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
}

// killer kills runs of a command at random moments of its work.
type killer struct {
	random      *rand.Rand
	start, work time.Duration
}

// newKiller times one whole run.
func newKiller(whole *process) *killer {
	began := time.Now()
	program(whole.t, whole.t.TempDir(), "--version").succeeds()
	start := time.Since(began)
	began = time.Now()
	whole.succeeds()
	total := time.Since(began)
	start = min(start, total/2)
	return &killer{rand.New(rand.NewPCG(1, 2)), start, total - start}
}

// kills reports false if the run ended first, and then aims earlier. A run that changes its files only in its
// last moments names the first of them by a pattern, and half the kills come soon after that appears.
func (k *killer) kills(p *process, first string) bool {
	late, share := first != "" && k.random.IntN(2) == 0, k.random.Float64()
	delay := k.start + time.Duration(share*float64(k.work))
	p.start()
	if late {
		delay = time.Duration(share * float64(k.work) / 8)
		testenv.Poll(200*time.Microsecond, func() bool {
			found, _ := filepath.Glob(first)
			return found != nil
		})
	}
	timer := time.AfterFunc(delay, func() { p.Process.Kill() })
	defer timer.Stop()
	if p.Wait() == nil {
		k.start, k.work = k.start*19/20, k.work*19/20
		return false
	}
	if p.stderr.Len() > 0 {
		p.t.Fatalf("pedal %q failed by itself: %s", p.Args[1:], &p.stderr)
	}
	return true
}
