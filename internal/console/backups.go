package console

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pedal/internal/datafolder"
	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/internal/words"
)

const (
	backupLimit = 8 << 30 // some ten thousand rides
	dailyCheck  = time.Minute
	dailyRetry  = 10 * time.Minute
)

func (c *Console) dailyFailure() string { return *cmp.Or(c.dailyTrouble.Load(), new(string)) }

func (c *Console) backup(f *form) (done, error) {
	return c.startJob(f, "Copying the records…", func(ctx context.Context, _ func(string)) (done, error) {
		var saved record.Contents
		file, err := c.offer(stamped("pedal-backup")+".db", func(path string) (err error) {
			saved, err = runChild[record.Contents](ctx, c, nil, "backup", "--", path)
			return err
		})
		return done{File: file, Stay: true, Say: fmt.Sprintf("The backup of %s and %s is in your downloads. Move it somewhere safe. %s",
			words.Counted(saved.Patients, "patient"), words.Counted(saved.Rides, "session"), saved.Warning)}, err
	})
}

// backUpDaily makes each day's backup as soon as there is a patient and no session, until ctx ends.
func (c *Console) backUpDaily(ctx context.Context) {
	for ctx.Err() == nil {
		pause := dailyCheck
		if c.dailyDue() {
			saved, err := runChild[record.Contents](ctx, c, nil, "backup", "--daily")
			if err != nil && ctx.Err() == nil {
				pause = dailyRetry
				c.dailyTrouble.Store(new("Today's backup failed. " + sentence(err.Error())))
				c.with.Tell(fmt.Sprintf("today's backup failed: %v", err))
			} else {
				c.dailyTrouble.Store(&saved.Warning)
			}
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

// dailyDue is true if something cannot be read, so that the backup reports it.
func (c *Console) dailyDue() bool {
	daily, err := c.store.Folder().Daily()
	if c.station.State(-1).Doing != "" || err == nil && slices.Contains(daily.Days(), time.Now().Format(time.DateOnly)) {
		return false
	}
	patients, err := c.store.Patients()
	return len(patients) > 0 || err != nil
}

func (c *Console) chooseDaily(f *form) (done, error) {
	dir, keep := strings.Trim(f.text("folder"), `"`), f.whole("keep") // Windows copies a path with quotes
	if f.err != nil {
		return done{}, f.err
	} else if !filepath.IsAbs(dir) {
		return done{}, refusef("folder", "give the folder's whole path, as your file manager shows it")
	}
	return c.startJob(f, "Making today's backup…", func(ctx context.Context, _ func(string)) (done, error) {
		saved, err := runChild[record.Contents](ctx, c, nil, "backup", "--daily", fmt.Sprint("--keep=", keep), "--", dir)
		if err == nil {
			c.dailyTrouble.Store(&saved.Warning)
		}
		return done{Say: "Today's backup is in that folder, and each day's will go there."}, blame(err, "keep from", "keep", "folder", "folder")
	})
}

// preview is a restore that waits for the therapist's word. It is kept with the
// downloads, so that an erasure deletes it and its upload.
type preview struct {
	ID   string
	File upload
	record.Restored
}

func (c *Console) previewFile(name string) string {
	return filepath.Join(c.scratch, datafolder.WaitingPrefix+"restore", name)
}

// waitingPreview is nil unless the one with that id is still the latest.
func (c *Console) waitingPreview(id string) *preview {
	var p preview
	text, _ := os.ReadFile(c.previewFile("preview.json"))
	if json.Unmarshal(text, &p) != nil || p.ID != id {
		return nil
	}
	return &p
}

func (c *Console) previewRestore(f *form) (done, error) {
	file, uploaded := f.files["backup"]
	if !uploaded {
		chosen, found := c.store.Folder().FindRestorable(f.text("day"))
		if !found {
			return done{}, refusef("backup", "choose a daily backup or a file first")
		}
		file = upload{chosen.Path, chosen.Name}
	}
	return c.startJob(f, "Checking the backup…", func(ctx context.Context, _ func(string)) (done, error) {
		restored, err := runChild[record.Restored](ctx, c, nil, "restore", "--dry-run", "--", file.Path)
		if err != nil {
			return done{}, file.named("backup", err)
		}
		p := preview{rand.Text(), file, restored}
		return done{Go: "/review/records?restore=" + p.ID}, c.keepPreview(p, uploaded)
	})
}

func (c *Console) keepPreview(p preview, uploaded bool) error {
	c.editing.Lock()
	defer c.editing.Unlock()
	if err := cmp.Or(os.RemoveAll(c.previewFile("")), os.Mkdir(c.previewFile(""), 0o700)); err != nil {
		return err
	}
	if uploaded {
		if err := os.Rename(p.File.Path, c.previewFile(p.ID)); err != nil {
			return err
		}
		p.File.Path = c.previewFile(p.ID)
	}
	text, _ := json.Marshal(p) // it was JSON a moment ago
	return os.WriteFile(c.previewFile("preview.json"), text, 0o600)
}

func (c *Console) cancelRestore(*form) (done, error) {
	return done{Go: "/review/records", Say: "Nothing was restored."}, os.RemoveAll(c.previewFile(""))
}

var errStalePreview = refusal{status: errChanged.status, Message: "this list is out of date, so nothing was restored. Cancel, and choose the backup again to see what it would change now"}

// restore takes the id of a preview, or from a script a file, which is restored at once.
func (c *Console) restore(f *form) (done, error) {
	var file upload
	shown := c.waitingPreview(f.text("preview"))
	switch {
	case shown != nil:
		file = shown.File
	case f.text("preview") != "":
		return done{}, errStalePreview
	default:
		file = f.file("backup")
	}
	if f.err != nil {
		return done{}, f.err
	}
	return c.startJob(f, "Restoring…", func(context.Context, func(string)) (done, error) {
		var restored record.Restored
		// The equipment opens again with the settings and the calibration that came back.
		err := c.station.WithEquipmentClosed("a restore", func(equipment.Options) (err error) {
			restored, err = record.RestoreIf(c.data, file.Path, func(now record.Restored) error {
				if shown != nil && !slices.Equal(now.Changes, shown.Changes) {
					return errStalePreview
				}
				return nil
			})
			return err
		})
		if errors.Is(err, errStalePreview) {
			return done{}, err
		} else if err != nil {
			return done{}, file.named("backup", err)
		}
		_ = os.RemoveAll(c.previewFile("")) // what stays goes with the scratch folder
		return done{Go: "/review/records", Say: restored.Summary() + " " + restored.Undoing()}, nil
	})
}
