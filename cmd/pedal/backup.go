package main

import (
	"time"

	"github.com/spf13/cobra"

	"pedal/internal/clinic"
)

func backupCommand(g *globals) *cobra.Command {
	var file string
	command := &cobra.Command{
		Use: "backup [FILE]", Short: "Copy all the records into one file, even during a ride", Args: cobra.MaximumNArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (clinic.BackedUp, error) {
			switch {
			case len(args) == 1 && file != "":
				return clinic.BackedUp{}, misusef("name the backup once, as FILE or with -o")
			case len(args) == 1:
				file = args[0]
			case file == "":
				file = time.Now().Format("pedal-backup-2006-01-02-150405.db")
			}
			return clinic.Backup(clinic.BackupOptions{Data: g.data, File: file})
		}),
	}
	command.Flags().StringVarP(&file, "output", "o", "", "the `file` to write (default: pedal-backup-DATE-TIME.db)")
	return command
}

func restoreCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use: "restore FILE", Short: "Bring back a backup, keeping the present records beside it", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (clinic.Restored, error) {
			return clinic.Restore(clinic.BackupOptions{Data: g.data, File: args[0]})
		}),
	}
}

func shareCommand(g *globals) *cobra.Command {
	var private bool
	command := &cobra.Command{
		Use: "share FOLDER", Short: "Let the clinic's other accounts use a data folder", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (clinic.Sharing, error) {
			return clinic.Share(clinic.ShareOptions{Data: args[0], Private: private})
		}),
	}
	command.Flags().BoolVar(&private, "off", false, "make it private to this account again")
	return command
}
