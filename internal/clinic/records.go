package clinic

import (
	"fmt"
	"io"
	"strings"

	"pedal/internal/record"
	"pedal/internal/record/report"
)

// withRecords does a job on the records of a data folder; "" is the user's own.
func withRecords[R any](data string, job func(*record.Store) (R, error)) (R, error) {
	store, err := record.Open(data)
	if err != nil {
		var none R
		return none, err
	}
	defer store.Close()
	return job(store)
}

// BackupOptions name a data folder and a backup of it.
type BackupOptions struct {
	Data string
	File string
}

// BackedUp is a backup that was written and checked.
type BackedUp struct {
	File string `json:"file"`
	record.Contents
}

// Backup copies the records into one file. It is safe during a ride.
func Backup(o BackupOptions) (BackedUp, error) {
	return withRecords(o.Data, func(store *record.Store) (BackedUp, error) {
		contents, err := store.Backup(o.File)
		if err == nil {
			err = record.Audit(o.Data, record.Deed{Action: "backup", Patients: contents.Patients, Rides: contents.Rides})
		}
		return BackedUp{o.File, contents}, err
	})
}

func (b BackedUp) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Saved %s, %s and %s (towns, layouts and figures) in %s (%.1f MB).\nIt is not encrypted, and holds names and addresses: keep it as safe as the records.\n",
		counted(b.Patients, "patient"), counted(b.Rides, "ride"), counted(b.Files, "file"), b.File, float64(b.Bytes)/1e6)
}

// Restored is a backup that is now the records.
type Restored struct{ record.Restored }

// Restore makes a backup the records, and keeps the present ones beside them.
func Restore(o BackupOptions) (Restored, error) {
	restored, err := record.Restore(o.Data, o.File)
	if err == nil {
		err = record.Audit(o.Data, record.Deed{Action: "restore", Patients: restored.Patients, Rides: restored.Rides})
	}
	return Restored{restored}, err
}

func (r Restored) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Restored %s and %s.\n", counted(r.Patients, "patient"), counted(r.Rides, "ride"))
	if r.Files > 0 {
		fmt.Fprintf(w, "Restored %s missing from the towns, layouts and figures.\n", counted(r.Files, "file"))
	}
	if r.Replaced != "" {
		fmt.Fprintf(w, "The records from before are kept as %s: restore that file to undo this.\n", r.Replaced)
		fmt.Fprintln(w, "Patients who were erased after the backup was made are back: erase them again.")
	}
}

// ShareOptions say who may use a data folder.
type ShareOptions struct {
	Data    string
	Private bool
}

// Sharing is who may use a data folder.
type Sharing struct {
	Folder string `json:"folder"`
	Shared bool   `json:"shared"`
}

// Share opens a data folder to the clinic's other accounts, or closes it again.
func Share(o ShareOptions) (Sharing, error) {
	return withRecords(o.Data, func(store *record.Store) (Sharing, error) {
		return Sharing{store.Dir(), !o.Private}, store.Share(!o.Private)
	})
}

func (s Sharing) WriteText(w io.Writer) {
	if s.Shared {
		fmt.Fprintf(w, "%s is shared: other accounts with access to that folder can read and change every record.\n", s.Folder)
	} else {
		fmt.Fprintf(w, "%s is private to this account.\n", s.Folder)
	}
}

func counted(n int, noun string) string { return report.Counted(n, noun) }

// oneLine keeps a user's text inside its cell of a table.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
