package console

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/record/export"
	"pedal/internal/safefile"
	"pedal/internal/words"
)

// backupLimit is some ten thousand rides.
const backupLimit = 8 << 30

func (c *Console) recordRoutes() {
	c.handle("GET /review/records", shows("Review", "records", c.recordsPage))
	c.handle("POST /export", c.accepts(c.export))
	c.handle("POST /backup", c.accepts(c.backup))
	c.handle("POST /restore", c.acceptsFiles(backupLimit, c.restore))
}

type recordsView struct {
	Tab, Code, Folder string
	Patients          []record.Listed
	Groups            []string
	Log               []record.AuditEntry // newest first
}

func (c *Console) recordsPage(r *http.Request) (page[recordsView], error) {
	list, err := patients.List(c.store, "")
	log, logErr := record.AuditLog(c.data)
	slices.Reverse(log)
	return page[recordsView]{"Review", recordsView{"records", r.FormValue("patient"), c.data, list.Patients, groupsOf(list.Patients), log}}, cmp.Or(err, logErr)
}

func stamped(name string) string { return name + time.Now().Format("-2006-01-02-150405") }

func (c *Console) export(f *form) (done, error) {
	format := cmp.Or(oneOf(f, "format", export.CSV, export.BIDS, export.GPX), export.CSV)
	args := []string{"--format=" + string(format)}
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
		var summary export.Summary
		file, err := c.offer(stamped("pedal-"+string(format))+".zip", func(path string) (err error) {
			folder := filepath.Join(filepath.Dir(path), "export")
			if summary, err = runChild[export.Summary](ctx, c, nil, slices.Concat([]string{"export", "--output=" + folder}, args)...); err != nil {
				return err
			}
			return zipFolder(path, folder)
		})
		say := fmt.Sprintf("Exported %s of %s.", patients.CountsOf(c.scenes, summary.Sessions), words.Counted(summary.Patients, "patient"))
		if summary.LeftOut != (export.LeftOut{}) {
			say += fmt.Sprintf(" Left out: %s.", summary.LeftOut)
		}
		return done{File: file, Say: say, Stay: true}, err
	})
}

func zipFolder(path, folder string) error {
	return safefile.Write(path, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		return cmp.Or(archive.AddFS(os.DirFS(folder)), archive.Close())
	})
}

func (c *Console) backup(f *form) (done, error) {
	return c.startJob(f, "Copying the records…", func(ctx context.Context, _ func(string)) (done, error) {
		var saved record.Contents
		file, err := c.offer(stamped("pedal-backup")+".db", func(path string) (err error) {
			saved, err = runChild[record.Contents](ctx, c, nil, "backup", "--", path)
			return err
		})
		return done{File: file, Stay: true, Say: fmt.Sprintf("The backup of %s and %s is in your downloads. Move it somewhere safe.",
			words.Counted(saved.Patients, "patient"), words.Counted(saved.Rides, "session"))}, err
	})
}

func (c *Console) restore(f *form) (done, error) {
	file := f.file("backup")
	if f.err != nil {
		return done{}, f.err
	}
	return c.startJob(f, "Restoring…", func(context.Context, func(string)) (done, error) {
		var restored record.Restored
		err := c.station.Idle("a restore", func() (err error) {
			restored, err = record.Restore(c.data, file.Path)
			return err
		})
		return done{Say: told(restored.WriteText)}, file.named("backup", err)
	})
}
