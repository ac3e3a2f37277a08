package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/version"
)

// addVersion gives the root --version. Cobra's own would ignore --json.
func addVersion(g *globals, root *cobra.Command) {
	asked, otherwise := root.Flags().Bool("version", false, "print the version"), root.RunE
	root.RunE = func(command *cobra.Command, args []string) error {
		if *asked {
			return g.print(command.OutOrStdout(), version.Current())
		}
		return otherwise(command, args)
	}
}
