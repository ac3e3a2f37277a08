package recordpages

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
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
	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/internal/record/encrypted"
	"pedal/internal/words"
)

const (
	backupLimit = 8 << 30 // some ten thousand rides
	dailyCheck  = time.Minute
	dailyRetry  = 10 * time.Minute
)

func (c *pages) backup(f *web.Form) (web.Done, error) {
	passphrase := encrypted.Passphrase(f.Values.Get("passphrase"))
	name, advice := stamped("pedal-backup")+".db", "It is not encrypted: move it somewhere safe."
	if string(passphrase) != f.Values.Get("again") {
		return web.Done{}, web.Refusef("again", "the two passphrases differ, so no backup was made: type both again")
	} else if passphrase != "" {
		name, advice = name+".age", "It is encrypted: keep the passphrase safe, and apart from it."
	}
	return c.StartJob(f, "Copying the records…", func(ctx context.Context, _ func(string)) (web.Done, error) {
		var saved record.Contents
		file, err := c.Offer(name, func(path string) (err error) {
			saved, err = runWithPassphrase[record.Contents](ctx, c.Program, passphrase, "backup", "--", path)
			return err
		})
		return web.Done{File: file, Stay: true, Say: fmt.Sprintf("The backup of %s and %s is in your downloads. %s %s",
			words.Counted(saved.Patients, "patient"), words.Counted(saved.Rides, "session"), advice, saved.Warning)}, err
	})
}

// runWithPassphrase hands any passphrase over on standard input, since other accounts can see arguments.
func runWithPassphrase[R any](ctx context.Context, program desktop.Program, passphrase encrypted.Passphrase, command string, args ...string) (result R, err error) {
	if passphrase != "" {
		if err := passphrase.Check(); err != nil {
			return result, web.Refusef("passphrase", "%v", err)
		}
		program.Input, args = strings.NewReader(string(passphrase)), append([]string{"--passphrase-file=-"}, args...)
	}
	return desktop.RunChild[R](ctx, program, nil, append([]string{command}, args...)...)
}

