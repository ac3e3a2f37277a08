package recordpages

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pedal/internal/console/clinic"
	"pedal/internal/console/desktop"
	"pedal/internal/console/plain"
	"pedal/internal/console/web"
	"pedal/internal/datafolder"
	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/study"
	"pedal/internal/words"
)

func (c *pages) recordRoutes() {
	c.Handle("GET /review/records", web.Shows(c.Server, "Review", "records", c.recordsPage))
	c.Handle("POST /export", c.Accepts(c.export))
	c.Handle("POST /backup", c.Accepts(c.backup))
	c.Handle("POST /backup/daily", c.Accepts(c.chooseDaily))
	c.Handle("POST /restore", c.AcceptsFiles(backupLimit, c.restore))
	c.Handle("POST /restore/preview", c.AcceptsFiles(backupLimit, c.previewRestore))
	c.Handle("POST /restore/cancel", c.Accepts(c.cancelRestore))
}

type recordsView struct {
	Tab, Code, Folder string
	Patients          []record.Listed
	Groups            []string
	Studies           []study.Study
	Study             string                  // to export
	Log               []datafolder.AuditEntry // newest first
	Daily             datafolder.Daily
	Restorables       []datafolder.Restorable
	Trouble           string // with the daily backup
	Unreadable        string // why the records are
	Preview           *preview
	Lapsed            bool // the address names a preview that has gone
}

func (v recordsView) DailyVersion() string { return versionOfDaily(v.Daily) }

func (c *pages) recordsPage(r *http.Request) (web.Page[recordsView], error) {
	list, err := patients.List(c.Store, "")
	log, logErr := datafolder.AuditLog(c.Data)
	slices.Reverse(log)
	v := recordsView{Tab: "records", Code: r.FormValue("patient"), Folder: c.Data, Patients: list.Patients, Groups: clinic.GroupsOf(list.Patients), Log: log}
	if err != nil { // this page must open, since damaged records are restored from it
		v.Unreadable = plain.Sentence(err.Error())
	}
	v.Study = r.FormValue("study")
	v.Studies, _ = study.All(c.Store) // as above
	if v.Daily, err = c.Store.Folder().Daily(); err != nil {
		v.Trouble = plain.Sentence(err.Error())
	}
	v.Restorables, v.Trouble = c.Store.Folder().Restorables(), cmp.Or(v.Trouble, c.BackupTrouble.Get())
	if id := r.FormValue("restore"); id != "" {
		v.Preview = c.waitingPreview(id)
		v.Lapsed = v.Preview == nil
	}
	return web.Page[recordsView]{Title: "Review", Data: v}, logErr
}

func stamped(name string) string { return name + time.Now().Format("-2006-01-02-150405") }

func (c *pages) export(f *web.Form) (web.Done, error) {
	format := cmp.Or(web.OneOf(f, "format", "csv", "xlsx", "bids", "gpx"), "csv")
	args := []string{"--format=" + format}
	for _, extra := range f.Values["include"] {
		args = append(args, "--include="+extra)
	}
	if group, is := strings.CutPrefix(f.Text("who"), "group "); is {
		args = append(args, "--group="+group)
	} else if name, is := strings.CutPrefix(f.Text("who"), "study "); is {
		args = append(args, "--study="+name)
	} else if code, is := strings.CutPrefix(f.Text("who"), "patient "); is {
		args = append(args, "--", code)
	}
	if f.Err != nil {
		return web.Done{}, f.Err
	}
	return c.StartJob(f, "Exporting…", func(ctx context.Context, _ func(string)) (web.Done, error) {
		var summary patients.Exported
		write := func(path string) (err error) {
			summary, err = desktop.RunChild[patients.Exported](ctx, c.Program, nil, slices.Concat([]string{"export", "--output=" + path}, args)...)
			return err
		}
		name := stamped("pedal") + ".xlsx"
		if format != "xlsx" {
			name, write = stamped("pedal-"+format)+".zip", zipped(write)
		}
		file, err := c.Offer(name, write)
		say := fmt.Sprintf("Exported %s of %s.", patients.CountsOf(c.Scenes, summary.Sessions), words.Counted(summary.Patients, "patient"))
		if summary.LeftOut != (patients.Exported{}).LeftOut {
			say += fmt.Sprintf(" Left out: %s.", summary.LeftOut)
		}
		return web.Done{File: file, Say: strings.Join(append([]string{say}, summary.Warnings...), " "), Stay: true}, err
	})
}

// zipped makes a writer of a zip file from one of a folder.
func zipped(writeFolder func(path string) error) func(path string) error {
	return func(path string) error {
		folder := filepath.Join(filepath.Dir(path), "export")
		if err := writeFolder(folder); err != nil {
			return err
		}
		return zipFolder(path, folder)
	}
}

func zipFolder(path, folder string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	return cmp.Or(archive.AddFS(os.DirFS(folder)), archive.Close(), file.Close())
}
