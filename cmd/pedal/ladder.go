package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/clinic"
)

func ladderCommand(g *globals) *cobra.Command {
	var output string
	fresh := &cobra.Command{
		Use: "new", Short: "Write the built-in ladder out, to edit it", Args: cobra.NoArgs,
		RunE: does(g, func(*cobra.Command, []string) (clinic.LadderFile, error) { return clinic.NewLadder(output) }),
	}
	fresh.Flags().StringVarP(&output, "output", "o", "", "a TOML `file` (default: standard output)")

	var simulated bool
	show := &cobra.Command{
		Use: "show CODE", Short: "Show how far up their ladder a patient is", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (*clinic.LadderStanding, error) {
			return clinic.ShowLadder(clinic.StandingOptions{PatientOptions: g.patient(args[0]), Simulated: simulated})
		}),
	}
	show.Flags().BoolVar(&simulated, "simulated", false, "count scripted visits too, for a demonstration")

	return group("ladder", "Plan a patient's visits to the supermarket, in rising steps", fresh, show, &cobra.Command{
		Use: "give CODE [FILE]", Short: "Start a patient on a ladder; with no file, the built-in one", Args: cobra.RangeArgs(1, 2),
		RunE: does(g, func(_ *cobra.Command, args []string) (*clinic.LadderStanding, error) {
			return clinic.GiveLadder(clinic.GiveLadderOptions{PatientOptions: g.patient(args[0]), File: append(args, "")[1]})
		}),
	})
}