// BackUpDaily makes each day's backup as soon as there is a patient and no session, until ctx ends.
func BackUpDaily(ctx context.Context, c *clinic.Clinic) {
	for ctx.Err() == nil {
		pause := dailyCheck
		if dailyDue(c) {
			saved, err := desktop.RunChild[record.Contents](ctx, c.Program, nil, "backup", "--daily")
			if err != nil && ctx.Err() == nil {
				pause = dailyRetry
				c.BackupTrouble.Set("Today's backup failed. " + plain.Sentence(err.Error()))
				c.Equipment.Tell(fmt.Sprintf("today's backup failed: %v", err))
			} else {
				c.BackupTrouble.Set(saved.Warning)
			}
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

// dailyDue is true if something cannot be read, so that the backup reports it.
func dailyDue(c *clinic.Clinic) bool {
	daily, err := c.Store.Folder().Daily()
	if c.Station.State(-1).Doing != "" || err == nil && slices.Contains(daily.Days(), time.Now().Format(time.DateOnly)) {
		return false
	}
	patients, err := c.Store.Patients()
	return len(patients) > 0 || err != nil
}

func versionOfDaily(d datafolder.Daily) string { return web.Version(fmt.Sprint(d.Keep, " ", d.Dir)) }

// checkDailyShown refuses a stale page, which would send the backups back to an old folder. A script may name no version.
func (c *pages) checkDailyShown(f *web.Form) error {
	now, _ := c.Store.Folder().Daily() // the page was shown the same, and the backup reports the damage
	if f.Values.Has("version") && f.Text("version") != versionOfDaily(now) {
		return web.ErrChanged
	}
	return nil
}

func (c *pages) chooseDaily(f *web.Form) (web.Done, error) {
	dir, keep := strings.Trim(f.Text("folder"), `"`), f.Whole("keep") // Windows copies a path with quotes
	f.Fail(c.checkDailyShown(f))
	if f.Err != nil {
		return web.Done{}, f.Err
	} else if !filepath.IsAbs(dir) {
		return web.Done{}, web.Refusef("folder", "give the folder's whole path, as your file manager shows it")
	}
	return c.StartJob(f, "Making today's backup…", func(ctx context.Context, _ func(string)) (web.Done, error) {
		saved, err := desktop.RunChild[record.Contents](ctx, c.Program, nil, "backup", "--daily", fmt.Sprint("--keep=", keep), "--", dir)
		if err == nil {
			c.BackupTrouble.Set(saved.Warning)
		}
		return web.Done{Say: "Today's backup is in that folder, and each day's will go there."}, web.Blame(err, "keep from", "keep", "folder", "folder")
	})
}

// preview is a restore that waits for the therapist's word. It is kept with the
// downloads, so that an erasure deletes it and its upload.
type preview struct {
	ID   string
	File web.Upload
	record.Restored

	passphrase encrypted.Passphrase // never written down
}

func (c *pages) previewFile(name string) string {
	return filepath.Join(c.Scratch, datafolder.WaitingPrefix+"restore", name)
}

// waitingPreview is nil unless the one with that id is still the latest.
func (c *pages) waitingPreview(id string) *preview {
	c.previewing.Lock()
	defer c.previewing.Unlock()
	p := preview{passphrase: c.passphrase}
	text, _ := os.ReadFile(c.previewFile("preview.json"))
	if json.Unmarshal(text, &p) != nil || p.ID != id {
		return nil
	}
	return &p
}

func (c *pages) previewRestore(f *web.Form) (web.Done, error) {
	file, uploaded := f.Files["backup"]
	if !uploaded {
		chosen, found := c.Store.Folder().FindRestorable(f.Text("day"))
		if !found {
			return web.Done{}, web.Refusef("backup", "choose a daily backup or a file first")
		}
		file = web.Upload{Path: chosen.Path, Name: chosen.Name}
	}
	passphrase := encrypted.Passphrase(f.Values.Get("passphrase"))
	return c.StartJob(f, "Checking the backup…", func(ctx context.Context, _ func(string)) (web.Done, error) {
		restored, err := runWithPassphrase[record.Restored](ctx, c.Program, passphrase, "restore", "--dry-run", "--", file.Path)
		if err != nil {
			return web.Done{}, unrestorable(file, err)
		}
		p := preview{rand.Text(), file, restored, passphrase}
		return web.Done{Go: "/review/records?restore=" + p.ID}, c.keepPreview(p, uploaded)
	})
}

// unrestorable blames the passphrase or the file.
func unrestorable(file web.Upload, err error) error {
	if strings.Contains(err.Error(), "passphrase") {
		return file.Named("passphrase", err)
	}
	return file.Named("backup", err)
}

func (c *pages) keepPreview(p preview, uploaded bool) error {
	c.previewing.Lock()
	defer c.previewing.Unlock()
	if err := cmp.Or(os.RemoveAll(c.previewFile("")), os.Mkdir(c.previewFile(""), 0o700)); err != nil {
		return err
	}
	if uploaded {
		if err := os.Rename(p.File.Path, c.previewFile(p.ID)); err != nil {
			return err
		}
		p.File.Path = c.previewFile(p.ID)
	}
	c.passphrase = p.passphrase
	text, _ := json.Marshal(p) // it was JSON a moment ago
	return os.WriteFile(c.previewFile("preview.json"), text, 0o600)
}

func (c *pages) dropPreview() error {
	c.previewing.Lock()
	defer c.previewing.Unlock()
	c.passphrase = ""
	return os.RemoveAll(c.previewFile(""))
}

func (c *pages) cancelRestore(*web.Form) (web.Done, error) {
	return web.Done{Go: "/review/records", Say: "Nothing was restored."}, c.dropPreview()
}

var errStalePreview = web.Refusal{Status: http.StatusConflict, Message: "this list is out of date, so nothing was restored. Cancel, and choose the backup again to see what it would change now"}

// restore takes the id of a preview, or from a script a file, which is restored at once.
func (c *pages) restore(f *web.Form) (web.Done, error) {
	var file web.Upload
	passphrase := encrypted.Passphrase(f.Values.Get("passphrase"))
	shown := c.waitingPreview(f.Text("preview"))
	switch {
	case shown != nil:
		file, passphrase = shown.File, shown.passphrase
	case f.Text("preview") != "":
		return web.Done{}, errStalePreview
	default:
		file = f.File("backup")
	}
	if f.Err != nil {
		return web.Done{}, f.Err
	}
	return c.StartJob(f, "Restoring…", func(context.Context, func(string)) (web.Done, error) {
		var restored record.Restored
		// The equipment opens again with the settings and the calibration that came back.
		err := c.Station.WithEquipmentClosed("a restore", func(equipment.Options) (err error) {
			restored, err = record.RestoreIf(c.Data, file.Path, passphrase, func(now record.Restored) error {
				if shown != nil && !slices.Equal(now.Changes, shown.Changes) {
					return errStalePreview
				}
				return nil
			})
			return err
		})
		if errors.Is(err, errStalePreview) {
			return web.Done{}, err
		} else if err != nil {
			return web.Done{}, unrestorable(file, err)
		}
		_ = c.dropPreview() // what stays goes with the scratch folder
		return web.Done{Go: "/review/records", Say: restored.Summary() + " " + restored.Undoing()}, nil
	})
}
