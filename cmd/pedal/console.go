package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"pedal/internal/console"
)

func consoleCommand(g *globals) *cobra.Command {
	var o console.Options
	command := &cobra.Command{
		Use: "console", Short: "Open the operator's console in a browser", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			o.Data, o.Seed = g.data, g.seed
			c, err := console.Open(o)
			if err == nil {
				fmt.Fprintln(command.OutOrStdout(), c.Address())
				err = c.Serve(command.Context())
			}
			if err != nil {
				return failure{err}
			}
			return nil
		},
	}
	command.Flags().StringVar(&o.Listen, "listen", "127.0.0.1:0", "the loopback `address` to serve on; port 0 picks one")
	command.Flags().Bool("no-browser", false, "only print the address")
	return command
}
