package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/scene"
)

func reportCommand(g *globals) *cobra.Command {
	var path string
	command := &cobra.Command{
		Use: "report CODE", Short: "Write a patient's report as one printable HTML file", Args: cobra.ExactArgs(1),
		RunE: onRecords(g, func(store *record.Store, _ *cobra.Command, args []string) (patients.Reported, error) {
			return patients.Report(store, scene.All, args[0], path)
		}),
	}
	command.Flags().StringVarP(&path, "output", "o", "", "the `file` to write (default: CODE-report.html)")
	return command
}
