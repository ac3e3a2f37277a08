package main

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"pedal/internal/record"
	"pedal/internal/words"
)

func backupCommand(g *globals) *cobra.Command {
	var file string
	command := &cobra.Command{
		Use: "backup [FILE]", Short: "Copy all the records into one file, even during a ride", Args: cobra.MaximumNArgs(1),
		RunE: onRecords(g, func(store *record.Store, _ *cobra.Command, args []string) (backedUp, error) {
			switch {
			case len(args) == 1 && file != "":
				return backedUp{}, misusef("name the backup once, as FILE or with -o")
			case len(args) == 1:
				file = args[0]
			case file == "":
				file = time.Now().Format("pedal-backup-2006-01-02-150405.db")
			}
			contents, err := store.Backup(file)
			return backedUp{file, contents}, err
		}),
	}
	command.Flags().StringVarP(&file, "output", "o", "", "the `file` to write (default: pedal-backup-DATE-TIME.db)")
	return command
}

func restoreCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use: "restore FILE", Short: "Bring back a backup, keeping the present records beside it", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (record.Restored, error) {
			return record.Restore(g.data, args[0])
		}),
	}
}

func shareCommand(g *globals) *cobra.Command {
	var private bool
	command := &cobra.Command{
		Use: "share FOLDER", Short: "Let the clinic's other accounts use a data folder", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (sharing, error) {
			g.data = args[0]
			store, err := g.records()
			if err != nil {
				return sharing{}, err
			}
			return sharing{store.Dir(), !private}, store.Share(!private)
		}),
	}
	command.Flags().BoolVar(&private, "off", false, "make it private to this account again")
	return command
}

// backedUp is a backup that was written and checked.
type backedUp struct {
	File string `json:"file"`
	record.Contents
}

func (b backedUp) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Saved %s, %s and %s (towns, layouts and figures) in %s (%.1f MB).\nIt is not encrypted, and holds names and addresses: keep it as safe as the records.\n",
		words.Counted(b.Patients, "patient"), words.Counted(b.Rides, "session"), words.Counted(b.Files, "file"), b.File, float64(b.Bytes)/1e6)
}

// sharing is who may use a data folder.
type sharing struct {
	Folder string `json:"folder"`
	Shared bool   `json:"shared"`
}

func (s sharing) WriteText(w io.Writer) {
	if s.Shared {
		fmt.Fprintf(w, "%s is shared: other accounts with access to that folder can read and change every record.\n", s.Folder)
	} else {
		fmt.Fprintf(w, "%s is private to this account.\n", s.Folder)
	}
}
