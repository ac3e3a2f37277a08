package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/clinic"
)

func reportCommand(g *globals) *cobra.Command {
	var path string
	command := &cobra.Command{
		Use: "report CODE", Short: "Write a patient's report as one printable HTML file", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (clinic.Reported, error) {
			return clinic.Report(clinic.ReportOptions{PatientOptions: g.patient(args[0]), Path: path})
		}),
	}
	command.Flags().StringVarP(&path, "output", "o", "", "the `file` to write (default: CODE-report.html)")
	return command
}
