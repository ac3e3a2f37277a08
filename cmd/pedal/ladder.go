package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/record"
	"pedal/internal/scene/shop"
)

func ladderCommand(g *globals) *cobra.Command {
	var output string
	fresh := &cobra.Command{
		Use: "new", Short: "Write the built-in ladder out, to edit it", Args: cobra.NoArgs,
		RunE: does(g, func(*cobra.Command, []string) (shop.LadderFile, error) { return shop.NewLadder(output) }),
	}
	fresh.Flags().StringVarP(&output, "output", "o", "", "a TOML `file` (default: standard output)")

	var simulated bool
	show := &cobra.Command{
		Use: "show CODE", Short: "Show how far up their ladder a patient is", Args: cobra.ExactArgs(1),
		RunE: onRecords(g, func(store *record.Store, _ *cobra.Command, args []string) (*shop.LadderProgress, error) {
			return shop.ShowLadder(store, args[0], simulated)
		}),
	}
	show.Flags().BoolVar(&simulated, "simulated", false, "count scripted visits too, for a demonstration")

	var restart bool
	give := &cobra.Command{
		Use: "give CODE [FILE]", Short: "Give a patient a ladder, or an edit of theirs; with no file, the built-in one", Args: cobra.RangeArgs(1, 2),
		RunE: onRecords(g, func(store *record.Store, _ *cobra.Command, args []string) (*shop.LadderProgress, error) {
			return shop.GiveLadder(store, shop.GiveLadderOptions{Code: args[0], File: append(args, "")[1], Restart: restart})
		}),
	}
	give.Flags().BoolVar(&restart, "restart", false, "start from the first step; without it, unchanged steps keep their passes")
	return group("ladder", "Plan a patient's visits to the supermarket, in rising steps", fresh, show, give)
}
