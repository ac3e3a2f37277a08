package console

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

	"pedal/internal/datafolder"
	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/words"
)

func (c *Console) recordRoutes() {
	c.handle("GET /review/records", shows("Review", "records", c.recordsPage))
	c.handle("POST /export", c.accepts(c.export))
	c.handle("POST /backup", c.accepts(c.backup))
	c.handle("POST /backup/daily", c.accepts(c.chooseDaily))
	c.handle("POST /restore", c.acceptsFiles(backupLimit, c.restore))
	c.handle("POST /restore/preview", c.acceptsFiles(backupLimit, c.previewRestore))
	c.handle("POST /restore/cancel", c.accepts(c.cancelRestore))
}

type recordsView struct {
	Tab, Code, Folder string
	Patients          []record.Listed
	Groups            []string
	Log               []datafolder.AuditEntry // newest first
	Daily             datafolder.Daily
	Restorables       []datafolder.Restorable
	Trouble           string // with the daily backup
	Unreadable        string // why the records are
	Preview           *preview
	Lapsed            bool // the address names a preview that has gone
}

func (c *Console) recordsPage(r *http.Request) (page[recordsView], error) {
	list, err := patients.List(c.store, "")
	log, logErr := datafolder.AuditLog(c.data)
	slices.Reverse(log)
	v := recordsView{Tab: "records", Code: r.FormValue("patient"), Folder: c.data, Patients: list.Patients, Groups: groupsOf(list.Patients), Log: log}
	if err != nil { // this page must open, since damaged records are restored from it
		v.Unreadable = sentence(err.Error())
	}
	if v.Daily, err = c.store.Folder().Daily(); err != nil {
		v.Trouble = sentence(err.Error())
	}
	v.Restorables, v.Trouble = c.store.Folder().Restorables(), cmp.Or(v.Trouble, c.dailyFailure())
	if id := r.FormValue("restore"); id != "" {
		v.Preview = c.waitingPreview(id)
		v.Lapsed = v.Preview == nil
	}
	return page[recordsView]{"Review", v}, logErr
}

func stamped(name string) string { return name + time.Now().Format("-2006-01-02-150405") }

func (c *Console) export(f *form) (done, error) {
	format := cmp.Or(oneOf(f, "format", "csv", "bids", "gpx"), "csv")
	args := []string{"--format=" + format}
	for _, extra := range f.values["include"] {
		args = append(args, "--include="+extra)
	}
	if group, is := strings.CutPrefix(f.text("who"), "group "); is {
		args = append(args, "--group="+group)
	} else if code, is := strings.CutPrefix(f.text("who"), "patient "); is {
		args = append(args, "--", code)
	}
	if f.err != nil {
		return done{}, f.err
	}
	return c.startJob(f, "Exporting…", func(ctx context.Context, _ func(string)) (done, error) {
		var summary patients.Exported
		file, err := c.offer(stamped("pedal-"+format)+".zip", func(path string) (err error) {
			folder := filepath.Join(filepath.Dir(path), "export")
			if summary, err = runChild[patients.Exported](ctx, c, nil, slices.Concat([]string{"export", "--output=" + folder}, args)...); err != nil {
				return err
			}
			return zipFolder(path, folder)
		})
		say := fmt.Sprintf("Exported %s of %s.", patients.CountsOf(c.scenes, summary.Sessions), words.Counted(summary.Patients, "patient"))
		if summary.LeftOut != (patients.Exported{}).LeftOut {
			say += fmt.Sprintf(" Left out: %s.", summary.LeftOut)
		}
		return done{File: file, Say: say, Stay: true}, err
	})
}

func zipFolder(path, folder string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	return cmp.Or(archive.AddFS(os.DirFS(folder)), archive.Close(), file.Close())
}
